"""The board: a row for each combatant."""
