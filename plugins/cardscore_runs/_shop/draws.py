"""Drawing offers, what a pack shows, and bosses.

Each candidate has a lot of its own, which depends on nothing but the seed, the occasion and its
name. So two variants of a game meet the same luck, even if one has an item more.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from .._config import limits
from .._config.game import Game
from .._config.records import Held
from .._state.inventory import Inventory

Occasion = tuple[object, ...]
"""The seed, and then what tells this draw from the run's others."""


def _uniform(*parts: object) -> float:
    digest = hashlib.blake2b("|".join(map(str, parts)).encode(errors="replace"), digest_size=6)
    return (int.from_bytes(digest.digest()) + 1) / 2**48


def _by_lot(weights: Mapping[str, float], occasion: Occasion) -> list[str]:
    """Each lot is an exponential waiting time over the weight, so it is least by that weight."""
    lots = {name: -math.log(_uniform(*occasion, name)) / w for name, w in weights.items() if w}
    return sorted(lots, key=lots.__getitem__)


def draw_boss(game: Game, seed: int, number: int, held: Sequence[Held]) -> Held | None:
    """One of the round's bosses, of those that go with what is held."""
    for name in _by_lot(Counter(game.settings.bosses.get(number, ())), (seed, "boss", number)):
        boss = game.new(name, held)._replace(role="boss")
        if game.go_together(game.in_order(held, boss)):
            return boss
    return None


def draw_offers(inventory: Inventory, occasion: Occasion) -> tuple[str, ...]:
    settings = inventory.game.settings
    weights = {name: ware.weight for name, ware in settings.stock.items()}
    count = min(max(inventory.facts["offers"], 0), limits.OFFERS)
    return tuple(islice(_drawn(inventory, weights, settings.rarities, occasion), count))


def draw_choices(inventory: Inventory, name: str, occasion: Occasion) -> tuple[str, ...]:
    """What a pack shows: the names of rules, or the texts of cards."""
    game, pack = inventory.game, inventory.game.settings.packs[name]
    if pack.source != "cards":
        rarities = game.settings.rarities if pack.source in ("items", "consumables") else {}
        return tuple(
            islice(_drawn(inventory, game.contents_of(name), rarities, occasion), pack.show)
        )
    deck, cards = game.base.deck, []
    for place in range(pack.show):
        card = deck[math.ceil(_uniform(*occasion, place) * len(deck)) - 1]
        tags = [tag for tag, odds in pack.tags.items() if _uniform(*occasion, place, tag) <= odds]
        cards.append(card.replace(tags=card.tags.union(tags)))
    return tuple(map(game.base.rules.notation.format, cards))


def has_something_to_show(inventory: Inventory, pack: str) -> bool:
    return bool(draw_choices(inventory, pack, ()))


def _drawn(
    inventory: Inventory,
    weights: Mapping[str, float],
    rarities: Mapping[str, float],
    occasion: Occasion,
) -> Iterator[str]:
    """Distinct things that go with what is held, with the coming boss and with each other.

    For each, a rarity is drawn among those that have something left, and then one of its own.
    """
    game, together = inventory.game, list(inventory.held)

    def fitting(rarity: str) -> Iterator[str]:
        for name in in_order:
            is_of_rarity = not rarities or game.settings.ware(name).rarity == rarity
            if not (is_of_rarity and inventory.may_be_offered(name)):
                continue
            if name in game.settings.packs:
                if has_something_to_show(inventory, name):
                    yield name
                continue
            new = game.new(name, [*together, inventory.boss])
            if game.go_together(game.in_order([*together, new], inventory.boss)):
                together.append(new)
                yield name

    in_order, shares = _by_lot(weights, occasion), rarities or {"": 1}
    queues = {rarity: fitting(rarity) for rarity in shares}
    for place in range(len(in_order)):
        drawn = (
            next(queues[rarity], None) for rarity in _by_lot(shares, (*occasion, place, "rarity"))
        )
        if (name := next(filter(None, drawn), None)) is None:
            return
        yield name
