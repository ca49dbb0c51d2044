"""The best plays out of some cards."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias, get_args

from cardscore_core import InputError, PlayError
from cardscore_core.model import Cards, CardsLike

from ..._engine.engine import Engine
from ..._engine.internals import score_in, scorer_of
from ..._engine.orders import USUAL_WORK, Orders
from ..._engine.result import Result
from ..._moves.context import Luck
from ...numbers import check_whole
from .._shared.candidates import (
    Candidate,
    Positions,
    all_positions,
    best_among,
    candidates,
    leading,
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
    reorder: bool | None = None,
    by: Way | None = None,
    distinct: bool = False,
    history: Mapping[str, int] | None = None,
    facts: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
    luck: Luck | None = None,
    seed: int | None = None,
) -> list[Result]:
    """The `top` best plays, with the other cards held.

    They go by the rules' own way, which is the score unless a classifier changes it. With no
    `luck`, they are chosen by their mean over chance, and each result has the worst luck, as
    `Engine.score` gives it. Under `luck="roll"` they are chosen likewise, and then rolled. Of equal
    scores, the higher mean comes first, then the play with fewer cards, then the one whose cards
    stand further left. With `distinct`, plays that differ only in cards that don't score count as
    one.

    Each choice of cards is played in its best order, the best choices first, within a bound on
    the work. `reorder=True` lifts that bound, and `reorder=False` keeps the cards as given.

    By "estimate" is a quick "mean": it leaves out how one hook's chance moves the others, and with
    `reorder=True` only the likeliest plays are tried.
    """
    check_whole("top", top)
    setting = Setting.of(engine, None, history, facts, state, luck, seed)
    dealt = dealt_cards(engine, cards)
    choosing, orders = setting_to_choose_in(setting, by, luck), orders_for(engine, reorder)
    plays = shortlist(choosing, dealt, top) if by == "estimate" and reorder else None
    found = ranked_candidates(choosing, dealt, by, orders, top == 1, plays)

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


def setting_to_choose_in(setting: Setting, by: str | None, luck: Luck | None) -> Setting:
    if by not in (None, *get_args(Way)):
        raise InputError.unknown("way to choose", by, get_args(Way))
    if by == "estimate":
        return setting.under("rough mean")
    return setting.under("mean") if by == "mean" or luck is None else setting.for_choosing


def orders_for(engine: Engine, reorder: bool | None, most_work: int = USUAL_WORK) -> Orders | None:
    if reorder is None:
        return Orders(scorer_of(engine), most_work)
    return Orders(scorer_of(engine), most_work=None) if reorder else None


def shortlist(setting: Setting, dealt: Cards, top: int = 1) -> list[Positions]:
    """The plays that score most as they were dealt, and the best of each hand."""
    return leading(ranked_candidates(setting, dealt, "score", None), top + _SHORTLIST)


def ranked_candidates(
    setting: Setting,
    dealt: Cards,
    by: str | None,
    orders: Orders | None,
    only_best: bool = False,
    plays: Sequence[Positions] | None = None,
) -> Iterable[Candidate]:
    """Of these plays, or of all. With `only_best`, those that are not the best may be left out."""
    tries_every_order = orders is not None and orders.most_work is None
    sizes = sizes_for(setting.engine, len(dealt), tries_every_order)
    if (by or setting.engine.rules.compare_by) == "rank":
        return _by_rank(setting, dealt, sizes, orders)
    tried = plays or all_positions(len(dealt), sizes)
    if only_best:
        return [best_among(setting, dealt, tried, setting.bulk.looks_at_held, orders)]
    return candidates(setting, dealt, tried, orders)


def _by_rank(
    setting: Setting, dealt: Cards, sizes: list[int], orders: Orders | None
) -> Iterator[Candidate]:
    """As in a showdown, a play has as many cards as it can, and the score only breaks ties."""
    for size in reversed(sizes):
        try:
            for candidate in candidates(setting, dealt, all_positions(len(dealt), [size]), orders):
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
