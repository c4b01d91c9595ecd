"""Playing the fight: the form that is due, the GM's calls and the quick line."""
