"""`odds`: how often each hand and each score occurs."""
