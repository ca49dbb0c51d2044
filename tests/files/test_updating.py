"""Writing configs: the values change, and nothing else does."""

import copy
import random
import re
import tomllib
from pathlib import Path

import pytest

from cardscore import ConfigError, Engine
from cardscore.files import config_from_toml, config_to_toml, update_config
from cardscore_runs import Run
from helpers import seeds
from layouts import comments_in, laid_out

FILE = Path("cardscore.toml")
GAME = {
    "calculator": {"name": "poker", "points": {"pair": 30}},
    "classifiers": [
        {"name": "face-bonus", "points": 5},
        {"name": "custom", "id": "own", "points": 1, "adjust": {"money": 1}},
    ],
    "rules": {
        "w": {"points": 60, "text": 'a # b, [c] = "d" }', "numbers": {"rate": 2}},
        "x.y": {"mult": 1, "also": [{"points": 2}, {"adjust": {"money": 1}}]},
    },
    "run": {
        "targets": [10, 20, 30],
        "money": 4,
        "items": {"w": 4, "x.y": {"price": 3, "copies": 2}, "repeat-bonus": 1},
        "shop": {"offers": 2},
        "goals": {"rounds": {"2": [0.5, 1]}},
    },
}
GONE = object()
CHANGES = [
    (("calculator", "points", "flush"), 7),
    (("classifiers", 0, "points"), 7),
    (("classifiers", 1, "mult"), 0.5),
    (("classifiers", 1, "adjust"), GONE),
    (("deck",), {"copies": 2}),
    (("rules", "w", "points"), 7),
    (("rules", "w", "mult"), "rate * 2"),
    (("rules", "w", "numbers", "rate"), 2.5),
    (("rules", "w", "text"), GONE),
    (("rules", "x.y", "also"), [{"points": 2}, {"adjust": {"money": 1}}, {"change": {"rank": 2}}]),
    (("rules", "x.y", "also"), [{"points": 3}]),
    (("rules", "spade-bonus"), {"name": "spade-bonus", "points": 7}),
    (("run", "targets"), [10, 25, 35]),
    (("run", "targets"), [11, 20]),
    (("run", "targets"), [10, 20, 30, 40]),
    (("run", "plays"), 7),
    (("run", "items", "w"), {"price": 4, "weight": 7}),
    (("run", "items", "x.y", "weight"), 7),
    (("run", "shop", "reroll"), 7),
    (("run", "bosses"), {"2": ["w"]}),
    (("run", "goals", "win_rate"), [0.3, 0.4]),
]


def changed(config, *changes):
    config = copy.deepcopy(config)
    for (*outer, last), value in changes:
        table = config
        for key in outer:
            table = table[key]
        if value is GONE:
            del table[last]
        else:
            table[last] = value
    return config


def update(*changes, file=FILE):
    """The config that is then wanted."""
    old = Engine.from_config(file).to_config()
    update_config(file, old, new := changed(old, *changes))
    return new


@pytest.mark.parametrize("seed", seeds(16, always=4))
def test_every_layout_is_written_and_keeps_its_comments_line_ends_and_encoding(seed):
    rng = random.Random(seed)
    for change in CHANGES:
        file, data = rng.choice([(FILE, GAME), (Path("pyproject.toml"), shared(GAME))])
        line_end, mark = rng.choice(["\n", "\r\n"]), rng.choice(["", "\ufeff"])
        codec = rng.choice(["utf-8", "utf-8", "utf-16-le", "utf-16-be" if mark else "cp1252"])
        text = laid_out(data, rng)
        assert tomllib.loads(text) == data
        file.write_bytes((mark + text.replace("\n", line_end)).encode(codec))
        update(change, file=file)

        written = file.read_bytes().decode(codec)
        found, wanted = tomllib.loads(written.removeprefix(mark)), changed(GAME, change)
        assert found == (wanted if file == FILE else shared(wanted)), text
        assert written.startswith(mark)
        assert set(re.findall(r"\r\n|\r|\n", written)) == {line_end}
        assert list(config_in(found)["run"]["items"]) == list(
            config_in(tomllib.loads(text))["run"]["items"]
        )
        if not removes(change):  # A removed value takes its own comments along.
            assert comments_in(written) == comments_in(text), change


@pytest.mark.parametrize(
    ("start", "codec"),
    [
        ("\ufeff", "utf-32-le"),
        ("\ufeff", "utf-32-be"),
        ("", "utf-16-be"),
        ("# 山、\n", "shift-jis"),
    ],
)
def test_a_rare_encoding_stays_too(start, codec):
    FILE.write_bytes(f"{start}[run]\nplays = 2\n".encode(codec))
    update((("run", "plays"), 3))
    assert FILE.read_bytes() == f"{start}[run]\nplays = 3\n".encode(codec)


def removes(change):
    return change[1] in (GONE, [{"points": 3}], [11, 20])


def shared(config):
    return {"project": {"name": "x"}, "tool": {"cardscore": config, "other": {"run": {"plays": 1}}}}


def config_in(data):
    return data.get("tool", {}).get("cardscore", data)


@pytest.mark.parametrize("seed", seeds(10, always=2))
def test_a_change_to_an_extended_config_goes_into_the_file_that_extends_it(seed):
    rng = random.Random(seed)
    Path("base.toml").write_text(base := laid_out(GAME, rng), "utf-8")
    parts = [{}, {"run": {"money": 5}}, {"run": {"items": {"w": 5, "x.y": {"weight": 2}}}}]
    for change in CHANGES:
        own = {"extends": "base.toml"} | rng.choice(parts)
        FILE.write_text(text := laid_out(own, rng), "utf-8")
        wanted = update(change)
        assert Engine.from_config(FILE).to_config() == wanted
        assert comments_in(FILE.read_text("utf-8")) == comments_in(text)
    assert Path("base.toml").read_text("utf-8") == base


@pytest.mark.parametrize(
    ("before", "change", "after"),
    [
        (
            "[run]\nitems.w = 4  # cheap\nplays = 2\n",
            (("run", "items", "w"), {"price": 4, "weight": 3}),
            "[run]\nitems.w = { price = 4, weight = 3 }  # cheap\nplays = 2\n",
        ),
        (
            "[run]\nplays = 2\n[rules.w]\npoints = 1\n[run.items]\nw = 4\n",
            (("run", "shop"), {"reroll": 3}),
            "[run]\nplays = 2\nshop = { reroll = 3 }\n[rules.w]\npoints = 1\n[run.items]\nw = 4\n",
        ),
        (
            "# My game\n\n[run]\nplays = 2",
            (("classifiers",), [{"name": "face-bonus", "points": 1}]),
            '# My game\n\nclassifiers = [{ name = "face-bonus", points = 1 }]\n\n[run]\nplays = 2',
        ),
        (
            'classifiers = ["face-bonus", "face-bonus"]',
            (("classifiers", 1), {"name": "face-bonus", "points": 1}),
            'classifiers = ["face-bonus", { name = "face-bonus", points = 1 }]',
        ),
        (
            'classifiers = ["face-bonus", "jokers"]',
            (("classifiers",), ["jokers", "face-bonus"]),
            'classifiers = ["jokers", "face-bonus"]',
        ),
        (
            "[run]\rplays = 2\rday = 2026-01-01 10:00:00\rx = nan\r",
            (("run", "money"), 1),
            "[run]\rplays = 2\rday = 2026-01-01 10:00:00\rx = nan\rmoney = 1\r",
        ),
    ],
)
def test_the_text_is_as_a_person_would_have_changed_it(before, change, after):
    FILE.write_bytes(before.encode())
    update(change)
    assert FILE.read_bytes() == after.encode()


def test_a_dotted_item_is_changed_as_this_file_spells_it():
    Path("base.toml").write_text("run.items.a.b = { price = 1, weight = 2 }")
    FILE.write_text('extends = "base.toml"\nrun.items."a.b" = 5')
    update((("run", "items", "a", "b", "price"), 7))
    assert FILE.read_text() == 'extends = "base.toml"\nrun.items."a.b" = { price = 7, weight = 2 }'


def test_edits_made_since_the_config_was_read_stay():
    FILE.write_text("[run]\nmoney = 1\nplays = 2\n")
    old = Engine.from_config(FILE).to_config()
    FILE.write_text("[run]\nmoney = 9\nplays = 2\nslots = 1\n")
    update_config(FILE, old, changed(old, (("run", "plays"), 3)))
    assert FILE.read_text() == "[run]\nmoney = 9\nplays = 3\nslots = 1\n"


def test_a_text_that_reads_back_wrong_is_not_written(monkeypatch):
    FILE.write_text("[run]\nplays = 2\n")
    monkeypatch.setattr("tomlrt.dumps", lambda document: "[run]\nplays = 99\n")
    with pytest.raises(ConfigError, match=r"run\.plays would not have.*left untouched"):
        update((("run", "plays"), 3))
    assert FILE.read_text() == "[run]\nplays = 2\n"


def test_a_change_that_the_extended_file_would_undo_is_refused():
    Path("base.toml").write_text("run = { plays = 2, money = 1 }")
    FILE.write_text('extends = "base.toml"')
    with pytest.raises(ConfigError, match=r"run\.plays would not be as intended"):
        update((("run", "plays"), GONE))
    assert FILE.read_text() == 'extends = "base.toml"'


def test_a_config_written_anew_keeps_the_order_of_its_items_and_so_its_shops():
    items = {"a": {"price": 1, "weight": 2}, "x": {"b": {"price": 1}, "c": 2}, "d": 3}
    rules = {name: {"points": 1} for name in ("a", "x.b", "x.c", "d")}
    config = {"rules": rules, "run": {"targets": [1, 1], "items": items}}
    again = config_from_toml(config_to_toml(config))
    assert repr(again["run"]) == repr(config["run"])
    runs = [Run.from_config(each, seed=1) for each in (config, again)]
    for run in runs:
        run.play([0])
    assert runs[0].offers == runs[1].offers
