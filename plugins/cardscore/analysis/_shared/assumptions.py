"""What an answer assumes, where a sample of plays shows that it matters."""

import contextlib
import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, combinations, islice
from math import perm
from statistics import median
from typing import NamedTuple

from cardscore_core import Card, PlayError, Rules
from cardscore_core.model import Cards

from ..._engine.internals import score_in, scorer_of
from ..._engine.orders import Orders, turned
from ..._moves.context import Context, Luck
from ..._tables.bulk import Total
from .candidates import rest_of
from .search import ByFinalists, OneByOne, Search
from .setting import Setting, holding

_PROBES = 60  # Of five cards. Larger deals get fewer.
_FEW_ORDERS, _MOST_ORDERS, _MOST_SLOW_PLAYS = 50_000, 1_000_000, 20_000  # In a whole question.
_MANY_ORDERS = 24  # Of one play.
_FINALISTS_ONLY = (
    "these rules are slow to follow, so each hand's best play is sought among its likeliest few"
)
NOT_PUT_BACK = (
    "this deck looks like dice, but its cards are drawn without putting any back. "
    "To roll them, set dice = true under [deck]"
)


def is_like_dice(rules: Rules) -> bool:
    """Whether a deck that is dealt as a pile seems to stand for the faces that can come up.

    A real deck may allow any copies too, but it has several suits, and enough cards for two plays.
    """
    size, is_suited = max(rules.sizes), len(rules.suits) > 1
    is_small, is_padded = len(rules.deck) < 2 * size, min(rules.deck_counts.values()) >= 4 * size
    seems_so = (
        (rules.any_copies and is_small)
        if is_suited
        else (rules.any_copies or is_small or is_padded)
    )
    return seems_so and not rules.dice


class Probed(NamedTuple):
    """What a sample of plays shows."""

    order_matters: bool
    chance_matters: bool
    is_slow: bool
    """Whether chance sends plays through the pipeline one by one."""
    has_many_orders: bool
    """Whether most plays would be scored in dozens of orders."""


def probe(
    search: Search, kept: Sequence[int], unseen: Sequence[int], hand: Sequence[int] = ()
) -> Probed:
    """Of deals that include `kept`, and of the first plays of a `hand`."""
    setting, bulk = search.setting.for_choosing, search.setting.bulk
    worth_of, in_groups = setting.worth_of(), not isinstance(search, OneByOne)
    order_matters = chance_matters = is_slow = False
    orders, order_counts = Orders(scorer_of(setting.engine)), [1]
    probes = _probes(search, kept, unseen, search.count - len(kept))
    for play, held in chain(probes, _plays_of(search, hand)):
        context = holding(setting.context, held + setting.context.held)
        with contextlib.suppress(PlayError):
            total = setting.total(play, context.held)
            chance_matters = chance_matters or _chance_matters(setting, total, context)
            is_slow |= bulk.is_slow(total, in_groups)
            is_grouped = in_groups and not (orders.hooks_see_order or total.source)
            if len(play) == max(search.sizes):
                order_counts.append(1 if is_grouped else orders.count(total, context))
            for reordered in turned(play) if orders.may_count(total) and not order_matters else ():
                other = setting.total(reordered, context.held)
                order_matters |= worth_of(other, context) != worth_of(total, context)
    return Probed(order_matters, chance_matters, is_slow, median(order_counts) > _MANY_ORDERS)


def planned(search: Search, probed: Probed, deals: int, reorder: bool, has_target: bool) -> Setting:
    """The setting for so many deals. Only a large question saves work by what the probes show."""
    setting, luck = search.setting, search.setting.context.luck
    orders = deals * sum(perm(search.count, size) for size in search.sizes)
    minds_order = reorder and probed.order_matters
    tries_every_order = minds_order and probed.has_many_orders
    is_one_by_one = isinstance(search, OneByOne) or (minds_order and setting.bulk.minds_order)
    needs_outcomes = has_target and probed.chance_matters and luck == "mean" and is_one_by_one
    has_slow_plays = (probed.is_slow or needs_outcomes) and luck != "roll"
    return setting._replace(
        reorders=reorder,
        trusts_hooks=not probed.order_matters and orders > _FEW_ORDERS,
        finalists_only=(tries_every_order and orders > _MOST_ORDERS)
        or (has_slow_plays and deals * search.plays > _MOST_SLOW_PLAYS),
    )


def notes_on(search: Search, probed: Probed, order: str) -> tuple[str, ...]:
    """`order` says in words in what order the question scores its cards, if not in their best."""
    setting, notes = search.setting, []
    if probed.chance_matters and setting.context.luck in ("worst", "best"):
        notes.append(
            f"chance has a say, and this assumes the {setting.context.luck} luck. "
            "To go by the mean over chance, give no luck"
        )
    if probed.order_matters and not setting.reorders:
        notes.append(f"the order of the cards changes some scores, and these are scored in {order}")
    if isinstance(search, ByFinalists) and search.plays > 1 and not search.is_by_rank:
        notes.append(_FINALISTS_ONLY)
    return tuple(notes)


def luck_of_showdowns(
    setting: Setting, deck: Cards, hands: Sequence[Sequence[int]], unseen: Sequence[int], count: int
) -> Luck:
    """A roll, if chance has a say in a sample of the plays of these hands, filled to `count`."""
    size = max((size for size in setting.engine.rules.sizes if size <= count), default=count)
    for hand in hands:
        search = Search(setting, deck, size, (size,))
        kept, others = hand[: size // 2], (*hand[size // 2 :], *unseen)
        plays = [play for play, _ in _probes(search, kept, others, size - len(kept))]
        plays += [play for play, _ in _plays_of(search, hand)]
        for play in (*plays, *_rare_deals(search, (), (*hand, *unseen))):
            with contextlib.suppress(PlayError):
                if _chance_matters(setting, setting.total(play), setting.context):
                    return "roll"
    return "worst"


def rare_scores(search: Search, kept: Sequence[int], unseen: Sequence[int]) -> dict[Cards, int]:
    """The scores of plays that samples easily miss: sets and runs in a suit, at the best roll."""
    setting, size, scores = search.setting, max(search.sizes), {}
    if setting.context.luck == "roll":
        setting = setting.under("best")
    for dealt in _rare_deals(search, kept, unseen):
        play, held = dealt[:size], dealt[size:] + setting.context.held
        with contextlib.suppress(PlayError):
            scores[play] = setting.total(play, held).score
    return scores


def _rare_deals(search: Search, kept: Sequence[int], unseen: Sequence[int]) -> Iterator[Cards]:
    """Deals that are as like some card as they can be, with the most alike cards first."""
    rng, deck, draws = random.Random(0), search.deck, search.count - len(kept)
    own = [deck[index] for index in kept]
    stack = [deck[index] for index in _stack(search, unseen, draws, rng)]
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


def _stack(search: Search, unseen: Sequence[int], draws: int, rng: random.Random) -> list[int]:
    """Some unseen cards, shuffled. Of dice, it may have each face for every draw."""
    cards = [*unseen] * (draws if search.setting.engine.rules.dice else 1)
    return rng.sample(cards, min(len(cards), max(200, draws)))


def _chance_matters(setting: Setting, total: Total, context: Context) -> bool:
    if not setting.bulk.is_chancy(total):
        return False
    result = score_in(setting.engine, total.cards, context._replace(luck="worst"))
    return result.worst != result.best


def _plays_of(search: Search, hand: Sequence[int]) -> Iterator[tuple[Cards, Cards]]:
    """Some of the plays of a hand, of every size, with their held cards."""
    dealt = tuple(search.deck[index] for index in hand)
    for size in search.sizes:
        for positions in islice(combinations(range(len(dealt)), size), _PROBES // 4):
            yield tuple(dealt[place] for place in positions), rest_of(dealt, positions)


def _probes(
    search: Search, kept: Sequence[int], unseen: Sequence[int], draws: int
) -> Iterator[tuple[Cards, Cards]]:
    """Plays with their held cards. Most are of one suit or few ranks, so that more cards score."""
    rng, deck, size = random.Random(0), search.deck, max(search.sizes)
    stack = _stack(search, unseen, draws, rng)
    for number in range(max(_PROBES * 5 // max(search.count, 5), 4)):
        rng.shuffle(stack)
        model = deck[rng.choice([*kept, *stack[:2]])]
        alike_in = ("nothing", "suit", "nearby rank", "rank")[number % 4]
        if alike_in == "rank":
            stack.sort(key=lambda index: deck[index].rank != model.rank)
        elif alike_in == "suit":
            stack.sort(key=lambda index: deck[index].suits != model.suits)
        elif alike_in == "nearby rank":
            stack.sort(key=lambda index: abs((deck[index].rank or 0) - (model.rank or 0)) > 1)
        dealt = [*kept, *stack[:draws]]
        if number // 4 % 2 and kept:  # Else the kept cards would be in every play.
            rng.shuffle(dealt)
        yield tuple(deck[i] for i in sorted(dealt[:size])), tuple(deck[i] for i in dealt[size:])
