"""The pages of the whole campaign: party, roster and house rules."""
