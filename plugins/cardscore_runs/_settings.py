"""The table `[run]`, checked. Whether its names mean rules that fit is for `Game` to find out."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardscore import ConfigError, InputError, catalogue
from cardscore_plugins.formulas import Formula

from . import _limits
from ._table import TableReader, shown

_KEYS = (
    "targets", "plays", "discards", "hand_size", "shared", "money", "slots", "start", "payout",
    "bosses", "shop", "items", "goals",
)  # fmt: skip
_ITEM_KEYS = ("price", "weight", "copies", "slot")
_MOST_MOVES = 1_000


class Ware(NamedTuple):
    """A kind of item, as the shop knows it."""

    price: int
    weight: float = 1
    copies: int = 1
    slot: bool = True


@dataclass(frozen=True)
class Settings:
    targets: tuple[int, ...]
    plays: int
    discards: int
    hand_size: int
    shared: int
    money: int
    slots: int
    start: tuple[str, ...]
    payout: Formula
    bosses: Mapping[int, tuple[str, ...]]
    offers: int
    reroll: int
    sell: Formula
    wares: Mapping[str, Ware]
    win_rate_goal: tuple[float, float] | None
    round_goals: Mapping[int, tuple[float, float]]

    @property
    def of_a_round(self) -> dict[str, Any]:
        """The arguments of `Round` that are the same for every round."""
        return {key: getattr(self, key) for key in ("plays", "discards", "hand_size", "shared")}

    def ware(self, name: str) -> Ware:
        """An item that is held at first need not be in the shop."""
        return self.wares.get(name) or Ware(price=0, weight=0)

    def rough_payout(self, facts: Mapping[str, Any]) -> float:
        """For a bot's imagined facts, at which the formula may fail."""
        try:
            return float(self.payout.value(facts))
        except (InputError, OverflowError):
            return 0


def settings_in(table: object, defined: Collection[str]) -> Settings:
    """`defined` has the names of the config's own rules."""
    run = TableReader("run", table, _KEYS)
    shop = run.table("shop", ("offers", "reroll", "sell"))
    goals = run.table("goals", ("win_rate", "rounds"))
    targets, bosses, round_goals = _targets(run), run.table("bosses"), goals.table("rounds")
    settings = Settings(
        targets=targets,
        plays=run.whole("plays", 4, 1, _MOST_MOVES),
        discards=run.whole("discards", 3, 0, _MOST_MOVES),
        hand_size=run.whole("hand_size", 8, 1, _limits.HAND),
        shared=run.whole("shared", 0, 0, _limits.HAND),
        money=run.whole("money", 4, 0, _limits.MONEY),
        slots=run.whole("slots", 5, 0, _limits.SLOTS),
        start=run.names("start", _limits.HELD),
        payout=run.formula("payout", "3 + hands_left"),
        bosses={n: bosses.names(key, _limits.ITEMS) for key, n in _rounds_in(bosses, targets)},
        offers=shop.whole("offers", 3, 0, _limits.OFFERS),
        reroll=shop.whole("reroll", 2, 0, _limits.MONEY),
        sell=shop.formula("sell", "price // 2"),
        wares=_wares(run.table("items"), defined),
        win_rate_goal=goals.share_range("win_rate") if "win_rate" in goals.given else None,
        round_goals={n: round_goals.share_range(k) for k, n in _rounds_in(round_goals, targets)},
    )
    if (taken := sum(settings.ware(name).slot for name in settings.start)) > settings.slots:
        raise ConfigError(f"run.start has {taken} items, but run.slots is {settings.slots}")
    return settings


def _targets(run: TableReader) -> tuple[int, ...]:
    targets = run.given.get("targets")
    if not (isinstance(targets, list) and 1 <= len(targets) <= _limits.ROUNDS):
        raise run.mistake("targets", f"a list of 1 to {_limits.ROUNDS} totals, such as [300, 450]")
    for number, target in enumerate(targets, 1):
        is_whole = type(target) is int or (type(target) is float and target.is_integer())
        if not (is_whole and target >= 1):
            reason = f"the target of round {number} must be a whole number from 1 up"
            raise ConfigError(f"{reason}, not {shown(target)}").at("run.targets")
    return tuple(map(int, targets))


def _rounds_in(table: TableReader, targets: tuple[int, ...]) -> Iterator[tuple[str, int]]:
    numbers = {str(number): number for number in range(1, len(targets) + 1)}
    for key in table.given:
        if key not in numbers:
            hint = f"The targets make rounds 1 to {len(targets)}."
            raise ConfigError(f"there is no round {shown(key)}", hint=hint).at(f"{table.key}.{key}")
        yield key, numbers[key]


def _wares(items: TableReader, defined: Collection[str]) -> dict[str, Ware]:
    wares: dict[str, Ware] = {}
    for name, ware in _named_wares(items, "", defined):
        if name in wares:
            raise ConfigError(f"run.items has {shown(name)} twice")
        if len(wares) >= _limits.ITEMS:
            raise ConfigError(f"run.items has at most {_limits.ITEMS:,} items")
        wares[name] = ware
    if wares and not any(ware.weight for ware in wares.values()):
        raise ConfigError("every weight is 0, so the shop has nothing to offer").at("run.items")
    return wares


def _named_wares(
    items: TableReader, prefix: str, defined: Collection[str]
) -> Iterator[tuple[str, Ware]]:
    for key, given in items.given.items():
        name = prefix + key
        if not isinstance(given, Mapping):
            yield name, Ware(items.whole(key, None, 0, _limits.MONEY))
        elif _describes_an_item(name, given, defined):
            item = items.table(key, _ITEM_KEYS)
            price, weight = item.whole("price", None, 0, _limits.MONEY), item.number("weight", 1)
            copies = item.whole("copies", 1, 1, _limits.COPIES)
            yield name, Ware(price, weight, copies, item.switch("slot", True))
        else:
            yield from _named_wares(items.table(key), f"{name}.", defined)


def _describes_an_item(name: str, table: Mapping[str, Any], defined: Collection[str]) -> bool:
    """TOML makes a table of a dotted name too."""
    if not table or table.keys() & _ITEM_KEYS or name in defined:
        return True
    about = catalogue.about(name)
    return about is not None and "calculator" not in about.groups
