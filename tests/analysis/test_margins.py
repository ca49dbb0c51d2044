"""A 95% interval holds the truth, even where a rare outcome decides it."""

from math import comb

import numpy as np

from cardscore import Engine
from cardscore.analysis import compare_rulesets, draw, equity, odds
from cardscore.analysis._shared.sampling import Batches, joint_margin, wilson

SEEDS = range(40)
ENOUGH = 36
TENFOLD = {"name": "custom", "id": "x", "hands": ["four-of-a-kind"], "times": 10}
# Nine times more, for the 48 plays of each rank. The values of the 13 ranks add up to 95.
TENFOLD_ADDS = 9 * 48 * (13 * 420 + 4 * 95) / comb(52, 5)


def test_an_equity_allows_for_the_outs_that_were_not_drawn():
    engine, hands = Engine(), ["AH AD", "KS KC"]
    found = [equity(engine, hands, board="2C 7D 9H 4S", samples=50, seed=s) for s in SEEDS]
    aces = [each.players[0] for each in found]
    assert min(player.margin for player in aces) > 0
    assert sum(abs(player.equity - 42 / 44) <= player.margin for player in aces) >= ENOUGH


def test_a_mean_allows_for_the_royal_flush():
    engine = Engine(calculator="video-poker")
    truth = (800 + 8 * 6 + 3 * 4 + 9 * 1) / 47
    dealt = [odds(engine, keep="AS KS JS 10S", dead="3H", samples=20, seed=s) for s in SEEDS]
    assert sum(low <= truth <= high for low, high in (d.mean_interval() for d in dealt)) >= ENOUGH
    for seed in range(5):
        choices = draw(engine, "AS KS JS 10S 3H", samples=20, seed=seed, top=None).choices
        choice = next(c for c in choices if c.discard == engine.parse("3H"))
        assert abs(choice.mean - truth) <= choice.margin


def test_a_comparison_says_when_too_few_samples_differed():
    found = compare_rulesets(odds, Engine([TENFOLD]), each=True, samples=2000, seed=1)
    assert (found.variants[0].margin, found.variants[0].within_noise) == (None, True)
    assert "too few samples differed" in found.notes[0]


def test_a_common_difference_does_not_hide_a_rare_one():
    engine = Engine()
    rival = {"rival": Engine([TENFOLD], calculator={"name": "poker", "points": {"pair": 21}})}
    truth = TENFOLD_ADDS + 1_098_240 / comb(52, 5)
    found = [compare_rulesets(odds, engine, against=rival, samples=2000, seed=s) for s in SEEDS]
    variants = [each.variants[0] for each in found]
    assert sum(abs(v.difference - truth) <= v.margin for v in variants) >= ENOUGH


def test_always_winning_against_never_winning_still_has_a_margin():
    always, never = Batches(), Batches()
    always.add(0, np.ones(100, int))
    never.add(0, np.zeros(100, int))
    assert 0.03 < joint_margin([(1, always), (-1, never)]) < 0.04  # The rule of three.


def test_one_hit_does_not_rule_out_a_chance_that_gives_it_one_time_in_ten():
    assert wilson(1, 1000)[0] < 0.0001
    assert wilson(999, 1000)[1] > 0.9999
