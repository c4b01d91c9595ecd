"""Playing the fight: the dialog that is due, the GM's calls and the quick line."""
