"""The rounds of a run: how one begins and is paid, and the moves in it."""
