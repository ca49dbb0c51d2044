"""A seeded state machine of random moves, purchases, sales, rerolls and saves."""

import json
import random
from collections import Counter

import pytest

from cardscore import Engine, InputError
from cardscore.files import config_from_toml
from cardscore.rounds import Round
from cardscore_runs import Run
from cardscore_runs._example import EXAMPLE
from helpers import seeds

EASY = {"targets": [15, 15, 30, 30, 60, 60, 90, 90], "money": 20, "payout": 12}
MORE = {"jokers": 2, "lowball": 2, "hi-lo": 2, "four-card-hands": 2, "face-bonus": 1}
PACK = """blueprint ice-cream gros-michel dna trading-card marble-joker green-joker bull hiker
golden-joker abandoned-deck joker-stencil space-joker midas-mask"""


def config_for(seed):
    if seed % 2:
        items = {f"balatro.{name}": {"price": 3, "copies": 2} for name in PACK.split()}
        bosses = {str(n): ["balatro.the-hook", "balatro.the-tooth"] for n in (2, 5)}
        return {"calculator": "balatro", "run": EASY | {"items": items, "bosses": bosses}}
    config = config_from_toml(EXAMPLE)
    config["run"] |= EASY | {"items": config["run"]["items"] | MORE}
    return config


def act(run, dice):
    if run.phase == "round":
        cards = dice.sample(
            range(len(run.round.hand)), min(dice.choice([1, 5, 5]), len(run.round.hand))
        )
        return (run.discard if dice.random() < 0.25 else run.play)(cards)
    first, second = dice.randrange(4), dice.randrange(4)
    moves = [lambda: run.buy(first), lambda: run.sell(first), lambda: run.move(first, second)]
    return dice.choices([*moves, run.reroll, run.next_round], [8, 1, 1, 1, 2])[0]()


def cards_gained(game, since=0):
    gained = 0
    for entry in game.log[since:]:
        gained += sum(change.kind == "add-card" for change in entry.changes)
        gained -= len({(c.zone, c.index) for c in entry.changes if c.kind == "remove-card"})
    return gained


@pytest.mark.parametrize("seed", seeds(60, always=4))
def test_the_books_balance(seed):
    run, saved = (Run.from_config(config_for(seed), seed=seed) for _ in range(2))
    dice, kinds = random.Random(seed), Counter()
    while run.phase != "over":
        before, game, moves, luck = run.to_dict(), run.round, len(run.round.log), dice.random()
        size, view = len(game.deck), game.view()
        try:
            result = act(run, random.Random(luck))
        except InputError:
            assert run.to_dict() == before
            continue
        act(saved, random.Random(luck))
        if luck < 0.1:
            saved = Run.from_dict(json.loads(json.dumps(saved.to_dict())))
        assert saved.to_dict() == run.to_dict()

        if run.phase == "round":
            assert run.round.facts["money"] == sum(event.money for event in run.log) == run.money
        if run.round is game:
            assert len(game.deck) == size + cards_gained(game, moves)
        else:
            by_rules = len(run.round.engine.deck) - len(game.engine.deck)
            assert (
                size + by_rules
                <= len(run.round.deck) - cards_gained(run.round)
                <= size + max(by_rules, 0)
            )
        if hasattr(result, "score"):
            assert result.score == afresh(before, game, result, view)
        kinds.update(event.kind for event in run.log[len(before["log"]) :])
    assert kinds["buy"] and kinds["play"]  # noqa: PT018


def afresh(before, game, result, view):
    """The score of the same play from the same position, under an engine that shares nothing."""
    again = Round.from_dict(before["round"], Engine.from_config(game.engine.to_config()))
    return (
        again.view()
        .engine.score(result.cards, held=result.held, luck="roll", seed=game.seed, **view.context())
        .score
    )
