"""Ways into and out of a campaign: fight files, spreadsheets, JSON, text and chronicles."""
