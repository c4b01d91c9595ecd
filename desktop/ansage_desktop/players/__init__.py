"""The screen that the players see."""
