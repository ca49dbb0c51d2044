"""Real installs with pip, into environments outside the checkout. These need a package index."""

import json
import os
import shutil
import sys
import venv

import pytest

from helpers import LOOSENING, ROOT, run
from workbench import serving

pytestmark = pytest.mark.exhaustive

HEADLINE = ["score", "H2 D3 D5 H7", *(f"--with={name}" for name in LOOSENING)]
EXAMPLES = ["streak", "short-deck", "cribbage", "relics"]


class Environment:
    def __init__(self, folder):
        venv.create(folder)
        self._scripts = folder / ("Scripts" if os.name == "nt" else "bin")

    def run(self, program, *arguments):
        return run(self._scripts / program, *arguments, env={"PYTHONPATH": ""})

    def install(self, *requirements):
        pip = sys.executable, "-m", "pip", "--python", shutil.which("python", path=self._scripts)
        succeed(*pip, "install", "--no-compile", *requirements)

    def check_workbench(self, folder):
        with serving(folder=folder, command=[self._scripts / "cardscore"]) as server:
            assert b"cardscore workbench" in server.fetch("/")[1]
            assert server.fetch("/page/js/main.js")[0] == 200
            assert server.answer("score", {"play": "KH KD"})["score"] == 40

    def json(self, *arguments):
        result = self.run("cardscore", *arguments, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)


def succeed(*command, **options):
    result = run(*command, **options)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the working tree, so that uncommitted changes are tested too."""
    copy = tmp_path_factory.mktemp("source") / "cardscore"
    shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "tests"))
    return copy


@pytest.fixture(scope="module")
def from_wheel(source, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    succeed(
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "--no-deps",
        "--wheel-dir",
        folder,
        source,
        source / "plugins" / "cardscore-workbench",
    )
    environment = Environment(folder / "venv")
    environment.install(*folder.glob("*.whl"), "pytest")
    return environment


@pytest.fixture(scope="module")
def with_examples(from_wheel, source):
    from_wheel.install(*(source / "docs" / "examples" / name for name in EXAMPLES))
    return from_wheel


def test_from_a_wheel(from_wheel, tmp_path):
    from_wheel.check_workbench(tmp_path)
    assert from_wheel.run("cardscore", *HEADLINE).stdout.startswith("straight flush, 817\n")
    assert "balatro" not in from_wheel.run("cardscore", "plugins").stdout
    assert "needs matplotlib" in from_wheel.run("cardscore", "odds", "--plot=odds.png").stderr


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_from_a_git_url_with_the_other_packages(source, tmp_path):
    identity = "-c", "user.name=test", "-c", "user.email=test@example.invalid"
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "--message=Copy"]):
        succeed("git", *identity, *command, cwd=source)
    environment, url = Environment(tmp_path / "venv"), f"git+{source.as_uri()}"
    packages = [f"{url}#subdirectory=plugins/cardscore-{n}" for n in ("balatro", "workbench")]
    environment.install(url, *packages)
    environment.check_workbench(tmp_path)
    assert environment.run("cardscore", *HEADLINE).stdout.startswith("straight flush, 817\n")
    jokers = "--calculator=balatro", "--with=balatro.blueprint", "--with=balatro.photograph"
    assert environment.json("score", "KS:glass KH", *jokers, "--held=KD:steel")["score"] == 720


def test_generated_packages_install_score_and_pass_their_tests(from_wheel):
    kinds = {
        "lucky-sevens": "score",
        "wild-sevens": "card",
        "easy-flush": "rule",
        "paid-sevens": "round",
    }
    for name, kind in kinds.items():
        assert from_wheel.run("cardscore", "new", name, "--kind", kind).returncode == 0
    from_wheel.install(*(f"./cardscore-{name}" for name in kinds))
    listed = {about["name"]: about for about in from_wheel.json("plugins")["plugins"]}
    assert [listed[name]["groups"] for name in kinds] == [
        ["card score"],
        ["card"],
        ["rule"],
        ["card score", "round"],
    ]
    assert from_wheel.json("score", "7H 7D", "--with=lucky-sevens")["score"] == 188
    for name in kinds:
        assert "4 passed" in from_wheel.run("pytest", f"cardscore-{name}").stdout


def test_streak(with_examples):
    flags = "--with=streak", "--session=game.json"
    mults = [with_examples.json("score", p, *flags)["mult"] for p in ("2H", "3H", "AH KS", "4H")]
    assert mults == [2, 3, 1, 2]


def test_short_deck(with_examples):
    found = with_examples.json("odds", "--with=short-deck")
    counts = [found["hands"][hand] for hand in ("straight-flush", "flush", "straight")]
    assert (found["total"], counts) == (376_992, [24, 480, 6120])
    plays = "AH 6D 7S 8C 9H", "KH KD KS AC AD", "6S 8S 10S JS QS"
    showdown = with_examples.json("compare", *plays, "--by=rank", "--with=short-deck")
    assert (showdown["winners"], showdown["results"][0]["hand"]) == ([2], "straight")


@pytest.mark.parametrize(
    ("cards", "starter", "points"),
    [
        ("5H 5D 5C JS", "5S", 29),
        ("4H 4D 5C 6S", "6H", 24),
        ("2H 4H 6H 8H", "KS", 4),
        ("2H 4D 6S 8C", "KS", 0),
    ],
)
def test_cribbage(with_examples, cards, starter, points):
    result = with_examples.json("score", cards, "--held", starter, "--calculator=cribbage")
    assert result["score"] == points
    if points == 29:
        assert sum(step["text"].startswith("fifteen") for step in result["steps"]) == 8


def test_the_examples_conform(with_examples):
    code = """if True:
        from cardscore import catalogue, testing
        names = [about.name for about in catalogue.plugins() if about.package != "cardscore"]
        assert len(names) >= 14
        for name in names:
            testing.check_plugin(name, facts={"money": 4}, rare_plays=200)
    """
    result = with_examples.run("python", "-c", code)
    assert (result.returncode, result.stderr) == (0, "")
