"""The GM's window, which puts the features together."""
