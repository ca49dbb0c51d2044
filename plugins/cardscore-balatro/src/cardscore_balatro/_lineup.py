"""Turning the listed jokers into the plugins that act: copies, editions and Baseball Card."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from cardscore import Effect, Listed, Remember, Times, hookimpl

from ._joker import EDITIONS, LEVEL_UP, Joker
from .jokers._chance import SpaceJoker
from .jokers._neighbours import BaseballCard, Copier


@dataclass(frozen=True)
class _Gives:
    effect: Effect

    @hookimpl
    def postprocess_hand(self) -> Effect:
        return self.effect


class _KeepLevels:
    """Writes Space Joker's levels to the calculator's state, where they outlast the joker."""

    @hookimpl
    def postprocess_hand(
        self, hand: str, tally: Mapping[str, int], state: dict[str, int] | None
    ) -> Effect | None:
        levels = state or {}
        gained = tally[LEVEL_UP]
        return Remember(levels | {hand: levels.get(hand, 0) + gained}) if gained else None


def arranged(plugins: Sequence[Listed]) -> list[Listed]:
    """Classifiers that aren't jokers keep their places, and the jokers look past them."""
    listed = [entry for entry in plugins if isinstance(entry.plugin, Joker)]
    lineup = tuple(entry.plugin for entry in listed)
    jokers = [entry.replace(plugin=_among(entry.plugin, lineup)) for entry in listed]
    acting = [_acting(place, jokers) for place in range(len(jokers))]
    baseballs = [entry for entry in acting if isinstance(entry.plugin, BaseballCard)]

    result: list[Listed] = []
    turns = zip(jokers, acting, strict=True)
    for entry in plugins:
        result += _turn(*next(turns), baseballs) if isinstance(entry.plugin, Joker) else [entry]
    if any(isinstance(joker, SpaceJoker) for joker in lineup):
        result.append(plugins[0].replace(plugin=_KeepLevels(), state_id=plugins[0].id))
    return result


def _among(joker: Joker, lineup: tuple[Joker, ...]) -> Joker:
    placed = copy.copy(joker)
    object.__setattr__(placed, "lineup", lineup)
    return placed


def _acting(place: int, jokers: Sequence[Listed]) -> Listed:
    """The joker in this place, or what it copies. A cycle or a dead end leaves it as it is."""
    own, seen = jokers[place], set()
    while place < len(jokers) and place not in seen:
        seen.add(place)
        source = jokers[place]
        if isinstance(source.plugin, Copier):
            place = source.plugin.target(place)
        elif source is not own and source.plugin.copyable:
            return own.replace(plugin=source.plugin, note=f"as {source.id}", state_id=source.id)
    return own


def _turn(own: Listed, acting: Listed, baseballs: Sequence[Listed]) -> Iterator[Listed]:
    """Foil or holographic, the joker's own effect, Baseball Card, and then polychrome."""
    edition = own.plugin.edition
    if edition in ("foil", "holographic"):
        yield own.replace(plugin=_Gives(EDITIONS[edition]))
    yield acting
    if own.plugin.rarity == "uncommon":
        for baseball in baseballs:
            yield baseball.replace(plugin=_Gives(Times(1.5, f"for {own.id}")))
    if edition == "polychrome":
        yield own.replace(plugin=_Gives(EDITIONS[edition]))
