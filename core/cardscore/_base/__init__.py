"""What every layer uses: errors, limits, exact numbers, JSON and text files."""
