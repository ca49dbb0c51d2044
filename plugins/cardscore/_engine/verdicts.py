"""Who wins a pot, in words."""

from collections.abc import Iterable


def verdict(winners: Iterable[int], prize: str = "") -> str:
    """Such as "player 1 wins the low", or "players 2 and 3 tie"."""
    *first, last = (str(index + 1) for index in winners)
    if first:
        return f"players {', '.join(first)} and {last} tie" + (prize and f" for {prize}")
    return f"player {last} wins" + (prize and f" {prize}")
