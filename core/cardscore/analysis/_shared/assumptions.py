"""What an answer assumes, where a sample of plays shows that it matters."""

import contextlib
import random
from collections.abc import Iterator, Sequence

from ..._base.errors import PlayError
from ..._engine.internals import score_in, scorer_of
from ..._engine.measures import worth
from ..._model.cards import Cards
from .search import Search
from .setting import Setting, holding

_PROBES = 60  # Of five cards. Larger deals get fewer.


def notes_on(
    search: Search, kept: Sequence[int], unseen: Sequence[int], draws: int, order: str
) -> tuple[str, ...]:
    """`order` says in words in what order the question scores its cards."""
    setting, notes = search.setting, []
    scorer, choosing = scorer_of(setting.engine), setting.for_choosing.context
    order_matters = luck_matters = False
    for play, held in _probes(search, kept, unseen, draws):
        context = holding(choosing, held + choosing.held)
        with contextlib.suppress(PlayError):
            as_dealt = worth(scorer, scorer.total(play, context), context)
            luck_matters = luck_matters or _luck_matters(Setting(setting.engine, context), play)
            for reordered in (play[::-1], play[1:] + play[:1]):
                total = scorer.total(reordered, context)
                order_matters |= worth(scorer, total, context) != as_dealt
    if luck_matters:
        notes.append(
            f"chance has a say, and this assumes the {setting.context.luck} luck. "
            'For the odds over chance, set the luck to "roll"'
        )
    if order_matters:
        notes.append(f"the order of the cards changes some scores, and these are scored in {order}")
    return tuple(notes)


def _luck_matters(setting: Setting, play: Cards) -> bool:
    if setting.context.luck == "mean" or not setting.bulk.is_chancy(setting.total(play)):
        return False
    result = score_in(setting.engine, play, setting.context)
    return result.worst != result.best


def _probes(
    search: Search, kept: Sequence[int], unseen: Sequence[int], draws: int
) -> Iterator[tuple[Cards, Cards]]:
    """Plays with their held cards. Most are of one suit or few ranks, so that more cards score."""
    dice, deck, size = random.Random(0), search.deck, max(search.sizes)
    stack = dice.sample(unseen, min(len(unseen), max(200, draws)))
    for number in range(max(_PROBES * 5 // max(search.count, 5), 4)):
        dice.shuffle(stack)
        model = deck[dice.choice([*kept, *stack[:2]])]
        alike_in = ("nothing", "suit", "nearby rank", "rank")[number % 4]
        if alike_in == "rank":
            stack.sort(key=lambda index: deck[index].rank != model.rank)
        elif alike_in == "suit":
            stack.sort(key=lambda index: deck[index].suits != model.suits)
        elif alike_in == "nearby rank":
            stack.sort(key=lambda index: abs((deck[index].rank or 0) - (model.rank or 0)) > 1)
        dealt = [*kept, *stack[:draws]]
        yield tuple(deck[i] for i in sorted(dealt[:size])), tuple(deck[i] for i in dealt[size:])
