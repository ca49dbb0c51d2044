"""Jokers that change a round's plays, its discards or the size of the hand."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, ClassVar

from cardscore import Adjust, Effect, Effects, Points, hookimpl

from .._joker import Facts, Joker, Rarity, define, set_to
from .._piece import Piece, Turn
from ._counted import Counted


@dataclass(frozen=True)
class _WhileOwned(Piece):
    """A joker whose change of a limit comes before a boss's."""

    _turn = Turn.OWNED
    effects: tuple[Effect, ...]

    @hookimpl
    def on_round_start(self) -> Effects:
        return self.effects


class _Resizes(Joker):
    copyable = False
    amounts: ClassVar[dict[str, int]]

    def _parts(self) -> Iterable[object]:
        return [_WhileOwned(tuple(Adjust(fact, amount) for fact, amount in self.amounts.items()))]


def _resizes(name: str, rarity: Rarity, description: str, **amounts: int) -> None:
    define(_Resizes, name, rarity, f"In a round: {description}.", amounts=amounts)


_resizes("juggler", "common", "one more card in the hand", hand_size=1)
_resizes("drunkard", "common", "one more discard", discards_left=1)
_resizes("troubadour", "uncommon", "two more cards, and one play less", hand_size=2, hands_left=-1)
_resizes(
    "merry-andy",
    "uncommon",
    "three more discards, and one card less",
    discards_left=3,
    hand_size=-1,
)


class Stuntman(_Resizes):
    """+250 points. In a round, the hand has two cards less."""

    rarity, copyable = "rare", True
    amounts: ClassVar[dict[str, int]] = {"hand_size": -2}

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return Points(250)


class TurtleBean(Counted):
    """In a round: counter more cards in the hand (default 5). It shrinks by 1 after each."""

    rarity, copyable, start, _can_go, _needs_own_id = "uncommon", False, 5, True, False

    @hookimpl
    def on_round_start(self, state: Any) -> Effect | None:
        return None if self._is_gone(state) else Adjust("hand_size", int(self.before(state)))

    @hookimpl
    def on_round_end(self, state: Any) -> Effects:
        return self.used(state, 1)

    def _is_gone(self, state: Any) -> bool:
        return not self.before(state)


class Burglar(Joker):
    """In a round: three more plays, and no discards."""

    rarity = "uncommon"

    @hookimpl
    def on_round_start(self, facts_now: Facts) -> Effects:
        return Adjust("hands_left", 3), set_to(facts_now, "discards_left", 0)
