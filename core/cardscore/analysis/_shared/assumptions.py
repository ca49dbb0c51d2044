"""What an answer assumes, where a sample of plays shows that it matters."""

import random
from collections.abc import Iterator, Sequence

from ..._base.errors import PlayError
from ..._engine.internals import score_in, scorer_of
from ..._engine.measures import worth
from ..._model.cards import Cards
from .search import Search
from .setting import Setting, holding

_PROBES = 60

IN_DECK_ORDER = "the order of the cards changes some scores, and these are scored in deck order"
NOT_PUT_BACK = (
    "a play may repeat a card here, but these are drawn from the deck without putting any back. "
    "To come nearer to dice, give the deck many copies"
)


def assumed_luck(luck: str) -> str:
    return (
        f"chance has a say, and this assumes the {luck} luck. "
        'For the odds over chance, set the luck to "roll"'
    )


def notes_on(
    search: Search, kept: Sequence[int], pool: Sequence[int], draws: int
) -> tuple[str, ...]:
    setting, notes = search.setting, []
    choosing = setting.for_choosing
    minds_order = minds_luck = False
    for play, held in _probes(search, kept, pool, draws):
        try:
            context = holding(choosing.context, held + choosing.context.held)
            first = Setting(setting.engine, context).total(play)
            minds_luck = minds_luck or _luck_matters(Setting(setting.engine, context), play)
            for order in (play[::-1], play[1:] + play[:1]):
                other = Setting(setting.engine, context).total(order)
                worths = [
                    worth(scorer_of(setting.engine), total, context) for total in (first, other)
                ]
                minds_order = minds_order or worths[0] != worths[1]
        except PlayError:
            continue
    if minds_luck:
        notes.append(assumed_luck(setting.context.luck))
    if minds_order:
        notes.append(IN_DECK_ORDER)
    if setting.engine.rules.any_copies and draws and search.count > 1:
        notes.append(NOT_PUT_BACK)
    return tuple(notes)


def _luck_matters(setting: Setting, play: Cards) -> bool:
    if setting.context.luck == "mean" or not setting.bulk.is_chancy(setting.total(play)):
        return False
    result = score_in(setting.engine, play, setting.context)
    return result.worst != result.best


def _probes(
    search: Search, kept: Sequence[int], pool: Sequence[int], draws: int
) -> Iterator[tuple[Cards, Cards]]:
    """Plays with their held cards. Most are of one suit or few ranks, so that more cards score."""
    dice, deck, size = random.Random(0), search.deck, max(search.sizes)
    near = dice.sample(pool, min(len(pool), max(200, draws)))
    for number in range(max(_PROBES * 5 // max(search.count, 5), 4)):
        dice.shuffle(near)
        like = deck[dice.choice([*kept, *near[:2]])]
        if number % 4 == 3:
            near.sort(key=lambda index: deck[index].rank != like.rank)
        elif number % 4 == 1:
            near.sort(key=lambda index: deck[index].suits != like.suits)
        elif number % 4 == 2:
            near.sort(key=lambda index: abs((deck[index].rank or 0) - (like.rank or 0)) > 1)
        dealt = [*kept, *near[:draws]]
        yield tuple(deck[i] for i in sorted(dealt[:size])), tuple(deck[i] for i in dealt[size:])
