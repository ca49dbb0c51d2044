"""Poker's rules: the ladder of hands, and the ways in which a classifier can change it."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from cardscore_core import Amount, Card, ConfigError, HandType, PluginError

from ._patterns import FLUSH, HIGH_CARD, STRAIGHT, Cards, Pattern, PatternRules, Reads, of_a_kind
from ._ranges import Ranges


@dataclass(frozen=True)
class PokerHand(HandType):
    """A play is this hand if it holds all the patterns, and the cards of all of them score."""

    patterns: tuple[Pattern, ...] = ()


_HANDS = (
    PokerHand("five-of-a-kind", 1440, patterns=(of_a_kind(5),)),
    PokerHand("straight-flush", 800, patterns=(STRAIGHT, FLUSH)),
    PokerHand("four-of-a-kind", 420, patterns=(of_a_kind(4),)),
    PokerHand("full-house", 160, patterns=(of_a_kind(3, 2),)),
    PokerHand("flush", 140, patterns=(FLUSH,)),
    PokerHand("straight", 120, patterns=(STRAIGHT,)),
    PokerHand("three-of-a-kind", 90, patterns=(of_a_kind(3),)),
    PokerHand("two-pair", 40, patterns=(of_a_kind(2, 2),)),
    PokerHand("pair", 20, patterns=(of_a_kind(2),)),
    PokerHand("high-card", 5, patterns=(HIGH_CARD,)),
)


_ASKED = ("height", "height_of_rank", "highest_first", "patterns_reading")
"""The methods that patterns call, which a subclass of the rules may have changed."""


def _card_value(card: Card) -> int:
    return 11 if card.rank == 1 else min(card.rank or 0, 10)


@dataclass(frozen=True, kw_only=True, repr=False)
class PokerRules(PatternRules):
    hands: Sequence[PokerHand] = _HANDS
    card_value: Callable[[Card], Amount] = _card_value
    allows_wilds: bool = True

    @property
    def ranges(self) -> Ranges:
        """What `equity` reads a range with."""
        return Ranges(self)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "straight_order", tuple(self.straight_order))
        ranks = [rank if type(rank) is int else self.rank(rank) for rank in self.rank_order]
        object.__setattr__(self, "rank_order", tuple(ranks))
        object.__setattr__(self, "suit_order", tuple(map(self.suit, self.suit_order)))
        if len(set(self.rank_order)) < len(self.rank_order):
            raise ConfigError("rank_order lists a rank twice")
        for name, least in (("straight_length", 1), ("flush_length", 1), ("straight_gap", 0)):
            if type(value := getattr(self, name)) is not int or value < least:
                raise ConfigError(f"{name} must be a whole number from {least} up, not {value!r}")
        if not all(isinstance(hand, PokerHand) and hand.patterns for hand in self.hands):
            raise TypeError("each hand must be a PokerHand with patterns; use rules.add_hand")
        for name, count in Counter(hand.name for hand in self.hands).items():
            if count > 1:
                raise ConfigError(f'there is already a hand "{name}"')

    def add_hand(
        self,
        name: str,
        *,
        points: Amount,
        above: str | None = None,
        match: Callable[[Cards], Iterable[Card] | None],
        reads: Reads = None,
        mult: Amount = 1,
        refines: str | None = None,
    ) -> Self:
        """Add a hand just above another. `match(cards)` returns the cards that score, or None.

        `reads` ("ranks" or "suits") promises that `match` looks at nothing else, which lets the
        engine tabulate the hand. One that `refines` another hand must be that hand too, and goes
        just above it unless `above` says otherwise.
        """
        if reads not in ("ranks", "suits", None):
            raise ValueError(f'reads must be "ranks", "suits" or None, not {reads!r}')
        if not (place := above or refines):
            raise ValueError("say where the hand goes, with above= or refines=")
        inherited = self.patterns_reading(None)[self.hand(refines).name] if refines else ()
        own = Pattern(_checked(name, match), reads, plain_rules=True)
        return self._placed(PokerHand(name, points, mult, (*inherited, own)), place)

    def remove_hand(self, name: str) -> Self:
        removed = self.hand(name)
        return self.replace(hands=[hand for hand in self.hands if hand is not removed])

    def move_hand(self, name: str, *, above: str) -> Self:
        """Make a hand beat another. Its points stay as they are."""
        return self.remove_hand(name)._placed(self.hand(name), above)

    def change_hand(
        self, name: str, *, points: Amount | None = None, mult: Amount | None = None
    ) -> Self:
        old = self.hand(name)
        new = dataclasses.replace(
            old,
            points=old.points if points is None else points,
            mult=old.mult if mult is None else mult,
        )
        return self.replace(hands=[new if hand is old else hand for hand in self.hands])

    def patterns_reading(self, side: Reads) -> Mapping[str, Sequence[Pattern]]:
        """Each hand's patterns that read this side of the cards, or for None all of them."""
        if side not in self._cache:
            self._cache[side] = {
                hand.name: [pattern for pattern in hand.patterns if side in (None, pattern.reads)]
                for hand in self.hands
            }
        patterns: Mapping[str, Sequence[Pattern]] = self._cache[side]
        return patterns

    @cached_property
    def _cache(self) -> dict[object, Any]:
        """What has been worked out from these rules."""
        return {}

    @cached_property
    def _for_finding(self) -> "PokerRules":
        """Just the rules that finding a hand reads.

        The engine shares its work between views that are alike. So a ruleset with other points,
        tags or facts needn't find every hand again.
        """
        ranks = sorted({card.rank for card in self.deck if card.rank is not None})
        are_plain = all(pattern.plain_rules for hand in self.hands for pattern in hand.patterns)
        is_standard = all(getattr(type(self), name) is getattr(PokerRules, name) for name in _ASKED)
        if not (ranks and are_plain and is_standard):
            return self
        return PokerRules(
            deck=[Card(rank, ()) for rank in ranks],
            notation=self.notation,
            lowest_wins=self.lowest_wins,
            hands=[PokerHand(hand.name, patterns=hand.patterns) for hand in self.hands],
            straight_length=self.straight_length,
            straight_gap=self.straight_gap,
            straight_order=self.straight_order,
            flush_length=self.flush_length,
            rank_order=self.rank_order,
            suit_order=self.suit_order,
        )

    def _placed(self, hand: HandType, above: str) -> Self:
        place = self.hands.index(self.hand(above))
        return self.replace(hands=[*self.hands[:place], hand, *self.hands[place:]])


def _checked(
    name: str, match: Callable[[Cards], Iterable[Card] | None]
) -> Callable[[Cards, PokerRules], list[Card] | None]:
    def find(cards: Cards, rules: PokerRules) -> list[Card] | None:
        answer = match(cards) or ()
        found = list(answer) if isinstance(answer, Iterable) else [answer]
        if not all(isinstance(c, Card) and found.count(c) <= cards.count(c) for c in found):
            raise PluginError(
                f'the hand "{name}" (module {match.__module__}, hook preprocess_rules): its match '
                f"returned {answer!r}. Return some of the cards that it was given, or None."
            )
        ranks = [card.rank for card in found]
        found.sort(key=lambda card: (ranks.count(card.rank), rules.height(card)), reverse=True)
        return found or None

    return find
