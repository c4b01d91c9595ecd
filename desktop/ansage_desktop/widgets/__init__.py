"""Parts of the windows. They display a Board and emit intent, and hold no game state."""
