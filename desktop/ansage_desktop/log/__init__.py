"""The log: a line for each step."""
