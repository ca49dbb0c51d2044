"""Jokers and bosses that are written as data give the pack's own scores, money and cards."""

import random
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore.files import config_from_toml
from cardscore.rounds import Round
from cardscore.testing import make_round
from helpers import seeds

RULES = config_from_toml(Path(__file__).with_name("as_data.toml").read_text("utf-8"))["rules"]
BOSSES = [name for name in RULES if name.startswith("the-") and name != "the-trio"]
JOKERS = [name for name in RULES if name not in BOSSES]
TAGS = ["", "", "", "", ":gold", ":steel", ":lucky", ":red-seal", ":foil"]
DECK = [f"{card}{TAGS[place % len(TAGS)]}" for place, card in enumerate(Engine().deck)]
BASE = Engine.from_config({"calculator": "balatro", "rules": RULES, "deck": {"cards": DECK}})

# A data rule does nothing in a void play and looks past disabled cards. These jokers do otherwise.
UNLIKE_UNDER = {
    **dict.fromkeys(["the-psychic", "the-eye"], ("ice-cream", "seltzer")),
    **dict.fromkeys(
        ["the-club", "the-plant"], ("cloud-9", "blackboard", "flower-pot", "trading-card")
    ),
}


def trace(classifiers, seed):
    """All that shows in six rounds of random moves."""
    game = Round(BASE.replace(add=classifiers), target=900, facts={"money": 6}, seed=seed)
    dice, seen = random.Random(seed), []
    for _ in range(6):
        while not game.is_over:
            size = min(dice.choice([1, 2, 3, 4, 5, 5, 5]), len(game.hand))
            cards = dice.sample(range(len(game.hand)), size)
            if game.discards_left > 0 and dice.random() < 0.35:
                game.discard(cards)
            else:
                seen.append(game.play(cards).score)
            seen.append((game.facts, game.hand))
        retired = [c for entry in game.log for c in entry.changes if c.kind == "retire"]
        seen.append((game.deck, [change.plugin.removeprefix("balatro.") for change in retired]))
        game = game.next()
    return seen


def assert_alike(names, seed):
    assert trace(names, seed) == trace([f"balatro.{name}" for name in names], seed), names


def test_there_are_enough():
    assert len(JOKERS) >= 50
    assert len(BOSSES) >= 5


@pytest.mark.parametrize("name", RULES)
def test_each_alone(name):
    """Moves are tried until it has made a difference, so that the comparison means something."""
    others = ["trading-card"] if name == "erosion" else []
    for seed in range(100):
        assert_alike([*others, name], seed)
        if seed and trace([*others, name], seed) != trace(others, seed):
            return
    pytest.fail("it never acted")


@pytest.mark.parametrize("seed", seeds(300, always=20))
def test_five_jokers_under_a_boss(seed):
    dice = random.Random(seed)
    boss = dice.choice(BOSSES)
    jokers = [name for name in JOKERS if name not in UNLIKE_UNDER.get(boss, ())]
    assert_alike([boss, *dice.sample(jokers, 5)], seed)


@pytest.mark.parametrize("name", ["ice-cream", "seltzer", "popcorn", "turtle-bean", "ramen"])
def test_a_used_up_joker_retires_once_and_its_copy_does_not(name):
    nearly_gone = {"name": f"balatro.{name}", "counter": 1.01 if name == "ramen" else 1}
    game = make_round("2C 3C 4C", "balatro.blueprint", nearly_gone, calculator="balatro", plays=2)
    game.discard([0])
    game.play([0])
    game.play([0])
    retired = [c.plugin for entry in game.log for c in entry.changes if c.kind == "retire"]
    assert retired == [f"balatro.{name}"]
    assert game.engine.describe(game.state)[f"balatro.{name}"].endswith("Now: used up.")


def test_a_joker_shows_its_counter_and_this_rounds_suit():
    ancient = {"name": "balatro.ancient-joker", "suit": "H"}
    game = make_round("2C", "balatro.green-joker", ancient, calculator="balatro", plays=1)
    assert game.engine.describe()["balatro.ancient-joker"].endswith("Now: hearts.")
    game.play([0])
    texts = game.engine.describe(game.state)
    assert texts["balatro.green-joker"].endswith("Now: counter 1.")
    assert texts["balatro.ancient-joker"].endswith(("clubs.", "spades.", "diamonds."))
