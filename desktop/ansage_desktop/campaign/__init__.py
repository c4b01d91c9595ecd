"""The campaign: its file, its fights, its roster and exports."""
