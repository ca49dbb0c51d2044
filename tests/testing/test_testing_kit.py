import itertools
import random
import sys
import threading
from pathlib import Path

import pytest

from cardscore import Chance, Points, Remember, hookimpl
from cardscore.testing import ConformanceError, check_plugin, make_card, make_play
from cardscore_plugins.face_bonus import FaceBonus
from helpers import TEN, cli, refusal, run

CUSTOM = {"name": "custom", "id": "mine", "suits": ["hearts"], "times": 1.5}


@pytest.mark.parametrize(
    "plugin",
    [*TEN, "poker", "colour-points", "suit-rank", CUSTOM, CUSTOM | {"per": "hand"}],
    ids=str,
)
def test_every_built_in_conforms(plugin):
    assert check_plugin(plugin, rare_plays=200) is None


class Counts:
    """Its answer depends on how often it was asked."""

    def __init__(self):
        self.calls = 0

    @hookimpl
    def postprocess_card(self, card):
        self.calls += 1
        return Points(self.calls)


class Gambles:
    """It rolls its own dice."""

    @hookimpl
    def postprocess_hand(self, hand):
        return Points(random.randrange(1000)) if hand == "full-house" else None


class Drifts:
    """Each engine gets other rules."""

    points = itertools.count()

    @hookimpl
    def preprocess_rules(self, rules):
        return rules.change_hand("pair", points=next(self.points))


class Mutates:
    """It changes its state in place."""

    @hookimpl
    def postprocess_hand(self, state):
        if state is not None:
            state.append(1)
        return Remember(state or [])


class ReturnsANumber:
    """It forgets the effect."""

    @hookimpl
    def postprocess_card(self, card):
        return 30 if card.rank == 12 else None


class RemembersATuple:
    """JSON would bring its state back as a list."""

    @hookimpl
    def postprocess_hand(self):
        return Remember((1, 2))


class HoldsALock:
    """It can't be pickled."""

    def __init__(self):
        self.lock = threading.Lock()

    @hookimpl
    def postprocess_hand(self):
        return Chance(0.5, Points(1))


class Undescribed:
    @hookimpl
    def postprocess_hand(self):
        return None


@pytest.mark.parametrize(
    ("plugin", "words"),
    [
        (Counts, "postprocess_card: it is not pure"),
        (Gambles, "postprocess_hand: it is not pure"),
        (Drifts, "is not pure"),
        (Mutates, "changed its argument"),
        (ReturnsANumber, r"Points\(30\)"),
        (RemembersATuple, "survive JSON"),
        (HoldsALock, "does not pickle"),
        (Undescribed, "no description"),
    ],
)
def test_each_kind_of_violation_is_caught(plugin, words):
    with pytest.raises(ConformanceError, match=words):
        check_plugin(plugin())


def test_factories():
    assert FaceBonus().postprocess_card(make_card("KH")) == Points(30)
    assert make_play("KH 2S KD", scoring=[0, 2]).scoring_cards == (make_card("KH"), make_card("KD"))


def test_case_files_are_collected_one_test_for_each_case(pytester):
    pytester.makefile(
        ".cases.jsonl",
        rules='{"id": "good", "play": "KH", "expect": {"score": 15}}\n'
        '{"id": "bad", "play": "KH", "expect": {"score": 16}}\nnonsense',
    )
    result = pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, failed=2)
    result.stdout.fnmatch_lines(["*score: expected 16, actual 15*", "*rules.cases.jsonl::bad*"])


def test_another_projects_tests_load_nothing_of_the_engine(pytester):
    pytester.makepyfile("import sys\ndef test(): assert 'cardscore' not in sys.modules")
    pytester.runpytest_subprocess().assert_outcomes(passed=1)


def test_new_never_overwrites():
    assert cli("new", "Lucky Sevens").exit_code == 0
    module = Path("cardscore-lucky-sevens/cardscore_lucky_sevens.py")
    module.write_text("mine")
    assert "already exists" in refusal("new", "lucky-sevens")
    assert module.read_text() == "mine"


@pytest.mark.parametrize("name", ["../up", "7up", "", "a.b", "face-bonus", "plugins"])
def test_new_refuses_a_name_that_would_not_work(name):
    refusal("new", name)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["points", "none", "card"])
def test_new_copes_with_a_name_that_python_or_the_template_uses(name):
    cli("new", name)
    tests = run(
        sys.executable, "-m", "pytest", f"tests/test_cardscore_{name}.py", cwd=f"cardscore-{name}"
    )
    assert "3 passed" in tests.stdout
