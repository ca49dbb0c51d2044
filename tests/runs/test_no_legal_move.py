"""Where no move is ever legal, the answer is an error, and not a win rate of 0."""

import pytest

from cardscore import Engine, InputError, PlayError
from cardscore.analysis import simulate
from cardscore_runs import balance, builds, tune
from helpers import first_always, plugin
from small_games import game


def refuse():
    raise PlayError("never")


PLUGINS = {"veto": plugin(validate_play=refuse)}
RULES = {
    "no-plays": {"on": "round-start", "adjust": {"hands_left": -4}},
    "no-cards": {"on": "round-start", "adjust": {"hand_size": -8}},
}
REASONS = {"veto": "never", "no-plays": "plays: 0", "no-cards": "cards in the hand: 0"}
FEW = {"samples": 2, "seed": 1, "plugins": PLUGINS}


@pytest.mark.parametrize("rule", REASONS)
def test_a_game_without_a_legal_play_has_no_win_rate(rule):
    config = game(RULES, top={"classifiers": [rule]}, items={"doubler": 1})
    words = f"no run could make a play in round 1. For one, .*{REASONS[rule]}"
    with pytest.raises(PlayError, match=words):
        balance(config, **FEW)
    with pytest.raises(PlayError, match=words):
        tune(config, 0.5, **FEW)
    with pytest.raises(InputError, match="allow no play"):
        builds(config, **FEW)
    with pytest.raises(PlayError, match="no play could be made"):
        simulate(Engine.from_config(config, plugins=PLUGINS), 100, samples=2, seed=1)


@pytest.mark.parametrize("rule", first_always(list(REASONS)))
def test_there_is_no_best_build_if_none_can_play(rule):
    with pytest.raises(PlayError, match=REASONS[rule]):
        builds(game(RULES, targets=[1], items={rule: 1}), **FEW)


def test_a_boss_that_allows_no_play_is_an_error():
    config = game(targets=[1, 1], discards=0, bosses={2: "veto"})
    with pytest.raises(PlayError, match=r"in round 2\. For one, .*never"):
        balance(config, skill=False, player="greedy", **FEW | {"samples": 20})


@pytest.mark.exhaustive
def test_a_boss_that_only_some_runs_meet_loses_those():
    config = game(targets=[1, 1], discards=0, bosses={2: ["veto", "toll"]})
    assert 0 < balance(config, skill=False, player="greedy", **FEW | {"samples": 20}).win_rate < 1


def test_a_variant_without_a_legal_play_is_named():
    against = {"broken": game(RULES, targets=[1], start=["no-plays"])}
    with pytest.raises(PlayError, match="in round 1 of broken"):
        balance(game(targets=[1]), against=against, skill=False, **FEW)
