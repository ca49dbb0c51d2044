import math
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardscore import Engine
from cardscore._chance.extremes import trace_with_luck
from cardscore._chance.mean import mean_of
from cardscore._engine.internals import context_for, ruleset_of, scorer_of
from cardscore._moves.trace import trace_play
from helpers import LOOSENING, TEN, replayed, seeds
from rulesets import random_ruleset

TWO_DECKS = {"copies": 2}
DECK = Engine(deck=TWO_DECKS).deck
LADDER = [hand.name for hand in Engine().rules.hands]

# Uniform plays are nearly all high cards and pairs, so half come from a few neighbouring ranks.
CLOSE = [index for index, card in enumerate(DECK) if card.rank <= 6]
indexes = st.sampled_from([range(len(DECK)), CLOSE]).flatmap(
    lambda pool: st.lists(st.sampled_from(pool), min_size=1, max_size=5, unique=True)
)
plays = indexes.map(lambda chosen: [DECK[index] for index in chosen])
classifiers = st.lists(st.sampled_from(TEN), unique=True)


@settings(max_examples=300)
@given(plays, classifiers, st.randoms(use_true_random=False))
def test_card_order_never_changes_the_hand(play, names, dice):
    first = Engine(names, deck=TWO_DECKS).score(play)
    second = Engine(names, deck=TWO_DECKS).score(dice.sample(play, len(play)))
    assert (first.hand, first.score) == (second.hand, second.score)


@settings(max_examples=300)
@given(plays, classifiers, st.sampled_from(LOOSENING))
def test_a_rule_that_only_loosens_never_gives_a_worse_hand(play, names, loosening):
    strict = Engine(names, deck=TWO_DECKS).score(play)
    loose = Engine([*names, loosening], deck=TWO_DECKS).score(play)
    assert LADDER.index(loose.hand) <= LADDER.index(strict.hand)


@settings(max_examples=200)
@given(st.integers(0, 10**6), plays)
def test_the_steps_add_up_to_the_score(seed, play):
    engine, context = random_ruleset(seed, **TWO_DECKS)
    result = engine.score(play, **context)
    points, mult = replayed(result)
    assert (points, mult, math.floor(points * mult)) == (result.points, result.mult, result.score)


@pytest.mark.parametrize("seed", seeds(110, always=40))
def test_the_tables_equal_the_plain_pipeline(seed):
    (engine, context), dice = random_ruleset(seed), random.Random(seed)
    for _ in range(100):
        dealt, size = (
            dice.sample(engine.deck, dice.randint(5, 8)),
            dice.choice([1, 2, 3, 4, 5, 5, 5]),
        )
        cards, held = tuple(dealt[:size]), tuple(dealt[5:])
        context |= {"facts": {"n": dice.randrange(3)}, "seed": seed}
        context["luck"] = dice.choice(["worst", "best", "roll"])
        checked = context_for(engine, held, **context)
        found, scoring, ledger = trace_with_luck(ruleset_of(engine), cards, checked)
        result = engine.score(cards, held=held, **context)
        assert (result.hand, result.points, result.mult) == (found.hand, ledger.points, ledger.mult)
        assert (result.scoring, result.changes) == (scoring, tuple(ledger.changes))
        assert result.state == context["state"] | ledger.remembered
        context["state"], context["history"][result.hand] = result.state, dice.randrange(3)
        context["history"] = {k: v for k, v in context["history"].items() if k in LADDER}


@settings(max_examples=150)
@given(st.integers(0, 10**6))
def test_the_tables_mean_equals_the_pipelines(seed):
    (engine, context), dice = random_ruleset(seed), random.Random(seed)
    for _ in range(10):
        dealt = dice.sample(engine.deck, 7)
        cards, held = tuple(dealt[: dice.randint(1, 5)]), tuple(dealt[5:])
        result = engine.score(cards, held=held, **context)
        expected = mean_of(ruleset_of(engine), cards, context_for(engine, held, **context))
        assert result.mean == expected.value


@pytest.mark.parametrize("seed", seeds(110, always=40))
def test_a_mean_has_the_scoring_cards_of_the_play(seed):
    (engine, context), dice = random_ruleset(seed), random.Random(seed)
    scorer, for_mean = scorer_of(engine), context_for(engine, **context)._replace(luck="rough mean")
    for size in range(1, 6):
        cards = tuple(dice.sample(engine.deck, size))
        expected = trace_play(ruleset_of(engine), cards, context_for(engine, **context)).scoring
        assert scorer.scoring(scorer.total(cards, for_mean)) == expected
