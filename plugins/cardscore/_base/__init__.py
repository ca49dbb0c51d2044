"""What every layer uses: limits, caches, and reading and writing numbers, JSON, TOML and text."""
