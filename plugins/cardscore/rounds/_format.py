"""A round as JSON data. docs/rounds.md describes the format; every version stays readable."""

import dataclasses
from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from cardscore_core import Card, CardscoreError, Change, InputError, SessionError
from cardscore_core.model import CHANGES, ROUND_FACTS, Cards, json_copy
from cardscore_core.numbers import exact, ratio
from cardscore_core.words import quote

from .._base import limits
from .._base.store import check_format
from .._engine.engine import Engine
from .._engine.internals import known_history, score_in
from .._moves.checks import checked_facts, checked_history
from .._moves.context import Context
from ..numbers import check_whole
from ._edits import edited, edits_between
from ._log import LogEntry
from ._piles import Piles
from ._position import Position, Settings, check_own_facts

FORMAT, VERSION = "cardscore-round", 2
_EFFECTS = {effect.kind: effect for effect in CHANGES}
_PILES = ("hand", "pile", "used")


class Saved(NamedTuple):
    settings: Settings
    position: Position
    extra: dict[str, Any]


def encode(saved: Saved) -> dict[str, Any]:
    position, piles = saved.position, saved.position.piles
    place_of = {number: place for place, number in enumerate(piles.cards)}
    data = {
        "format": FORMAT,
        "version": VERSION,
        "settings": saved.settings._asdict(),
        "deck": _cards_data(piles.cards.values()),
        **{name: [place_of[number] for number in getattr(piles, name)] for name in _PILES},
        "shuffles": piles.shuffles,
        **{name: getattr(position, name) for name in ("moves", "total", "won")},
        **{name: getattr(position, name) for name in ("facts", "history", "state")},
        "log": _log_data(position.log),
        "extra": saved.extra,
    }
    try:
        copy: dict[str, Any] = json_copy(data)
    except ValueError as error:
        raise SessionError(f"can't save the round: {error}") from None
    return copy


def _cards_data(cards: Iterable[Card | None]) -> list[Any]:
    return list(map(_value_data, cards))


def _value_data(value: Any) -> Any:
    if isinstance(value, Card):
        others = {name: _value_data(field) for name, field in value.unusual_fields().items()}
        return {"rank": value.rank, "suits": sorted(value.suits), **others}
    if isinstance(value, Fraction):
        return ratio(value)
    return list(value) if isinstance(value, tuple) else value


def _log_data(log: Iterable[LogEntry]) -> list[dict[str, Any]]:
    """Each play holds what it was scored with as edits of the last play's, to keep a save small."""
    entries = []
    previous: dict[str, Any] = {}
    for entry in log:
        data = _entry_data(entry)
        if entry._before is not None:
            data["edits"] = list(edits_between(previous, entry._before))
            previous = entry._before
        entries.append(data)
    return entries


def _entry_data(entry: LogEntry) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": entry.kind}
    data |= {"cards": _cards_data(entry.cards), "held": _cards_data(entry.held)}
    data["changes"] = [
        {"plugin": change.plugin, "kind": change.kind, "zone": change.zone, "index": change.index}
        | {"effect": {name: _value_data(value) for name, value in vars(change.effect).items()}}
        | {"subject": _value_data(subject)}
        for change, subject in zip(entry.changes, entry.subjects, strict=True)
    ]
    if entry.kind == "play":
        data |= {"hand": entry.hand, "score": entry.score}
    return data


def decode(data: Mapping[str, Any]) -> Saved:
    check_format(data, "round", VERSION)
    try:
        data = json_copy(data)
        settings = Settings(**_of_type(dict, data, "settings")).checked()
        _of_type(dict, data["settings"], "pinned")
        return Saved(settings, _position(data, settings), _of_type(dict, data, "extra"))
    except KeyError as error:
        raise SessionError(f"the round is corrupt: it lacks {quote(error.args[0])}") from None
    except (ValueError, TypeError, AttributeError, ZeroDivisionError, RecursionError) as error:
        raise SessionError(f"the round is corrupt: {error}") from None


def _of_type(kind: type, data: Mapping[str, Any], key: str) -> Any:
    if type(data[key]) is not kind:
        wanted = {dict: "an object", list: "a list", int: "a whole number", str: "text"}[kind]
        raise InputError(f"{key} must be {wanted}, not {quote(data[key])}")
    return data[key]


def _position(data: Mapping[str, Any], settings: Settings) -> Position:
    cards = _cards(_of_type(list, data, "deck"))
    hand, pile, used = (_of_type(list, data, name) for name in _PILES)
    places = [*hand, *pile, *used]
    if {*map(type, places)} - {int} or sorted(places) != list(range(len(cards))):
        raise InputError("hand, pile and used must hold each card of the deck once")
    if len(cards) > limits.CARDS or len(hand) > limits.HAND:
        raise InputError("it has more cards than a round can")
    shuffles = _of_type(list, data, "shuffles")
    for size in shuffles:
        check_whole("a shuffle", size, 0, limits.CARDS)
    check_whole("moves", data["moves"], 0, limits.MOVES)
    if len(shuffles) > data["moves"] + 2:
        raise InputError("it has more shuffles than moves")
    facts = _of_type(dict, data, "facts")
    for name in ROUND_FACTS.keys() - {"target", "discards_left"} - facts.keys():
        raise InputError(f'it lacks the fact "{name}"')
    check_own_facts(facts)
    if type(data["won"]) is not bool and data["won"] is not None:
        raise InputError(f"won must be true, false or null, not {quote(data['won'])}")
    piles = Piles(dict(enumerate(cards)), hand, pile, used, shuffles, settings.stream)
    history = checked_history(frozenset(), _of_type(dict, data, "history"))
    state, total = _of_type(dict, data, "state"), _of_type(int, data, "total")
    log = _log(_of_type(list, data, "log"), data["version"])
    return Position(piles, facts, history, state, total, data["moves"], data["won"], log)


def _cards(items: list[Any]) -> Cards:
    return tuple(map(_card, items))


def _card(data: Any) -> Card:
    if not (isinstance(data, dict) and {"rank", "suits"} <= data.keys()):
        raise InputError(f"a card has a rank and suits, unlike {quote(data)}")
    return Card(**data | {"extra": _amount(data.get("extra", 0))})


def _amount(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    top, _, bottom = value.partition("/")
    return exact(Fraction(int(top), int(bottom)))


def _log(entries: list[Any], version: int) -> tuple[LogEntry, ...]:
    before: dict[str, Any] = {}
    for data in entries:
        if data["kind"] == "play" and version > 1:  # Version 1 has each "before" in full.
            for edit in _of_type(list, data, "edits"):
                before = edited(before, edit)
            data["before"] = before
    return tuple(map(_entry, entries))


def _entry(data: Mapping[str, Any]) -> LogEntry:
    if data["kind"] not in ("start", "play", "discard", "end"):
        raise InputError(f"there is no move {quote(data['kind'])}")
    listed = _of_type(list, data, "changes")
    subjects = tuple(change["subject"] and _card(change["subject"]) for change in listed)
    cards, held = _cards(_of_type(list, data, "cards")), _cards(_of_type(list, data, "held"))
    entry = LogEntry(data["kind"], cards, held, tuple(map(_change, listed)), subjects)
    if entry.kind != "play":
        return entry
    before = _of_type(dict, data, "before")
    for key in ("facts", "history", "state"):
        _of_type(dict, before, key)
    hand, score = _of_type(str, data, "hand"), _of_type(int, data, "score")
    return dataclasses.replace(entry, hand=hand, score=score, _before=before)


def _change(data: Mapping[str, Any]) -> Change:
    fields = dict(_of_type(dict, data, "effect"))
    for name in fields.keys() & {"amount", "extra"}:
        fields[name] = _amount(fields[name])
    if fields.get("card"):
        fields["card"] = _card(fields["card"])
    effect = _EFFECTS[data["kind"]](**fields)
    return Change(_of_type(str, data, "plugin"), effect, zone=data["zone"], index=data["index"])


def fitted(saved: Saved, engine: Engine) -> Saved:
    """Check that an engine's rules can hold a round, and give its plays their results again."""
    try:
        engine.parse(tuple(saved.position.piles.cards.values()))
        for facts in (saved.position.facts, saved.settings.pinned):
            checked_facts(engine.rules, facts)
    except InputError as error:
        raise SessionError(f"the round doesn't fit these rules: {error}") from None
    log = tuple(_rescored(entry, engine, saved.settings.seed) for entry in saved.position.log)
    return saved._replace(position=dataclasses.replace(saved.position, log=log))


def _rescored(entry: LogEntry, engine: Engine, seed: int) -> LogEntry:
    if entry._before is None:
        return entry
    facts, state = entry._before["facts"], entry._before["state"]
    try:
        history = known_history(engine, checked_history(frozenset(), entry._before["history"]))
        result = score_in(
            engine, entry.cards, Context(entry.held, history, facts, state, "roll", seed)
        )
    except CardscoreError:
        return entry
    is_same = (result.hand, result.score) == (entry.hand, entry.score)
    return dataclasses.replace(entry, result=result) if is_same else entry
