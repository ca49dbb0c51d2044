"""The Balance screen."""

import re

import pytest
from playwright.sync_api import expect

from pages import MARKUP, ask, button, custom, downloaded, go, paste, shows

ODDS, WINS = "does each hand come", "beat a target"
GAME = """
run = { targets = [50, 60], plays = 2, discards = 0, items.stone = 4, goals.win_rate = [0.4, 0.6] }
rules.stone.points = 60
"""


@pytest.mark.exhaustive
def test_comparisons(page):
    paste(page, custom(f'id = "{MARKUP}", points = 5'))
    go(page, "Balance")
    page.get_by_label("my edits").check()
    button(page, "Pin this ruleset").click()
    button(page, f"Options of {MARKUP}").click()
    page.get_by_label("add points", exact=True).fill("12")
    ask(page, "my edits", Cards_in_a_play="2")
    shows(page, "#answers", "The edit adds+7")
    shows(page, "#answers", "pair785.9%785.9%")
    ask(page, "each rule add")
    shows(page, "#answers", f"{MARKUP}+12")
    ask(page, "one number", Values="0:20:10")
    shows(page, "#answers", "+8")
    ask(page, ODDS)
    shows(page, "#answers", "Plays by score")
    assert page.locator(".histogram div").first.bounding_box()["height"] > 0


def test_answers_and_the_form_are_kept_and_say_what_they_are_about(page):
    page.get_by_label("Seed").fill("1")
    ask(page, WINS, Targets="15,000", Runs="10")
    shows(page, "#answers", "Win rate0.0%")
    page.get_by_label("Targets").fill("7")
    page.get_by_label("Targets").press("Enter")
    expect(page.locator("#answers article")).to_have_count(2)
    page.reload()
    expect(page.get_by_label("Targets")).to_have_value("7")
    expect(page.locator("#answers .figures")).to_have_count(2)
    newer, older = page.locator("#answers article").all()
    expect(older).to_contain_text("Ruleset: poker + face-bonus + spade-bonus · Targets: 15,000")
    for answer, rate in (older, 0), (newer, 100):  # Even a lone two scores 7.
        expect(answer.locator("dd").first).to_have_text(f"{rate}.0%")
        assert f"width: {rate}%" in answer.locator(".bar").first.get_attribute("style")
    go(page, "Score")
    page.get_by_label("Facts").fill("money=9")
    go(page, "Balance")
    expect(page.locator(".stale")).to_have_count(2)
    newer.get_by_role("button").click()
    page.reload()
    expect(page.locator("#answers article")).to_have_count(1)


def test_a_wrong_number_is_named_beside_its_field(page):
    ask(page, WINS, Runs="many")
    shows(page, "#simulate-samples-error", "many")


def test_chance_counts_by_its_mean(page):
    paste(page, custom('id = "coin", chance = 0.5, points = 100'))
    ask(page, "each rule add", Cards_in_a_play="1", Samples="2,000")
    shows(page, "#answers", re.compile(r"coin\+(4[6-9]|5[0-3])"))


def test_long_work_starts_once_outlasts_a_reload_and_is_cancelled(page):
    paste(page, 'classifiers = ["nosy"]')
    go(page, "Balance")
    page.get_by_label("Samples", exact=True).fill("100,000,000")  # It can't end meanwhile.
    button(page, "Ask").dblclick()
    expect(page.locator("#answers progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    page.reload()
    expect(page.locator("#answers progress")).to_have_count(1)
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        button(page, "Cancel").click()
    expect(page.locator("#answers article")).to_have_count(0)


@pytest.mark.exhaustive
def test_a_whole_game_is_reported_and_tuned(page):
    paste(page, GAME)
    ask(page, "whole game play out", Runs="20")
    shows(page, "#answers", "but the goal is 40% to 60%")
    expect(page.locator(".balance h2").first).to_have_text("Worth")
    page.reload()  # A stored answer is drawn again.
    expect(page.locator(".balance svg").first).to_contain_text("the green band is the goal")
    saved = page.context.new_page()
    saved.set_content(downloaded(page, "Save report"))
    shows(saved, "body", "but the goal is 40% to 60%")
    expect(saved.locator("img, script, button")).to_have_count(0)
    page.set_viewport_size({"width": 320, "height": 700})
    items = page.locator(".scrolls", has_text="won when held")
    items.get_by_text("won when held").scroll_into_view_if_needed()
    assert items.evaluate("(table) => table.scrollLeft") > 0
    assert items.get_by_text("stone").bounding_box()["x"] >= items.bounding_box()["x"]
    ask(page, "win rate that I want", Runs_to_check_it="20")
    tuned, report = page.locator("#answers article").first, page.locator("#answers article").last
    button(page, "Use these targets").press("Enter")
    expect(tuned).to_contain_text(re.compile("Win rate with the tuned targets.*You asked for50"))
    expect(tuned).to_contain_text("The tuned targets are in use")
    expect(button(page, "Go back to the targets before")).to_be_focused()
    expect(report.locator(".stale")).to_contain_text("changed since")
    expect(tuned).not_to_contain_text("changed since")
    go(page, "Game")
    assert int(page.get_by_label("Target of round 2").input_value()) > 150
