"""A whole game, one request at a time. The caller keeps the save, so the server keeps nothing."""

import json
from collections import defaultdict
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from cardscore import InputError
from cardscore.games import highest_first
from cardscore_runs import Item, Run

from . import _rounds
from ._bench import Bench
from ._faces import faces
from ._requests import Body, blaming, given, required, saved_in
from ._vocabulary import in_words, told

_MOVES: dict[str, Callable[[Run, Body], Any]] = {
    "discard": lambda run, body: run.discard(required(body, "cards")),
    "buy": lambda run, body: run.buy(required(body, "offer")),
    "sell": lambda run, body: run.sell(required(body, "item")),
    "move": lambda run, body: run.move(required(body, "item"), required(body, "to")),
    "reroll": lambda run, body: run.reroll(),
    "next": lambda run, body: run.next_round(),
}


def step(bench: Bench, body: Body) -> Body:
    bench.check_code(body)
    with blaming("run"):
        if body.get("saved") is None:
            run = Run(bench.engine_for(body), **given(body, "seed"))
        else:
            mended = bench.engine_for(body) if body.get("mend") else None
            run = Run.from_dict(saved_in(body), config=mended, plugins=bench.local)
    move, answer = body.get("move"), {}
    _sort(run)
    with blaming("move"):
        if move == "preview":
            return _rounds.preview(run.round, body)
        if move == "play":
            answer["result"] = _rounds.told_result(run.play(required(body, "cards")))
        elif move == "hint":
            answer["hint"] = _hint(run)
        elif isinstance(move, str) and move in _MOVES:
            _MOVES[move](run, body)
        elif move is not None:
            raise InputError(f"a move is one of play, preview, hint, {', '.join(_MOVES)}")
    _sort(run)
    saved = json.dumps(run.to_dict())
    return answer | _rounds.position(run.round) | _standing(run) | {"saved": saved}


def _sort(run: Run) -> None:
    """As a record of play has it."""
    if run.phase == "round":
        run.round.arrange(highest_first(run.round.hand))


def _hint(run: Run) -> Body:
    if run.phase != "shop":
        return _rounds.hint(run.round, run.player_view)
    from cardscore_runs import shop

    move, *places = shop(run.shop_view())
    names = {"buy": ["offer"], "sell": ["item"], "move": ["item", "to"]}.get(move, [])
    return {"move": "next" if move == "leave" else move, **dict(zip(names, places, strict=True))}


def _standing(run: Run) -> Body:
    held = {item.id for item in (*run.items, *run.upgrades, run.boss) if item}
    own = [listed.id for listed in run.engine.plugins[1:] if listed.id not in held]
    rules = _rounds.rules_now(run.round)
    return {
        "phase": run.phase,
        "run_won": run.won,
        "targets": run.targets,
        "boss_rounds": run.boss_rounds,
        "money": run.money,
        "own_facts": [[in_words(name), value] for name, value in run.own_facts.items()],
        "slots": run.slots,
        "reroll_price": run.reroll_price,
        "can_reroll": run.phase == "shop" and run.reroll_price <= max(run.money, 0),
        "offers": [_item(offer) | {"obstacle": _obstacle(run, offer)} for offer in run.offers],
        "items": list(map(_item, run.items)),
        "upgrades": list(map(_item, run.upgrades)),
        "boss": run.boss and _item(run.boss),
        "rules": [rule for rule in rules if rule["id"] in own],
        "deck": faces(run.engine, run.deck),
        "payout": _payout(run),
        "rounds": _rounds_so_far(run),
        "seed": run.seed,
    }


def _item(item: Item) -> Body:
    return asdict(item) | {"text": told(item.text)}


def _obstacle(run: Run, offer: Item) -> str | None:
    if offer.price > max(run.money, 0):
        return "You can't pay for it"
    return "Sell an item first" if offer.slot and len(run.items) >= run.slots else None


def _payout(run: Run) -> list[Body]:
    """What the last round brought, line by line."""
    sums, used_up = defaultdict[str, float](int), []
    for event in run.log:
        if event.round == run.round.number and event.kind in ("income", "payout"):
            sums[event.name or "for the round"] += event.money
        elif event.round == run.round.number and event.kind == "retire":
            used_up.append({"name": f"{event.name} is used up", "money": None})
    return [{"name": name, "money": money} for name, money in sums.items()] + used_up


def _rounds_so_far(run: Run) -> list[Body]:
    rounds: list[Body] = []
    for event in run.log:
        if event.kind == "round":
            rounds.append({"target": event.score, "boss": event.name, "total": 0, "best": 0})
        elif event.kind == "play":
            rounds[-1]["total"] += event.score
            rounds[-1]["best"] = max(rounds[-1]["best"], event.score)
    return rounds
