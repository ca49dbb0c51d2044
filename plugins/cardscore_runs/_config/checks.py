"""What can be checked of `[run]` only once the game's rules are known."""

import dataclasses
import math
from collections.abc import Mapping
from typing import Any, TypeVar

from cardscore import ConfigError, InputError, Rules
from cardscore_plugins.formulas import Formula

from .settings import Settings
from .traits import Traits
from .wares import Ware

W = TypeVar("W", bound=Ware)

_COUNTS = {"rerolls": int, "removals": int}


def check_settings(
    settings: Settings,
    rules: Rules,
    facts: Mapping[str, type],
    traits: Mapping[str, Traits],
    has_gains: bool,
) -> None:
    _check_formulas(settings, rules, facts)
    _check_room(settings, traits)
    wares = settings.wares.values()
    if wares and not (any(ware.weight for ware in wares) or settings.packs or has_gains):
        raise ConfigError("every weight is 0, so the shop has nothing to offer").at("run.items")
    if settings.rarities and not any(settings.rarities.values()):
        raise ConfigError("every weight is 0, so the shop has nothing to offer").at("run.rarities")
    for number, names in settings.bosses.items():
        for name in (name for name in names if traits[name].choose):
            raise ConfigError(f'"{name}" is a consumable, and no boss').at(f"run.bosses.{number}")
    for name, pack in settings.packs.items():
        if name in traits:
            raise ConfigError("a rule of the game has this name too").at(f"run.packs.{name}")
        for tag in pack.tags.keys() - rules.tags:
            hint = "Declare it with `tags` under [deck]."
            raise ConfigError.unknown("tag", tag, rules.tags, hint).at(f"run.packs.{name}.tags")
    for name in settings.looks.keys() - traits.keys() - settings.packs.keys():
        known = [*traits, *settings.packs]
        raise ConfigError.unknown("item, boss or pack", name, known).at("run.looks")


def _check_formulas(settings: Settings, rules: Rules, facts: Mapping[str, type]) -> None:
    settings.payout.check_facts(facts)
    settings.sell.check_facts({"price": int, **facts})
    wares = settings.stock.values()
    for price in settings.reroll, settings.remove, *(ware.formula for ware in wares):
        if isinstance(price, Formula):
            price.check_facts({**_COUNTS, **facts})
    for ware in wares:
        if ware.when:
            ware.when.check({**_COUNTS, **facts}, rules)


def _check_room(settings: Settings, traits: Mapping[str, Traits]) -> None:
    for name, each in traits.items():
        if each.choose and each.choose[1] > settings.hand_size:
            reason = f"it chooses {each.choose[1]} cards, but run.hand_size is {settings.hand_size}"
            raise ConfigError(reason).at(f"rules.{name}.choose")
    consumables = [name for name in settings.start if traits[name].choose]
    items = [n for n in settings.start if n not in consumables and settings.ware(n).slot]
    for held, noun, key in (items, "items", "slots"), (consumables, "consumables", "pockets"):
        if len(held) > (room := getattr(settings, key)):
            raise ConfigError(f"run.start has {len(held)} {noun}, but run.{key} is {room}")


def first_prices(settings: Settings, facts: Mapping[str, Any]) -> tuple[Settings, int]:
    """The settings with each formula's price as a run begins, and the price of a reroll then."""
    own = {"hands_left": 1, "discards_left": 1, "hand_size": settings.hand_size}
    first = {**dict.fromkeys(_COUNTS, 0), **own, **facts}

    def value(price: int | Formula) -> int:
        try:
            return price if isinstance(price, int) else max(math.floor(price.value(first)), 0)
        except InputError:  # It may have a value only in a real shop.
            return 0

    def priced(wares: dict[str, W]) -> dict[str, W]:
        return {
            n: dataclasses.replace(w, price=value(w.formula or w.price)) for n, w in wares.items()
        }

    changed = dataclasses.replace(
        settings, wares=priced(settings.wares), packs=priced(settings.packs)
    )
    return changed, value(settings.reroll)
