"""What every joker has."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal

from cardscore import Adjust, Card, Effect, Effects, FactError, Mult, Points, Rules, Times, hookimpl

from . import _piece
from ._piece import Piece
from ._rules import BalatroRules

Rarity = Literal["common", "uncommon", "rare", "legendary"]
Facts = Mapping[str, Any]

EDITIONS: Mapping[str, Effect] = {
    "foil": Points(50, "foil"),
    "holographic": Mult(10, "holographic"),
    "polychrome": Times(1.5, "polychrome"),
}
WORDING = {Points: "+{} points", Mult: "+{} mult", Times: "×{} mult"}

# The calculator counts the first four for the jokers that grow, so a copy can't count them twice.
LUCKY_HIT, SCORING_TWO = "balatro.lucky-hit", "balatro.scoring-two"
GLASS_BROKE, FACE_BROKE = "balatro.glass-broke", "balatro.face-broke"
LEVEL_UP, LEVEL_DOWN = "balatro.level-up", "balatro.level-down"
BOSS_ACTED, GONE, NEGATIVE_GONE = "balatro.boss-acted", "balatro.gone", "balatro.negative-gone"


@dataclass(frozen=True)
class Joker(Piece):
    """The base of the jokers. A subclass takes a slot, has an edition and can be copied."""

    category: ClassVar[str] = "jokers"
    rarity: ClassVar[Rarity] = "common"
    copyable: ClassVar[bool] = True
    _can_go: ClassVar[bool] = False
    """Whether it can use itself up, which `_is_gone` then tells."""
    _needs_own_id: ClassVar[bool] = True
    """If not, a second one under the same id is given a state of its own."""

    edition: Literal["foil", "holographic", "polychrome", "negative"] | None = None
    debuffed: bool = field(default=False, kw_only=True)
    lineup: tuple["Joker", ...] = field(default=(), init=False, repr=False, compare=False)
    """Every listed joker from left to right, this one included. The calculator fills it in."""
    _acting: tuple[Piece, ...] = field(default=(), init=False, repr=False, compare=False)
    """What acts in each slot, with copies resolved, and the bosses that are not turned off."""
    _is_copy: bool = field(default=False, init=False, repr=False, compare=False)
    """Whether it acts in a copier's place, which is never used up."""

    @hookimpl
    def describe(self, rules: Rules, state: Any) -> str:
        text = " ".join((type(self).__doc__ or "").strip().split("\n\n")[0].split())
        notes = [*self._now(rules, state), self.edition, "debuffed" if self.debuffed else None]
        if self._is_gone(state):
            notes = ["used up"]
        now = ", ".join(filter(None, notes))
        return f"{text} Now: {now}." if now else text

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        return None if isinstance(rules, BalatroRules) else "a joker needs the calculator balatro"

    def _parts(self) -> Iterable[object]:
        """Further plugins that act for this joker, and that a copy leaves out."""
        return ()

    def _now(self, rules: Rules, state: Any) -> list[str]:
        """Its counter and its target as they stand, in words."""
        return []

    def _is_gone(self, state: Any) -> bool:
        return False

    def _on_void(self, state: Any) -> Effects:
        """What it does in a play that a boss voids."""
        return None

    def _count_acting(self, kind: type) -> int:
        return sum(isinstance(piece, kind) for piece in self._acting)


def define(family: type[Joker], name: str, rarity: Rarity, description: str, **traits: Any) -> None:
    _piece.define(family, name, description, rarity=rarity, **traits)


def in_words(*effects: Effect) -> str:
    words = [
        WORDING[type(effect)].format(f"{float(effect.amount):g}")
        for effect in effects
        if isinstance(effect, Points | Mult | Times)
    ]
    return " and ".join(words + [f"${e.amount}" for e in effects if isinstance(e, Adjust)])


def money(amount: int, note: str = "") -> Effect | None:
    return Adjust("money", amount, note) if amount else None


def set_to(facts_now: Facts, name: str, value: int) -> Effect | None:
    """Set one of a round's numbers, unless it has no limit."""
    return Adjust(name, value - facts_now[name]) if facts_now.get(name, value) != value else None


def count(facts: Facts, name: str, least: int = 0) -> int:
    """A fact that counts something."""
    number: int = facts[name]
    if number < least:
        raise FactError(f'the fact "{name}" to be at least {least}, not {number}')
    return number


def is_last_hand(facts: Facts) -> bool:
    return count(facts, "hands_left", least=1) == 1


def is_first_hand(facts: Facts) -> bool:
    if "hands_played" not in facts and "round_hands" in facts:
        return not facts["round_hands"]
    return count(facts, "hands_played") == 0


def round_hands(facts: Facts, rules: Rules) -> list[str]:
    hands: list[str] = facts["round_hands"]
    for name in hands:
        if not any(hand.name == name for hand in rules.hands):
            raise FactError(f'the fact "round_hands" to list hands such as "pair", not {name!r}')
    return hands


def was_played_this_round(facts: Facts, hand: str, rules: Rules) -> bool:
    if "played_this_round" not in facts and "round_hands" in facts:
        return hand in round_hands(facts, rules)
    return bool(facts["played_this_round"])


def gold_cards(held: Iterable[Card]) -> list[Card]:
    """The gold cards, which pay as a round is won."""
    return [card for card in held if "gold" in card.tags and not card.is_disabled]
