"""From the listed pieces to the plugins that act: turns, copies, editions and Baseball Card."""

import copy
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from cardscore import Listed, Times

from . import _helpers
from ._bosses import Boss, CrimsonHeart, TheArm, ThePillar, Voiding
from ._joker import EDITIONS, Joker
from ._piece import Piece, Turn
from .jokers._chance import SpaceJoker
from .jokers._discards import BurntJoker
from .jokers._neighbours import AbstractJoker, BaseballCard, Chicot, Copier, JokerStencil

T = TypeVar("T", bound=Joker)


def arranged(plugins: Sequence[Listed]) -> list[Listed]:
    """Classifiers that aren't of this pack keep their places, and the jokers look past them."""
    calculator, entries = plugins[0], _present(plugins[1:])
    bosses = [entry.plugin for entry in entries if isinstance(entry.plugin, Boss)]
    jokers = _seated([entry for entry in entries if isinstance(entry.plugin, Joker)], bosses)
    acting = [_acting(place, jokers) for place in range(len(jokers))]

    result: list[Listed] = []
    places = iter(range(len(jokers)))
    for entry in entries:
        if isinstance(entry.plugin, Joker):
            result += _turn(next(places), jokers, acting)
        elif isinstance(entry.plugin, Boss):
            state_id = calculator.id if isinstance(entry.plugin, TheArm) else None
            parts = [entry.plugin, *entry.plugin._parts()]
            result += [entry.replace(plugin=part, state_id=state_id) for part in parts]
        else:
            result.append(entry)
    if voiding := tuple(boss for boss in bosses if isinstance(boss, Voiding)):
        for entry in acting:
            if type(entry.plugin)._on_void is not Joker._on_void and not entry.plugin.debuffed:
                result.append(_helper(entry, _helpers.OnVoid(entry.plugin, voiding)))
    result += _keepers(calculator, [*bosses, *(e.plugin for e in acting if not e.plugin.debuffed)])
    return [calculator, *sorted(result, key=_turn_of)]


def _turn_of(entry: Listed) -> Turn:
    return entry.plugin._turn if isinstance(entry.plugin, Piece) else Turn.LISTED


def _helper(entry: Listed, plugin: object) -> Listed:
    """Another plugin under an entry's id, and with its state."""
    return entry.replace(plugin=plugin, state_id=entry.state_id or entry.id)


def _present(entries: Sequence[Listed]) -> list[Listed]:
    """The entries without jokers that are used up, and without the bosses that Chicot turns off."""
    entries = [e for e in entries if not (isinstance(e.plugin, Joker) and e.plugin._is_gone(None))]
    if not any(isinstance(e.plugin, Chicot) and not e.plugin.debuffed for e in entries):
        return entries
    lifts_jokers = any(isinstance(entry.plugin, CrimsonHeart) for entry in entries)
    present = []
    for entry in entries:
        if isinstance(entry.plugin, ThePillar):
            present.append(entry.replace(plugin=_helpers.LiftsDebuffs()))
        elif isinstance(entry.plugin, Joker) and lifts_jokers:
            present.append(entry.replace(plugin=_with(entry.plugin, debuffed=False)))
        elif not isinstance(entry.plugin, Boss):
            present.append(entry)
    return present


def _with(joker: T, **fields: object) -> T:
    changed = copy.copy(joker)
    for name, value in fields.items():
        object.__setattr__(changed, name, value)
    return changed


def _seated(listed: Sequence[Listed], bosses: Sequence[Boss]) -> list[Listed]:
    """The jokers, each knowing the others."""
    lineup = tuple(entry.plugin for entry in listed)
    in_slots = [_acting(place, listed).plugin for place in range(len(listed))]
    acting = (*(joker for joker in in_slots if not joker.debuffed), *bosses)
    seated, seen = [], Counter[str]()
    for entry in listed:
        seen[entry.id] += 1
        entry = entry.replace(plugin=_with(entry.plugin, lineup=lineup, _acting=acting))
        if seen[entry.id] > 1 and not entry.plugin._needs_own_id:
            entry = entry.replace(state_id=f"{entry.id}#{seen[entry.id]}")
        seated.append(entry)
    return seated


def _acting(place: int, jokers: Sequence[Listed]) -> Listed:
    """The joker in this place, or what it copies. A cycle or a dead end leaves it as it is."""
    own, seen = jokers[place], set()
    while place < len(jokers) and place not in seen and not jokers[place].plugin.debuffed:
        seen.add(place)
        source = jokers[place]
        if isinstance(source.plugin, Copier):
            place = source.plugin.target(place)
        elif source is not own and source.plugin.copyable:
            state_id = source.state_id or source.id
            joker = _with(source.plugin, _is_copy=True) if source.plugin._can_go else source.plugin
            return own.replace(plugin=joker, note=f"as {source.id}", state_id=state_id)
    return own


def _turn(place: int, jokers: Sequence[Listed], acting: Sequence[Listed]) -> Iterator[Listed]:
    """Foil or holographic, the joker's own effect, Baseball Card, and then polychrome."""
    own, joker = jokers[place], jokers[place].plugin
    edition = None if joker.debuffed else joker.edition

    def while_there(entry: Listed, effect: object) -> Listed:
        if not joker._can_go:
            return entry.replace(plugin=_helpers.Gives(effect))
        return entry.replace(
            plugin=_helpers.GivesWhileThere(effect, joker), state_id=own.state_id or own.id
        )

    if edition in ("foil", "holographic"):
        yield while_there(own, EDITIONS[edition])
    if joker.debuffed:
        yield own.replace(plugin=_helpers.Idle(joker))
    else:
        yield _counting_the_gone(acting[place], jokers)
        yield from (_helper(own, part) for part in joker._parts())
        yield from _copies_of_others(place, jokers, acting[place])
    if joker._can_go and any(
        isinstance(e.plugin, AbstractJoker | JokerStencil | Copier) for e in jokers
    ):
        yield _helper(own, _helpers.TellsIfGone(joker, own.state_id or own.id))
    if joker.rarity == "uncommon":
        for entry in acting:
            if isinstance(entry.plugin, BaseballCard) and not entry.plugin.debuffed:
                yield while_there(entry, Times(1.5, f"for {own.id}"))
    if edition == "polychrome":
        yield while_there(own, EDITIONS[edition])


def _counting_the_gone(entry: Listed, jokers: Sequence[Listed]) -> Listed:
    """Only beside a joker that can use itself up do these two have to be asked on every play."""
    if isinstance(entry.plugin, AbstractJoker | JokerStencil) and any(
        j.plugin._can_go for j in jokers
    ):
        return entry.replace(plugin=_helpers.CountsTheGone(entry.plugin))
    return entry


def _copies_of_others(place: int, jokers: Sequence[Listed], usual: Listed) -> Iterator[Listed]:
    """What a copier acts as once a joker beside it has used itself up."""
    if not isinstance(jokers[place].plugin, Copier):
        return
    for gone in (entry for entry in jokers if entry.plugin._can_go):
        others = [entry for entry in jokers if entry is not gone]
        then = _acting(others.index(jokers[place]), others)
        if then.state_id != usual.state_id and then.note:
            yield from _helpers.once_gone(_counting_the_gone(then, jokers), gone)


def _keepers(calculator: Listed, pieces: Sequence[Piece]) -> Iterator[Listed]:
    """Levels are kept in the calculator's state, where they outlast whatever changed them."""
    if any(isinstance(piece, SpaceJoker | TheArm) for piece in pieces):
        yield _helper(calculator, _helpers.KeepsLevels())
    if burnt := sum(isinstance(piece, BurntJoker) for piece in pieces):
        yield _helper(calculator, _helpers.LevelsDiscards(burnt))
