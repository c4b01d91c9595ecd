"""The dialogs for entries. They are docked, so the timeline and the board stay in view."""
