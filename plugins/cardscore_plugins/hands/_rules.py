"""The ladder of hands, and the ways in which a config or a classifier can change it."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from cardscore_core import Amount, Card, ConfigError, PluginError

from ._patterns import NOTHING, Cards, Pattern, PokerHand, RankedRules, Reads, sets_first

_ACE, _KING = 1, 13


@dataclass(frozen=True, kw_only=True, repr=False)
class LadderRules(RankedRules):
    """`hands` has the ladder, then the hands that add, and then any called "nothing"."""

    hands: Sequence[PokerHand] = (NOTHING,)
    allows_wilds: bool = True
    waiting_hands: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """What configs have said of locked hands, which takes effect once those are there."""

    in_written_order: ClassVar[bool] = False
    """Whether a new hand that names no place goes to the foot of the ladder."""

    def __post_init__(self) -> None:
        super().__post_init__()
        ranks = [rank if type(rank) is int else self.rank(rank) for rank in self.rank_order]
        object.__setattr__(self, "rank_order", tuple(ranks))
        object.__setattr__(self, "suit_order", tuple(map(self.suit, self.suit_order)))
        if len(set(self.rank_order)) < len(self.rank_order):
            raise ConfigError("rank_order lists a rank twice")
        if not all(isinstance(hand, PokerHand) and hand.patterns for hand in self.hands):
            raise TypeError("each hand must be a PokerHand with patterns; use rules.add_hand")
        for name, count in Counter(hand.name for hand in self.hands).items():
            if count > 1:
                raise ConfigError(f'there is already a hand "{name}"')
        if self._adding:
            hands = sorted(self.hands, key=lambda hand: (hand.name == NOTHING.name, hand.adds))
            object.__setattr__(self, "hands", tuple(hands))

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
        inherited = self.hands[self._place(refines)].patterns if refines else ()
        own = Pattern(_checked(name, match), reads, plain_rules=True)
        rules = self._placed(PokerHand(name, points, mult, (*inherited, own)), place)
        return rules.with_hands({}) if self.waiting_hands else rules

    def remove_hand(self, name: str) -> Self:
        removed = self.hand(name)
        return self.replace(hands=[hand for hand in self.hands if hand is not removed])

    def move_hand(self, name: str, *, above: str) -> Self:
        """Make a hand beat another. Its points stay as they are."""
        return self.remove_hand(name)._placed(self.hands[self._place(name)], above)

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

    def with_hands(self, table: Mapping[str, Any], key: str = "hands") -> Self:
        """Add, change and remove hands as a config's `[hands]` does. Errors begin with `key`."""
        from .written._table import Ladder

        ladder = Ladder(self.hands, self.locked_hands, self.in_written_order, key)
        ladder.apply(table, self.waiting_hands)
        is_by_score = self.compare_by == "auto" and ladder.changes_scores
        compare_by = "score" if is_by_score else self.compare_by
        return self.replace(hands=ladder.hands, waiting_hands=ladder.waiting, compare_by=compare_by)

    def with_ranks(self, ranks: Sequence[int]) -> Self:
        """For a deck with its own ranks. The ace stays high only if it is next to the king."""
        are_there = _ACE in ranks and max(ranks) == _KING
        is_high = are_there and abs(ranks.index(_ACE) - ranks.index(_KING)) == 1
        return self if is_high else self.replace(rank_order=())

    def check_hands(self) -> None:
        """Refuse a written hand that names a suit, a tag or a rank which these rules lack."""
        for definition in self._definitions:
            definition.check(self)

    def hands_in_words(self) -> dict[str, str]:
        from .written._words import hand_in_words

        return {hand.name: hand_in_words(hand, self) for hand in self.hands}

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
    def _definitions(self) -> list[Any]:
        """The definitions of the written patterns."""
        patterns = (pattern for hand in self.hands for pattern in hand.patterns)
        return list(dict.fromkeys(p.definition for p in patterns if p.definition))

    @cached_property
    def _adding(self) -> list[PokerHand]:
        return [hand for hand in self.hands if hand.adds]

    @cached_property
    def _for_finding(self) -> "LadderRules":
        """Rules under which every play has the same hand, and that more engines can share."""
        return self

    def _takes_every_card(self, pattern: Pattern) -> bool:
        return bool(pattern.definition and pattern.definition.takes_every_card)

    def _place(self, name: str) -> int:
        names = [hand.name for hand in self.hands]
        if name not in names:
            raise ConfigError.unknown("hand", name, names)
        return names.index(name)

    def _placed(self, hand: PokerHand, above: str) -> Self:
        place = self._place(above)
        return self.replace(hands=[*self.hands[:place], hand, *self.hands[place:]])


def _checked(
    name: str, match: Callable[[Cards], Iterable[Card] | None]
) -> Callable[[Cards, LadderRules], list[Card] | None]:
    def find(cards: Cards, rules: LadderRules) -> list[Card] | None:
        answer = match(cards) or ()
        found = list(answer) if isinstance(answer, Iterable) else [answer]
        if not all(isinstance(c, Card) and found.count(c) <= cards.count(c) for c in found):
            raise PluginError(
                f'the hand "{name}" (module {match.__module__}, hook preprocess_rules): its match '
                f"returned {answer!r}. Return some of the cards that it was given, or None."
            )
        return sets_first(found, rules) or None

    return find
