"""What users hold: `Engine`, `Result`, `Session` and `Showdown`."""
