"""What an answer assumes, where a sample of plays shows that it matters."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from functools import partial

from ..._base.errors import PlayError
from ..._engine.internals import score_in, scorer_of
from ..._engine.measures import worth
from ..._model.cards import Card, Cards
from ..._model.rules import Rules
from .search import Search
from .setting import Setting, holding

_PROBES = 60  # Of five cards. Larger deals get fewer.
NOT_PUT_BACK = (
    "a play may repeat a card here, but these are drawn from the deck without putting any back. "
    "To come nearer to dice, give the deck many copies"
)


def is_like_dice(rules: Rules) -> bool:
    """Whether the deck seems to list the faces that can come up, and to be no pile to deal from.

    A real deck may allow any copies too, but it has several suits, and enough cards for two plays.
    """
    is_real_deck = len(rules.suits) > 1 and len(rules.deck) >= 2 * max(rules.sizes)
    return rules.any_copies and not is_real_deck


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
            'For the odds over chance, set the luck to "roll" (--luck roll)'
        )
    if order_matters:
        notes.append(f"the order of the cards changes some scores, and these are scored in {order}")
    return tuple(notes)


def rare_scores(search: Search, kept: Sequence[int], unseen: Sequence[int]) -> dict[Cards, int]:
    """The scores of plays that samples easily miss: sets and runs in a suit, at the best roll."""
    setting, size, scores = search.setting, max(search.sizes), {}
    if setting.context.luck == "roll":
        setting = Setting(setting.engine, setting.context._replace(luck="best", seed=None))
    for dealt in _rare_deals(search, kept, unseen):
        play, held = dealt[:size], dealt[size:] + setting.context.held
        with contextlib.suppress(PlayError):
            scores[play] = setting.total(play, held).score
    return scores


def _rare_deals(search: Search, kept: Sequence[int], unseen: Sequence[int]) -> Iterator[Cards]:
    """Deals that are as like some card as they can be, with the most alike cards first."""
    dice, deck, draws = random.Random(0), search.deck, search.count - len(kept)
    own = [deck[index] for index in kept]
    stack = [deck[index] for index in dice.sample(unseen, min(len(unseen), max(200, draws)))]
    top_rank = max(card.rank or 0 for card in deck) or 1

    def as_set(model: Card, card: Card) -> tuple[int, int]:
        return card.rank != model.rank and not card.is_wild, 0

    def as_run(model: Card, card: Card) -> tuple[int, int]:
        steps_up = ((card.rank or 0) - (model.rank or 0)) % top_rank
        return card.suits != model.suits and not card.is_wild, steps_up

    models = list(dict.fromkeys(own + stack))[: max(_PROBES * 8 // max(search.count, 8), 4)]
    one_of_each_rank = {model.rank: model for model in models}.values()
    distances = [partial(as_run, model) for model in models]
    distances += [partial(as_set, model) for model in one_of_each_rank]
    for distance in distances:
        drawn = sorted(stack, key=distance)[:draws]
        yield tuple(sorted(own + drawn, key=distance))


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
