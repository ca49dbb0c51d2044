"""The table `[run]`, checked. Whether its names mean rules that fit is for `Game` to find out."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardscore import ConfigError, InputError
from cardscore_plugins.formulas import Formula

from . import limits
from .table import TableReader, shown
from .wares import SOURCES, Pack, Ware, WareReader

_KEYS = (
    "targets", "plays", "discards", "hand_size", "shared", "money", "slots", "pockets", "start",
    "payout", "bosses", "shop", "items", "packs", "rarities", "goals", "title", "story", "looks",
)  # fmt: skip
_MOST_MOVES = 1_000
_TITLE, _STORY, _ICON = 60, 2_000, 16  # characters


_NOT_FOR_SALE = Ware(price=0, weight=0)


class Looks(NamedTuple):
    title: str
    icon: str


@dataclass(frozen=True)
class Settings:
    targets: tuple[int, ...]
    plays: int
    discards: int
    hand_size: int
    shared: int
    money: int
    slots: int
    pockets: int
    start: tuple[str, ...]
    payout: Formula
    bosses: Mapping[int, tuple[str, ...]]
    offers: int
    reroll: int | Formula
    remove: int | Formula | None
    sell: Formula
    wares: dict[str, Ware]
    packs: dict[str, Pack]
    rarities: Mapping[str, float]
    title: str
    story: str
    looks: Mapping[str, Looks]
    win_rate_goal: tuple[float, float] | None
    round_goals: Mapping[int, tuple[float, float]]
    survives_losses: bool = False
    """For measurements alone: a lost round is paid for, and the run goes on."""

    @property
    def of_a_round(self) -> dict[str, Any]:
        """The arguments of `Round` that are the same for every round."""
        return {key: getattr(self, key) for key in ("plays", "discards", "hand_size", "shared")}

    @property
    def stock(self) -> dict[str, Ware]:
        """All that the shop may offer: the items, upgrades and consumables, and the packs."""
        return self.wares | self.packs

    def ware(self, name: str) -> Ware:
        """What is held at first, gained or picked need not be in the shop."""
        return self.wares.get(name) or self.packs.get(name) or _NOT_FOR_SALE

    def rough_payout(self, facts: Mapping[str, Any]) -> float:
        """For a bot's imagined facts, at which the formula may fail."""
        try:
            return float(self.payout.value(facts))
        except (InputError, OverflowError):
            return 0


def settings_in(table: object, defined: Collection[str], facts: Collection[str]) -> Settings:
    """`defined` has the names of the config's own rules, and `facts` those of its own facts."""
    run = TableReader("run", table, _KEYS)
    shop = run.table("shop", ("offers", "reroll", "remove", "sell"))
    goals = run.table("goals", ("win_rate", "rounds"))
    targets, bosses, round_goals = _targets(run), run.table("bosses"), goals.table("rounds")
    rarities = _rarities(run.table("rarities"))
    wares = WareReader(rarities, defined, facts)
    return Settings(
        targets=targets,
        plays=run.whole("plays", 4, 1, _MOST_MOVES),
        discards=run.whole("discards", 3, 0, _MOST_MOVES),
        hand_size=run.whole("hand_size", 8, 1, limits.HAND),
        shared=run.whole("shared", 0, 0, limits.HAND),
        money=run.whole("money", 4, 0, limits.MONEY),
        slots=run.whole("slots", 5, 0, limits.SLOTS),
        pockets=run.whole("pockets", 2, 0, limits.POCKETS),
        start=run.names("start", limits.HELD),
        payout=run.formula("payout", "3 + hands_left"),
        bosses={n: bosses.names(key, limits.ITEMS) for key, n in _rounds_in(bosses, targets)},
        offers=shop.whole("offers", 3, 0, limits.OFFERS),
        reroll=shop.price("reroll", 2),
        remove=shop.price("remove", None) if "remove" in shop.given else None,
        sell=shop.formula("sell", "price // 2"),
        wares=wares.items_in(run.table("items")),
        packs=wares.packs_in(run.table("packs")),
        rarities=rarities,
        title=run.text("title", _TITLE),
        story=run.text("story", _STORY),
        looks=dict(_looks(run.table("looks"), "")),
        win_rate_goal=goals.share_range("win_rate") if "win_rate" in goals.given else None,
        round_goals={n: round_goals.share_range(k) for k, n in _rounds_in(round_goals, targets)},
    )


def _targets(run: TableReader) -> tuple[int, ...]:
    targets = run.given.get("targets")
    if not (isinstance(targets, list) and 1 <= len(targets) <= limits.ROUNDS):
        raise run.mistake("targets", f"a list of 1 to {limits.ROUNDS} totals, such as [300, 450]")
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


def _rarities(table: TableReader) -> dict[str, float]:
    for name in table.given.keys() & SOURCES:
        raise ConfigError("a pack's `from` has this name already").at(f"{table.key}.{name}")
    return {name: table.number(name, 0) for name in table.given}


def _looks(table: TableReader, prefix: str) -> Iterator[tuple[str, Looks]]:
    for key in table.given:
        inner = table.table(key)
        if any(isinstance(value, Mapping) for value in inner.given.values()):  # A dotted name.
            yield from _looks(inner, f"{prefix}{key}.")
        else:
            own = table.table(key, Looks._fields)
            yield prefix + key, Looks(own.text("title", _TITLE), own.text("icon", _ICON))
