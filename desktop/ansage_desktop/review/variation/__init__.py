"""Trying a fight another way, while the real one stays as it was."""
