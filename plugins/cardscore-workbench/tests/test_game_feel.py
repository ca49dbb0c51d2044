"""What a playtester sees: the table, the scoring, the new moves, the opening and the end."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardscore.files import config_from_toml, config_to_toml
from cardscore_runs import EXAMPLE
from helpers import cli_json
from pages import button, downloaded, go, paste, play_first_card, shows

TOOLS = """
deck.tags = ["gold"]
[run]
targets = [1, 1]
money = 50
start = ["dye"]
shop = { remove = 2, offers = 1 }
packs.recruits = { price = 1, from = "cards", tags.gold = 1 }
[rules]
dye = { on = "use", choose = [1, 2], extra = 7 }
"""


def play(page, toml):
    paste(page, toml)
    go(page, "Play")
    page.wait_for_selector("#hand .card")


def crowded_example():
    config = config_from_toml(EXAMPLE)
    held = ["echo-conch", "oyster-knife", "moneylender", "plank", "rum-ration", "squid-ink"]
    run = config["run"]
    run["bosses"]["1"], run["targets"][0] = ["kraken"], 1
    return config_to_toml(config | {"run": run | {"start": held, "story": ""}})


@pytest.mark.parametrize("size", [(1280, 800), (390, 664)])
def test_all_that_a_move_needs_is_in_view_at_once(page, size):
    play(page, crowded_example())
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    for part in "#standing", "#held-items", "#hand", ".moves":
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    shows(page, "#held-items", re.compile("^Boss🐙The Kraken.*🐚Echo Conch.*uncommon"))
    expect(page.locator("#round-news")).not_to_contain_text("comes in round")
    page.locator("#hand .card:not(.disabled)").first.click()
    button(page, "Play cards").click()
    button(page, "Next round").scroll_into_view_if_needed()
    expect(page.get_by_text("Money", exact=True)).to_be_in_viewport()


def test_a_play_scores_step_by_step_and_can_be_skipped(page):
    page.emulate_media(reduced_motion="no-preference")
    play(page, 'run = { targets = [9000], start = ["gift"] }\nrules.gift.points = 100')
    page.locator("#hand .card").first.click()
    page.clock.install()
    page.clock.pause_at(4_000_000_000)
    button(page, "Play cards").click()
    shows(page, "#lit-step", "high-card")
    page.clock.run_for(450)
    expect(page.locator("#stage .card.lit")).to_have_count(1)
    page.clock.run_for(450)
    shows(page, ".tile.lit", "Gift")
    shows(page, "#stage .points", "11")
    shows(page, "#standing", "Total0")
    button(page, "Skip").click()
    shows(page, "#standing", "Total11")
    expect(page.locator("#hand .card").first).to_be_focused()


def test_rules_are_in_a_players_words_and_cards_show_what_rules_make_of_them(page):
    play(
        page,
        """
        calculator = "balatro"
        classifiers = ["balatro.bull", "streak", "frost", "shift"]
        deck.cards = "KH 2S 3D 4C 5C 6C 7C 8C"
        rules.streak = { mult = "counter * counter", set_counter = "counter + 1" }
        rules.frost = { faces = true, disable = true }
        rules.shift = { ranks = [2], counts_as.suits = ["hearts"] }
        """,
    )
    expect(page.locator("#held-items")).not_to_contain_text(re.compile("counter|the fact|balatro"))
    expect(page.get_by_label("K of hearts, disabled")).to_contain_text("off")
    expect(page.get_by_label("2 of spades, as 2♥")).to_contain_text("as 2♥")


def test_dice_look_like_dice_and_shared_ones_lie_apart(page):
    play(
        page,
        """
        calculator = { name = "blank", sizes = 3, value = "rank" }
        deck = { dice = true, ranks = [5], suits = [] }
        hands.sum.points = 0
        run = { targets = [99], hand_size = 2, shared = 1 }
        """,
    )
    expect(page.locator("#hand .die .dot")).to_have_count(10)
    expect(page.locator("#shared .die")).to_have_count(1)
    expect(page.get_by_text("Each die: 1")).to_be_visible()
    for die in page.locator("#hand .die").all():
        die.click()
    expect(button(page, "Reroll")).to_be_enabled()
    button(page, "Play dice").click()
    shows(page, "#standing", "Total15")


def test_the_new_moves_are_made_by_clicking_and_their_record_is_played_again(page, tmp_path):
    play(page, TOOLS)
    expect(button(page, "Use Dye")).to_be_disabled()
    page.locator("#hand .card").first.click()
    shows(page, ".would", "+7")
    button(page, "Use Dye").click()
    shows(page, "#hand", "+7")
    play_first_card(page)
    button(page, "Buy Recruits for $1").click()
    page.locator("#pack .card").first.click()
    page.get_by_text("Remove a card: $2").click()
    page.locator("#shop .card").first.click()
    shows(page, "#standing", "Money$53")
    button(page, "Next round").click()
    play_first_card(page)
    shows(page, "#ending.won", re.compile(r"You won all 2 rounds.*Seed\d+"))
    config, record = tmp_path / "tools.toml", tmp_path / "played.json"
    config.write_text(TOOLS)
    record.write_text(downloaded(page, "Download my runs"))
    assert json.loads(record.read_text())["version"] == 2
    flags = "--config", config, "--samples=1", "--no-skill", "--no-worth", "--played", record
    assert cli_json("balance", *flags)["people"]["wins"] == 1


def test_a_loss_has_its_own_end_and_the_seed_can_be_played_again(page):
    play(page, "run = { targets = [9000], plays = 1 }")
    hand = page.locator("#hand").text_content()
    play_first_card(page)
    shows(page, "#ending.lost", "short of its target")
    button(page, "Play this seed again").click()
    expect(page.locator("#hand")).to_have_text(hand)


def test_a_slow_hint_shows_that_it_is_working(page):
    play(page, "run.targets = [9000]")
    waiting = []
    page.route("**/api/run", lambda route: waiting.append(route), times=1)
    button(page, "Hint").click()
    shows(page, "#hint", "Thinking")
    waiting[0].continue_()
    shows(page, "#hint", "Hint: ")


def test_the_example_opens_with_its_story_and_is_recorded(page):
    from cardscore import Engine
    from cardscore_runs import version_of

    button(page, "Play the example game").click()
    shows(page, "#opening", re.compile("The Long Tide.*leaky boat.*Win 8 rounds.*shoal", re.DOTALL))
    button(page, "Play").click()
    play_first_card(page)
    record = json.loads(downloaded(page, "Download my runs"))
    assert record["game"] == version_of(Engine.from_config(config_from_toml(EXAMPLE)))


def test_runs_outlast_an_edit_of_the_config_and_a_long_seed_spoils_nothing(page, tmp_path):
    page.get_by_label("Seed").press_sequentially("12345678901234567890")
    play(page, "run.targets = [1]")
    play_first_card(page)
    go(page, "Game")
    page.get_by_label("Target of round 1").fill("2")
    go(page, "Play")
    button(page, "Play the new rules").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my runs of another game").click()
    config = tmp_path / "old.toml"
    config.write_text("run.targets = [1]")
    flags = "--config", config, "--samples=1", "--no-skill", "--played", download.value.path()
    assert cli_json("balance", *flags)["people"]["wins"] == 1
    assert "12345678901234567890" in Path(download.value.path()).read_text()


def test_with_storage_blocked_the_runs_are_kept_in_memory(page):
    refuse = "{ get() { throw new DOMException('no', 'SecurityError'); } }"
    page.add_init_script(f"Object.defineProperty(window, 'localStorage', {refuse})")
    page.reload()
    play(page, "run.targets = [9000]")
    play_first_card(page)
    play_first_card(page)
    shows(page, "#banner", "lets this page store nothing")
    assert len(json.loads(downloaded(page, "Download my runs"))["runs"][0]["moves"]) == 2
