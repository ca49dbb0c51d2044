"""The best plays out of some cards."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

from ..._base.errors import InputError, PlayError, unknown
from ..._base.numbers import check_whole
from ..._engine.engine import Engine
from ..._engine.internals import score_in, scorer_of
from ..._engine.result import Result
from ..._model.cards import Cards, CardsLike
from ..._model.chances import Luck
from .._shared.candidates import (
    Candidate,
    Positions,
    all_positions,
    best_among,
    candidates,
    rest_of,
    sizes_for,
    worth_by_rank,
)
from .._shared.setting import Setting, holding

Way: TypeAlias = Literal["score", "mean", "rank", "estimate"]

_SHORTLIST = 10


def best_plays(
    engine: Engine,
    cards: CardsLike,
    *,
    top: int = 1,
    reorder: bool = False,
    by: Way | None = None,
    distinct: bool = False,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck = "worst",
    seed: int | None = None,
) -> list[Result]:
    """The `top` best plays, with the other cards held.

    They go by the rules' own way, which is the score unless a classifier changes it. Under
    `luck="roll"` they are chosen by their mean, and then rolled. Of equal scores, the higher mean
    comes first, then the play with fewer cards, then the one whose cards stand further left.
    With `reorder`, each choice of cards is played in its best order. With `distinct`, plays that
    differ only in cards that don't score count as one.

    By "estimate" is a quick "mean": it leaves out how one hook's chance moves the others, and only
    the likeliest plays are reordered.
    """
    check_whole("top", top)
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    dealt = dealt_cards(engine, cards)
    choosing = setting_to_choose_in(setting, by)
    plays = shortlist(choosing, dealt, top) if by == "estimate" and reorder else None
    found = ranked_candidates(choosing, dealt, by, reorder, top == 1, plays)

    def identity(candidate: Candidate) -> Hashable:
        played = candidate.total.cards
        if distinct:
            scoring = [played[index] for index in choosing.bulk.scoring(candidate.total)]
            return candidate.total.hand, tuple(sorted(map(id, scoring)))
        # The same cards may score otherwise, if they leave the held ones in another order.
        score = candidate.worth[0]
        return played, score if isinstance(score, int | Fraction) else None

    def result(candidate: Candidate) -> Result:
        held = rest_of(dealt, candidate.positions)
        return score_in(engine, candidate.total.cards, holding(setting.context, held))

    return [result(candidate) for candidate in _leaders(found, top, identity)]


def dealt_cards(engine: Engine, cards: CardsLike) -> Cards:
    dealt = engine.parse(cards)
    scorer_of(engine).reader.check_copies(dealt)
    return dealt


def setting_to_choose_in(setting: Setting, by: str | None) -> Setting:
    if by not in (None, *get_args(Way)):
        raise InputError(unknown("way to choose", by, get_args(Way)))
    if by == "estimate":
        return Setting(setting.engine, setting.context._replace(luck="rough mean", seed=None))
    if by == "mean":
        return Setting(setting.engine, setting.context._replace(luck="mean", seed=None))
    return setting.for_choosing


def shortlist(setting: Setting, dealt: Cards, top: int = 1) -> list[Positions]:
    """The plays that score most as they were dealt, and the best of each hand."""
    found = list(ranked_candidates(setting, dealt, "score", reorder=False))
    ranked = sorted(found, key=lambda candidate: candidate.worth, reverse=True)
    best_of_hand = {candidate.total.hand: candidate for candidate in reversed(ranked)}
    chosen = {c.positions for c in (*ranked[: top + _SHORTLIST], *best_of_hand.values())}
    return [candidate.positions for candidate in found if candidate.positions in chosen]


def ranked_candidates(
    setting: Setting,
    dealt: Cards,
    by: str | None,
    reorder: bool,
    only_best: bool = False,
    plays: Sequence[Positions] | None = None,
) -> Iterable[Candidate]:
    """Of these plays, or of all. With `only_best`, those that are not the best may be left out."""
    sizes = sizes_for(setting.engine, len(dealt), reorder)
    if (by or setting.engine.rules.compare_by) == "rank":
        return _by_rank(setting, dealt, sizes, reorder)
    tried = plays or all_positions(len(dealt), sizes)
    if only_best and not reorder:
        return [best_among(setting, dealt, tried, setting.bulk.looks_at_held)]
    return candidates(setting, dealt, tried, reorder)


def _by_rank(
    setting: Setting, dealt: Cards, sizes: list[int], reorder: bool
) -> Iterator[Candidate]:
    """As in a showdown, a play has as many cards as it can, and the score only breaks ties."""
    for size in reversed(sizes):
        try:
            for candidate in candidates(setting, dealt, all_positions(len(dealt), [size]), reorder):
                yield candidate._replace(worth=worth_by_rank(setting, dealt, candidate))
            return
        except PlayError:
            if size == sizes[0]:
                raise


def _leaders(
    found: Iterable[Candidate], top: int, identity: Callable[[Candidate], Hashable]
) -> list[Candidate]:
    """The best candidates, one of each identity, in a memory that depends on `top` alone."""
    if top == 1:
        return [max(found, key=lambda candidate: candidate.worth)]
    kept: dict[Hashable, tuple[Any, int, Candidate]] = {}
    least = None
    for number, candidate in enumerate(found):
        if least is not None and not candidate.worth > least:
            continue
        key = identity(candidate)
        if key not in kept or candidate.worth > kept[key][0]:
            kept[key] = candidate.worth, -number, candidate
        if len(kept) > 2 * top + 100:
            best = sorted(kept.items(), key=lambda item: item[1][:2], reverse=True)[:top]
            kept, least = dict(best), best[-1][1][0]
    ranked = sorted(kept.values(), key=lambda entry: entry[:2], reverse=True)
    return [candidate for _, _, candidate in ranked[:top]]
