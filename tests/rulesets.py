"""Seeded random rulesets, with plugins for every path through the tables."""

import random
from dataclasses import dataclass
from fractions import Fraction

from cardscore import (
    AddCard,
    Adjust,
    Calculation,
    Chance,
    ChangeCard,
    DiscardCard,
    Engine,
    HandType,
    Mult,
    OneOf,
    Part,
    Points,
    Remember,
    RemoveCard,
    Repeat,
    Rules,
    Tally,
    Times,
    Void,
    hookimpl,
)
from cardscore_plugins.poker import Poker
from helpers import TEN

EFFECTS = [
    Points(7), Points(-3), Points(Fraction(1, 3)), Points(10**20), Mult(2), Mult(-0.5), Times(1.15),
    Times(1 / 3), Times(10**9), Times(0), Chance(0.5, Mult(3)), (Points(2), Mult(1), Times(1.5)),
    OneOf([Points(1), Points(9), None]), OneOf([Points(30), Times(2)]), Adjust("n", 1),
    Chance(0.25, [Adjust("n", 2), Mult(1)]),
]  # fmt: skip


@dataclass(frozen=True)
class Base:
    effect: object
    number: int


class PerCard(Base):
    @hookimpl
    def postprocess_card(self, card):
        return self.effect if (card.rank or 0) % 3 == self.number else None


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
        return self.effect if ((card.rank or 0) + index) % 3 == self.number else Repeat(1)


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


class Grows(Base):
    @hookimpl
    def postprocess_hand(self, state, contains):
        return Points(state or 0), Remember((state or 0) + ("pair" in contains) + self.number)


class GrowsFirst(Base):
    @hookimpl
    def postprocess_start(self, state, size):
        return Remember((state or 0) + 1) if size % 3 == self.number else None

    @hookimpl
    def postprocess_card(self, state):
        return Points(state or 0)

    @hookimpl
    def postprocess_held(self, state):
        return Mult(state or 0)

    @hookimpl
    def postprocess_hand(self, state):
        return Times(1 + (state or 0))


class ReadsFactsNow(Base):
    @hookimpl
    def postprocess_start(self, facts_now):
        return Mult(facts_now["n"] % 3)

    @hookimpl
    def postprocess_hand(self, facts_now):
        yield Points(facts_now["n"])
        if self.number == 0:
            yield from self.effect if isinstance(self.effect, tuple) else [self.effect]


class ReadsFactsOnCards(Base):
    @hookimpl
    def postprocess_card(self, card, facts):
        return Points(facts["n"]) if card.is_face else None


class Upgrades(Base):
    @hookimpl
    def postprocess_card(self, card):
        return ChangeCard(extra=5) if (card.rank or 0) % 3 == self.number else None


class Breaks(Base):
    @hookimpl
    def postprocess_card(self, card):
        if card.is_face:
            return Chance(0.25, [RemoveCard(), Tally("other"), Points(self.number or 0)])
        return AddCard() if card.rank == 2 and self.number else None


class Marks(Base):
    @hookimpl
    def preprocess_card(self, card):
        if "hearts" in card.suits and self.number:
            return card.replace(is_disabled=True)
        return card.replace(extra=card.extra + 7) if card.rank == 5 else None


class Voids(Base):
    @hookimpl
    def postprocess_start(self, size):
        return Void("too few") if size == 1 + self.number else None


class Alters(Base):
    @hookimpl
    def postprocess_start(self, size):
        changes = ChangeCard(rank=3, index=0), AddCard(to="hand", index=0), RemoveCard(index=0)
        return changes[self.number] if size % 2 else None


class Sheds(Base):
    @hookimpl
    def postprocess_held(self, card):
        return DiscardCard() if card.rank == 2 + self.number else None

    @hookimpl
    def on_discard(self, cards, state):
        return Adjust("n", len(cards)), Remember((state or 0) + 1)

    @hookimpl
    def postprocess_hand(self, state):
        return Points(state or 0)


class MindsRounds(Base):
    @hookimpl
    def on_round_start(self, deck):
        yield Adjust("discards_left", self.number)
        yield Chance(0.5, AddCard("7H", to="hand"))
        if deck:
            yield ChangeCard(extra=1, index=len(deck) - 1)

    @hookimpl
    def on_round_end(self, held, won):
        return [Adjust("n", 1 + won), RemoveCard(index=0) if held else None]


class ReadsTheScore(Base):
    @hookimpl
    def postprocess_hand(self, points, mult):
        return Points(1) if points > 10 * mult else self.effect


class PokerWithoutViews:
    @hookimpl
    def base_rules(self):
        return Poker().base_rules()

    @hookimpl
    def calculate(self, cards, rules):
        return Poker().calculate(cards, rules)


class TwentyOne:
    """No card scores in a bust. Its other hands have poker's names, which the contexts use."""

    @hookimpl
    def base_rules(self):
        hands = [HandType("pair"), HandType("high-card"), HandType("bust")]
        return Rules(hands=hands, card_value=lambda card: min(card.rank, 10))

    @hookimpl
    def calculate(self, cards, rules):
        values = dict(enumerate(map(rules.card_value, cards)))
        if sum(values.values()) > 21:
            return Calculation("bust")
        if len({card.rank for card in cards}) < len(cards):
            return Calculation("pair", values, mult=2, parts=[Part("twins", 10)])
        return Calculation("high-card", values)


CHANGING = [
    Grows, GrowsFirst, ReadsFactsNow, ReadsFactsOnCards, Upgrades, Breaks, Marks, Voids, Alters,
    Sheds, MindsRounds,
]  # fmt: skip
WILD = ["wild-cards", {"name": "jokers", "count": 1}]
TABULATED = [PerCard, PerCard, PerPosition, Repeats, PerHeld, AtStart, PerHand, Shifts, AddsHand]
LIVE = [SeesThePlay, Wraps, AddsHandWithoutReads, ReadsTheScore]
DECKS = [
    {},
    {},
    {"copies": 2},
    {"ranks": [1, 2, 3, 4, 5, 13]},
    {"suits": ["H", "S", "D", "C", "stars"]},
]


def random_ruleset(seed, **deck):
    """An engine, and a context to score in. Two in seven have a calculator without views."""
    dice = random.Random(seed)
    listed = random_classifiers(dice)
    context = {
        "history": {"pair": dice.randrange(3), "high-card": dice.randrange(3)},
        "facts": {"n": dice.randrange(2)},
        "state": {"own-0": dice.randrange(2)},
        "luck": dice.choice(["worst", "best"]),
    }
    calculator = {1: TwentyOne(), 5: PokerWithoutViews()}.get(seed % 7, "poker")
    if isinstance(calculator, TwentyOne):
        listed = list(filter(_fits_any_game, listed))
    return Engine(listed, calculator=calculator, deck=deck or dice.choice(DECKS)), context


def _fits_any_game(entry):
    plugin = entry["name"] if isinstance(entry, dict) else entry
    return isinstance(plugin, Base) and not isinstance(plugin, AddsHand)


def random_classifiers(dice):
    kinds = dice.sample(TABULATED, dice.randint(0, 4)) + dice.sample(LIVE, dice.random() < 0.25)
    kinds += dice.sample(CHANGING, dice.choice([0, 0, 1, 2, 4]))
    listed = [
        {"name": kind(dice.choice(EFFECTS), dice.randrange(3)), "id": f"own-{number}"}
        for number, kind in enumerate(kinds)
    ]
    listed += dice.sample(TEN, dice.randint(0, 5))
    if AddsHandWithoutReads not in kinds and AddsHand not in kinds:
        listed += dice.sample(WILD, dice.random() < 0.25)
    dice.shuffle(listed)
    return listed
