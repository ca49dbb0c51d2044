"""What the questions share: the search for a best play, samples, workers and notes."""
