"""What chance makes of a score, worked out by running the pipeline over its outcomes."""
