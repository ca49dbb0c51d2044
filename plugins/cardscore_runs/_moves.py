"""Every move of a run goes through here, whoever makes it."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias

from cardscore import PlayError

from ._config.game import Game
from ._config.table import shown
from ._round import course
from ._round import moves as in_a_round
from ._shop import moves as in_a_shop
from ._shop.draws import draw_boss
from ._shop.stall import Move
from ._state import consumables
from ._state.standing import Standing

Phase: TypeAlias = Literal["round", "shop", "pack", "over"]

_FORMS = {
    "round": '("play", cards), ("discard", cards) or ("use", n, cards)',
    "shop": (
        '("buy", n), ("sell", n), ("move", a, b), ("reroll",), ("remove", n), ("use", n, ()) '
        'or ("leave",)'
    ),
    "pack": '("pick", n) or ("leave",)',
}


def begin(game: Game, seed: int) -> Standing:
    now = course.first_round(game, seed, draw_boss(game, seed, 1, game.held_at_first))
    finish_round(now)
    return now


def phase_of(now: Standing) -> Phase:
    if now.shop:
        return "pack" if now.shop.pack else "shop"
    return "over" if now.round.is_over else "round"


def legal_moves(now: Standing) -> Iterator[Move]:
    if now.shop:
        return in_a_shop.stall_of(now).legal_moves()
    return iter(()) if now.round.is_over else in_a_round.legal_moves(now)


def apply(now: Standing, move: object) -> Any:
    """Make a move, with the payout and the shop that may follow it."""
    answer, phase = None, phase_of(now)
    match move:
        case ("play" | "discard" as verb, cards):
            check_phase(now, "round")
            answer = (in_a_round.play if verb == "play" else in_a_round.discard)(now, cards)
        case ("use", place, *cards) if len(cards) < 2:
            check_phase(now, "round", "shop")
            consumables.use(now, place, cards[0] if cards else ())
            in_a_shop.withdraw_what_is_sold_out(now)
        case ("leave",) if phase == "pack":
            in_a_shop.close_pack(now)
        case ("leave",):
            check_phase(now, "shop")
            course.next_round(now)
        case ("buy" | "sell" | "remove" | "pick", _) | ("move", _, _) | ("reroll",):
            check_phase(now, "shop", "pack")
            in_a_shop.make(now, tuple(move))
        case _:
            check_phase(now, "round", "shop", "pack")
            raise PlayError(f"a move is {_FORMS[phase]}, and not {shown(move)}")
    finish_round(now)
    return answer


def check_phase(now: Standing, *allowed: Phase) -> None:
    if (phase := phase_of(now)) not in allowed:
        raise PlayError(
            {
                "round": "the shop opens after the round",
                "shop": "leave the shop first, with next_round",
                "pack": "a pack is open. Pick from it, or leave it",
                "over": "the run is over",
            }[phase]
        )


def finish_round(now: Standing) -> None:
    """If the round has just been won, pay for it, and open the shop."""
    if now.is_payout_due:
        course.pay_out(now)
        if now.round.number < len(now.game.settings.targets):
            in_a_shop.open_shop(now)
