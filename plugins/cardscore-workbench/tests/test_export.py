"""`cardscore export`. The tests that write a site fetch its runtime, so they are exhaustive."""

import json
import shutil
import subprocess
import threading
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from cardscore import catalogue
from cardscore.games import highest_first
from cardscore_runs import Run
from cardscore_workbench._export.packages import STDLIB
from cardscore_workbench._export.runtime import WHEELS, downloads
from cardscore_workbench._export.serving import server_of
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
from pathlib import Path
from cardscore import Chance, Points, hookimpl

POINTS = int(Path(__file__).with_name("points.txt").read_text())

class Lucky:
    @hookimpl
    def postprocess_card(self, card):
        return [Points(POINTS), Chance(0.5, Points(7 * card.rank))]
"""


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def game():
    Path("cardscore.toml").write_text(CONFIG)
    Path("own").mkdir()
    Path("own/lucky.py").write_text(PLUGIN)
    Path("own/points.txt").write_text("20")
    Path("own/secret.py").write_text(PLUGIN.replace("Lucky", "Secret"))


@pytest.fixture
def visitor(browser):
    """A page, and the address of a plain file server for this folder."""
    asked, faults = [], []

    with server_of(Path.cwd()) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        context = browser.new_context(reduced_motion="reduce")
        context.on("request", lambda request: asked.append(request.url))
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
    shows(page, "#last-steps", f" {score}")
    expect(page.locator("#last-steps h2")).to_have_text("The last play")


@pytest.mark.exhaustive
def test_a_site_plays_as_the_native_engine_does_and_its_record_comes_back(game, visitor):
    page, address, asked = visitor
    assert cli("export", "games/one", "--plugins=own", "--zip").exit_code == 0
    assert "index.html" in zipfile.ZipFile("games/one.zip").namelist()
    carried = zipfile.ZipFile("games/one/python.zip").namelist()
    assert [name for name in carried if name.startswith("game/")] == [
        "game/0/lucky.py",
        "game/0/points.txt",
        "game/game.json",
    ]
    assert not any("balatro" in name for name in carried)
    licences = Path("games/one/licences.txt").read_text("utf-8")
    assert all(
        name in licences for name in ("Mozilla Public", "numpy-", "pluggy-", "lazy_importer-")
    )

    native = Run.from_config("cardscore.toml", seed=5, plugins=catalogue.local_plugins("own"))
    page.goto(f"{address}/games/one/#seed=5")
    shows(page, "#opening", "Win 2 rounds")
    button(page, "Play").click()
    play_two_cards(page, native)
    button(page, "Buy Stone for $4").click()
    native.buy(0)
    shows(page, "#held-items", "Stone")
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
    flags = "--plugins=own", "--samples=1", "--no-skill", "--no-worth", "--played", "tester.json"
    assert cli_json("balance", *flags)["people"]["wins"] == native.won == 1

    shutil.copytree("games/one", "games/two")  # A new upload, and another seed in the address.
    page.goto(f"{address}/games/two/#seed=5")
    button(page, "Play").click()
    assert downloaded(page, "Download my runs") == record
    first_hand = page.locator("#hand").text_content()
    page.goto(f"{address}/games/two/#seed=7")
    expect(page.locator("#hand")).not_to_have_text(first_hand)


@pytest.mark.exhaustive
def test_a_new_export_of_a_ruleset_is_played_under_its_own_rules(visitor):
    page, address, _ = visitor
    for rule in "face-bonus", "spade-bonus":
        assert cli("export", "site", f"--with={rule}").exit_code == 0
        page.goto("about:blank")
        page.goto(f"{address}/site/")
        shows(page, "#held-items", rule.replace("-", " ").title())


@pytest.mark.exhaustive
def test_our_list_of_modules_is_pyodides_own():
    shutil.unpack_archive(next(downloads(None).glob("pyodide-*.tgz")), filter="data")
    script = """
import importlib, sys
def works(name):
    try:
        return name in ("antigravity", "this") or importlib.import_module(name)
    except ImportError:
        return False
names = (n for n in sys.stdlib_module_names if n[0] != "_" or n in ("__future__", "_thread"))
" ".join(filter(works, names))
"""
    load = "(await import('./package/pyodide.mjs')).loadPyodide()"
    code = f"console.log((await {load}).runPython({json.dumps(script)}))"
    said = subprocess.check_output(["node", "--input-type=module", "-e", code], text=True)
    assert set(said.splitlines()[-1].split()) == STDLIB


@pytest.mark.exhaustive
def test_a_damaged_download_is_refused():
    shutil.copytree(downloads(None), "runtime")
    wheel = Path("runtime", WHEELS["numpy"])
    wheel.write_bytes(wheel.read_bytes()[:-100])
    assert f"{wheel} is damaged" in cli("export", "site", "--runtime=runtime").stderr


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
    shows(page, "#held-items", "Joker")
    go(page, "Score")
    shows(page, "#steps", "+4 mult")
    ask(page, "does each hand come", Cards_in_a_play="2")
    shows(page, "#answers", "Exact, over 1,326 plays")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("import matplotlib", "has compiled code"),
        ("import pwd", "which a browser lacks"),
        ("open(__file__[:-8] + 'secret' + '.py').close()", "it reads secret.py"),
        ("import glob\nglob.glob(__file__[:-8] + 'sec*')[0]", "doesn't load away"),
    ],
)
def test_a_plugin_that_cannot_run_there_is_refused_by_name(game, line, words):
    Path("own/lucky.py").write_text(line + PLUGIN)
    done = cli("export", "site", "--plugins=own")
    assert "lucky.py can't run in a browser" in done.stderr
    assert words in done.stderr
    assert not Path("site").exists()


@pytest.mark.exhaustive
def test_a_file_that_an_option_names_is_carried(game):
    reading = "    def __init__(self, path: str):\n        Path(path).read_text()\n"
    Path("own/lucky.py").write_text(PLUGIN.replace("class Lucky:\n", f"class Lucky:\n{reading}"))
    Path("table.txt").write_text("1")
    Path("cardscore.toml").write_text('classifiers = [{ name = "lucky", path = "table.txt" }]')
    assert cli("export", "site", "--plugins=own").exit_code == 0
    assert "game/table.txt" in zipfile.ZipFile("site/python.zip").namelist()


def test_a_folder_with_other_files_is_left_alone(game):
    assert "has other files" in cli("export", "own", "--plugins=own").stderr


def test_without_npm_the_error_says_how_to_supply_the_runtime(tmp_path):
    env = {"PATH": "", "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    done = run(*COMMAND, "export", "site", env=env)
    assert all(words in done.stderr for words in ("npm is not installed", "npm pack", "--runtime"))
    assert "has no pyodide" in cli("export", "site", "--runtime=.").stderr


def test_a_failed_download_passes_on_the_real_error(tmp_path):
    npm = tmp_path / "npm"
    npm.write_text("#!/bin/sh\necho 'no space left' >&2; exit 1")
    npm.chmod(0o755)
    env = {"PATH": str(tmp_path), "XDG_CACHE_HOME": str(tmp_path), "HOME": str(tmp_path)}
    assert "npm failed: no space left" in run(*COMMAND, "export", "site", env=env).stderr
