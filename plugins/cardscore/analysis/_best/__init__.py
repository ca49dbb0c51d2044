"""`best_plays` and `best_order`: the best that some cards can do."""
