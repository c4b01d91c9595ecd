"""What the players' screen says, made from their state and their scenes alone."""
