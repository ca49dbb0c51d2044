"""A round, one request at a time. The caller keeps the save, so the server keeps nothing."""

import json
from typing import Any

from cardscore import Engine, InputError, Result
from cardscore.rounds import Round

from ._bench import Bench
from ._faces import faces, faces_in_play
from ._faults import error_of, fault_in
from ._requests import Body, Refusal, blaming, given, required, saved_in, without_round_facts
from ._vocabulary import for_a_player, told

_SETTINGS = ("target", "plays", "discards", "hand_size", "shared")
_MOVES = ("play", "discard", "preview", "hint", "next")


def step(bench: Bench, body: Body) -> Body:
    bench.check_code(body)
    engine, move, answer = bench.engine_for(body), body.get("move"), {}
    if body.get("saved") is None:
        game = _first_round(engine, body)
    else:
        mend = bool(body.get("mend"))
        facts = _first_facts(engine, body) if mend else None
        with blaming("round"):
            game = Round.from_dict(saved_in(body), engine, mend=mend, facts=facts)
    sort(game)
    with blaming("move"):
        if move == "play":
            answer["result"] = told_result(game.play(required(body, "cards")))
        elif move == "discard":
            game.discard(required(body, "cards"))
        elif move == "preview":
            return preview(game, body)
        elif move == "hint":
            answer["hint"] = _hint(game)
        elif move == "next":
            game = game.next(**_harder(game) if body.get("harder") else given(body, *_SETTINGS))
        elif move is not None:
            raise InputError(f"a move is one of {', '.join(_MOVES)}")
    sort(game)
    saved = json.dumps(game.to_dict())  # As text, which no JSON reader rounds.
    return answer | position(game) | {"rules": rules_now(game), "saved": saved}


def _first_round(engine: Engine, body: Body) -> Round:
    """If one of its numbers is at fault, the refusal has that one's `place`."""
    numbers = given(body, *_SETTINGS, "money")
    others = {name: value for name, value in body.items() if name not in numbers}

    def begin(some: Body) -> Round:
        asked = others | some
        settings = given(asked, *_SETTINGS, "history", "state", "seed")
        return Round(engine, facts=_first_facts(engine, asked), **settings)

    try:
        with blaming("round"):
            return begin(numbers)
    except Refusal as refusal:
        fault = fault_in(numbers, lambda some: error_of(lambda: begin(some)), ())
        if fault and fault.place:
            refusal.more = {"place": fault.place, "reason": fault.to_dict()["reason"]}
        raise


def _harder(game: Round) -> Body:
    """The target that was set, before any rule changed it, and half as much again."""
    target = game.to_dict()["settings"]["target"]
    return {"target": target and max(target * 3 // 2, target + 1)}


def preview(game: Round, body: Body) -> Body:
    return {"preview": told_result(game.preview(required(body, "cards")))}


def _hint(game: Round) -> Body:
    from cardscore.analysis import sensible

    if game.is_over:
        raise InputError("the round is over")
    kind, places = sensible(game.view())
    return {"move": kind, "cards": list(map(int, places))}


def told_result(result: Result) -> Body:
    data = result.to_dict()
    return data | {"steps": [step | {"words": told(step["text"])} for step in data["steps"]]}


def rules_now(game: Round) -> list[Body]:
    _, *texts = game.engine.describe(game.state).items()
    return [{"id": id, "text": for_a_player(text)} for id, text in texts]


def sort(game: Round) -> None:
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


def position(game: Round) -> Body:
    engine = game.engine
    names = ("total", "target", "hands_left", "discards_left", "is_over", "won", "number", "facts")
    log = [
        {
            "kind": entry.kind,
            "cards": faces(engine, entry.cards),
            "hand": entry.hand,
            "score": entry.score,
            "changes": list(map(told, entry.describe(engine.rules.notation))),
        }
        for entry in game.log
    ]
    return {name: getattr(game, name) for name in names} | {
        "hand": faces_in_play(game.view().engine, game.hand),
        "shared": faces_in_play(game.view().engine, game.shared),
        "are_dice": engine.rules.dice,
        "hands": [[name, for_a_player(text)] for name, text in engine.describe_hands().items()],
        "log": log,
        "notes": list(engine.notes(in_round=True)),
    }
