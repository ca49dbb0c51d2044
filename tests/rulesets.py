"""Seeded random rulesets, with plugins for every path through the tables."""

import random
from dataclasses import dataclass
from fractions import Fraction

from cardscore import Chance, Engine, Mult, Points, Repeat, Tally, Times, hookimpl
from helpers import TEN

EFFECTS = [
    Points(7), Points(-3), Points(Fraction(1, 3)), Points(10**20), Mult(2), Mult(-0.5), Times(1.15),
    Times(1 / 3), Times(10**9), Times(0), Chance(0.5, Mult(3)), (Points(2), Mult(1), Times(1.5)),
]  # fmt: skip


@dataclass(frozen=True)
class Base:
    effect: object
    number: int


class PerCard(Base):
    @hookimpl
    def postprocess_card(self, card):
        return self.effect if card.rank % 3 == self.number else None


class PerPosition(Base):
    @hookimpl
    def postprocess_card(self, index, hand):
        return self.effect if (index + len(hand)) % 3 == self.number else None


class Repeats(Base):
    @hookimpl
    def postprocess_card(self, card):
        return Repeat(self.number) if "hearts" in card.suits else None


class PerHeld(Base):
    @hookimpl
    def postprocess_held(self, card, index):
        return self.effect if (card.rank + index) % 3 == self.number else Repeat(1)


class AtStart(Base):
    @hookimpl
    def postprocess_start(self, contains):
        return self.effect if "pair" in contains else None


class PerHand(Base):
    @hookimpl
    def postprocess_hand(self, size, times_played, facts, state):
        return self.effect if (size + times_played + facts["n"] + (state or 0)) % 2 else None


class Shifts(Base):
    @hookimpl
    def preprocess_card(self, card, rules):
        if card.rank == 2 + self.number:
            return card.replace(rank=13)
        return card.replace(suits=rules.suits) if card.rank == 7 else None


@dataclass(frozen=True)
class AddsHand(Base):
    reads: str | None = "suits"

    @hookimpl
    def preprocess_rules(self, rules):
        def match(cards):
            # It scores only some cards of a suit, so its views can't say which.
            firsts = {card.suits: card for card in reversed(cards)}
            return [cards, firsts.values()][self.number % 2] if len(firsts) >= 4 else None

        name = f"rainbow-{len(rules.hands)}"
        return rules.add_hand(name, points=70, above="two-pair", match=match, reads=self.reads)


@dataclass(frozen=True)
class AddsHandWithoutReads(AddsHand):
    reads: str | None = None


class SeesThePlay(Base):
    @hookimpl
    def postprocess_card(self, index, play):
        return self.effect if index == play.scoring[-1] else Tally("other")

    @hookimpl
    def postprocess_held(self, play):
        return Points(len(play.held))

    @hookimpl
    def postprocess_hand(self, tally):
        return Points(tally["other"])


class Wraps(Base):
    @hookimpl(wrapper=True)
    def calculate(self):
        found = yield
        return found.replace(scoring={i: value + i for i, value in found.scoring.items()})


TABULATED = [PerCard, PerCard, PerPosition, Repeats, PerHeld, AtStart, PerHand, Shifts, AddsHand]
LIVE = [SeesThePlay, Wraps, AddsHandWithoutReads]
DECKS = [
    {},
    {},
    {"copies": 2},
    {"ranks": [1, 2, 3, 4, 5, 13]},
    {"suits": ["H", "S", "D", "C", "stars"]},
]


def random_ruleset(seed, **deck):
    """An engine, and a context to score in."""
    dice = random.Random(seed)
    kinds = dice.sample(TABULATED, dice.randint(0, 4)) + dice.sample(LIVE, dice.random() < 0.25)
    listed = [
        {"name": kind(dice.choice(EFFECTS), dice.randrange(3)), "id": f"own-{number}"}
        for number, kind in enumerate(kinds)
    ]
    listed += dice.sample(TEN, dice.randint(0, 5))
    dice.shuffle(listed)
    context = {
        "history": {"pair": dice.randrange(3), "high-card": dice.randrange(3)},
        "facts": {"n": dice.randrange(2)},
        "state": {"own-0": dice.randrange(2)},
        "luck": dice.choice(["worst", "best"]),
    }
    return Engine(listed, deck=deck or dice.choice(DECKS)), context
