"""A fight over time: its steps, the head that undo moves, and corrections of the past."""
