"""Test cases for a port of a game, found by searching for the plays in which its rules act."""
