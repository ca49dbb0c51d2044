"""Each screen, end to end in Chromium."""

import re
import tomllib

import pytest
from playwright.sync_api import expect

from workbench import serving

MARKUP = "<img src=x onerror=alert(1)>"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def type_play(page, cards, held=""):
    page.get_by_label("Held cards").fill(held)
    page.get_by_label("Played cards").fill(cards)


def scores(page, score):
    expect(page.locator("#verdict strong")).to_have_text(score)


def paste(page, toml):
    button(page, "cardscore.toml").click()
    page.locator("#toml-text").fill(toml)
    button(page, "Use this text").click()
    expect(page.locator("#toml")).to_be_hidden()


def custom(*rules):
    return "classifiers = [" + ", ".join(f'{{name = "custom", {rule}}}' for rule in rules) + "]"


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


def test_balancing_and_its_report(page):
    paste(page, custom(f'id = "{MARKUP}", points = 5'))
    page.get_by_role("tab", name="Balance").click()
    answers = page.locator("#answers")
    expect(answers).to_contain_text("Exact, over 2,598,960 plays")
    page.get_by_label("Cards in a play").fill("2")
    button(page, "Pin this ruleset").click()
    button(page, f"Options of {MARKUP}").click()
    page.locator("#entry-0-points").fill("12")
    button(page, "Compare with the pinned").click()
    expect(answers).to_contain_text("The edit adds+7")
    button(page, "What each rule adds").click()
    expect(answers).to_contain_text(f"{MARKUP}+12")
    page.get_by_label("Option to sweep").select_option(f"{MARKUP}.points")
    page.get_by_label("Values").fill("0:20:10")
    button(page, "Sweep").click()
    expect(answers).to_contain_text("points=20")
    page.get_by_label("the win rate").check()
    page.get_by_label("Targets").fill("1")
    page.get_by_label("Runs").fill("10")
    button(page, "Measure this ruleset").click()
    expect(answers).to_contain_text("Win rate100.0%")
    with page.expect_download() as download:
        button(page, "Save report").click()
    report = page.context.new_page()
    report.set_content(download.value.path().read_text("utf-8"))
    expect(report.locator("article")).to_have_count(5)
    expect(report.locator("body")).to_contain_text(MARKUP)
    expect(report.locator("img, script, link, button")).to_have_count(0)
    assert report.locator(".histogram div").first.bounding_box()["height"] > 0


def test_long_work_is_cancelled(page):
    paste(page, 'classifiers = ["nosy"]')
    expect(page.locator("#entry-0")).to_contain_text("nosy")
    page.get_by_role("tab", name="Balance").click()
    expect(page.locator("#answers progress")).to_have_attribute("value", re.compile(r"0\.\d"))
    button(page, "Cancel").click()
    expect(page.locator("#answers article")).to_have_count(0)


def test_a_round_is_played_and_survives_a_reload(page):
    paste(page, custom('id = "pay", on = "discard", adjust.money = 2'))
    expect(page.locator("#entry-0")).to_contain_text("pay")
    page.get_by_role("tab", name="Play").click()
    page.locator("#hand .card").first.click()
    button(page, "Discard").click()
    expect(page.locator("#standing")).to_contain_text("Discards2Money$6")
    hand = page.locator("#hand").text_content()
    page.reload()
    expect(page.locator("#hand")).to_have_text(hand)
    page.get_by_label("Target", exact=True).fill("2")
    button(page, "Start a new game").click()
    expect(page.locator("#standing")).to_contain_text("Target2")
    button(page, "Hint").click()
    button(page, "Play cards").click()
    expect(page.locator("#round-news")).to_contain_text("won")
    button(page, "Next round").click()
    expect(page.locator("#standing")).to_contain_text("Round2Total0Target3")


@pytest.mark.parametrize("screen", ["Score", "Balance", "Play"])
def test_a_phone_needs_no_sideways_scrolling_and_every_control_has_a_name(page, screen):
    page.set_viewport_size({"width": 340, "height": 700})
    page.get_by_role("tab", name=screen).click()
    ready = {"Score": "#deck .card", "Balance": ".histogram", "Play": "#hand .card"}[screen]
    expect(page.locator(ready).first).to_be_visible()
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
