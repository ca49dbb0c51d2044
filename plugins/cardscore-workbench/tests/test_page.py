"""The ruleset and the Score screen, end to end in Chromium."""

import json
import re
import tomllib
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from helpers import first_always
from pages import ask, button, custom, downloaded, go, paste, scores, shows, type_play
from processes import PATIENCE
from workbench import serving


def test_the_score_follows_typing_clicks_and_the_best_play(page):
    type_play(page, "KS")
    scores(page, "60")
    page.locator("#deck").get_by_label("K of hearts").click()
    scores(page, "115")
    page.locator("#zone-play").get_by_label("K of spades").click()
    button(page, "Hold it").click()
    scores(page, "45")
    button(page, "Best play").click()
    scores(page, "115")


def test_a_step_lights_its_card_and_its_rule(page):
    type_play(page, "KS KH")
    scores(page, "115")
    for _ in range(4):
        button(page, "Next step").click()
    expect(page.locator("#running")).to_contain_text("Step 4 of 6: 75 points × 1 mult")
    expect(page.locator(".card.lit")).to_have_text("K♠")
    expect(page.locator(".entry.lit")).to_contain_text("spade-bonus")


def test_rules_are_added_edited_switched_off_and_removed(page):
    type_play(page, "KS KH")
    button(page, "Add a rule").click()
    page.get_by_label("Search").fill("fewer than four")
    page.keyboard.press("Enter")
    page.keyboard.press("Escape")
    scores(page, "135")
    button(page, "Options of short-play-bonus").click()
    page.locator("#entry-2-points").fill("lots")
    expect(page.locator("#entry-2-points-error")).to_contain_text("whole number")
    expect(page.locator("#entry-2-points")).to_have_value("lots")
    page.locator("#entry-2-points").fill("100")
    scores(page, "215")
    page.get_by_role("checkbox", name="face-bonus").uncheck()
    scores(page, "155")
    button(page, "Remove spade-bonus").click()
    scores(page, "140")
    page.go_back()
    scores(page, "155")
    page.reload()
    scores(page, "155")


def test_rules_are_reordered_by_keyboard_and_by_dragging(page):
    type_play(page, "AS")
    paste(page, custom('id = "add", mult = 2', 'id = "double", times = 2'))
    scores(page, "96")
    page.locator("#entry-0 .grip").press("ArrowDown")
    scores(page, "64")
    expect(page.locator("#entry-1 .grip")).to_be_focused()
    page.locator("#entry-1 .grip").drag_to(page.locator("#entry-0"))
    scores(page, "96")


def test_the_toml_is_downloaded_and_a_bad_one_is_kept(page):
    button(page, "cardscore.toml").click()
    with page.expect_download() as download:
        button(page, "Download").click()
    listed = tomllib.loads(download.value.path().read_text())["classifiers"]
    assert listed == ["face-bonus", {"name": "spade-bonus", "points": 15}]
    page.locator("#toml-text").fill('classifiers = ["face-bonsu"]')
    button(page, "Use this text").click()
    expect(page.locator("#toml-error")).to_contain_text("face-bonus")
    expect(page.locator("#toml-text")).to_have_value('classifiers = ["face-bonsu"]')


def test_faults_are_named_where_they_are(page):
    type_play(page, "KH KX")
    expect(page.locator("#given-play-error")).to_contain_text('can\'t read "KX"')
    type_play(page, "KH", held="KD")
    scores(page, "45")
    page.wait_for_url(re.compile("held=KD"))
    link = page.url
    page.goto(link.replace("face-bonus", "gone-missing"))
    expect(page.locator("#entry-0-error")).to_contain_text('"gone-missing"')
    page.goto(link.replace("face-bonus", "careless"))
    expect(page.locator("#verdict")).to_contain_text("ZeroDivisionError")
    expect(page.locator("#entry-0")).to_contain_text("<b>a fault</b>")
    page.goto(link.replace("entries", "damaged"))
    expect(page.locator("#banner")).to_contain_text("damaged")


def test_a_late_answer_leaves_typed_cards_alone(page):
    waiting = []
    page.route("**/api/deal", lambda route: waiting.append(route))
    with page.expect_request("**/api/deal"):
        button(page, "Deal").click()
    type_play(page, "KS")
    scores(page, "60")
    with page.expect_response("**/api/deal") as late:
        waiting[0].continue_()
    late.value.finished()
    page.get_by_label("Facts").fill("money=1")
    page.wait_for_url(re.compile("play=KS&facts=money"))
    expect(page.get_by_label("Played cards")).to_have_value("KS")


def test_a_huge_score_shows_exactly(page):
    type_play(page, "AS")
    paste(page, custom(f'id = "big", times = {10**18 + 1}'))
    scores(page, f"{16 * (10**18 + 1):,}")
    page.reload()
    expect(page.locator("#running")).to_contain_text(f"{10**18 + 1:,} mult")


def test_other_games(page):
    page.get_by_label("Calculator", exact=True).select_option("colour-points")
    paste(page, 'calculator = "colour-points"')
    expect(page.locator("#zone-play .card").first).to_contain_text(re.compile("red|green|yellow"))
    paste(page, 'calculator = "balatro"\nclassifiers = ["balatro.bull"]')
    type_play(page, "KS")
    expect(page.locator("#given-facts-error")).to_contain_text("money")
    page.get_by_label("Facts").fill("money=5")
    scores(page, "25")
    page.locator("#zone-play .card").click()
    button(page, "glass").click()
    scores(page, "50")


@pytest.mark.parametrize("screen", first_always(["Score", "Game", "Balance", "Play"]))
def test_a_phone_needs_no_sideways_scrolling_and_every_control_has_a_name(page, screen):
    page.set_viewport_size({"width": 340, "height": 700})
    button(page, "Write a rule").click()
    button(page, "Play the example game").click()
    button(page, "Play").click()
    if screen == "Balance":
        ask(page, "does each hand come", Cards_in_a_play="2")
    else:
        go(page, screen)
    ready = {
        "Score": "#deck .card",
        "Game": ".named",
        "Balance": ".histogram",
        "Play": "#hand .card",
    }
    expect(page.locator(ready[screen]).first).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
    roles = "button|textbox|combobox|checkbox|radio|slider|progressbar"
    assert not re.findall(rf"- ({roles})(?::|$| \[)", page.locator("body").aria_snapshot(), re.M)


def test_a_stopped_server_is_named_and_nothing_is_lost(page, tmp_path):
    with serving(folder=tmp_path) as other:
        page.goto(other.address)
        page.wait_for_selector("#verdict strong")
    type_play(page, "KH KD")
    expect(page.locator("#banner")).to_contain_text("doesn't answer")
    expect(page.get_by_label("Played cards")).to_have_value("KH KD")


def test_typed_cards_and_the_calculators_options_outlast_a_change_of_game(page):
    page.get_by_text("Calculator options").click()
    page.locator("#game-calculator-points").fill("pair=1,500")
    type_play(page, "KH KD")
    scores(page, "1,580")
    type_play(page, "KH KD 7X")
    expect(page.locator("#zone-play .card")).to_have_count(0)
    for calculator in "colour-points", "poker":
        with page.expect_response("**/api/look"):
            page.get_by_label("Calculator", exact=True).select_option(calculator)
    expect(page.locator("#game-calculator-points")).to_have_value("pair=1,500")
    with page.expect_response("**/api/look"):
        paste(page, 'classifiers = ["face-bonus"]')
    shows(page, "#given-play-error", "7X")
    expect(page.get_by_label("Played cards")).to_have_value("KH KD 7X")


def test_using_a_text_keeps_the_rules_that_are_off_and_an_empty_one_is_refused(page):
    page.get_by_role("checkbox", name="face-bonus").uncheck()
    paste(page, 'classifiers = ["repeat-bonus"]')
    expect(page.locator("#entries .name")).to_have_text(["face-bonus", "repeat-bonus"])
    button(page, "cardscore.toml").click()
    page.locator("#toml-text").fill(" ")
    button(page, "Use this text").click()
    shows(page, "#toml-error", "empty")
    expect(page.locator("#entries .entry")).to_have_count(2)


def test_edits_are_marked_and_a_new_tab_offers_them_back(page, server):
    expect(page.locator("#unsaved")).to_have_count(0)
    button(page, "Remove face-bonus").click()
    shows(page, "#unsaved", "not in cardscore.toml")
    other = page.context.new_page()
    other.goto(server.address)
    shows(other, "#earlier-edits", "poker + spade-bonus")
    other.reload()
    button(other, "Bring back my edits").click()
    expect(other.locator("#entries .name")).to_have_text(["spade-bonus"])
    button(other, "Go back to cardscore.toml").click()
    other.reload()
    expect(other.locator("#entries .entry")).to_have_count(2)
    expect(other.locator("#earlier-edits, #unsaved")).to_have_count(0)


def test_download_saves_the_ruleset_as_it_is_now_even_with_a_fault(page):
    button(page, "cardscore.toml").click()
    page.locator("#toml-text").fill("# my draft")
    button(page, "Close").click()
    button(page, "Options of face-bonus").click()
    page.locator("#entry-0-points").fill("3o")
    button(page, "cardscore.toml").click()
    shows(page, "#toml-error", "won't load")
    assert tomllib.loads(downloaded(page, "Download"))["classifiers"][0]["points"] == "3o"
    button(page, "Bring back my text").click()
    expect(page.locator("#toml-text")).to_have_value("# my draft")


def test_an_error_stays_with_its_rule_and_goes_when_it_is_mended(page):
    button(page, "Options of face-bonus").click()
    page.locator("#entry-0-points").fill("3o")
    button(page, "Options of face-bonus").click()
    shows(page, "#entry-0-error", "whole number")
    button(page, "Options of face-bonus").click()
    page.locator("#entry-0-points").fill("30")
    expect(page.locator("aside .error:visible")).to_have_count(0)
    page.locator("#entry-0-points").fill("3o")
    shows(page, "#entry-0-points-error", "whole number")
    button(page, "Remove face-bonus").click()
    expect(page.locator("aside .error:visible")).to_have_count(0)


def test_a_double_click_acts_once(page):
    button(page, "Remove face-bonus").dblclick()
    expect(page.locator("#entries .entry")).to_have_count(1)
    paste(page, 'deck.copies = "any"')
    type_play(page, "")
    page.locator("#deck").get_by_label("K of hearts").dblclick()
    expect(page.get_by_label("Played cards")).to_have_value("KH")


def test_a_roll_gets_a_seed_that_the_address_keeps(page):
    page.get_by_label("Luck").select_option("roll")
    seed = page.get_by_label("Seed").input_value()
    page.reload()
    shows(page, "#verdict", f"rolled with seed {int(seed)}")


def test_messages_speak_of_the_page(page):
    paste(page, custom('id = "thrift", points = "money"'))
    shows(page, "#given-facts-error", "under Facts")
    type_play(page, "AS KS QS JS 9S 8S")
    shows(page, "#given-play-error", "Best play")
    paste(page, custom('id = "gift", adjust.hands_left = 1'))
    type_play(page, "AS")
    shows(page, "#steps", "plays left")
    page.get_by_label("Earlier plays").fill("piar=2")
    shows(page, "#given-history-error", "pair")
    assert not re.search("--|cardscore best|classifier", page.locator("main").inner_text())


def test_the_library_has_a_shelf_for_each_kind(page):
    button(page, "Add a rule").click()
    shelves = ["built in", "balatro jokers", "balatro bosses", "balatro decks"]
    assert set(shelves) < set(page.locator("#found h3").all_text_contents())
    page.get_by_label("Group").select_option("balatro bosses")
    expect(page.locator("#found li")).to_have_count(28)


def test_the_current_step_and_an_opened_ruleset_are_in_view(page):
    type_play(page, "KS KH")
    scores(page, "115")
    button(page, "Next step").click()
    expect(page.locator("#running .now")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 390, "height": 700})
    page.reload()
    page.get_by_label("Seed").scroll_into_view_if_needed()
    page.locator("#ruleset-title").click()
    expect(page.get_by_label("Calculator", exact=True)).to_be_in_viewport()


@pytest.mark.exhaustive
def test_a_flood_of_changes_stays_within_safaris_limit(page):
    page.evaluate("""() => {
        window.writes = 0;
        for (const name of ["pushState", "replaceState"]) {
            const write = history[name].bind(history);
            history[name] = (...given) => {
                if (++window.writes > 100) throw new DOMException("", "SecurityError");
                write(...given);
            };
        }
    }""")
    page.clock.install(time=0)
    page.clock.pause_at(10 * PATIENCE)  # So that it is a flood, however slow the typing.
    page.get_by_label("Facts").press_sequentially("note=" + "a" * 130 + "z")
    page.clock.resume()
    page.wait_for_url(re.compile("az&"))
    assert page.evaluate("writes") < 100


def test_an_address_of_the_first_release_opens(page, server):
    rules = {
        "calculator": {"name": "poker"},
        "deck": {},
        "entries": [
            {"table": {"name": "custom", "id": "sevens", "ranks": [7], "points": 77}},
            {"table": {"name": "face-bonus"}, "off": True},
        ],
    }
    parts = {"tab": "score", "play": "7H 7D", "held": "2C", "luck": "best", "facts": "money=4"}
    page.goto(f"{server.address}/#{urlencode(parts | {'rules': json.dumps(rules)})}")
    scores(page, "188")
    expect(page.get_by_role("checkbox", name="face-bonus")).not_to_be_checked()
