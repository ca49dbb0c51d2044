import json
import pickle
from pathlib import Path

import pytest

from cardscore import Points, SessionError
from cardscore_runs import Run
from helpers import DATA, plugin
from small_games import buy, finish_round, in_shop, started


def test_a_save_of_version_1_goes_on_as_it_would_have():
    run = Run.load(DATA / "run-v1.json")
    assert (run.phase, run.money, run.boss.name) == ("shop", 109, "drought")
    assert [item.id for item in run.items] == ["snowball", "jokers"]
    run.next_round()
    assert (run.engine.format(run.round.hand), run.play(range(5)).score) == (
        "5C 10H QD 5H 7H 7C 8S JOKER",
        125,
    )


def test_a_stale_writer_is_refused_and_loses_nothing():
    first = started(targets=[10**6])
    first.save("run.json")
    second = Run.load("run.json")
    second.play([0])
    second.save("run.json")
    first.discard([0])
    with pytest.raises(SessionError, match=r"has changed since.*run\.conflict-1\.json"):
        first.save("run.json")
    assert Run.load("run.json").log == second.log
    assert Run.load("run.conflict-1.json").log == first.log


def test_another_file_is_never_replaced():
    Path("notes.json").write_text('{"mine": true}')
    with pytest.raises(SessionError, match="not a cardscore run"):
        started().save("notes.json")
    assert Path("notes.json").read_text() == '{"mine": true}'


@pytest.mark.parametrize("how", ["item", "object", "definition"])
def test_a_save_names_a_local_plugin_and_never_loads_it(how):
    mine = plugin(postprocess_hand=lambda: Points(1000))
    settings = {
        "item": {"start": ["inline"], "plugins": {"inline": mine}},
        "object": {"top": {"classifiers": [mine]}},
        "definition": {
            "start": ["a"],
            "rules": {"a": {"name": "inline"}},
            "plugins": {"inline": mine},
        },
    }
    started(**settings[how]).save("run.json")
    with pytest.raises(SessionError, match=r"needs the local plugin inline.*--plugins"):
        Run.load("run.json")
    assert Run.load("run.json", plugins={"inline": mine}).play([0]).score > 1000


def test_a_run_pickles():
    run = in_shop(items={"doubler": 1})
    buy(run, "doubler")
    assert pickle.loads(pickle.dumps(run)).to_dict() == run.to_dict()


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        ({"version": 3}, "Upgrade cardscore"),
        ({"shop": None}, "a shop follows each won round"),
        ({"held": [["nothing", "nothing"]]}, 'no item "nothing"'),
        ({"held": [["doubler", "poker"]]}, "one id"),
        ({"log": [{"kind": "gift", "round": 1}]}, "corrupt"),
        ({"round": {}}, "not a cardscore round"),
        ({"config": {"extends": "other.toml"}}, "extends a file"),
        ({"config": {"run": {}}}, "can't build the rules"),
    ],
)
def test_a_damaged_save_is_refused(damage, words):
    data = finish_round(started(items={"doubler": 1})).to_dict()
    Path("run.json").write_text(json.dumps(data | damage))
    with pytest.raises(SessionError, match=words):
        Run.load("run.json")
