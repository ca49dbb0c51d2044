"""`[rules.NAME]`, `[run]`, and the `describe` hook."""

import pickle
from pathlib import Path

import pytest

from cardscore import ConfigError, Engine, Points
from helpers import cli, cli_json, plugin, refusal

RULES = {
    "miser": {"numbers": {"rate": 8, "base": 1}, "points": "base + rate * money"},
    "big-faces": {"name": "face-bonus", "points": 50},
    "face-bonus": {"points": 1},
    "snowball": {"points": "counter", "set_counter": "counter + 1"},
}
MISER = '[rules.miser]\nnumbers = { rate = 8, base = 1 }\npoints = "base + rate * money"\n'


def kings(*classifiers):
    engine = Engine.from_config({"rules": RULES, "classifiers": classifiers})
    return engine.score("KH KD", facts={"money": 2}).score


def test_a_definition_lists_nothing():
    assert kings() == 40


def test_options_go_over_the_definition_key_by_key():
    assert kings("miser") == 57
    assert kings({"name": "miser", "numbers": {"rate": 10}}) == 61
    assert kings("miser", {"name": "miser", "id": "second"}) == 74


def test_it_wins_over_an_installed_plugin_but_a_definition_never_means_another():
    assert kings("face-bonus") == 41
    assert kings("big-faces") == 140


def test_replace_to_config_and_pickle_keep_the_definitions_and_the_run():
    run = {"targets": [1], "whatever": {"a": 1}}
    engine = Engine.from_config({"rules": RULES, "run": run}).replace(add=["big-faces"])
    config = pickle.loads(pickle.dumps(engine)).to_config()
    assert config == {
        "calculator": "poker",
        "classifiers": ["big-faces"],
        "rules": RULES,
        "run": run,
    }
    assert [step.plugin for step in Engine.from_config(config).score("KH").steps][-1] == "big-faces"


def test_extends_replaces_rules_by_name_and_merges_the_run_by_key():
    run = "[run]\ntargets = [1, 2]\nitems.a = { price = 1, weight = 2 }"
    Path("base.toml").write_text(f"{MISER}[rules.kept]\nmult = 1\n{run}")
    later = {
        "rules": {"miser": {"times": 2}},
        "run": {"targets": [3], "items": {"a": {"price": 5}}},
    }
    config = Engine.from_config({"extends": "base.toml", **later}).to_config()
    assert config["rules"] == {"miser": {"times": 2}, "kept": {"mult": 1}}
    assert config["run"] == {"targets": [3], "items": {"a": {"price": 5, "weight": 2}}}


def test_flags_reach_a_named_rule_and_its_numbers():
    Path("cardscore.toml").write_text(MISER)
    play = "score", "KH KD", "--fact", "money=2", "--with"
    assert cli_json(*play, "miser:numbers.rate=10")["score"] == 61
    assert cli_json(*play, "miser:numbers={rate=10}")["score"] == 61
    flags = "--size", 1, "--fact", "money=2", "--with", "miser"
    swept = cli_json("odds", *flags, "--sweep", "miser.numbers.rate=9,10")
    assert [variant["difference"] for variant in swept["variants"]] == [2, 4]
    assert 'Did you mean "rate"' in refusal("odds", *flags, "--sweep", "miser.numbers.rat=9,10")


def test_plugins_lists_them_and_init_shows_one():
    cli("init")
    (rule,) = cli_json("plugins")["rules"]
    assert (rule["name"], rule["active"], rule["groups"]) == ("warm-hearts", False, ["card score"])
    assert cli_json("score", "KH", "--with", "warm-hearts")["score"] == 35


def test_a_saved_game_spells_its_rules_out_and_notices_an_edit():
    config = Path("cardscore.toml")
    config.write_text('classifiers = ["more"]\n[rules.more]\npoints = 1000')
    game = "play", "poker", "--save", "game.json"
    assert "more: Each play: +1000 points" in cli(*game, input="1\n").output
    config.write_text('classifiers = ["more"]\n[rules.more]\npoints = 5')
    assert "points=1000" in refusal(*game)
    assert cli_json(*game, "--no-config", input="1\n")["total"] > 2000


@pytest.mark.parametrize(
    ("config", "words"),
    [
        ({"rule": {}}, 'Did you mean "rules"'),
        ({"rules": []}, "rules must be a table"),
        ({"run": 5}, "run must be a table"),
        ({"rules": {"points": 5}}, "rules.points must be a table"),
        ({"rules": {"a b": {"points": 5}}}, "has no space"),
        ({"rules": {"a": {"id": "b", "points": 5}}}, "its name is its id"),
        ({"rules": {"unlisted": {"points": "1 +"}}}, 'rule "unlisted": points ='),
        ({"rules": RULES, "classifiers": ["misre"]}, 'Did you mean "miser"'),
        ({"rules": RULES, "classifiers": ["snowball"] * 2}, "each needs its own id"),
    ],
)
def test_mistakes(config, words):
    with pytest.raises(ConfigError, match=words):
        Engine.from_config(config)


def test_describe_asks_the_hook_and_falls_back_on_the_docstring():
    counts = plugin(describe=lambda state: f"+{state or 0} so far")
    engine = Engine(
        [{"name": counts, "id": "counts"}, {"name": "face-bonus", "points": 5}, "omaha"]
    )
    texts = engine.describe({"counts": 3})
    assert (texts["counts"], texts["face-bonus"]) == (
        "+3 so far",
        "Each scoring face card: +5 points",
    )
    assert texts["omaha"].startswith("A player uses exactly two")


def test_a_plugin_may_have_its_own_method_called_describe():
    own = plugin(postprocess_hand=lambda: Points(1))
    type(own).describe = lambda self, language: "mine"
    assert Engine([own]).describe()["inline"] == "A plugin for one test."


def test_every_built_in_with_options_shows_them():
    for about in cli_json("plugins")["plugins"]:
        is_classifier = about["package"] == "cardscore" and "calculator" not in about["groups"]
        if is_classifier and about["options"] and not about["required"]:
            text = Engine([about["name"]]).describe()[about["name"]]
            assert text not in ("", about["description"])
