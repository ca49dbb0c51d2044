from pathlib import Path

import pytest

from cardscore import ConfigError, Engine
from helpers import cli, cli_json, refusal


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text.encode(encoding))


def ids(*flags):
    return [entry["id"] for entry in cli_json("plugins", *flags)["order"][1:]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_config_as_windows_saves_it(encoding):
    write("cardscore.toml", '# café\r\nclassifiers = [\r\n  "face-bonus",\r\n]\r\n', encoding)
    assert cli_json("score", "KH")["score"] == 45


def test_the_nearest_config_is_used_and_named(monkeypatch, tmp_path):
    write("pyproject.toml", '[tool.cardscore]\nclassifiers = ["face-bonus"]')
    write("a/pyproject.toml", '[project]\nname = "another" broken')
    write("a/b/note.txt", "")
    monkeypatch.chdir("a/b")
    assert f"Config: {tmp_path / 'pyproject.toml'}" in cli("score", "KH").stdout
    assert cli_json("score", "KH")["score"] == 45
    assert cli_json("score", "KH", "--no-config")["score"] == 15


def test_later_layers_add_entries_or_replace_them_in_place():
    write("base/base.toml", 'classifiers = [{ name = "spade-bonus", suit = "H" }, "face-bonus"]')
    write("base/mid.toml", 'extends = "base.toml"\nclassifiers = ["repeat-bonus"]\ndeck.copies = 2')
    write(
        "cardscore.toml",
        'extends = "base/mid.toml"\nclassifiers = [{ name = "spade-bonus", points = 1 }]',
    )
    assert cli_json("score", "KS KS")["score"] == 40 + 2 + 60 + 2
    assert ids("--with", "face-bonus:points=5") == ["spade-bonus", "face-bonus", "repeat-bonus"]
    assert ids("--without", "spade-bonus", "--with", "spade-bonus")[:2] == [
        "face-bonus",
        "spade-bonus",
    ]


@pytest.mark.parametrize("flag", ["--with", "--without"])
def test_an_ambiguous_id_is_refused(flag):
    write("cardscore.toml", 'classifiers = ["face-bonus", "face-bonus"]')
    assert cli_json("score", "KH")["score"] == 75
    assert "ambiguous" in refusal("score", "KH", flag, "face-bonus")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            'classifiers = ["merged-suit"]',
            'no classifier "merged-suit". Did you mean "merged-suits"?',
        ),
        ("\nclassifiers = [oops]", "line 2"),
        ("\n\nclassifiers = [", "line 3"),
        ("clasifiers = []", 'Did you mean "classifiers"?'),
        ('classifiers = "face-bonus"', "must be a list"),
        ("classifiers = [5]", "a plugin is a name"),
        ("classifiers = [{ points = 5 }]", 'a table with a "name"'),
        ('classifiers = [{ name = "face-bonus", id = 5 }]', "an id is some text"),
        ('classifiers = [{ name = "face-bonus", point = 5 }]', 'Did you mean "points"?'),
        ('classifiers = [{ name = "face-bonus", points = "5" }]', "must be a whole number"),
        ('classifiers = [{ name = "face-bonus", points = true }]', "must be a whole number"),
        ('classifiers = [{ name = "four-card-hands", length = 6 }]', "from 3 to 5"),
        ('classifiers = [{ name = "custom", id = "x", times = nan }]', "a number"),
        ('classifiers = ["./mine.py"]', "Only the command line loads a file"),
        ('extends = "cardscore.toml"', "loop"),
        ('extends = "missing.toml"', "no such file"),
        ("\nclassifiers =\u00a0[]", "line 2, column 14). The character there is U+00A0 no-break"),
        ("classifiers = [\u201cface-bonus\u201d]", "U+201C left double quotation mark"),
        ("extends = 5", "one file's path"),
        ("deck = 5", "must be a table"),
        ("deck.copies = 0", "at least 1"),
        ("deck.copies = 1000000000000", "at most 10,000 cards"),
        ("deck.copy = 2", 'Did you mean "copies"?'),
        ("deck.ranks = [14]", "no rank 14"),
        ('deck.ranks = [1, "A"]', "none twice"),
        ("deck.ranks = []", "at least one"),
        ('deck.suits = ["ace"]', "can't name a suit"),
        ('deck.cards = "KH:gold"', 'no tag "gold"'),
        ('deck.cards = ""', "1 to 10,000 cards"),
        pytest.param("x = " + "[" * 5000, "not valid TOML", id="deep"),
        pytest.param("#" * 1_000_001, "limit of 1,000,000 bytes", id="large"),
        pytest.param(f"classifiers = {['face-bonus'] * 1001}", "at most 1,000", id="long"),
    ],
)
def test_a_bad_config_is_refused_with_its_name(text, words):
    write("cardscore.toml", text)
    message = refusal("score", "KH")
    assert words in message
    assert "cardscore.toml" in message


def test_a_loop_through_several_files_is_shown():
    write("a.toml", 'extends = "sub/../b.toml"')
    write("b.toml", 'extends = "a.toml"')
    Path("sub").mkdir()
    with pytest.raises(ConfigError, match=r"loop: a\.toml → .*b\.toml → .*a\.toml"):
        Engine.from_config("a.toml")


def test_custom_decks():
    stars = Engine.from_config({"deck": {"suits": ["S", "stars"], "ranks": [2, "K"], "copies": 2}})
    assert stars.format(stars.deck) == ", ".join(["2S, KS, 2 of stars, K of stars"] * 2)
    assert stars.score("king of stars, K star, KS").hand == "three-of-a-kind"
    assert Engine(deck={"copies": "any"}).score("AS AS AS AS AS").score == 1495
    listed = Engine(deck={"cards": ["KH KH", "2S:gold"], "tags": ["gold"]})
    assert listed.format(listed.deck) == "KH KH 2S:gold"
    with pytest.raises(ValueError, match='"3S" is not in the deck'):
        listed.score("3S")


def test_init_writes_a_starter_that_works_with_every_example_switched_on():
    assert cli("init").exit_code == 0
    assert cli_json("score", "KH KD")["score"] == 40
    text = Path("cardscore.toml").read_text().replace("    # ", "    ")
    for start in ("[deck]", "copies", "ranks", "suits"):
        text = text.replace(f"\n# {start}", f"\n{start}")
    write("cardscore.toml", text)
    assert cli_json("score", "KH KH")["score"] == 140
    assert "already exists" in refusal("init")
    assert Path("cardscore.toml").read_text() == text
