"""Where luck has a say, the players go by the chance of reaching the target, not by the mean."""

import math
import random

import pytest

from cardscore import Engine, InputError
from cardscore.analysis import greedy, likeliest_play, sensible, simulate
from cardscore.rounds import PlayerView
from cardscore_runs import balance
from helpers import TEN, seeds
from rulesets import PokerWithoutViews, TwentyOne

HAND = "KH KD QS 9C 7D 4S 3H 2C"
"""The kings score 40, a lone king 15, and the lone two 7."""


def bonus(**rule):
    return {"name": "custom", "id": "bonus", **rule}


LONG_SHOT = bonus(sizes=[1], chance="1/10", times=100)


def position(rule, needed, plays=1, discards=0, calculator="poker"):
    engine = Engine([rule], calculator=calculator)
    hand = engine.parse(HAND)
    facts = {"target": needed, "hands_left": plays, "discards_left": discards}
    return PlayerView(engine, hand, tuple(c for c in engine.deck if c not in hand), facts=facts)


def move(player, view):
    verb, positions = player(view)
    return verb, view.engine.format([view.hand[place] for place in positions])


@pytest.mark.parametrize("calculator", ["poker", PokerWithoutViews()])
@pytest.mark.parametrize("plays", [1, 4])
@pytest.mark.parametrize("player", [sensible, greedy])
def test_a_sure_win_comes_before_a_higher_mean(player, plays, calculator):
    assert move(player, position(LONG_SHOT, 40, plays, 0, calculator)) == ("play", "KH KD")


@pytest.mark.parametrize("calculator", ["poker", PokerWithoutViews()])
@pytest.mark.parametrize("player", [sensible, greedy])
def test_a_long_shot_with_a_poor_mean_is_taken_if_nothing_else_can_win(player, calculator):
    rule = bonus(sizes=[1], when="count(played, rank == 2)", chance="1/100", times=10)
    assert move(player, position(rule, 70, calculator=calculator)) == ("play", "2C")


def test_of_two_gambles_the_last_play_takes_the_likelier():
    rule = LONG_SHOT | {"also": [{"sizes": [2], "chance": "1/2", "times": 2}]}
    assert likeliest_play(position(rule, 80)) == ((0, 1), 0.5)
    assert likeliest_play(position(rule, 81)) == ((0,), 0.1)


def test_a_mean_above_the_target_is_no_reason_to_leave_discards_unused():
    assert sensible(position(LONG_SHOT, 60, plays=1, discards=3))[0] == "discard"


def test_the_likeliest_play_needs_a_target_and_real_plays():
    with pytest.raises(InputError, match="no target"):
        likeliest_play(position(LONG_SHOT, None))
    with pytest.raises(InputError, match="9"):
        likeliest_play(position(LONG_SHOT, 40), also=[[9]])


def random_bonus(rng):
    where = rng.choice(
        [
            {"sizes": [1]},
            {"sizes": [rng.randint(2, 4)]},
            {"hands": [rng.choice(["high-card", "pair", "straight"])]},
            {"ranks": [rng.randint(1, 13)]},
            {"when": "discards_left == 0"},
        ]
    )
    odds = rng.choice([3, 10, 50])
    return bonus(
        **where, chance=f"1/{odds}", **rng.choice([{"times": 20 * odds}, {"points": 10**5}])
    )


@pytest.mark.parametrize("seed", seeds(6, always=1))
def test_a_pure_bonus_never_lowers_the_win_rate_beyond_the_noise(seed):
    rng, rounds = random.Random(seed), 24
    rules, player = rng.sample(TEN, rng.randint(0, 3)), [sensible, sensible, greedy][seed % 3]
    settings = {"plays": 3, "discards": 2, "samples": rounds, "seed": seed, "player": player}
    target = simulate(Engine(rules), **settings).percentile(20)
    without, with_it = (
        simulate(Engine(rules + more), target, **settings).wins
        for more in ([], [random_bonus(rng)])
    )
    deviation = math.sqrt(rounds * 0.8 * 0.2)  # The deals are the same, so this is generous.
    assert with_it >= without - 2 * deviation


@pytest.mark.exhaustive
def test_balance_calls_no_pure_bonus_a_curse():
    rule = {"sizes": [1], "chance": "1/10", "times": 100}
    config = {"rules": {"shot": rule}, "run": {"targets": [300], "items": {"shot": 4}}}
    report = balance(Engine.from_config(config), samples=30, each=True, seed=1)
    assert not any("curse" in finding for finding in report.findings)


@pytest.mark.parametrize("calculator", [TwentyOne(), PokerWithoutViews()])
def test_the_player_copes_with_void_plays_under_a_calculator_without_views(calculator):
    engine = Engine([bonus(on="start", void="nothing scores")], calculator=calculator)
    found = simulate(engine, 100, plays=2, discards=1, hand_size=5, samples=1, seed=1)
    assert (found.mean, sum(found.hands.values())) == (0, 2)
