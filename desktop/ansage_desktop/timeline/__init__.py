"""The initiative timeline."""
