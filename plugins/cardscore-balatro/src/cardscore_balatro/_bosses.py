"""The 28 bosses. Name one by its entry point: `balatro.the-flint`."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import ClassVar

from cardscore import (
    Adjust,
    Amount,
    Card,
    DiscardCard,
    Effect,
    Effects,
    Mult,
    OneOf,
    Play,
    PlayError,
    Points,
    Rules,
    Tally,
    Void,
    hookimpl,
)

from ._joker import BOSS_ACTED, LEVEL_DOWN, Facts, money, round_hands, set_to, was_played_this_round
from ._piece import Piece, Turn, define
from ._rules import BalatroRules

Cards = tuple[Card, ...]
_MOST_HELD = 100


class Boss(Piece):
    category = "bosses"
    _turn = Turn.BOSS
    _debuffs_cards: ClassVar[bool] = False
    ignores_idle_order = True

    def _parts(self) -> Iterable[object]:
        return ()


class _Debuffs(Boss):
    """The calculator must know too, as a debuffed wild card keeps its printed suit."""

    _debuffs_cards = True
    victims: ClassVar[str]

    @hookimpl
    def preprocess_rules(self, rules: BalatroRules) -> BalatroRules:
        return rules.replace(debuffed=rules.debuffed | {self.victims})

    @hookimpl
    def preprocess_card(self, card: Card, rules: BalatroRules) -> Card | None:
        return card.replace(is_disabled=True) if rules.is_among(card, self.victims) else None


define(_Debuffs, "the-club", "Boss: clubs are debuffed.", victims="clubs")
define(_Debuffs, "the-goad", "Boss: spades are debuffed.", victims="spades")
define(_Debuffs, "the-head", "Boss: hearts are debuffed.", victims="hearts")
define(_Debuffs, "the-window", "Boss: diamonds are debuffed.", victims="diamonds")
define(_Debuffs, "the-plant", "Boss: face cards are debuffed.", victims="faces")
define(
    _Debuffs,
    "verdant-leaf",
    "Boss: every card is debuffed. Leave it out once a joker is sold.",
    victims="all",
)


class ThePillar(Boss):
    """Boss: cards played earlier in the ante are debuffed. Partly modelled: tag them `debuffed`."""

    _debuffs_cards = True
    _caveat = "only the cards that you tag `debuffed` count as played earlier in the ante"


class CrimsonHeart(Boss):
    """Boss: a random joker is debuffed. Partly modelled: give that one `debuffed=true`."""

    _caveat = "only a joker with debuffed=true is debuffed"
    _round_caveat = (
        "it doesn't choose a new joker for each hand; only one with debuffed=true is off"
    )


class TheFlint(Boss):
    """Boss: the base points and the base mult are each halved, and rounded up."""

    _turn = Turn.AFTER_JOKERS

    @hookimpl
    def postprocess_start(self, points: Amount, mult: Amount) -> Effects:
        less_points, less_mult = (math.ceil(Fraction(n, 2)) - n for n in (points, mult))
        return Points(less_points, "halved"), Mult(less_mult, "halved"), Tally(BOSS_ACTED)


class TheArm(Boss):
    """Boss: the played hand loses a level for good before it scores, but not below 1."""

    @hookimpl
    def postprocess_start(
        self, hand: str, rules: BalatroRules, state: Mapping[str, int] | None
    ) -> Effects:
        if rules.level(hand, state) <= 1:
            return None
        return *rules.levels_up(hand, -1, "a level less"), Tally(LEVEL_DOWN), Tally(BOSS_ACTED)


@dataclass(frozen=True)
class TheOx(Boss):
    """Boss: playing one hand sets money to 0. By default it is the most played before the round."""

    hand: str | None = None

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if self.hand is not None:
            rules.hand(self.hand)
        return super().validate_rules(rules)

    @hookimpl
    def postprocess_start(self, hand: str, play: Play, facts_now: Facts, rules: Rules) -> Effects:
        if hand != (self.hand or _most_played(play, rules)):
            return None
        return money(-facts_now.get("money", 0)), Tally(BOSS_ACTED)


def _most_played(play: Play, rules: Rules) -> str:
    """Of hands that were played equally often, the best. Without any, the worst."""
    this_round = round_hands(play.facts, rules) if "round_hands" in play.facts else []
    before = Counter(play.history) - Counter(this_round)
    names = [hand.name for hand in rules.hands]
    return max(names, key=before.__getitem__) if before else names[-1]


class TheTooth(Boss):
    """Boss: each played card costs $1 before it scores."""

    @hookimpl
    def postprocess_start(self, size: int) -> Effects:
        return money(-size)


class TheHook(Boss):
    """Boss: two random held cards are discarded before each play scores."""

    _caveat = 'unless the luck is "roll", it takes the worst or the best two cards; see the mean'

    @hookimpl
    def caveats(self, rules: BalatroRules, in_round: bool) -> str | None:
        return None if in_round else self._caveat

    @hookimpl
    def postprocess_start(self, play: Play) -> Effects:
        if len(play.held) > _MOST_HELD:
            raise PlayError(f"The Hook chooses among at most {_MOST_HELD} held cards")
        return _two_discards(len(play.held))


@lru_cache(maxsize=32)
def _two_discards(held: int) -> Effects:
    discards = tuple(DiscardCard(index=index) for index in range(held))
    return discards if held <= 2 else OneOf(combinations(discards, 2))


class Voiding(Boss):
    @hookimpl
    def postprocess_start(self, hand: str, size: int, facts: Facts, rules: Rules) -> Effect | None:
        reason = self._reason(hand, size, facts, rules)
        return Void(reason) if reason else None

    def _reason(self, hand: str, size: int, facts: Facts, rules: Rules) -> str | None:
        raise NotImplementedError


class ThePsychic(Voiding):
    """Boss: a play of fewer than five cards is void."""

    def _reason(self, hand: str, size: int, facts: Facts, rules: Rules) -> str | None:
        return "it has fewer than five cards" if size < 5 else None


class TheEye(Voiding):
    """Boss: a hand that is among the fact round_hands is void."""

    def _reason(self, hand: str, size: int, facts: Facts, rules: Rules) -> str | None:
        if "played_this_round" not in facts:
            round_hands(facts, rules)  # If neither is given, this is the fact to ask for.
        return (
            f"{hand} was played this round" if was_played_this_round(facts, hand, rules) else None
        )


class TheMouth(Voiding):
    """Boss: any hand but the first of the fact round_hands is void."""

    def _reason(self, hand: str, size: int, facts: Facts, rules: Rules) -> str | None:
        first = next(iter(round_hands(facts, rules)), hand)
        return None if hand == first else f"this round's hand is {first}"


class TheNeedle(Boss):
    """Boss: the round has one play."""

    @hookimpl
    def on_round_start(self, facts_now: Facts) -> Effect | None:
        return set_to(facts_now, "hands_left", 1)


class TheWater(Boss):
    """Boss: the round starts with no discards."""

    @hookimpl
    def on_round_start(self, facts_now: Facts) -> Effect | None:
        return set_to(facts_now, "discards_left", 0)


class TheManacle(Boss):
    """Boss: the hand has one card less."""

    @hookimpl
    def on_round_start(self) -> Effect:
        return Adjust("hand_size", -1)


class TheSerpent(Boss):
    """Boss: exactly three cards are drawn after each play or discard."""

    @hookimpl
    def postprocess_hand(self, play: Play, facts_now: Facts) -> Effect | None:
        return set_to(facts_now, "hand_size", len(play.held) + 3)

    @hookimpl
    def on_discard(self, held: Cards, forced: bool, facts_now: Facts) -> Effect | None:
        return None if forced else set_to(facts_now, "hand_size", len(held) + 3)


@dataclass(frozen=True)
class CeruleanBell(Boss):
    """Boss: one card must be played. Partly modelled: give it as `card`; none is chosen for you."""

    _round_caveat = "it doesn't choose a card that must be played or discarded"
    card: str | None = None

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        if self.card is not None and len(rules.parse(self.card)) != 1:
            return "card must be exactly one card"
        return super().validate_rules(rules)

    @hookimpl
    def caveats(self, rules: BalatroRules, in_round: bool) -> str | None:
        if in_round:
            return self._round_caveat
        return None if self.card else "no card is forced unless you give one with card=..."

    def _parts(self) -> Iterable[object]:
        return [_Forces(self.card)] if self.card else []


@dataclass(frozen=True)
class _Forces:
    card: str

    @hookimpl
    def validate_play(self, cards: Cards, held: Cards, rules: Rules) -> str | None:
        (named,) = rules.parse(self.card)

        def is_it(card: Card) -> bool:
            return (card.rank, card.suits) == (named.rank, named.suits) and named.tags <= card.tags

        is_held_back = any(map(is_it, held)) and not any(map(is_it, cards))
        return f"{self.card} must be played" if is_held_back else None


class _Unseen(Boss):
    """A boss with no hook but those that every boss has."""


for _name, _what in {
    "the-house": "the first cards are dealt face down",
    "the-wheel": "one card in seven is drawn face down",
    "the-fish": "cards are drawn face down after a play",
    "the-mark": "face cards are drawn face down",
}.items():
    define(
        _Unseen,
        _name,
        f"Boss: {_what}. It changes no score.",
        _caveat="it only hides cards, and changes no score",
        _round_caveat="it changes no score, and every card that is drawn comes face up",
    )
for _name, _times in (("the-wall", "four"), ("violet-vessel", "six")):
    define(
        _Unseen,
        _name,
        f"Boss: the target is {_times} times the ante's base. It changes no score.",
        _round_caveat="the target is taken as given, so give the one that the game shows",
    )
define(
    _Unseen,
    "amber-acorn",
    "Boss: the jokers are shuffled and hidden. It changes no score by itself.",
    _caveat="the jokers act in the listed order, which is not shuffled",
    _round_caveat="the jokers act in the listed order, which is not shuffled",
)
