"""The Game and Play screens."""

import json
import tomllib

import pytest
from playwright.sync_api import expect

from pages import button, custom, downloaded, go, paste, play_first_card, shows

GAME = """
classifiers = ["face-bonus"]
run = { targets = [1, 1], money = 20, items = { adder = 4, doubler = 5 }, bosses.2 = ["toll"] }
rules = { adder.mult = 1, doubler.times = 2, toll.adjust.money = -30 }
"""


def test_a_game_is_edited(page):
    go(page, "Game")
    button(page, "Make this ruleset a game").click()
    page.get_by_label("Target of round 3").fill("1.5k")
    shows(page, "#run-targets-2-error", "The target of round 3 must be a whole number")
    go(page, "Play")
    shows(page, "#move-error", "on the Game screen: The target of round 3")
    go(page, "Game")
    page.get_by_label("Target of round 3").fill("1,500")
    button(page, "Add a boss to round 3").click()
    button(page, "Add repeat-bonus").click()
    button(page, "Done").click()
    shows(page, "#rounds .named", "Extra points for each time")
    button(page, "Edit repeat-bonus").click()
    expect(page.locator("#rule-points")).to_be_visible()
    button(page, "Remove round 1").click()
    button(page, "Write an item").click()
    page.get_by_label("Name", exact=True).fill("hearth")
    page.get_by_label("Copies of hearth").fill("2")
    button(page, "Add a boss to round 1").click()
    shelves = page.locator("#found h3").all_text_contents()
    assert (shelves[0], shelves[1]) == ("this game's bosses", "built in")
    assert shelves.index("this game's items") < shelves.index("balatro bosses")
    page.keyboard.press("Escape")
    page.get_by_label("Price of hearth").fill("-1")
    shows(page, "#run-items-hearth-price-error", "from 0")
    page.get_by_label("Price of hearth").fill("$7")
    page.get_by_label("Wanted win rate, from").fill("35%")
    button(page, "cardscore.toml").click()
    assert tomllib.loads(downloaded(page, "Download"))["run"] == {
        "targets": [450, 1500],
        "bosses": {"2": ["repeat-bonus"]},
        "items": {"hearth": {"price": 7, "copies": 2}},
        "goals": {"win_rate": [0.35, 1]},
    }


def test_a_whole_game_is_played_by_keyboard_and_mouse(page):
    paste(page, GAME)
    go(page, "Play")
    page.locator("#hand .card").first.focus()
    for key in "ArrowRight", "Enter", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    expect(page.locator("#hand .order")).to_have_text(["2", "1"])
    expect(page.locator("#preview strong")).to_be_visible()
    previewed = page.locator("#preview strong").text_content()
    button(page, "Play cards").dblclick()
    shows(page, "#standing", f"Round1 of 2Total{previewed}")
    shows(page, "#payout", "for the round+$6")
    button(page, "Buy Doubler for $5").click()
    expect(button(page, "Buy Adder for $4")).to_be_focused()
    page.keyboard.press("Enter")
    button(page, "Move Adder left").press("Enter")
    expect(page.locator("#held-items :is(h3, strong)")).to_have_text(
        ["Next boss", "Toll", "Items: 2 of 5 slots", "Adder", "Doubler", "Always on", "Face Bonus"]
    )
    expect(button(page, "Move Adder left")).to_be_focused()
    button(page, "Sell Adder for $2").press("Enter")
    expect(button(page, "Move Doubler left")).to_be_focused()
    page.reload()
    expect(page.locator("#last-steps strong")).to_have_text(previewed)
    button(page, "Hint").click()
    shows(page, "#hint", "Hint: ")
    button(page, "Next round").click()
    play_first_card(page)
    shows(page, "#last-steps", "×2 mult")
    shows(page, "#round-news", "The game is won!")
    shows(page, "#ending", "Money-$5")
    shows(page, "#summary", "Toll")
    button(page, "Play again").press("Enter")
    expect(page.locator("#hand .card").first).to_be_focused()


@pytest.mark.exhaustive
def test_a_game_whose_payout_fails_goes_on_under_the_mended_rules(page):
    paste(page, 'run = { targets = [1, 1], payout = "12 // discards_used" }')
    go(page, "Play")
    page.locator("#hand .card").first.click()
    button(page, "Play cards").click()
    shows(page, "#move-error", "mend the rules")
    go(page, "Game")
    paste(page, "run = { targets = [1, 1], payout = 12 }")
    go(page, "Play")
    button(page, "Go on under the new rules").click()
    expect(page.locator("#game-changes")).to_be_hidden()
    play_first_card(page)
    shows(page, "#payout", "for the round+$12")


def test_rounds_without_a_game_go_on_and_a_new_one_asks_first(page):
    paste(page, custom('id = "pay", on = "discard", adjust.money = 2'))
    go(page, "Play")
    page.locator("#hand .card").first.click()
    button(page, "Discard").click()
    shows(page, "#standing", "Discards2Money$6")
    page.get_by_label("Target", exact=True).fill("1.5k")
    button(page, "Start a new game").click()
    button(page, "Yes, start anew").click()
    shows(page, "#round-target-error", "1.5k")
    page.get_by_label("Target", exact=True).fill("2")
    button(page, "Start a new game").click()
    button(page, "Keep playing").click()
    shows(page, "#standing", "Target300")
    button(page, "Start a new game").click()
    button(page, "Yes, start anew").click()
    shows(page, "#standing", "Target2")
    page.locator("#hand .card").first.click()
    button(page, "Play cards").dblclick()
    shows(page, "#round-news", "won")
    button(page, "Next round").click()
    shows(page, "#standing", "Round2Total0Target3")


def test_video_poker_is_one_deal_and_one_draw(page):
    page.get_by_label("Calculator", exact=True).select_option("video-poker")
    go(page, "Play")
    shows(page, "#standing", "TargetnonePlays1Discards1")
    expect(page.locator("#hand .card")).to_have_count(5)
    for card in page.locator("#hand .card").all():
        card.click()
    button(page, "Play cards").click()
    shows(page, "#round-news", "The round is over")
    button(page, "Next round").click()
    shows(page, "#standing", "Round2Total0TargetnonePlays1")


def test_a_second_tab_follows_and_rolls_nothing_back(page):
    go(page, "Play")
    shows(page, "#standing", "Plays4")
    other = page.context.new_page()
    other.add_init_script("addEventListener('storage', (e) => e.stopImmediatePropagation())")
    other.goto(page.url)
    shows(other, "#standing", "Plays4")
    play_first_card(page)
    play_first_card(page)
    button(other, "Hint").click()
    shows(other, "#standing", "Plays2")
    play_first_card(other)
    shows(page, "#standing", "Plays1")


def test_a_stored_game_of_the_first_release_shows_its_own_rules_as_they_stand(page, server):
    joker = {"name": "balatro.ancient-joker", "suit": "hearts"}
    config = {"calculator": {"name": "balatro"}, "classifiers": [joker]}
    saved = server.answer("round", {"config": config, "target": 1, "seed": 1})["saved"]
    stored = json.dumps({"config": config, "saved": saved})
    page.evaluate("(text) => localStorage.setItem('cardscore-round', text)", stored)
    go(page, "Play")
    shows(page, "#held-items", "hearts")
    expect(page.get_by_text("face-bonus")).to_have_count(0)
    play_first_card(page)
    button(page, "Next round").click()
    shows(page, "#standing", "Round2")
    expect(page.locator("#held-items")).not_to_contain_text("hearts")
