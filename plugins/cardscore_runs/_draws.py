"""Drawing offers and bosses.

Each candidate has a lot of its own, which depends on nothing but the seed, the occasion and its
name. So two variants of a game meet the same luck, even if one has an item more.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Sequence

from . import _limits
from ._game import Game
from ._records import Held


def _lot(*parts: object) -> float:
    """A waiting time with a mean of 1. Of such times over weights, each is least by its weight."""
    digest = hashlib.blake2b("|".join(map(str, parts)).encode(errors="replace"), digest_size=6)
    return -math.log((int.from_bytes(digest.digest()) + 1) / 2**48)


def draw_boss(game: Game, seed: int, number: int, held: Sequence[Held]) -> Held | None:
    """One of the round's bosses, of those that go with what is held."""
    listed = Counter(game.settings.bosses.get(number, ()))
    for name in sorted(listed, key=lambda name: _lot(seed, "boss", number, name) / listed[name]):
        boss = game.new(name, held)
        if game.go_together(game.in_order(held, boss)):
            return boss
    return None


def draw_offers(
    game: Game, occasion: tuple[int, int, int], held: Sequence[Held], boss: Held | None, count: int
) -> tuple[str, ...]:
    """Distinct offers that go with what is held, with the coming boss and with each other.

    `occasion` is the seed, the round that was won, and the number of rerolls since.
    """
    offers, everything = list[str](), list(held)
    for name in _by_lot(game, occasion, held):
        if len(offers) >= min(count, _limits.OFFERS):
            break
        new = game.new(name, [*everything, boss])
        if game.go_together(game.in_order([*everything, new], boss)):
            offers.append(name)
            everything.append(new)
    return tuple(offers)


def _by_lot(game: Game, occasion: tuple[int, int, int], held: Sequence[Held]) -> Iterator[str]:
    (seed, *when), copies = occasion, Counter(each.name for each in held)
    lots = {
        name: _lot(seed, "shop", *when, name) / ware.weight
        for name, ware in game.settings.wares.items()
        if ware.weight and copies[name] < ware.copies and name not in game.withheld
    }
    return iter(sorted(lots, key=lots.__getitem__))
