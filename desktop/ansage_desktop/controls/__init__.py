"""Fields, buttons and labels that know no game."""
