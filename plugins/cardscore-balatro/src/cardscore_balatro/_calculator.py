"""The `balatro` calculator: poker's hand finding, with levels and what a card's tags do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache

from cardscore import (
    Calculation,
    Card,
    Chance,
    Effect,
    Listed,
    Mult,
    PlayError,
    Points,
    RemoveCard,
    Repeat,
    Tally,
    Times,
    View,
    hookimpl,
)
from cardscore_plugins.poker import Poker

from ._joker import EDITIONS, FACE_BROKE, GLASS_BROKE, LUCKY_HIT, SCORING_TWO, gold_cards, money
from ._lineup import arranged
from ._rules import TAGS, BalatroRules, rules_at

_POKER = Poker()
_RED_SEAL = Repeat(1, "red-seal")
_ENHANCEMENTS = {
    "bonus": Points(30, "bonus"),
    "mult": Mult(4, "mult"),
    "glass": Times(2, "glass"),
    "stone": Points(50, "stone"),
}


@dataclass(frozen=True)
class Balatro:
    """Balatro's scoring (unofficial): twelve hands with levels, and cards with tags."""

    levels: Mapping[str, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for hand, level in self.levels.items():
            if level < 1:
                raise ValueError(f"the level of {hand} must be 1 or more, not {level}")

    @hookimpl
    def arrange_plugins(self, plugins: tuple[Listed, ...]) -> list[Listed]:
        return arranged(plugins)

    @hookimpl
    def base_rules(self) -> BalatroRules:
        return rules_at(self.levels)

    @hookimpl
    def validate_rules(self, rules: BalatroRules) -> None:
        rules.check_levels()

    @hookimpl
    def preprocess_card(self, card: Card, rules: BalatroRules) -> Card | None:
        for kind, tags in TAGS.items():
            if len(card.tags & tags) > 1:
                raise PlayError(f'"{card}" has more than one {kind}, but a card can have only one')
        if "debuffed" in card.tags and rules.heeds_debuffed_tag:
            card = card.replace(is_disabled=True)
        if "stone" in card.tags:
            return card.replace(rank=None, suits=(), is_wild=False)
        is_debuffed = card.is_disabled or any(rules.is_among(card, v) for v in rules.debuffed)
        if "wild" in card.tags and not is_debuffed:
            return card.replace(suits=rules.notation.suits)
        return card

    @hookimpl
    def calculate(self, cards: tuple[Card, ...], rules: BalatroRules) -> Calculation | None:
        return _POKER.calculate(cards, rules)

    @hookimpl
    def views(self, rules: BalatroRules) -> list[View] | None:
        return _POKER.views(rules)

    @hookimpl
    def postprocess_start(
        self, hand: str, rules: BalatroRules, state: Mapping[str, int] | None
    ) -> list[Effect]:
        """The state holds the levels that have been won or lost since those given."""
        gained = rules.level(hand, state) - rules.built_in_level(hand)
        return rules.levels_up(hand, gained, "levels gained" if gained > 0 else "levels lost")

    @hookimpl
    def postprocess_card(self, card: Card, rules: BalatroRules) -> Iterator[Effect | None]:
        yield from map(_ENHANCEMENTS.get, card.tags)
        if "lucky" in card.tags:
            yield _lucky(rules.one_in(5), rules.one_in(15))
        yield from map(EDITIONS.get, card.tags)
        if "red-seal" in card.tags:
            yield _RED_SEAL
        if "gold-seal" in card.tags:
            yield money(3, "gold-seal")
        if "glass" in card.tags:
            yield _breaks(rules.one_in(4), card.is_face)
        if card.rank == 2:
            yield Tally(SCORING_TWO)

    @hookimpl
    def postprocess_held(self, card: Card) -> Iterator[Effect]:
        if "steel" in card.tags:
            yield Times(1.5, "steel")
        if "red-seal" in card.tags:
            yield _RED_SEAL

    @hookimpl
    def on_round_end(self, held: tuple[Card, ...], won: bool) -> Iterator[Effect | None]:
        for card in gold_cards(held) if won else ():
            yield money(6 if "red-seal" in card.tags else 3, "gold")


@lru_cache(maxsize=32)
def _breaks(odds: Fraction, is_face: bool) -> Effect:
    tallies = [Tally(GLASS_BROKE), Tally(FACE_BROKE) if is_face else None]
    return Chance(odds, [RemoveCard(), *tallies], "glass")


@lru_cache(maxsize=32)
def _lucky(mult_odds: Fraction, money_odds: Fraction) -> Effect:
    """The money is rolled apart from the mult, and a card that hits both counts as one hit."""
    hit = Tally(LUCKY_HIT)
    money_too = Chance(money_odds, money(20), "lucky money")
    money_alone = Chance(money_odds, [money(20), hit], "lucky")
    return Chance(mult_odds, [Mult(20), hit, money_too], "lucky", otherwise=money_alone)
