"""Ways out of a campaign: JSON, text, fight files and the chronicle's files."""
