"""The two views of a ladder, ranks and suits, from which the engine builds its tables."""

from collections.abc import Hashable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import Literal, TypeAlias

from cardscore_core import Card, View
from cardscore_core.model import Tie

from ._finding import find_hands, indexes_of
from ._patterns import Cards, Pattern, PokerHand
from ._rules import LadderRules
from ._wilds import Wilds, check_choices, has_odd_face, with_ranks

Found: TypeAlias = dict[str, Sequence[Card] | Tie | None]

_is_wild = attrgetter("is_wild")


def views_of(rules: LadderRules) -> list[View] | None:
    """None if a pattern in Python may read both sides, as nothing is known of that one."""
    patterns = [pattern for hand in rules.hands for pattern in hand.patterns]
    if any(not (pattern.reads or pattern.definition) for pattern in patterns):
        return None
    settled = [hand.name for hand in rules.hands if _goes_by_ranks(hand, rules)]
    if rules._definitions:
        ranks, suits = _WrittenSide(rules, "ranks"), _WrittenSide(rules, "suits")
        return [View(ranks.sees, ranks.finds, settled), View(suits.sees, suits.finds)]
    read = rules._for_finding
    by_ranks = partial(_find_by_ranks, read.patterns_reading("ranks"), read)
    by_suits = partial(find_hands, read.patterns_reading("suits"), read)
    return [View(_natural_rank, by_ranks, settled), View(_suits, by_suits)]


def _suits(card: Card) -> frozenset[str]:
    return card.suits


def _natural_rank(card: Card) -> int | None:
    return None if card.is_wild else card.rank


def _goes_by_ranks(hand: PokerHand, rules: LadderRules) -> bool:
    """Whether the ranks alone say how strong a play of this hand is."""
    first = hand.patterns[0]
    is_by_ranks = first.reads == "ranks" or rules._takes_every_card(first)
    return is_by_ranks and not (rules.suit_order or hand.adds)


def _find_by_ranks(
    hands: Mapping[str, Sequence[Pattern]], rules: LadderRules, cards: Cards
) -> Mapping[str, Sequence[Card]]:
    """The hands that the ranks allow, each with the wild cards at their best for it."""
    if not any(map(_is_wild, cards)):
        return find_hands(hands, rules, cards)
    found = {}
    for name, ranks in Wilds.of(rules).ranks_by_hand(cards).items():
        taken = with_ranks(cards, ranks)
        scoring = find_hands({name: hands[name]}, rules, taken).get(name)
        if scoring is not None:
            found[name] = [cards[index] for index in indexes_of(taken, scoring)]
    return found


class _WrittenSide:
    """One view of a ladder with written hands. It also sees what formulas ask of a card."""

    def __init__(self, rules: LadderRules, side: Literal["ranks", "suits"]) -> None:
        from .written._sight import sight_of

        self._rules, self._side = rules, side
        self._plain = {
            name: [pattern for pattern in patterns if not pattern.definition]
            for name, patterns in rules.patterns_reading(side).items()
        }
        self._sights = {each: sight_of(each, side, rules) for each in rules._definitions}
        self._written = {
            hand.name: [self._sights[p.definition] for p in hand.patterns if p.definition]
            for hand in rules.hands
        }
        self._sees_suits = side == "suits" and any(self._plain.values())

    def sees(self, card: Card) -> Hashable:
        if self._side == "suits":
            own: Hashable = card.suits if self._sees_suits else None
        elif card.is_wild:
            return has_odd_face(card)
        else:
            own = card.rank, has_odd_face(card)
        return own, *(sight.sees(card) for sight in self._sights.values())

    def finds(self, cards: Cards) -> Found:
        rules = self._rules
        check_choices(len(cards), rules)
        if not any(map(_is_wild, cards)):
            return self._with_added(self._found(self._plain, cards))
        wilds = Wilds.of(rules)
        if not wilds.go_by_sides or (self._side == "ranks" and any(map(has_odd_face, cards))):
            return dict.fromkeys(self._plain)
        if self._side == "suits":
            return self._found(self._plain, cards)
        found: Found = {}
        for name, ranks in wilds.ranks_by_hand(cards).items():
            taken = with_ranks(cards, ranks)
            for key, scoring in self._found({name: self._plain[name]}, taken).items():
                if isinstance(scoring, Sequence):
                    found[key] = [cards[index] for index in indexes_of(taken, scoring)]
                else:
                    found[key] = scoring and Tie()
        return found

    def _found(self, hands: Mapping[str, Sequence[Pattern]], cards: Cards) -> Found:
        """Beside the hands, it has a key for each other thing on which the base points depend."""
        found: Found = {}
        for name, plain in find_hands(hands, self._rules, cards).items():
            scoring: Sequence[Card] | Tie | None = plain
            notes = []
            for sight in self._written[name]:
                if (seen := sight.of(cards)) is None:
                    break
                scoring = _joined(scoring, seen.scoring)
                notes += [f"{name}: {seen.note}"] if seen.note else []
            else:
                found[name] = scoring
                found |= dict.fromkeys(notes, ())
        return found

    def _with_added(self, found: Found) -> Found:
        """The cards of the hands that add score in every hand."""
        for adding in self._rules._adding:
            if added := found.get(adding.name):
                for name in found.keys() & self._plain.keys():
                    found[name] = _joined(found[name], added)
        return found


def _joined(
    one: Sequence[Card] | Tie | None, other: Sequence[Card] | Tie | None
) -> Sequence[Card] | Tie | None:
    """The scoring cards of two patterns together."""
    if one is None or other is None:
        return None
    if not (one and other):
        return one or other
    if isinstance(one, Tie) or isinstance(other, Tie):
        return Tie()
    return [*one, *(card for card in other if card not in one)]
