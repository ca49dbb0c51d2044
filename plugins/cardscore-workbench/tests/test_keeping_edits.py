"""The editor's newer keys, and edits that must be neither lost nor changed in silence."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from pages import ask, button, downloaded, go, paste, scores, shows, type_play
from workbench import save, serving

GAME = """
run = { targets = [50, 60], plays = 2, discards = 0, items.stone = 4 }
rules.stone.points = 60
"""


def config_of(page):
    button(page, "cardscore.toml").click()
    config = tomllib.loads(downloaded(page, "Download"))
    button(page, "Close").click()
    return config


def retype(page, label, text):
    field = page.get_by_label(label, exact=True)
    field.clear()
    field.press_sequentially(text)


def warning_of(page):
    button(page, "cardscore.toml").click()
    page.wait_for_selector("#toml-text")
    words = page.locator("#toml-error").text_content()
    button(page, "Close").click()
    return words


def test_a_hand_is_written_with_its_odds_beside_it(page):
    paste(page, 'calculator = { name = "blank", sizes = 2 }')
    page.get_by_text("Deck", exact=True).click()
    retype(page, "suits", "[]")
    retype(page, "ranks", "1, 2, 3, 4")
    page.get_by_label("dice").select_option("true")
    go(page, "Game")
    button(page, "Edit the hands").click()
    page.get_by_label("A new hand's name").press_sequentially("Twins\n")
    expect(page.get_by_label("Chance of twins")).to_have_text("25.0%")
    retype(page, "When of twins", "total(cards, rank) > 6")
    expect(page.get_by_label("Chance of twins")).to_have_text("18.8%")
    retype(page, "Points of twins", "rnk")
    shows(page, "#hand-twins-points-error", "rnk")


def test_consumables_upgrades_bosses_packs_and_rarities_are_written(page):
    paste(page, GAME)
    go(page, "Game")
    retype(page, "Rarities, with their weights", "common=9, rare=1")
    button(page, "Write a consumable").click()
    retype(page, "Name", "file")
    page.get_by_label("The cards that it is used on").fill("1, 3")
    button(page, "Write an upgrade").click()
    button(page, "Add a boss to round 2").click()
    button(page, "Write a new one").click()
    retype(page, "Name", "tax")
    page.locator("#items > li", has_text="stone").get_by_text("Rarity, condition").click()
    page.get_by_label("Rarity of stone").select_option("rare")
    retype(page, "Title of stone", "Old Stone")
    button(page, "Add a pack").click()
    retype(page, "What pack holds", "file, stone")
    assert warning_of(page) == ""
    config = config_of(page)
    assert config["rules"]["file"]["choose"] == [1, 3]
    assert config["run"]["items"] == {
        "stone": {"price": 4, "rarity": "rare"},
        "file": 4,
        "my-rule": {"price": 4, "slot": False, "copies": 5},
    }
    assert config["run"]["bosses"] == {"2": ["tax"]}
    assert config["run"]["packs"] == {"pack": {"price": 4, "from": ["file", "stone"]}}
    assert config["run"]["looks"] == {"stone": {"title": "Old Stone"}}


def test_a_goal_is_typed_key_by_key(page):
    paste(page, GAME)
    go(page, "Game")
    retype(page, "up to", "15%")
    retype(page, "Wanted win rate, from", "0.1")
    assert config_of(page)["run"]["goals"] == {"win_rate": [0.1, 0.15]}


def test_an_item_and_a_listed_rule_of_one_name_are_edited_apart(page):
    paste(page, 'classifiers = ["face-bonus"]\nrun = { targets = [1], items.face-bonus = 4 }')
    type_play(page, "KH")
    go(page, "Game")
    button(page, "Edit face-bonus").click()
    retype(page, "points", "500")
    config = config_of(page)
    assert (config["classifiers"], list(config["run"]["items"])) == (
        ["face-bonus"],
        ["face-bonus-2"],
    )
    go(page, "Score")
    scores(page, "45")


def test_an_item_that_is_a_listed_written_rule_is_edited_as_a_copy(page):
    paste(page, 'classifiers = ["x"]\nrules.x.points = 1\nrun = { targets = [1], items.x = 4 }')
    go(page, "Game")
    page.locator("#game").get_by_role("button", name="Edit x").click()
    assert config_of(page)["rules"] == {"x": {"points": 1}, "x-2": {"points": 1}}


def test_a_story_keeps_its_paragraphs_and_a_hand_that_comes_back_its_keys(page):
    hand = 'hands.twins = { size = 2, points = 9, above = "pair", removed = true }'
    paste(page, f'run = {{ targets = [1], story = "One.\\n\\nTwo" }}\n{hand}')
    go(page, "Game")
    page.get_by_label("Its story").press("Control+End")
    page.keyboard.type("!")
    button(page, "Edit the hands").click()
    button(page, "Bring back twins").click()
    config = config_of(page)
    assert config["run"]["story"] == "One.\n\nTwo!"
    assert config["hands"]["twins"] == {"size": 2, "points": 9, "above": "pair"}


def test_an_edit_reaches_the_option_that_the_list_overrides(page):
    paste(
        page,
        'classifiers = [{ name = "gift", points = 5 }]\n'
        "rules.gift = { points = 1, remove = false }",
    )
    type_play(page, "KH")
    button(page, "Options of gift").click()
    expect(page.get_by_label("add points", exact=True)).to_have_value("5")
    expect(page.locator("#writing .part")).to_have_count(1)
    retype(page, "add points", "100")
    scores(page, "115")


def test_a_growing_rule_says_by_how_much_and_a_futile_move_says_why(page):
    paste(
        page,
        """
        classifiers = ["face-bonus", "snow"]
        rules.snow = { mult = "counter / 10", set_counter = "counter + 2" }
        """,
    )
    shows(page, "#entry-1", "that grows by 0.2")
    page.get_by_label("Move face-bonus:").press("ArrowDown")
    shows(page, "#order-note", "changes no score")


def test_the_download_warns_just_when_the_file_would_not_load(page):
    paste(page, 'classifiers = ["nosy"]')
    assert "--plugins own_rules.py" in warning_of(page)
    paste(page, 'classifiers = [{ name = "custom", id = "a", points = "weather" }]')
    assert warning_of(page) == ""
    paste(page, "run.targets = [0]")
    assert "won't load as it is: run.targets" in warning_of(page)
    paste(page, "classifiers = []")
    button(page, "Write a rule").click()
    retype(page, "add points", "1 +")
    shows(page, "#entry-0", "A draft")
    go(page, "Balance")
    shows(page, "#left-out", "Left out, as drafts: my-rule")
    button(page, "Remove my-rule").click()
    assert "rules" not in config_of(page)


def test_text_outlasts_a_change_on_disk_and_edits_a_stopped_server(page, tmp_path):
    config = tmp_path / "cardscore.toml"
    config.write_text("classifiers = []")
    with serving(folder=tmp_path) as server:
        page.goto(server.address)
        button(page, "cardscore.toml").click()
        page.locator("#toml-text").fill("# mine")
        save(config, 'classifiers = ["face-bonus"]')
        shows(page, "#entries", "face-bonus")
        page.locator("#toml-text").press_sequentially("!")
        expect(page.locator("#toml-text")).to_have_value("# mine!")
        button(page, "Show the ruleset").click()
        button(page, "Close").click()
    button(page, "Options of face-bonus").click()
    retype(page, "points", "77")
    button(page, "cardscore.toml").click()
    if button(page, "Show the ruleset").count():
        button(page, "Show the ruleset").click()
    shows(page, "#toml-error", "unchecked")
    listed = tomllib.loads(downloaded(page, "Download"))["classifiers"]
    assert listed == [{"name": "face-bonus", "points": 77}]


def test_a_plugin_that_is_installed_for_editing_is_followed(page, tmp_path, monkeypatch):
    hook = "from cardscore import *\n@hookimpl\ndef postprocess_hand(): return Points({})"
    (info := tmp_path / "gift-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: gift\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cardscore]\ngift = gift_rule\n")
    (info / "direct_url.json").write_text('{"dir_info": {"editable": true}}')
    (tmp_path / "gift_rule.py").write_text(hook.format(100))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=":")
    with serving("--with=gift", "--no-config", folder=tmp_path) as server:
        page.goto(server.address)
        type_play(page, "KH")
        scores(page, "115")
        save(tmp_path / "gift_rule.py", hook.format(200))
        scores(page, "215")


def test_a_list_of_hundreds_is_several_numbers(page):
    go(page, "Balance")
    page.get_by_label("one number").check()
    for text, read in (
        ("100,200,300", "100 · 200 · 300"),
        ("50,100,150", "50 · 100 · 150"),
        ("0,100", "0 · 100"),
        ("100,200,300, 400", "100 · 200 · 300 · 400"),
        ("2,500,000", "2,500,000"),
        ("100,000", "100,000"),
        ("1,500", "1,500"),
    ):
        retype(page, "Values", text)
        expect(page.locator("[data-key=sweep-values] .quiet")).to_have_text(read)


@pytest.mark.exhaustive
def test_a_cancelled_report_keeps_its_runs_and_is_saved_with_its_stale_mark(page):
    paste(page, GAME)
    ask(page, "whole game play out", Runs="99,999")
    shows(page, "#answers", re.compile(r"won so far; about \d+ (s|min) to go"))
    button(page, "Cancel").click()
    shows(page, "#answers", "The work was stopped early")
    button(page, "Add a rule").click()
    button(page, "Add face-bonus").click()
    page.keyboard.press("Escape")
    shows(page, "#answers", "have changed since")
    assert "have changed since" in downloaded(page, "Save report")


@pytest.mark.exhaustive
def test_going_back_from_a_tuning_keeps_a_hand_edit_and_another_project_never_sees_it(page):
    paste(page, GAME)
    ask(page, "win rate that I want", Wanted_win_rate="50%", Runs_to_check_it="20")
    button(page, "Use these targets").wait_for()
    go(page, "Game")
    retype(page, "Target of round 2", "77")
    go(page, "Balance")
    button(page, "Use these targets").click()
    button(page, "Go back to the targets before").click()
    assert config_of(page)["run"]["targets"] == [50, 77]

    def of_another_project(route):
        route.fulfill(json=route.fetch().json() | {"project": "another"})

    page.route("**/api/start", of_another_project)
    page.reload()
    expect(page.locator("#asking")).to_be_visible()
    expect(page.locator("#answers article")).to_have_count(0)
