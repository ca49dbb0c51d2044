"""`draw`: which cards to keep."""
