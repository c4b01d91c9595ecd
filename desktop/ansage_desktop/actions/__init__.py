"""All that the GM can do, in one table that feeds menus, keys, buttons, palette and help."""
