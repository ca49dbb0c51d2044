"""`cardscore export`. The tests that write a site fetch its runtime, so they are exhaustive."""

import functools
import http.server
import json
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardscore import catalogue
from cardscore.games import highest_first
from cardscore_runs import Run
from helpers import COMMAND, cli, cli_json, run
from pages import ask, button, downloaded, go, play_first_card, shows
from processes import PATIENCE

CONFIG = """
[run]
targets = [20, 40]
start = ["lucky"]
items = { stone = 4 }
[rules]
stone.points = 60
"""
PLUGIN = """
from cardscore import Chance, Points, hookimpl

class Lucky:
    @hookimpl
    def postprocess_card(self, card):
        return [Points(20), Chance(0.5, Points(7 * card.rank))]
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game():
    Path("cardscore.toml").write_text(CONFIG)
    Path("own").mkdir()
    Path("own/lucky.py").write_text(PLUGIN)
    Path("own/secret.py").write_text(PLUGIN.replace("Lucky", "Secret"))


@pytest.fixture
def visitor(browser):
    """A page, and the address of a plain file server for this folder."""
    asked, faults = [], []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *arguments):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=Path.cwd())
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address, context = f"http://127.0.0.1:{server.server_port}", browser.new_context()
        context.set_default_timeout(1000 * PATIENCE)
        context.on("weberror", lambda found: faults.append(found.error))
        context.on("request", lambda r: address in r.url or faults.append(r.url))
        yield context.new_page(), address, asked
        context.close()
        server.shutdown()
    assert faults == []


def play_two_cards(page, native):
    native.round.arrange(highest_first(native.round.hand))
    score = native.play([1, 0]).score
    for place in 1, 0:
        page.locator("#hand .card").nth(place).click()
    button(page, "Play cards").click()
    shows(page, "#round-news", f", {score}. ")


@pytest.mark.exhaustive
def test_a_site_plays_as_the_native_engine_does_and_its_record_comes_back(game, visitor):
    page, address, asked = visitor
    assert cli("export", "games/one", "--plugins=own", "--zip").exit_code == 0
    assert "index.html" in zipfile.ZipFile("games/one.zip").namelist()
    carried = zipfile.ZipFile("games/one/python.zip").namelist()
    assert [name for name in carried if name.startswith("game/")] == [
        "game/0/lucky.py",
        "game/game.json",
    ]
    assert not any("balatro" in name for name in carried)

    native = Run.from_config("cardscore.toml", seed=5, plugins=catalogue.local_plugins("own"))
    page.goto(f"{address}/games/one/#seed=5")
    play_two_cards(page, native)
    button(page, "Buy stone for $4").click()
    native.buy(0)
    shows(page, "#held-items", "stone")
    page.reload()
    button(page, "Next round").click()
    native.next_round()
    shows(page, "#standing", "2 of 2")
    assert not any("numpy" in path for path in asked)
    expect(page.get_by_role("tab")).to_have_count(0)
    button(page, "Hint").click()
    shows(page, "#hint", "Hint: ")
    while page.locator(".card.chosen").count():
        page.locator(".card.chosen").first.click()
    play_two_cards(page, native)
    button(page, "Play again").click()
    shows(page, "#standing", "1 of 2")
    play_first_card(page)
    record = downloaded(page, "Download my runs")
    attempts = [(each["seed"], len(each["moves"])) for each in json.loads(record)["runs"]]
    assert attempts == [(5, 4), (5, 1)]
    Path("tester.json").write_text(record)
    flags = "--plugins=own", "--samples=1", "--no-skill", "--played", "tester.json"
    assert cli_json("balance", *flags)["people"]["wins"] == native.won == 1


@pytest.mark.exhaustive
def test_a_site_with_the_workbench_carries_a_package_and_answers_questions(visitor):
    page, address, _ = visitor
    assert (
        cli(
            "export", "site", "--workbench", "--calculator=balatro", "--with=balatro.joker"
        ).exit_code
        == 0
    )
    page.goto(f"{address}/site/")
    shows(page, "#held-items", "balatro.joker")
    go(page, "Score")
    shows(page, "#steps", "+4 mult")
    ask(page, "does each hand come", Cards_in_a_play="2")
    shows(page, "#answers", "Exact, over 1,326 plays")


@pytest.mark.parametrize(
    ("line", "words"),
    [("import matplotlib", "has compiled code"), ("import subprocess", "which a browser lacks")],
)
def test_a_plugin_that_cannot_run_there_is_refused_by_name(game, line, words):
    Path("own/lucky.py").write_text(line + PLUGIN)
    done = cli("export", "site", "--plugins=own")
    assert "lucky.py can't run in a browser" in done.stderr
    assert words in done.stderr
    assert not Path("site").exists()


def test_a_folder_with_other_files_is_left_alone(game):
    assert "has other files" in cli("export", "own", "--plugins=own").stderr


def test_without_npm_the_error_says_how_to_supply_the_runtime(tmp_path):
    env = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    done = run(*COMMAND, "export", "site", env=env)
    assert all(words in done.stderr for words in ("npm is not installed", "npm pack", "--runtime"))
    assert "has no pyodide" in cli("export", "site", "--runtime=.").stderr
