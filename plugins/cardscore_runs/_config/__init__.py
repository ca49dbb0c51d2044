"""A game as its config describes it: `[run]`, checked, and the engines that its runs need."""
