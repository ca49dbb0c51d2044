"""Every discard of a position, ranked by the default player's estimates."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Iterable

from cardscore_core import InputError, PlayError

from ...numbers import check_whole
from ...rounds import PlayerView, Round
from .._shared.candidates import Positions, all_positions
from .players import discards_to_use, worths_of
from .target_outlook import TargetOutlook

_MOST_CARDS = 12
_DRAWS = (32, 400)  # For every discard, and then for the leaders.
_LEADERS = 24


def likely_discards(view: PlayerView, *, top: int | None = 10) -> list[Positions]:
    """The discards that promise most, best first, as positions in the hand.

    They go by an estimate of the best play afterwards, or before the last play by the chance that
    it is enough. Each is made in a real round first, so what the rules do on a discard counts.
    """
    if top is not None:
        check_whole("top", top)
    if len(view.hand) > _MOST_CARDS:
        raise InputError(f"the discards of at most {_MOST_CARDS} cards can be ranked")
    sizes = range(1, min(max(view.engine.rules.sizes), len(view.hand)) + 1)
    distinct: dict[object, Positions] = {}
    for thrown in all_positions(len(view.hand), sizes) if view.unseen else ():
        distinct.setdefault(tuple(sorted(id(view.hand[place]) for place in thrown)), thrown)
    groups = _by_what_follows(view, distinct.values())
    ranking = [thrown for throws in groups.values() for thrown in throws]
    for draws, count in zip(_DRAWS, (len(ranking), max(top or 0, _LEADERS)), strict=True):
        worths: dict[Positions, float] = {}
        for (outlook, _, drawn), throws in groups.items():
            if judged := [thrown for thrown in throws if thrown in ranking[:count]]:
                scores = outlook.after_draws(judged, drawn, draws)
                found = worths_of(scores, outlook.needed, is_last=view.hands_left <= 1)
                worths.update(zip(judged, found.tolist(), strict=True))
        ranking[:count] = sorted(ranking[:count], key=worths.__getitem__, reverse=True)
    return ranking[:top]


def _by_what_follows(
    view: PlayerView, throws: Iterable[Positions]
) -> dict[tuple[TargetOutlook, int, int], list[Positions]]:
    """The allowed discards, by the context that they leave, their size and the cards drawn."""
    outlooks: dict[str, TargetOutlook] = {}
    groups = defaultdict(list)
    for thrown in throws:
        game = Round.from_view(view, seed=0)
        try:
            game.discard(thrown)
        except PlayError:
            continue
        after = game.view()
        if (key := repr(after.context())) not in outlooks:
            changed = dataclasses.replace(view, **after.context())
            outlook = outlooks[key] = TargetOutlook(changed, discards_to_use(changed))
            with contextlib.suppress(PlayError):
                outlook.best_play()
        drawn = max(len(view.unseen) - len(after.unseen), 0)
        groups[outlooks[key], len(thrown), drawn].append(thrown)
    return groups
