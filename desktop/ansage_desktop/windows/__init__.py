"""The GM's window, the players' screen, and the windows that open over them."""
