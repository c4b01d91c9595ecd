"""The frames and the fields that know the game, which several features use."""
