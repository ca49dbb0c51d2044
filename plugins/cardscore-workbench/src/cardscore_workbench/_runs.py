"""A whole game, one request at a time. The caller keeps the save, so the server keeps nothing."""

import json
from collections import defaultdict
from itertools import takewhile
from typing import Any

from cardscore import InputError, Result
from cardscore.games import highest_first
from cardscore_runs import Item, Run

from . import _rounds
from ._bench import Bench
from ._faces import faces
from ._requests import Body, blaming, given, required, saved_in
from ._vocabulary import for_a_player, in_words, told

_PARTS = {
    "play": ["cards"],
    "discard": ["cards"],
    "use": ["consumable", "cards"],
    "buy": ["offer"],
    "sell": ["item"],
    "move": ["item", "to"],
    "reroll": [],
    "remove": ["card"],
    "pick": ["choice"],
    "next": [],
}
"""The fields of a request that hold the parts of each move."""
_SHOPPING = ("buy", "sell", "reroll", "remove")


def step(bench: Bench, body: Body) -> Body:
    bench.check_code(body)
    move, answer = body.get("move"), Body()
    with blaming("run"):
        if body.get("saved") is None:
            run = Run(engine := bench.engine_for(body), **given(body, "seed"))
            answer["version"] = bench.version_of(engine)
        else:
            mended = bench.engine_for(body) if body.get("mend") else None
            run = Run.from_dict(saved_in(body), config=mended, plugins=bench.local)
    _sort(run)
    with blaming("move"):
        if move == "preview":
            return _preview(run, body)
        if move == "hint":
            answer["hint"] = _hint(run)
        elif move is not None:
            answer["made"] = _move_in(body)
            if isinstance(result := run.apply(answer["made"]), Result):
                answer["result"] = _rounds.told_result(result)
    _sort(run)
    saved = json.dumps(run.to_dict())
    return answer | _rounds.position(run.round) | _standing(run) | {"saved": saved}


def _move_in(body: Body) -> list[Any]:
    if not (isinstance(verb := body["move"], str) and verb in _PARTS):
        raise InputError(f"a move is one of preview, hint, {', '.join(_PARTS)}")
    parts = {"cards": []} | body if verb == "use" else body
    return ["leave" if verb == "next" else verb, *(required(parts, name) for name in _PARTS[verb])]


def _preview(run: Run, body: Body) -> Body:
    if "consumable" not in body:
        return _rounds.preview(run.round, body)
    steps = run.preview_use(body["consumable"], body.get("cards", ()))
    return {"changes": [told(step.text) for step in steps]}


def _sort(run: Run) -> None:
    """As a record of play has it."""
    if run.phase == "round":
        run.round.arrange(highest_first(run.round.hand))


def _hint(run: Run) -> Body:
    from cardscore_runs import choose, shop

    if run.phase == "over":
        raise InputError("the run is over")
    verb, *parts = choose(run.player_view()) if run.phase == "round" else shop(run.shop_view())
    verb = "next" if verb == "leave" else verb
    return {"move": verb, **dict(zip(_PARTS[verb], parts, strict=True))}


def _standing(run: Run) -> Body:
    held = {item.id for item in (*run.items, *run.upgrades, *run.pocket, run.boss) if item}
    own = [listed.id for listed in run.engine.plugins[1:] if listed.id not in held]
    rules = _rounds.rules_now(run.round)
    legal = set(run.legal_moves()) if run.phase in ("shop", "pack") else set()

    def item(thing: Item) -> Body:
        face = thing.card and faces(run.engine, [thing.card])[0]
        return vars(thing) | {"text": for_a_player(thing.text), "card": face}

    def to_take(verb: str, things: tuple[Item, ...]) -> list[Body]:
        return [
            item(thing) | {"obstacle": None if (verb, place) in legal else _obstacle(run, thing)}
            for place, thing in enumerate(things)
        ]

    return {
        "phase": run.phase,
        "title": run.title,
        "story": run.story,
        "rarities": run.rarities,
        "run_won": run.won,
        "targets": run.targets,
        "boss_rounds": run.boss_rounds,
        "money": run.money,
        "own_facts": [[in_words(name), value] for name, value in run.own_facts.items()],
        "slots": run.slots,
        "reroll_price": run.reroll_price,
        "can_reroll": ("reroll",) in legal,
        "remove_price": run.remove_price,
        "can_remove": ("remove", 0) in legal,
        "offers": to_take("buy", run.offers),
        "choices": to_take("pick", run.choices),
        "picks_left": run.picks_left,
        "items": list(map(item, run.items)),
        "upgrades": list(map(item, run.upgrades)),
        "pocket": list(map(item, run.pocket)),
        "pockets": run.pockets,
        "boss": run.boss and item(run.boss),
        "rules": [rule for rule in rules if rule["id"] in own],
        "deck": faces(run.engine, run.deck),
        "payout": _payout(run),
        "rounds": _rounds_so_far(run),
        "seed": run.seed,
    }


def _obstacle(run: Run, thing: Item) -> str:
    """Why it can't be bought or picked."""
    if thing.price > max(run.money, 0):
        return "You can't pay for it"
    if thing.slot and len(run.items) >= run.slots:
        return "No slot is free" if run.choices else "Sell an item first"
    if thing.kind == "consumable" and len(run.pocket) >= run.pockets:
        return "Your pocket is full"
    return "You can't have it now"


def _payout(run: Run) -> list[Body]:
    """What the last round brought, line by line."""
    sums, used_up = defaultdict[str, float](int), []
    titles = {
        item.id: item.title for item in (*run.items, *run.upgrades) if item.title != item.name
    }
    events = (event for event in run.log if event.round == run.round.number)
    for event in takewhile(lambda event: event.kind not in _SHOPPING, events):
        if event.kind in ("income", "payout"):
            sums[titles.get(event.name, event.name) or "for the round"] += event.money
        elif event.kind == "retire":
            used_up.append({"name": f"{event.name} is used up", "money": None})
    return [{"name": name, "money": money} for name, money in sums.items()] + used_up


def _rounds_so_far(run: Run) -> list[Body]:
    looks = run.engine.to_config()["run"].get("looks", {})
    rounds: list[Body] = []
    for event in run.log:
        if event.kind == "round":
            boss = event.name and {
                "name": event.name,
                "title": looks.get(event.name, {}).get("title"),
            }
            rounds.append({"target": event.score, "boss": boss, "total": 0, "best": 0})
        elif event.kind == "play":
            rounds[-1]["total"] += event.score
            rounds[-1]["best"] = max(rounds[-1]["best"], event.score)
    return rounds
