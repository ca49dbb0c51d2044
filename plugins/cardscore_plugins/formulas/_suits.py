"""Counting different suits, where suits may be merged and a card may have several."""

from collections.abc import Collection, Iterable, Sequence

Groups = Sequence[Collection[str]]
"""The suits that count as one, as in `Rules.suit_groups`."""


def merged_suits(suits: Iterable[str], groups: Groups) -> frozenset[str]:
    """The suits, with one standing for each group."""
    found = frozenset(suits)
    for group in groups:
        if not found.isdisjoint(group):
            found = found.difference(group) | {min(group)}
    return found


def most_suits(of_each_card: Iterable[frozenset[str] | None], groups: Groups) -> int:
    """How many suits the cards can bring, if each brings one: a maximum bipartite matching."""
    certain: set[str] = set()
    choices = []
    for suits in filter(None, of_each_card):
        suits = merged_suits(suits, groups) if groups else suits
        if len(suits) == 1:
            certain |= suits
        else:
            choices.append(suits)
    if not choices:
        return len(certain)
    matching = _Matching()
    for suits in choices:
        matching.add(suits - certain)
    return len(certain) + len(matching.taken)


class _Matching:
    def __init__(self) -> None:
        self.taken: dict[str, frozenset[str]] = {}
        """For each suit that a card brings, all that card's suits."""
        self._stuck: set[str] = set()
        """The taken suits that no exchange can free."""

    def add(self, suits: frozenset[str]) -> None:
        """Give one more card a suit, if need be by moving others: a breadth-first search."""
        came_from: dict[str, str | None] = dict.fromkeys(suits - self._stuck)
        queue = list(came_from)
        for suit in queue:
            if suit not in self.taken:
                while (freed := came_from[suit]) is not None:
                    self.taken[suit], suit = self.taken[freed], freed
                self.taken[suit] = suits
                return
            for other in self.taken[suit] - self._stuck - came_from.keys():
                came_from[other] = suit
                queue.append(other)
        self._stuck.update(queue)
