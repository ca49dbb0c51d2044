"""Other packages' plugins and commands, and local plugins."""

from pathlib import Path

import pytest

from cardscore import Card, ConfigError, Engine, catalogue
from cardscore.files import config_from_toml, config_to_toml
from cardscore_plugins.face_bonus import FaceBonus
from helpers import cli, cli_json, refusal

RULE = "class Seven:\n    @hookimpl\n    def postprocess_hand(self): return Points(7)\n"


def test_a_leftover_folder_without_metadata_is_passed_over(install, tmp_path):
    install("gone", "face-bonus = gone:Rule\ngone = gone:Rule")
    next(tmp_path.glob("site-gone/*.dist-info/METADATA")).unlink()
    assert "gone" not in cli("plugins").stdout
    assert cli_json("score", "KH", "--with=face-bonus")["score"] == 45


def test_package_names_are_normalised(install):
    install("My_Rules", "seven = My_Rules:Seven", RULE)
    assert catalogue.about("seven").package == "my-rules"
    for package in ("my_rules", "my-rules", "My.Rules"):
        assert Engine([f"seven@{package}"]).score("KH").score == 22


def test_a_package_that_has_a_built_in_name_is_a_clash(install):
    install("mine", "jokers = mine:Seven", RULE)
    assert '"jokers@cardscore" or "jokers@mine"' in refusal("score", "KH", "--with=jokers")
    assert Engine(["jokers@mine"]).score("KH").score == 22
    assert len(Engine(["jokers@cardscore"]).deck) == 54


def test_a_package_adds_a_command_and_a_broken_one_spoils_no_other(install):
    source = "import click\n@click.command()\ndef hello():\n    'Greets.'\n    print('hi')"
    install("kind", "[cardscore.commands]\nhello = kind:hello\nscore = kind:hello", source)
    install("cruel", "[cardscore.commands]\nboom = cruel:boom", "raise SystemExit('no')")
    assert cli("hello").stdout == "hi\n"
    assert cli_json("score", "KH")["score"] == 15
    assert all(word in cli("--help").stdout for word in ("Greets.", "BROKEN", "odds"))
    assert 'command "boom" (package cruel) failed to import' in refusal("boom", "--any", "thing")


def test_local_plugins_are_known_but_not_listed():
    Path("rules").mkdir()
    Path("rules/mine.py").write_text(f"from cardscore import *\n{RULE}")
    assert cli_json("score", "KH", "--plugins=rules")["score"] == 15
    Path("cardscore.toml").write_text('classifiers = ["seven"]')
    assert 'no classifier "seven"' in refusal("score", "KH")
    assert cli_json("score", "KH", "--plugins=rules/mine.py")["score"] == 22
    assert cli_json("odds", "--size=3", "--plugins=rules", "--workers=2")["percentiles"]["0"] == 16
    known = catalogue.local_plugins("rules")
    assert Engine.from_config("cardscore.toml", plugins=known).replace().score("KH").score == 22
    assert "no file or folder" in refusal("score", "KH", "--plugins=nowhere")


def test_replace_gives_a_changed_engine():
    engine = Engine(["face-bonus", "spade-bonus"], deck={"copies": 2})
    changed = engine.replace(
        add=[{"name": "face-bonus", "points": 1}, "repeat-bonus"], remove=["spade-bonus"]
    )
    assert (changed.score("KS KS").score, engine.score("KS KS").score) == (44, 120)
    cards = [Card(13, "spades", extra=5), Card(2, "hearts")]
    assert (
        engine.replace(deck={"cards": cards}).deck
        == engine.replace(deck=cards).deck
        == tuple(cards)
    )
    with pytest.raises(ConfigError, match='no listed classifier "nothing"'):
        engine.replace(remove=["nothing"])


def test_a_config_survives_toml():
    listed = [
        FaceBonus(5),
        {"name": "custom", "id": "x", "adjust": {"money": 1}, "times": 1.5},
        "jokers",
    ]
    deck = {"cards": [Card(13, "spades", "gold", extra=5), "2H 3H"], "tags": ["gold"]}
    engine = Engine(listed, calculator={"name": "poker", "points": {"pair": 1}}, deck=deck)
    config = engine.to_config()
    assert config["classifiers"][0] == {"name": "face-bonus", "points": 5}
    again = Engine.from_config(config_from_toml(config_to_toml(config)))
    assert (again.to_config(), again.deck) == (config, engine.deck)
    assert again.score("KS:+5 JOKER").score == engine.score("KS:+5 JOKER").score == 54


@pytest.mark.parametrize("line", ["a." * 20_000 + "a = 1", "[" + '"a" .' * 9_000 + "a]"])
def test_an_endless_dotted_key_is_refused(line):
    Path("cardscore.toml").write_text(line)
    assert "at most 100 parts" in refusal("score", "KH")


def test_dots_in_a_text_are_no_key():
    Path("cardscore.toml").write_text('[deck]\ncards = """' + "KH. 2C. " * 200 + '"""')
    assert cli_json("score", "KH KH")["score"] == 40


def test_a_chain_of_extends_has_at_most_fifty_files():
    Path("0.toml").write_text("")
    for number in range(1, 51):
        Path(f"{number}.toml").write_text(f'extends = "{number - 1}.toml"')
    assert cli_json("score", "KH", "--config=49.toml")["score"] == 15
    assert "50 files" in refusal("score", "KH", "--config=50.toml")
