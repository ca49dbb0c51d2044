"""The 150 jokers, one module for each kind. Name one by its entry point: `balatro.photograph`."""
