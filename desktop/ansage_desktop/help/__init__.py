"""Finding one's way: the help and the palette of all commands."""
