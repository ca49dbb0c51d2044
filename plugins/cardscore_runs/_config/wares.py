"""The tables of what a shop may offer: `[run.items]` and `[run.packs]`."""

import dataclasses
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardscore import ConfigError, catalogue
from cardscore_plugins.formulas import Condition, Formula

from . import limits
from .table import TableReader, shown

_OFFER_KEYS = ("price", "weight", "rarity", "when")
_ITEM_KEYS = (*_OFFER_KEYS, "copies", "slot")
_PACK_KEYS = (*_OFFER_KEYS, "from", "show", "pick", "tags")
SOURCES = ("items", "consumables", "cards")


@dataclass(frozen=True)
class Ware:
    """A kind of item, upgrade or consumable, as the shop knows it."""

    price: int
    """With a `formula`, what that gives as a run begins."""
    weight: float = 1
    copies: int = 1
    slot: bool = True
    formula: Formula | None = None
    rarity: str | None = None
    when: Condition | None = None
    has_own_copies: bool = False


@dataclass(frozen=True, kw_only=True)
class Pack(Ware):
    source: str | tuple[str, ...]
    """One of SOURCES, a rarity, or some names."""
    show: int
    pick: int
    tags: Mapping[str, float]
    """The chance that a card has each."""


class WareReader:
    def __init__(
        self, rarities: Collection[str], defined: Collection[str], facts: Collection[str]
    ) -> None:
        """`defined` has the names of the config's own rules, and `facts` those of its own facts."""
        self._rarities, self._defined, self._facts = list(rarities), defined, facts

    def items_in(self, items: TableReader) -> dict[str, Ware]:
        wares: dict[str, Ware] = {}
        for name, ware in self._named(items, ""):
            if name in wares:
                raise ConfigError(f"run.items has {shown(name)} twice")
            if len(wares) >= limits.ITEMS:
                raise ConfigError(f"run.items has at most {limits.ITEMS:,} items")
            wares[name] = ware
        return wares

    def packs_in(self, packs: TableReader) -> dict[str, Pack]:
        if len(packs.given) > limits.PACKS:
            raise ConfigError(f"run.packs has at most {limits.PACKS} packs")
        return {name: self._pack(packs.table(name, _PACK_KEYS)) for name in packs.given}

    def _named(self, items: TableReader, prefix: str) -> Iterator[tuple[str, Ware]]:
        for key, given in items.given.items():
            name = prefix + key
            if not isinstance(given, Mapping):
                yield name, Ware(**_price(items, key), rarity=next(iter(self._rarities), None))
            elif self._describes_an_item(name, given):
                item = items.table(key, _ITEM_KEYS)
                yield (
                    name,
                    dataclasses.replace(
                        Ware(**self._offer(item)),
                        copies=item.whole("copies", 1, 1, limits.COPIES),
                        slot=item.switch("slot", True),
                        has_own_copies="copies" in given,
                    ),
                )
            else:
                yield from self._named(items.table(key), f"{name}.")

    def _describes_an_item(self, name: str, table: Mapping[str, Any]) -> bool:
        """TOML makes a table of a dotted name too."""
        if not table or table.keys() & _ITEM_KEYS or name in self._defined:
            return True
        about = catalogue.about(name)
        return about is not None and "calculator" not in about.groups

    def _offer(self, table: TableReader) -> dict[str, Any]:
        """The fields that items and packs share."""
        rarity, when = table.given.get("rarity"), table.given.get("when")
        if rarity is not None and rarity not in self._rarities:
            hint = "" if self._rarities else "Give each its weight under run.rarities."
            raise ConfigError.unknown("rarity", rarity, self._rarities, hint).at(
                f"{table.key}.rarity"
            )
        if not isinstance(when, str | bool | None):
            raise table.mistake("when", "a formula")
        text = str(when).lower() if isinstance(when, bool) else when
        return _price(table, "price") | {
            "weight": table.number("weight", 1),
            "rarity": rarity or next(iter(self._rarities), None),
            "when": None if text is None else Condition(text, f"{table.key}.when", self._facts),
        }

    def _pack(self, table: TableReader) -> Pack:
        source, kinds = table.given.get("from"), [*SOURCES, *self._rarities]
        if isinstance(source, list) and source:
            source = tuple(dict.fromkeys(table.names("from", limits.ITEMS)))
        elif source not in kinds:
            raise table.mistake("from", f"a list of names, or one of {', '.join(kinds)}")
        show, tags = table.whole("show", 3, 1, limits.OFFERS), table.table("tags")
        if tags.given and source != "cards":
            raise ConfigError('only a pack from "cards" has tags').at(tags.key)
        for tag in tags.given:
            if tags.number(tag, 0) > 1:
                raise tags.mistake(tag, "a chance from 0 to 1")
        chances = {tag.lower(): tags.number(tag, 0) for tag in tags.given}
        pick = table.whole("pick", 1, 1, show)
        return Pack(**self._offer(table), source=source, show=show, pick=pick, tags=chances)


def _price(table: TableReader, key: str) -> dict[str, Any]:
    formula = table.price(key, None)
    return {"price": formula} if isinstance(formula, int) else {"price": 0, "formula": formula}
