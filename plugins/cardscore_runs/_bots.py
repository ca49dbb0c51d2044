"""The players and shoppers, and a run that they play to its end."""

import os
import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from cardscore import CardError, CardscoreError, InputError, PlayError, PluginError, catalogue
from cardscore.analysis import greedy, sensible
from cardscore.rounds import Round
from cardscore_core.words import nearest

from ._config.table import shown
from ._playing.default import choose
from ._run import Run
from ._shop.stall import Move
from ._shop.view import ShopView
from ._shopping.default import shop

Choice: TypeAlias = Callable[[Any], Any] | str | os.PathLike[str] | None

_MOST_MOVES_IN_A_SHOP = 10_000


def shop_at_random(view: ShopView) -> Move:
    """Buy or pick anything that there is money and room for, until there is nothing."""
    possible = [move for move in view.legal_moves() if move[0] in ("buy", "pick")]
    return random.Random(repr(view.log)).choice(possible) if possible else ("leave",)


def buy_nothing(view: ShopView) -> Move:
    return ("leave",)


_PLAYERS = {"default": choose, "greedy": greedy}
_SHOPPERS = {"default": shop, "random": shop_at_random, "none": buy_nothing}


@dataclass(frozen=True)
class Bot:
    role: str
    name: str
    choose: Callable[[Any], Any]

    @classmethod
    def player(cls, choice: Choice) -> "Bot":
        return cls._of("player", choice, _PLAYERS, "choose")

    @classmethod
    def shopper(cls, choice: Choice) -> "Bot":
        return cls._of("shopper", choice, _SHOPPERS, "shop")

    @classmethod
    def _of(cls, role: str, choice: Choice, own: dict[str, Any], function: str) -> "Bot":
        for name, bot in own.items():
            if choice in (name, bot) or choice is None:
                return cls(role, name, bot)
        if callable(choice):
            return cls(role, getattr(choice, "__name__", type(choice).__name__), choice)
        path = os.fspath(choice) if isinstance(choice, str | os.PathLike) else ""
        if not path.endswith(".py"):
            choices = f"Choose {', '.join(own)}, or a Python file with a function {function}(view)."
            raise InputError(f"there is no {role} {shown(choice)}. {nearest(path, own) or choices}")
        return cls(role, path, catalogue.local_function(path, function))

    @property
    def is_ours(self) -> bool:
        return self.choose in (sensible, *_PLAYERS.values(), *_SHOPPERS.values())

    def ask(self, view: object) -> Any:
        try:
            return self.choose(view)
        except (Exception, SystemExit) as error:
            if self.is_ours or isinstance(error, CardscoreError):
                raise
            problem = f"{type(error).__name__}: {error}"
            raise PluginError(f'the {self.role} "{self.name}" raised {problem}') from error

    def blamed(self, move: object, last: Round, problem: object) -> InputError:
        where = f"{'after' if last.is_over else 'in'} round {last.number} with seed {last.seed}"
        return PlayError(
            f'the {self.role} "{self.name}" made an illegal move, {shown(move)}, {where}: {problem}'
        )


def play_round(run: Run | Round, player: Bot) -> str:
    """If one of our players finds no move, the round stays open, and this returns the reason.

    So it does for a round that is lost as it starts.
    """
    played, view = (run.round, run.player_view) if isinstance(run, Run) else (run, run.view)
    if played.is_over and not (played.won and played.target is not None):
        plays, cards = max(played.hands_left, 0), len(played.hand)
        return f"the round was over as it began (plays: {plays}, cards in the hand: {cards})"
    while not played.is_over:
        try:
            move = player.ask(view())
        except PlayError as error:
            if player.is_ours:
                return str(error)
            raise
        try:
            if isinstance(run, Run):
                run.apply(move)
            else:
                _make_in_a_round(run, move)
        except (PlayError, CardError) as error:
            raise player.blamed(move, played, error) from error
    return ""


def _make_in_a_round(played: Round, move: Any) -> None:
    match move:
        case ("play" | "discard" as verb, cards):
            getattr(played, verb)(cards)
        case _:
            raise PlayError('a move is "play" or "discard", and then positions in the hand')


def go_shopping(run: Run, shopper: Bot) -> Iterator[ShopView]:
    """Until the shopper leaves. Yields the shop as it opens, and after each reroll."""
    is_new = True
    for _ in range(_MOST_MOVES_IN_A_SHOP):
        view = run.shop_view()
        if is_new:
            yield view
        move = shopper.ask(view)
        if move in (("leave",), ["leave"]) and not view.choices:
            run.apply(move)  # What goes wrong as the round starts is not the shopper's fault.
            return
        try:
            run.apply(move)
        except InputError as error:
            raise shopper.blamed(move, run.round, error) from error
        is_new = move[0] == "reroll"
    raise shopper.blamed(move, run.round, f"a shop allows {_MOST_MOVES_IN_A_SHOP:,} moves")
