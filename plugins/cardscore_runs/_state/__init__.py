"""Where a run stands, and what any move sets off there. Rounds and shops both build on it."""
