"""The pipeline's numbers, sooner."""
