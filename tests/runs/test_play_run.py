"""`cardscore play run`, and the example game."""

import re
from pathlib import Path

from cardscore import Engine
from cardscore.files import config_from_toml, config_to_toml
from cardscore_runs._example import EXAMPLE
from helpers import cli, cli_json, refusal
from small_games import game

ITEMS = {"doubler": 3, "booster": 2}


def write(**settings):
    Path("cardscore.toml").write_text(config_to_toml(game(**settings)))


def played(*lines, flags=()):
    result = cli("play", "run", "--seed", 1, *flags, input="\n".join(lines) + "\n")
    assert result.exit_code == 0, result.output
    return result.output


def test_a_hint_that_fails_does_not_end_the_run(monkeypatch):
    def fail(view):
        raise AssertionError

    monkeypatch.setattr("cardscore_runs._playing.default.choose", fail)
    monkeypatch.setattr("cardscore_runs._shopping.default.shop", fail)
    write(targets=[1, 1], items=ITEMS)
    text = played("hint", "1", "hint", "next", "1")
    assert (text.count("No hint: AssertionError"), "The run is won" in text) == (2, True)


def test_a_whole_run_with_its_preview_payout_shop_and_summary():
    write(targets=[1, 1], items=ITEMS, start=["toll"], bosses={"2": ["drought"]}, money=4)
    text = played(
        "try 1", "1", "buy doubler", "buy 1", "move 3 1", "sell toll", "hint", "next", "1"
    )
    for words in (
        "That would win the round. Nothing was played.",
        "toll +$2 for the round +$6 you have $12",
        "The next boss ! drought Each heart: it is disabled",
        "1 booster Each play: +1 mult (sells for $1) 2 doubler",
        "The run is won",
    ):
        assert words in " ".join(text.split())


def test_a_mistake_asks_again():
    write(items=ITEMS)
    text = played("buy 1", "9", "discrd 1", "", "1", "buy 7", "rerol", "move 1")
    assert text.count("Try again") == 7
    assert 'Did you mean "reroll"' in text


def test_it_goes_on_under_the_rules_with_which_it_began():
    write(targets=[1, 1], start=["whetstone"])
    played("1", flags=["--save", "run.json"])
    write(targets=[10**6])
    record = cli_json("play", "run", "--save", "run.json", input="next\n1\n")
    assert (record["won"], [each["total"] > 60 for each in record["rounds"]]) == (True, [True] * 2)
    assert "is over" in played(flags=["--save", "run.json"])


def test_a_plugin_file_must_be_given_again():
    write()
    Path("mine.py").write_text(
        "from cardscore import *\nclass Mine:\n  @hookimpl\n  def postprocess_hand(self): pass"
    )
    played(flags=["--save", "run.json", "--with", "mine.py"])
    assert "--plugins" in refusal("play", "run", "--save", "run.json")
    for flag in "--plugins", "--with":
        assert "Going on" in played(flags=["--save", "run.json", flag, "mine.py"])


def test_a_mistake_in_the_config_names_the_file_and_the_key():
    write(items={"dubler": 1})
    assert "cardscore.toml: run.items.dubler: " in refusal("play", "run")


def test_it_takes_the_configs_calculator():
    write(top={"calculator": "balatro"}, start=["balatro.joker"])
    assert "+4 mult" in played("1")


def test_without_a_game_in_the_config_it_plays_the_example_which_init_writes_out():
    Path("cardscore.toml").write_text('classifiers = ["face-bonus"]')
    assert "has no [run]" in played()
    example = cli_json("play", "run", "--seed", 1, input="1\n")
    Path("cardscore.toml").unlink()
    cli("init", "--run")
    assert cli_json("play", "run", "--seed", 1, input="1\n")["rounds"] == example["rounds"]


def test_every_screen_of_the_example_fits_in_80_columns():
    config = config_from_toml(EXAMPLE)
    names = list(config["run"]["items"])
    config["run"] |= {"targets": [1] * 8, "slots": 50, "pockets": 9, "start": names[::2]}
    config["run"]["shop"]["offers"] = 20
    Path("cardscore.toml").write_text(config_to_toml(config))
    text = played("help", "deck", "hands", *["1 2 3 4 5", "help", "deck", "next"] * 8)
    assert "The Long Tide" in text
    assert "The run is won" in text
    lines = text.partition("Config:")[0].splitlines()
    assert max(len(line) + sum(ord(sign) > 0x2B00 for sign in line) for line in lines) <= 80


def test_a_heading_in_wide_letters_is_as_wide_as_any_other():
    write(title="花札の旅")
    assert f"== 花札の旅 {'=' * 68}\n" in played()


def test_the_example_is_large_enough_and_wholly_data():
    config = Engine.from_config(config_from_toml(EXAMPLE)).to_config()
    run = config["run"]
    bosses = {name for names in run["bosses"].values() for name in names}
    consumables = [rule for rule in config["rules"].values() if rule.get("on") == "use"]
    assert len(run["items"]) - len(consumables) >= 30
    assert (len(consumables), len(run["packs"]), len(bosses), len(run["targets"])) == (8, 2, 7, 8)
    assert set(run["looks"]) == {*config["rules"], *run["packs"]}
    assert set(config["rules"]) == {*run["items"], *bosses}
    assert not any("name" in rule for rule in config["rules"].values())


def test_no_text_of_the_example_has_a_number_of_its_own():
    texts = [rule.get("text", "") for rule in config_from_toml(EXAMPLE)["rules"].values()]
    assert [text for text in texts if re.search(r"\d", re.sub(r"\{.*?\}", "", text))] == []


TOOLS = {
    "dye": {"on": "use", "choose": [1, 2], "change": {"suits": ["hearts"]}},
    "purse": {"on": "use", "adjust": {"money": 5}},
}


def test_a_consumable_is_tried_and_used_by_its_place_or_its_title():
    looks = {"dye": {"title": "Red Dye", "icon": "🎨"}}
    write(rules=TOOLS, start=["dye", "purse"], looks=looks, targets=[999], title="Tools")
    text = played(
        "try p1 1", "use red dye 1 2 3", "use red dye on 1", "try purse", "use 1", "use 1"
    )
    for words in (
        "== Tools ==",
        "p1 🎨 Red Dye  Choose 1 or 2 cards. Each chosen card: it becomes hearts",
        "becomes hearts for good\nNothing was used.",
        'Try again: "dye" takes 1 or 2 cards, not 3',
        "Money $105",
        "Try again: your pocket is empty",
    ):
        assert words in text


def test_a_pack_is_picked_from_and_a_card_is_removed():
    packs = {"kit": {"price": 1, "from": ["dye", "purse"], "show": 2}}
    write(rules=TOOLS, packs=packs, shop={"remove": "3 + removals"}, targets=[1, 1])
    text = played("1", "buy kit", "reroll", "purse", "sell p1", "remove KH", "remove KH", "deck")
    for words in (
        "== Pick 1 of 2 ==",
        'pick from the pack first, or leave it with "next"',
        "Pocket (1 of 2)",
        "Remove a card $4",
        "your deck has no KH",
        "Your deck: 51 cards",
    ):
        assert words in text


def test_things_go_by_their_titles():
    rules = {"egg": {"on": "use", "gain": "toll"}}
    titles = {"egg": "Odd Egg", "toll": "Toll Gate", "doubler": "Red Dye"}
    looks = {name: {"title": title} for name, title in titles.items()}
    write(rules=rules, start=["doubler", "egg"], looks=looks)
    text = played("use odd egg", "1", "move Red Dye to 2")
    assert "Odd Egg: brings" in text
    assert "You get Toll Gate." in text
    assert re.search(r"Toll Gate +\+\$2", text)
    assert re.search(r"2 Red Dye", text)


def test_a_pack_of_bare_numbers_has_letters():
    top = {"calculator": "blank", "deck": {"dice": True, "ranks": [2], "suits": []}}
    top["hands"] = {"any": {"points": 1}}
    write(top=top, packs={"faces": {"price": 1, "from": "cards"}})
    text = played("a", "buy 1", "pick c", "deck")
    assert "  c 2" in text
    assert "Each die has 2 faces" in text
