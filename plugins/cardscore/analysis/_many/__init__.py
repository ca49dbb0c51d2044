"""`score_many`: arrays of plays."""
