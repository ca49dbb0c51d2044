"""Writing a rule in words, and following the files."""

import tomllib

from playwright.sync_api import expect

from pages import button, downloaded, scores, shows, type_play
from workbench import serving


def test_a_rule_is_written_as_a_sentence(page):
    type_play(page, "7H 7D")
    button(page, "Write a rule").click()
    scores(page, "44")
    page.get_by_label("Name", exact=True).fill("sevens")
    page.get_by_role("checkbox", name="diamonds").check()
    page.get_by_label("Add a condition").select_option("ranks")
    page.get_by_role("checkbox", name="7", exact=True).check()
    page.get_by_role("checkbox", name="A", exact=True).uncheck()
    button(page, "Add a clause").click()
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


def test_a_name_that_cannot_be_used_stays_typed_and_changes_nothing(page):
    button(page, "Write a rule").click()
    page.get_by_label("Name", exact=True).fill("face-bonus")
    shows(page, "#rule-name-error", "Another rule")
    shows(page, "#entry-2", "my-rule")


def test_the_page_follows_the_config_and_the_plugin_files(page, tmp_path):
    config, plugin = tmp_path / "cardscore.toml", tmp_path / "gift.py"
    hook = "from cardscore import *\n@hookimpl\ndef postprocess_hand(): return Points({})"
    (tmp_path / "base.toml").write_text('classifiers = ["gift"]')
    config.write_text('extends = "base.toml"')
    plugin.write_text(hook.format(100))
    with serving("--plugins=gift.py", folder=tmp_path) as server:
        page.goto(server.address)
        type_play(page, "KH")
        scores(page, "115")
        plugin.write_text(hook.format(2000))
        scores(page, "2,015")
        (tmp_path / "base.toml").write_text('classifiers = ["gift", "face-bonus"]')
        scores(page, "2,045")
        config.write_text("classifiers = [")
        shows(page, "#file-error", "not valid TOML")
        page.get_by_role("checkbox", name="gift").uncheck()
        config.write_text("classifiers = []")
        shows(page, "#file-question", "cardscore.toml has changed")
        scores(page, "45")
        button(page, "Use the file").click()
        scores(page, "15")
