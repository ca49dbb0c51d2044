"""`equity`: each player's part of the pot."""
