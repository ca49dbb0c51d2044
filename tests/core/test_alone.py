"""The core scores and explains by itself."""

import itertools
import json
import random
import sys

import pytest

import cardscore_core
from cardscore import Engine
from helpers import LOOSENING, TEN, run

BLOCKED = ["cardscore", "cardscore_runs", "click", "filelock", "msgspec", "numpy", "rich"]
ALONE = """
import json, sys

for name in sys.argv[2:]:
    sys.modules[name] = None
import cardscore_core
from cardscore_plugins.formulas import Formula

for cards, classifiers in json.loads(sys.argv[1]):
    play = cardscore_core.score(cards, classifiers)
    print(json.dumps([play.hand, play.score, sorted({step.plugin for step in play.steps})]))
"""


def test_it_works_while_cardscore_and_its_libraries_cannot_be_imported():
    plays = [("H2 D3 D5 H7", LOOSENING), ("KS KH 2C", TEN)]
    done = run(sys.executable, "-c", ALONE, json.dumps(plays), *BLOCKED)
    assert done.stderr == ""
    assert list(map(json.loads, done.stdout.splitlines())) == [
        ["straight-flush", 817, sorted([*LOOSENING, "poker"])],
        # The pair, the cards, two faces, three spades, three flushes, a short play, a first pair.
        ["pair", 20 + 22 + 60 + 30 + 3 * 140 + 20 + 2, sorted([*TEN, "poker"])],
    ]


def test_the_order_of_the_list_never_moves_a_phase():
    for names in itertools.permutations(["face-spades", *LOOSENING]):
        assert cardscore_core.score("8 club, 10 spade, J heart, Q diamond", names).score == 838


def test_it_scores_and_explains_as_an_engine_does():
    rng = random.Random(1)
    for _ in range(30):
        names = rng.sample(TEN, rng.randint(0, 10))
        engine = Engine(names)
        cards = rng.sample(engine.deck, rng.randint(1, 5))
        result = engine.score(cards)
        assert cardscore_core.score(cards, names) == (result.hand, result.score, result.steps)


@pytest.mark.parametrize(
    ("cards", "classifiers", "words"),
    [
        ("KH KH", [], "appears twice"),
        ("2H 3H 4H 5H 6H 7H", [], "1 to 5 cards"),
        ("KH", ["face-bonsu"], 'Did you mean "face-bonus"'),
        ("KH", ["custom"], "needs options"),
        ("KH", ["poker"], "is a calculator"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cards, classifiers, words):
    with pytest.raises(cardscore_core.InputError, match=words):
        cardscore_core.score(cards, classifiers)
