"""Where each of a round's cards lies. A card is known by a number, so twins stay apart.

With dice, the cards are the faces, and stay in the pile. A die is the number of its face.
"""

import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from cardscore_core import (
    AddCard,
    Card,
    Change,
    ChangeCard,
    DiscardCard,
    PlayError,
    RemoveCard,
    RuleError,
)
from cardscore_core.model import Cards, Zone

from .._base import limits


class ChangeError(PlayError, RuleError):
    """A move can't be made, as a rule asks for a change that the cards don't allow."""


@dataclass
class Piles:
    cards: dict[int, Card]
    """Every card owned, in the order in which they came."""
    hand: list[int]
    pile: list[int]
    """The next card to be drawn is the last."""
    used: list[int]
    shuffles: list[int]
    """The size of each shuffle so far, which is all it takes to go on with the seed's stream."""
    seed: int | str
    shared: list[int] = field(default_factory=list)
    rolls: int | None = None
    """How many dice have been rolled, or None if these are no dice."""

    @classmethod
    def of(cls, deck: Iterable[Card], seed: int | str, are_dice: bool) -> "Piles":
        """All the cards are among the used ones, until the first shuffle."""
        cards = dict(enumerate(deck))
        return cls(cards, [], [], list(cards), [], seed, [], 0 if are_dice else None)

    @classmethod
    def dealt(
        cls, hand: Cards, shared: Cards, unseen: Cards, seed: int | str, are_dice: bool
    ) -> "Piles":
        """A position in mid-round, with the unseen cards shuffled."""
        shown = hand + shared
        if are_dice:  # A die may show a face that can't be rolled, which lies among the used.
            cards = (*unseen, *(card for card in dict.fromkeys(shown) if card not in unseen))
            numbers, drawable = list(map(cards.index, shown)), range(len(unseen))
        else:
            cards = shown + unseen
            numbers, drawable = list(range(len(shown))), range(len(shown), len(cards))
        piles = cls.of(cards, seed, are_dice)
        piles.hand, piles.shared, piles.used = (
            numbers[: len(hand)],
            numbers[len(hand) :],
            [*drawable],
        )
        piles.shuffle()
        piles.used = list(range(len(unseen), len(cards))) if are_dice else []
        return piles

    def copy(self) -> "Piles":
        """`cards` and `shuffles` are shared, and replaced rather than changed."""
        places = self.hand[:], self.pile[:], self.used[:]
        return Piles(self.cards, *places, self.shuffles, self.seed, self.shared[:], self.rolls)

    def with_deck(self, deck: Cards) -> "Piles":
        """The cards that stay keep their places, and the new ones go into the pile."""
        left: dict[Card, list[int]] = {}
        for number, card in self.cards.items():
            left.setdefault(card, []).append(number)
        new_number = {left[card].pop(0): n for n, card in enumerate(deck) if left.get(card)}
        hand, pile, used, shared = (
            [new_number[number] for number in place if number in new_number]
            for place in (self.hand, self.pile, self.used, self.shared)
        )
        cards = dict(enumerate(deck))
        piles = Piles(cards, hand, pile, used, self.shuffles, self.seed, shared, self.rolls)
        for number in sorted(cards.keys() - new_number.values()):
            piles.pile.insert(piles._hidden_place(), number)
        return piles

    def at(self, numbers: Iterable[int]) -> Cards:
        return tuple(map(self.cards.__getitem__, numbers))

    def shuffle(self) -> None:
        """The used cards become the pile."""
        self.shuffles = [*self.shuffles, len(self.used)]
        order = _order(self.seed, self.shuffles)
        self.pile, self.used = [self.used[place] for place in order], []

    def refill(self, place: list[int], size: int, reshuffle: bool) -> None:
        """Deal to the hand, or to the shared cards."""
        while len(place) < size:
            if not self.pile:
                if not (reshuffle and self.used):
                    return
                self.shuffle()
            if self.rolls is None:
                place.append(self.pile.pop())
            else:
                self.rolls += 1
                luck = random.Random(f"{self.seed}|roll {self.rolls}").random()
                place.append(sorted(self.pile)[int(luck * len(self.pile))])

    def take(self, positions: Sequence[int]) -> list[int]:
        """Take cards out of the hand."""
        taken = [self.hand[position] for position in positions]
        self.hand = [number for place, number in enumerate(self.hand) if place not in positions]
        return taken

    def use_up(self, numbers: Iterable[int]) -> None:
        if self.rolls is None:
            self.used += numbers

    def apply(
        self, changes: Sequence[Change], zones: dict[Zone, list[int]]
    ) -> tuple[Card | None, ...]:
        """Make the changes of cards last. Returns the card that each change concerned.

        Two rules may remove one card, and two dice one face. The second removal concerns none.
        """
        subjects: list[Card | None] = []
        before = self.cards
        for change in changes:
            number = None
            if change.zone is not None and change.index is not None:
                if change.index >= len(zones[change.zone]):
                    raise ChangeError(
                        f'"{change.plugin}" changes card {change.index + 1:,} of the '
                        f"{change.zone}, which has {len(zones[change.zone]):,}"
                    )
                number = zones[change.zone][change.index]
            subject = None if number is None else self.cards.get(number) or before.get(number)
            is_gone_already = isinstance(change.effect, RemoveCard) and number not in self.cards
            subjects.append(None if is_gone_already else subject)
            if self.cards is before and change.kind not in ("adjust", "void", "retire", "gain"):
                self.cards = dict(before)
            effect = change.effect
            if isinstance(effect, AddCard):
                card = effect.card if isinstance(effect.card, Card) else subject
                if card:
                    self._add(change.plugin, card, effect.to, zones)
            elif number in self.cards and number is not None:
                self._alter(number, effect)
        return tuple(subjects)

    def _alter(self, number: int, effect: object) -> None:
        if isinstance(effect, ChangeCard):
            self.cards[number] = effect.applied_to(self.cards[number])
        elif isinstance(effect, RemoveCard):
            del self.cards[number]
            for numbers in (self.hand, self.shared, self.pile, self.used):
                while number in numbers:
                    numbers.remove(number)
        elif isinstance(effect, DiscardCard) and number in self.hand:
            self.hand.remove(number)
            self.use_up([number])

    def _add(self, plugin: str, card: Card, to: str, zones: dict[Zone, list[int]]) -> None:
        if len(self.cards) >= limits.CARDS:
            raise ChangeError(f'"{plugin}" adds a card, but a deck has at most {limits.CARDS:,}')
        if to == "hand" and len(self.hand) >= limits.HAND:
            raise ChangeError(f'"{plugin}" adds a card, but a hand has at most {limits.HAND}')
        # It must differ from the numbers of this move's removed cards too.
        known = [next(reversed(self.cards), -1), *(max(z, default=-1) for z in zones.values())]
        number = max(known) + 1
        self.cards[number] = card
        if to == "hand":
            self.hand.append(number)
            zones["held"].append(number)
        if to == "hand" and self.rolls is None:
            return
        if self.shuffles:
            self.pile.insert(self._hidden_place(), number)
        else:
            self.used.append(number)

    def _hidden_place(self) -> int:
        seed = (
            f"{self.seed}|{len(self.shuffles)}|{len(self.cards)}|{len(self.pile)}|{len(self.used)}"
        )
        return random.Random(seed).randint(0, len(self.pile))


def _order(seed: int | str, shuffles: list[int]) -> list[int]:
    """The order that the last of these shuffles gives."""
    rng = random.Random(seed)
    for size in shuffles[:-1]:
        rng.sample(range(size), size)
    return rng.sample(range(shuffles[-1]), shuffles[-1])
