"""Writing a rule in words, and following the files."""

import tomllib

import pytest
from playwright.sync_api import expect

from pages import ask, button, downloaded, go, scores, shows, type_play
from workbench import save, serving

HOOK = "from cardscore import *\n@hookimpl\ndef postprocess_hand(): return Points({})"


def test_a_rule_is_written_as_a_sentence(page):
    type_play(page, "7H 7D")
    button(page, "Write a rule").click()
    scores(page, "44")
    page.get_by_label("Name", exact=True).fill("sevens")
    page.get_by_role("checkbox", name="diamonds").check()
    button(page, "Add an effect").focus()
    for key in "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp":
        page.keyboard.press(key)
    expect(button(page, "multiply the mult by")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.locator("#writing .part")).to_have_count(2)
    button(page, "Add a condition").click()
    button(page, "the card's rank is").press("Enter")
    page.get_by_role("checkbox", name="7", exact=True).check()
    page.get_by_role("checkbox", name="A", exact=True).uncheck()
    button(page, "Add a clause").click()
    expect(page.locator("#clause-1-on")).to_be_focused()
    page.locator("#clause-1-mult").fill("1,000")
    scores(page, "54,054")
    shows(page, "#entry-2", "Each scoring 7")
    button(page, "cardscore.toml").click()
    written = {
        "suits": ["hearts", "diamonds"],
        "points": 10,
        "ranks": [7],
        "also": [{"mult": 1000}],
    }
    assert tomllib.loads(downloaded(page, "Download"))["rules"] == {"sevens": written}


def test_a_formula_is_completed_and_its_mistake_is_marked_in_a_draft(page):
    type_play(page, "7H 7D")
    button(page, "Write a rule").click()
    formula = page.get_by_label("add points", exact=True)
    formula.fill("2 * rnak + 1")
    expect(page.locator("#clause-0-points-error mark")).to_have_text("rnak")
    expect(page.locator("#clause-0-points-error")).to_have_text(
        '2 * rnak + 1 Nothing supplies "rnak". Did you mean "rank"?'
    )
    shows(page, "#entry-2", "A draft")
    scores(page, "34")
    expect(page.locator(".error:visible")).to_have_count(0)
    formula.fill("2 * hig")
    formula.press("ArrowDown")
    formula.press("ArrowUp")
    formula.press("Enter")
    expect(formula).to_have_value("2 * high_rank")
    scores(page, "48")
    page.reload()
    scores(page, "48")


def test_a_mistake_is_told_in_the_words_of_the_sentence(page):
    button(page, "Write a rule").click()
    button(page, "Add a clause").click()
    page.locator("#clause-1-on").select_option("round-end")
    clash = "“add mult” can't go with “When a round ends”. Set When to “a play scores”, "
    shows(page, "#clause-1-mult-error", clash)
    button(page, 'Remove "add mult"').click()
    shows(page, "#clause-1-error", "Add an effect under Then")
    button(page, "Remove clause 2").click()
    page.get_by_role("checkbox", name="hearts").uncheck()
    shows(page, "#clause-0-suits-error", "Tick at least one")


def test_a_name_that_cannot_be_used_stays_typed_and_changes_nothing(page):
    button(page, "Write a rule").click()
    name = page.get_by_label("Name", exact=True)
    refusals = {"face-bonus": "Another rule", "omaha": "Another rule", "Big Six": "Try Big-Six"}
    for text, words in refusals.items():
        name.clear()
        name.press_sequentially(text)
        shows(page, "#rule-name-error", words)
        expect(name).to_have_value(text)
        expect(page.locator("#entry-2 .name")).to_have_text("my-rule")
    name.fill("omaha-2")
    expect(page.locator("#entry-2 .name")).to_have_text("omaha-2")


@pytest.mark.exhaustive
def test_the_page_follows_the_config_and_the_plugin_files(page, tmp_path):
    config, plugin = tmp_path / "cardscore.toml", tmp_path / "gift.py"
    (tmp_path / "base.toml").write_text('classifiers = ["gift"]')
    config.write_text('extends = "base.toml"')
    plugin.write_text(HOOK.format(100))
    with serving("--plugins=gift.py", folder=tmp_path) as server:
        page.goto(server.address)
        type_play(page, "KH")
        scores(page, "115")
        ask(page, "does each hand come", Cards_in_a_play="1")
        shows(page, "#answers", "Exact")
        expect(page.locator(".stale")).to_have_count(0)
        save(plugin, HOOK.format(2000))
        shows(page, ".stale", "A plugin file has changed")
        go(page, "Score")
        scores(page, "2,015")
        save(tmp_path / "base.toml", 'classifiers = ["gift", "face-bonus"]')
        scores(page, "2,045")
        save(config, "classifiers = [")
        shows(page, "#file-error", "not valid TOML")
        page.get_by_role("checkbox", name="gift").uncheck()
        save(config, "classifiers = []")
        shows(page, "#file-question", "cardscore.toml has changed")
        page.reload()
        button(page, "Keep my edits").click()
        page.reload()
        scores(page, "45")
        expect(page.locator("#file-question")).to_have_count(0)
        save(config, 'classifiers = ["spade-bonus"]')
        button(page, "Use the file").click()
        scores(page, "15")
        button(page, "Write a rule").click()
        go(page, "Game")
        button(page, "Make this ruleset a game").click()
        button(page, "cardscore.toml").click()
        shows(page, "#unsaved", "not in cardscore.toml")
        save(config, downloaded(page, "Download"))
        expect(page.locator("#unsaved, #file-question")).to_have_count(0)


def test_an_edited_plugin_file_is_announced_in_a_game(page, tmp_path):
    plugin = tmp_path / "gift.py"
    plugin.write_text(HOOK.format(100))
    (tmp_path / "cardscore.toml").write_text("run = { targets = [9000], start = ['gift'] }")
    with serving("--plugins=gift.py", folder=tmp_path) as server:
        page.goto(f"{server.address}/#tab=play")
        page.locator("#hand .card").first.click()
        before = int(page.locator("#preview strong").text_content())
        code = server.answer("start")["code"]
        save(plugin, HOOK.format(200))
        shows(page, "#game-changes", "A plugin file has changed")
        expect(page.locator("#preview strong")).to_have_text(str(before + 100))
        assert server.ask("run", {"code": code})[0] == 409
        button(page, "Play cards").click()
        shows(page, "#standing", f"Total{before + 100}")
        page.reload()
        button(page, "Play the new rules").click()
        button(page, "Yes, start anew").click()
        shows(page, "#standing", "Total0")
        expect(page.locator("#game-changes")).to_have_count(0)
