"""Counting suits, where suits may be merged and a card may have several."""

from collections import Counter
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


def largest_groups(
    of_each_card: Iterable[frozenset[str] | None], groups: Groups
) -> tuple[int, ...]:
    """How many cards have each suit, if each takes one: the largest group first, and so on."""
    cards = Counter(merged_suits(suits, groups) for suits in filter(None, of_each_card))
    sizes: list[int] = []
    ways = {frozenset(cards)}  # Each is the cards that are left, after equally good choices.
    while any(ways):
        taken = [(count, suit, left) for left in ways for suit, count in _leaders(left, cards)]
        sizes.append(max(count for count, _, _ in taken))
        ways = {
            frozenset(suits for suits in left if suit not in suits)
            for count, suit, left in taken
            if count == sizes[-1]
        }
    return tuple(sizes)


def _leaders(
    left: Iterable[frozenset[str]], cards: Counter[frozenset[str]]
) -> list[tuple[str, int]]:
    """The suits that most cards have. One that shares no card with another stands for them all."""
    counts, shared = Counter[str](), set[str]()
    for suits in left:
        counts.update(dict.fromkeys(suits, cards[suits]))
    most = max(counts.values(), default=0)
    leaders = {suit for suit, count in counts.items() if count == most}
    for suits in left:
        if len(suits & leaders) > 1:
            shared |= suits
    return [(suit, most) for suit in sorted(leaders - shared)[:1] or leaders]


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
