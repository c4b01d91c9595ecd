"""The campaign as a file: where it lives, opening and copying it, and keeping it safe."""
