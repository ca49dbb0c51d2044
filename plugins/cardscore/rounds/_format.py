"""A round as JSON data. docs/rounds.md describes the format; every version stays readable."""

import dataclasses
import functools
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from cardscore_core import Card, CardscoreError, Change, InputError, SessionError
from cardscore_core.model import CHANGES, ROUND_FACTS, Cards, Zone, json_copy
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

FORMAT, VERSION = "cardscore-round", 3
_EFFECTS = {effect.kind: effect for effect in CHANGES}
_PILES = ("hand", "pile", "used")

Json: TypeAlias = dict[str, Any]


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
        "settings": (settings := saved.settings._asdict()),
        "deck": _cards_data(piles.cards.values()),
        **{name: [place_of[number] for number in getattr(piles, name)] for name in _PILES},
        "shuffles": piles.shuffles,
        **{name: getattr(position, name) for name in ("moves", "total", "won")},
        **{name: getattr(position, name) for name in ("facts", "history", "state")},
        "log": _log_data(position.log),
        "extra": saved.extra,
    }
    kinds = {each.kind for entry in position.log for each in entry.changes} | {
        e.kind for e in position.log
    }
    if saved.settings.shared or piles.rolls is not None or kinds & {"moment", "after", "gain"}:
        data |= {"shared": [place_of[number] for number in piles.shared], "rolls": piles.rolls}
    else:  # Version 3 adds nothing else, and the earlier releases read version 2.
        data |= {"version": 2, "settings": {k: v for k, v in settings.items() if k != "shared"}}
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


@dataclasses.dataclass
class _ChangeData:
    plugin: str
    kind: str
    effect: Json
    zone: Zone | None
    index: int | None
    subject: Json | None


@dataclasses.dataclass
class _EntryData:
    kind: Literal["start", "play", "discard", "end", "moment", "after"]
    cards: list[Json]
    held: list[Json]
    changes: list[_ChangeData]
    hand: str | None = None
    score: int | None = None
    edits: list[Json] = dataclasses.field(default_factory=list)
    before: Json | None = None
    """Version 1 has this in full, in place of `edits`."""


@dataclasses.dataclass
class _RoundData:
    settings: Json
    deck: list[Json]
    hand: list[int]
    pile: list[int]
    used: list[int]
    shuffles: list[int]
    moves: int
    total: int
    won: bool | None
    facts: Json
    history: Json
    state: Json
    log: list[_EntryData]
    extra: Json
    shared: list[int] = dataclasses.field(default_factory=list)
    rolls: int | None = None


def decode(data: Mapping[str, Any]) -> Saved:
    import msgspec

    check_format(data, "round", VERSION)
    try:
        found = msgspec.convert(json_copy(data), _RoundData)
        settings = Settings(**found.settings).checked()
        return Saved(settings, _position(found, settings), found.extra)
    except KeyError as error:
        raise SessionError(f"the round is corrupt: it lacks {quote(error.args[0])}") from None
    except (ValueError, TypeError, AttributeError, ZeroDivisionError, RecursionError) as error:
        raise SessionError(f"the round is corrupt: {error}") from None


def _position(data: _RoundData, settings: Settings) -> Position:
    cards = _cards(data.deck)
    dealt, places = [*data.hand, *data.shared], range(len(cards))
    if sorted([*(dealt if data.rolls is None else ()), *data.pile, *data.used]) != list(places):
        raise InputError("hand, pile and used must hold each card of the deck once")
    if not all(place in places for place in dealt) or len(data.shared) > settings.shared:
        raise InputError("it deals a card that its deck or its settings lack")
    if len(cards) > limits.CARDS or len(data.hand) > limits.HAND:
        raise InputError("it has more cards than a round can")
    for size in data.shuffles:
        check_whole("a shuffle", size, 0, limits.CARDS)
    check_whole("moves", data.moves, 0, limits.MOVES)
    if len(data.shuffles) > data.moves + 2:
        raise InputError("it has more shuffles than moves")
    for name in ROUND_FACTS.keys() - {"target", "discards_left"} - data.facts.keys():
        raise InputError(f'it lacks the fact "{name}"')
    check_own_facts(data.facts)
    numbered = dict(enumerate(cards))
    lists = data.hand, data.pile, data.used, data.shuffles
    piles = Piles(numbered, *lists, settings.stream, data.shared, data.rolls)
    history, log = checked_history(frozenset(), data.history), tuple(_log(data.log))
    return Position(piles, data.facts, history, data.state, data.total, data.moves, data.won, log)


def _cards(items: list[Json]) -> Cards:
    return tuple(map(_card, items))


def _card(data: Json) -> Card:
    if not {"rank", "suits"} <= data.keys():
        raise InputError(f"a card has a rank and suits, unlike {quote(data)}")
    return Card(**data | {"extra": _amount(data.get("extra", 0))})


def _amount(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    top, _, bottom = value.partition("/")
    return exact(Fraction(int(top), int(bottom)))


def _log(entries: list[_EntryData]) -> Iterator[LogEntry]:
    before: Json = {}
    for data in entries:
        subjects = tuple(_card(each.subject) if each.subject else None for each in data.changes)
        changes = tuple(map(_change, data.changes))
        entry = LogEntry(data.kind, _cards(data.cards), _cards(data.held), changes, subjects)
        if data.kind == "play":
            before = data.before or functools.reduce(edited, data.edits, before)
            parts = (before[key] for key in ("facts", "history", "state"))
            if data.hand is None or data.score is None or {*map(type, parts)} != {dict}:
                raise InputError("a play in its log lacks its result, or what it was scored with")
            entry = dataclasses.replace(entry, hand=data.hand, score=data.score, _before=before)
        yield entry


def _change(data: _ChangeData) -> Change:
    fields = dict(data.effect)
    for name in fields.keys() & {"amount", "extra"}:
        fields[name] = _amount(fields[name])
    if fields.get("card"):
        fields["card"] = _card(fields["card"])
    return Change(data.plugin, _EFFECTS[data.kind](**fields), zone=data.zone, index=data.index)


def fitted(saved: Saved, engine: Engine) -> Saved:
    """Check that an engine's rules can hold a round, and give its plays their results again."""
    try:
        if engine.rules.dice != (saved.position.piles.rolls is not None):
            raise InputError("one of the two has dice, and the other cards")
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
