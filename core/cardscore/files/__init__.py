"""Files of plays."""
