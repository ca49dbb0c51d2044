"""`[run]` and `[deck]` under `extends`."""

from pathlib import Path

import pytest

from cardscore import ConfigError, Engine
from cardscore_runs import Run

RULES = 'rules = { b.points = 1, "x.y".points = 2 }\n'
LONG = """
[run]
targets = [1, 2, 3, 4, 5]
bosses = { 2 = "b", 5 = "b" }
goals = { win_rate = [0.1, 0.2], rounds = { 3 = [0, 1], 4 = [0, 1] } }
"""


def over(base, own):
    Path("base.toml").write_text(RULES + base)
    Path("own.toml").write_text(f'extends = "base.toml"\n{own}')
    return Engine.from_config("own.toml")


def test_a_shorter_game_leaves_out_the_bosses_and_goals_of_later_rounds():
    engine = over(LONG, "run.targets = [1, 2, 3]")
    assert engine.to_config()["run"] == {
        "targets": [1, 2, 3],
        "bosses": {"2": "b"},
        "goals": {"win_rate": [0.1, 0.2], "rounds": {"3": [0, 1]}},
    }
    assert list(Run(engine, seed=1).boss_rounds) == [2]


def test_a_files_own_boss_after_the_last_round_is_still_a_mistake():
    with pytest.raises(ConfigError, match='there is no round "5"'):
        Run(over(LONG, 'run = { targets = [1, 2, 3], bosses.5 = "b" }'), seed=1)


@pytest.mark.parametrize(
    ("base", "own", "items"),
    [
        ("b = 3", "b = { weight = 0 }", {"b": {"price": 3, "weight": 0}}),
        ("b = { price = 3, copies = 2 }", "b = 5", {"b": {"price": 5, "copies": 2}}),
        ("b = 3", "b = 5", {"b": 5}),
        ("b = 3", "b = {}", {"b": {"price": 3}}),
        ("x.y = 3", "x.y.slot = false", {"x": {"y": {"price": 3, "slot": False}}}),
        ("x.y = 3", '"x.y" = 5', {"x": {"y": 5}}),
        ('"x.y" = 3', "x.y.weight = 2", {"x.y": {"price": 3, "weight": 2}}),
        ("x.y = 3", "x.z = 4, b = 1", {"x": {"y": 3, "z": 4}, "b": 1}),
    ],
)
def test_an_item_merges_however_each_file_writes_it(base, own, items):
    engine = over(f"run.items = {{ {base} }}", f"run.items = {{ {own} }}")
    assert engine.to_config()["run"]["items"] == items


@pytest.mark.parametrize(
    "own", ["run.targets = 3", "run.items = 3", "run.items.b = [1]", "run.goals = 1"]
)
def test_a_value_of_the_wrong_type_is_named(own):
    with pytest.raises(ConfigError, match=own.partition(" ")[0]):
        Run(over(LONG + "items.b = { price = 1 }", own), seed=1)


def test_cards_and_ranks_take_each_others_place():
    assert len(over("deck.ranks = [2, 3]", 'deck.cards = "KH QH"').deck) == 2
    assert len(over('deck.cards = "KH QH"', "deck.ranks = [2, 3]").deck) == 8
