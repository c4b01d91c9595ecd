"""From the command line to a window on the fight."""
