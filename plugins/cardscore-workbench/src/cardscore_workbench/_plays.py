"""The answers about one play."""

import contextlib
import random
from collections.abc import Iterator
from typing import Any

from cardscore import Card, Engine, InputError

from . import _limits
from ._bench import Bench
from ._faces import faces
from ._faults import error_of
from ._requests import Body, Refusal, blaming, context_of, given, required
from ._rounds import told_result

_DEALT = 8
_DEALS_TRIED = 5


def cards(bench: Bench, body: Body) -> Body:
    engine = bench.engine_for(body)
    return {field: faces(engine, _read(engine, body, field)) for field in ("play", "held")}


def look(bench: Bench, body: Body) -> Body:
    """All that the Score screen shows. Each field that is at fault has its error."""
    engine, answer = bench.engine_for(body), dict[str, Any](faults=[])
    for field in "play", "held":
        with _noting(answer["faults"]):
            answer[field] = faces(engine, _read(engine, body, field))
    if answer["faults"] or not answer["play"]:
        return answer
    with _noting(answer["faults"]):
        play, context = _read(engine, body, "play"), context_of(body)
        for field in "history", "seed":
            with blaming(field):
                _check_alone(engine, play, field, body)
        with blaming("play"):
            result = engine.score(play, held=_read(engine, body, "held"), **context)
            answer["result"] = told_result(result)
    return answer


def _check_alone(engine: Engine, play: tuple[Card, ...], field: str, body: Body) -> None:
    """The field is at fault if the play goes wrong with it otherwise than without it."""

    def error(context: Body) -> str:
        return str(error_of(lambda: engine.score(play, **context)) or "")

    context = context_of(body)
    others = {name: value for name, value in context.items() if name != field}
    if field in context and (problem := error(context)) and problem != error(others):
        raise InputError(problem)


@contextlib.contextmanager
def _noting(faults: list[Body]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        faults.append(refusal.to_dict())


def score(bench: Bench, body: Body) -> Body:
    engine = bench.engine_for(body)
    required(body, "play")
    play, held = _read(engine, body, "play"), _read(engine, body, "held")
    with blaming("play"):
        return engine.score(play, held=held, **context_of(body)).to_dict() | {"config": None}


def best(bench: Bench, body: Body) -> Body:
    from cardscore.analysis import best_plays

    engine = bench.engine_for(body)
    dealt = _read(engine, body, "play") + _read(engine, body, "held")
    with blaming("play"):
        if len(dealt) > _limits.BEST_CARDS:
            raise InputError(f"the workbench finds the best of at most {_limits.BEST_CARDS} cards")
        return best_plays(engine, dealt, **context_of(body))[0].to_dict()


def deal(bench: Bench, body: Body) -> Body:
    """An example: the best play in a few hands. Rules that need a fact get some cards, to ask."""
    from cardscore.analysis import best_plays

    engine = bench.engine_for(body)
    rng = random.Random(repr(body["deal"]) if "deal" in body else None)
    size = engine.rules.usual_size or max(engine.rules.sizes)
    count = min(max(_DEALT, size), len(engine.deck))
    hands = [rng.sample(engine.deck, count) for _ in range(_DEALS_TRIED)]
    play, held = tuple(hands[0][:size]), tuple(hands[0][size:])
    if count <= _limits.BEST_CARDS:
        try:
            found = [best_plays(engine, hand, **given(body, "facts"))[0] for hand in hands]
        except InputError:
            found = []
        if found:
            result = max(found, key=lambda result: result.mean)
            play, held = result.cards, result.held
    return {"play": engine.format(play), "held": engine.format(held)}


def _read(engine: Engine, body: Body, field: str) -> tuple[Card, ...]:
    with blaming(field):
        return () if body.get(field) is None else engine.parse(body[field])
