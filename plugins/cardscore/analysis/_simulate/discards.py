"""Every discard of a position, ranked by the default player's estimates."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Iterable

from cardscore_core import InputError, PlayError

from ...numbers import check_whole
from ...rounds import PlayerView, Round
from .._shared.candidates import Positions, all_positions
from .._shared.halving import successive_halving
from .players import discards_to_use, worths_of
from .target_outlook import TargetOutlook

_MOST_CARDS = 12
_FIRST_DRAWS, _LEADERS, _LEADERS_DRAWS = 32, 24, 400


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
    worths = {thrown: 0.0 for throws in groups.values() for thrown in throws}

    def sample_up_to(behind: list[Positions], draws: int) -> None:
        for (outlook, _, drawn), throws in groups.items():
            if judged := [thrown for thrown in throws if thrown in behind]:
                scores = outlook.after_draws(judged, drawn, draws)
                found = worths_of(scores, outlook.needed, is_last=view.hands_left <= 1)
                worths.update(zip(judged, found.tolist(), strict=True))

    def best_first() -> list[Positions]:
        return sorted(worths, key=worths.__getitem__, reverse=True)

    stages = (len(worths), _FIRST_DRAWS), (max(top or 0, _LEADERS), _LEADERS_DRAWS)
    successive_halving(list(worths), stages, sample_up_to, best_first)
    return best_first()[:top]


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
