"""The default player's choice of one move."""

from cardscore import PlayError
from cardscore.analysis import sensible
from cardscore.rounds import PlayerView

from .._round.view import RunView
from .._shop.stall import Move
from .uses import best_use

_WORTH_A_USE = 0.003


def choose(view: PlayerView) -> Move:
    """Play as `sensible` does. Use what lasts as a round starts, and the rest when behind."""
    if not (isinstance(view, RunView) and view.pocket):
        return sensible(view)
    is_first_move = not (view.facts["hands_played"] or view.facts["discards_used"])
    if is_first_move and not view.is_last_round:
        use = best_use(view)
        if use and use.later_rounds > _WORTH_A_USE:
            return use.move
    try:
        move = sensible(view)
    except PlayError:
        if use := best_use(view):
            return use.move
        raise
    if move[0] == "play" and _is_behind(view, move):
        use = best_use(view, weight_of_later=0)
        if use and use.this_round > _WORTH_A_USE:
            return use.move
    return move


def _is_behind(view: PlayerView, play: Move) -> bool:
    """Whether plays like this one would miss the target."""
    cards = [view.hand[place] for place in play[1]]
    held = [card for place, card in enumerate(view.hand) if place not in play[1]]
    score = view.engine.score([*cards, *view.shared], held=held, **view.context()).score
    return view.total + score * view.hands_left < (view.target or 0)
