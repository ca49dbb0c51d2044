import random
from fractions import Fraction
from math import comb

import pytest

from cardscore import Chance, ChangeCard, Engine, Mult, OneOf, Points, Repeat, Tally, Times, Void
from cardscore._engine.internals import context_for, distribution_in
from helpers import plugin, seeds
from outcomes import every_outcome
from rulesets import random_ruleset

HALF, QUARTER = Fraction(1, 2), Fraction(1, 4)


def distribution(cards, **hooks):
    engine = Engine([plugin(**hooks)])
    return distribution_in(engine, engine.parse(cards), context_for(engine))


@pytest.mark.parametrize(
    ("hooks", "scores"),
    [
        ({"postprocess_card": lambda: Times(1.5)}, {22: 1}),
        ({"postprocess_card": lambda: Chance(0.25, Times(10))}, {15: 3 * QUARTER, 150: QUARTER}),
        ({"postprocess_card": lambda: OneOf([Points(500), Mult(1)])}, {30: HALF, 515: HALF}),
        (
            {"postprocess_card": lambda: [Chance(0.5, Times(2)), Repeat(1)]},
            {25: QUARTER, 50: HALF, 100: QUARTER},
        ),
        (
            {"postprocess_card": lambda: Chance(0.5, Mult(1), otherwise=Chance(0.5, Points(5)))},
            {15: QUARTER, 20: QUARTER, 30: HALF},
        ),
        ({"postprocess_start": lambda: Chance(0.25, Void("no"))}, {0: QUARTER, 15: 3 * QUARTER}),
        (
            {"postprocess_start": lambda: Chance(0.5, ChangeCard(extra=4, index=0))},
            {15: HALF, 19: HALF},
        ),
        (
            {
                "postprocess_card": lambda: Chance(0.5, Tally("hit")),
                "postprocess_hand": lambda tally: Chance(0.5, Times(3)) if tally["hit"] else None,
            },
            {15: 3 * QUARTER, 45: QUARTER},
        ),
        (
            {
                "postprocess_card": lambda: Chance(0.5, Points(5)),
                "postprocess_hand": lambda points: Times(10) if points < 20 else None,
            },
            {20: HALF, 150: HALF},
        ),
    ],
)
def test_each_score_of_a_king_has_its_probability(hooks, scores):
    found = distribution("KH", **hooks)
    assert (list(found.scores.items()), found.is_exact) == (list(scores.items()), True)


def test_chances_that_no_hook_reads_are_exact_however_many_ways_they_fall():
    found = distribution("KH", postprocess_card=lambda: [Chance(0.5, Points(1)), Repeat(39)])
    assert found.is_exact
    assert found.at_least(405 + 25) == Fraction(sum(comb(40, n) for n in range(25, 41)), 2**40)
    assert found.at_most(405) == Fraction(1, 2**40)


def test_past_the_bound_on_paths_a_sample_stands_in():
    found = distribution(
        "KH",
        postprocess_card=lambda: [Chance(0.5, Tally("hit")), Repeat(10)],
        postprocess_hand=lambda tally: Points(tally["hit"]),
    )
    assert (found.is_exact, sum(found.scores.values())) == (False, 1)
    assert set(found.scores) <= set(range(115, 115 + 12))
    assert found.at_least(115 + 6) == pytest.approx(0.5, abs=0.1)


def test_past_the_bound_on_states_a_sample_stands_in():
    bits = [Chance(0.5, Points(2**power)) for power in range(13)]
    found = distribution("KH", postprocess_card=lambda: bits)
    assert (found.is_exact, sum(found.scores.values())) == (False, 1)
    assert found.at_least(15 + 2**11) == pytest.approx(0.75, abs=0.001)


@pytest.mark.parametrize("seed", seeds(150, always=40))
def test_the_distribution_is_that_of_trying_every_outcome(seed):
    engine, context = random_ruleset(seed)
    cards = tuple(random.Random(seed).sample(engine.deck, 5))
    context["held"] = cards[3:]
    found = distribution_in(engine, cards[:3], context_for(engine, **context))
    assert sum(found.scores.values()) == 1
    if expected := every_outcome(engine, cards[:3], most=256, **context):
        assert found == (expected, True)
