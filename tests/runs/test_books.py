"""A seeded state machine, which draws from the legal moves, and saves on the way."""

import json
import random
from collections import Counter
from itertools import groupby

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
SHAPING = {
    "dye": {"on": "use", "choose": [1, 2], "change": {"suits": ["hearts"]}},
    "knife": {
        "on": "use",
        "choose": [0, 2],
        "remove": True,
        "also": [{"on": "use", "adjust": {"money": 1}}],
    },
    "mirror": {"on": "use", "choose": 1, "copy": True},
    "letter": {"on": "use", "gain": ["level", "dye", "mourner"]},
    "level": {"points": 5},
    "mourner": {"mult": "counter", "also": [{"on": "remove", "set_counter": "counter + 1"}]},
    "greeter": {"on": "add", "extra": 3, "adjust": {"money": 1}},
    "forge": {"on": "round-start", "add": ["KC", "KD"]},
    "coupon": {"on": "buy", "adjust": {"money": 1}, "also": [{"on": "sell", "retire": True}]},
    "gambler": {
        "on": "reroll",
        "chance": "1/2",
        "gain": "mirror",
        "also": [{"on": "sell", "add": "2C"}],
    },
}
SHOP = {
    "items": dict.fromkeys(SHAPING, 2)
    | {"level": {"price": "1 + rerolls", "copies": 3, "slot": False, "rarity": "rare"}},
    "rarities": {"common": 3, "rare": 1},
    "shop": {"offers": 6, "reroll": "1 + rerolls", "remove": "1 + removals"},
    "packs": {
        "tools": {"price": 1, "from": "consumables", "pick": 2, "weight": 3},
        "recruits": {"price": 1, "from": "cards", "tags": {"gold": 0.5}, "weight": 3},
        "mixed": {"price": 1, "from": ["level", "forge", "dye"], "when": "round_number > 1"},
    },
    "hand_size": 6,
}


def config_for(seed):
    if seed % 3 == 0:
        return {"deck": {"tags": ["gold"]}, "rules": SHAPING, "run": EASY | SHOP}
    if seed % 3 == 1:
        items = {f"balatro.{name}": {"price": 3, "copies": 2} for name in PACK.split()}
        bosses = {str(n): ["balatro.the-hook", "balatro.the-tooth"] for n in (2, 5)}
        return {"calculator": "balatro", "run": EASY | {"items": items, "bosses": bosses}}
    config = config_from_toml(EXAMPLE)
    config["run"] |= EASY | {"items": config["run"]["items"] | MORE}
    return config


WEIGHTS = {"play": 6, "buy": 8, "pick": 8, "use": 4, "leave": 2}


def legal_move(run, dice):
    """With its cards in any order."""
    moves = sorted(run.legal_moves())
    assert len(set(moves)) == len(moves)
    by_verb = {verb: list(some) for verb, some in groupby(moves, lambda move: move[0])}
    (verb,) = dice.choices(list(by_verb), [WEIGHTS.get(verb, 1) for verb in by_verb])
    *move, last = dice.choice(by_verb[verb][-60:] if verb == "play" else by_verb[verb])
    return (*move, dice.sample(last, len(last)) if isinstance(last, tuple) else last), set(moves)


def any_move(dice):
    cards, n, m = (
        tuple(sorted(dice.sample(range(9), dice.randrange(7)))),
        *dice.choices(range(-1, 7), k=2),
    )
    return dice.choice([
        ("play", cards), ("discard", cards), ("use", n, cards[:2]), ("use", n % 2, ()),
        ("buy", n), ("sell", n), ("move", n, m), ("reroll",), ("remove", n * 9), ("pick", n),
        ("leave",), ("wait",),
    ])  # fmt: skip


def check_that_just_the_legal_moves_can_be_made(run, legal, dice):
    before = run.to_dict()
    for move in (any_move(dice) for _ in range(6)):
        if move in legal:
            run.copy().apply(move)
        else:
            with pytest.raises(InputError):
                run.apply(move)
    assert run.to_dict() == before


def cards_gained(game, since=0):
    gained = 0
    for entry in game.log[since:]:
        gained += sum(change.kind == "add-card" for change in entry.changes)
        gained -= len({(c.zone, c.index) for c in entry.changes if c.kind == "remove-card"})
    return gained


@pytest.mark.parametrize("seed", seeds(6, always=2))
def test_the_books_balance(seed):
    run, saved = (Run.from_config(config_for(seed), seed=seed) for _ in range(2))
    dice, kinds = random.Random(seed), Counter()
    while run.phase != "over":
        before, game, moves = run.to_dict(), run.round, len(run.round.log)
        size, view, engine = len(game.deck), game.view(), game.engine
        move, legal = legal_move(run, dice)
        check_that_just_the_legal_moves_can_be_made(run, legal, dice)
        result = run.apply(move)
        saved.apply(move)
        if dice.random() < 0.2 or run.phase == "pack":
            saved = Run.from_dict(json.loads(json.dumps(saved.to_dict())))
        assert saved.to_dict() == run.to_dict()

        if run.phase == "round":
            assert run.round.facts["money"] == sum(event.money for event in run.log) == run.money
        by_rules = len(run.round.engine.deck) - len(engine.deck)
        gained = cards_gained(run.round, moves if run.round is game else 0)
        assert size + by_rules <= len(run.round.deck) - gained <= size + max(by_rules, 0)
        if hasattr(result, "score"):
            assert result.score == afresh(before, engine, game.seed, result, view)
        kinds.update(event.kind for event in run.log[len(before["log"]) :])
    assert {"buy", "play", *(["use", "pick", "remove"] if seed == 0 else [])} <= kinds.keys()


def afresh(before, engine, seed, result, view):
    """The score of the same play from the same position, under an engine that shares nothing."""
    again = Round.from_dict(before["round"], Engine.from_config(engine.to_config()))
    return (
        again.view()
        .engine.score(result.cards, held=result.held, luck="roll", seed=seed, **view.context())
        .score
    )
