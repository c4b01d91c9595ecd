"""Ways into a campaign: lines of notation, the examples and spreadsheets."""
