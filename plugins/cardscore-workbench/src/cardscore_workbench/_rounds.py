"""A round, one request at a time. The caller keeps the save, so the server keeps nothing."""

import json
from typing import Any

from cardscore import Engine, InputError
from cardscore.analysis import sensible
from cardscore.rounds import Round

from ._bench import Bench
from ._faces import faces
from ._requests import Body, blaming, given, json_object, required, without_round_facts

_SETTINGS = ("target", "plays", "discards", "hand_size")
_MOVES = ("play", "discard", "hint", "next")


def step(bench: Bench, body: Body) -> Body:
    engine, move, answer = bench.engine_for(body), body.get("move"), {}
    with blaming("round"):
        if body.get("saved") is None:
            settings = given(body, *_SETTINGS, "history", "state", "seed")
            game = Round(engine, facts=_first_facts(engine, body), **settings)
        else:
            saved = json_object(required(body, "saved", str), "the saved round")
            game = Round.from_dict(saved, engine)
    _sort(game)
    with blaming("move"):
        if move == "play":
            answer["result"] = game.play(required(body, "cards")).to_dict()
        elif move == "discard":
            game.discard(required(body, "cards"))
        elif move == "hint":
            if game.is_over:
                raise InputError("the round is over")
            kind, places = sensible(game.view())
            answer["hint"] = {"move": kind, "cards": list(map(int, places))}
        elif move == "next":
            game = game.next(**given(body, *_SETTINGS))
        elif move is not None:
            raise InputError(f"a move is one of {', '.join(_MOVES)}")
    _sort(game)
    return answer | _position(game)


def _sort(game: Round) -> None:
    """Highest first, as a player would hold them. In poker's order the ace is high."""
    order = list(getattr(game.engine.rules, "rank_order", ()))
    heights = [order.index(c.rank) if c.rank in order else c.rank or 0 for c in game.hand]
    if heights:
        game.arrange(sorted(range(len(heights)), key=heights.__getitem__, reverse=True))


def _first_facts(engine: Engine, body: Body) -> Any:
    """The facts that the round doesn't count itself, and `money` if the game knows it."""
    facts = body.get("facts") or {}
    if not isinstance(facts, dict):
        return facts
    own = without_round_facts(facts)
    knows_money = not engine.rules.facts or "money" in engine.rules.facts
    return own | given(body, "money") if knows_money else own


def _position(game: Round) -> Body:
    engine = game.engine
    names = ("total", "target", "hands_left", "discards_left", "is_over", "won", "number", "facts")
    log = [
        {
            "kind": entry.kind,
            "cards": faces(engine, entry.cards),
            "hand": entry.hand,
            "score": entry.score,
            "changes": list(entry.describe(engine.rules.notation)),
        }
        for entry in game.log
    ]
    return {name: getattr(game, name) for name in names} | {
        "hand": faces(engine, game.hand),
        "log": log,
        "notes": list(engine.notes(in_round=True)),
        "saved": json.dumps(game.to_dict()),  # As text, which no JSON reader rounds.
    }
