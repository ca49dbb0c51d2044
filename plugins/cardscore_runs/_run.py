"""A run: rounds with a shop between them. It never blocks or prints, so anything can drive it."""

import contextlib
import dataclasses
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from cardscore import (
    Card,
    Change,
    ConfigError,
    Engine,
    FactError,
    PluginError,
    Result,
    RuleError,
    SessionError,
    Step,
)
from cardscore.games import SaveFile
from cardscore.rounds import Round

from . import _moves
from ._config.arguments import Config, engine_of
from ._config.game import Game, game_of
from ._config.records import Event, Item
from ._round.view import RunView, player_view_of
from ._saves import format as _format
from ._saves.mending import standing_under
from ._shop.stall import Move
from ._shop.view import ShopView, choices_of, offers_of, view_of
from ._state.consumables import preview_use
from ._state.items import held_items
from ._state.standing import Standing

AnyPath: TypeAlias = str | os.PathLike[str]
Selection: TypeAlias = str | Card | int | Iterable[str | Card] | Iterable[int]

_FAULTS_OF_THE_RULES = ConfigError, FactError, PluginError, RuleError


class Run:
    """One game from its first round to its end, under an engine whose config has `[run]`.

    An illegal move or purchase raises an `InputError`. A move that raises anything changes nothing.
    """

    _can_be_mended = True

    def __init__(self, engine: Engine, *, seed: int | None = None) -> None:
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        self._now = _moves.begin(game_of(engine), seed)
        self._files: dict[str, SaveFile] = {}

    @classmethod
    def from_config(
        cls,
        config: AnyPath | Mapping[str, Any],
        *,
        seed: int | None = None,
        plugins: Mapping[str, Any] | None = None,
    ) -> "Run":
        """Begin the game in a TOML file, or in a mapping with the same keys."""
        return cls(engine_of(config, plugins), seed=seed)

    def legal_moves(self) -> Iterator[Move]:
        """Each move that can be made now. A set of cards comes once, and is legal in any order."""
        return _moves.legal_moves(self._now)

    def apply(self, move: Sequence[Any]) -> Any:
        """Make a move. A play gives its `Result`, and a discard its changes."""
        return self._atomically(lambda now: _moves.apply(now, move))

    def copy(self) -> "Run":
        """A run that goes on apart from this one, with the same luck. So keep it from players."""
        twin = _run_at(dataclasses.replace(self._now, round=self.round.copy()))
        twin._can_be_mended = self._can_be_mended  # noqa: SLF001
        return twin

    def play(self, cards: Selection) -> Result:
        """Play cards or positions of the hand."""
        result: Result = self.apply(("play", cards))
        return result

    def discard(self, cards: Selection) -> tuple[Change, ...]:
        changes: tuple[Change, ...] = self.apply(("discard", cards))
        return changes

    def buy(self, offer: int) -> None:
        """Buy an offer, by its position from 0. An item joins the others on the right."""
        self.apply(("buy", offer))

    def sell(self, item: int) -> None:
        """Sell an item, by its position from 0. The pocket's places follow the items'."""
        self.apply(("sell", item))

    def move(self, item: int, to: int) -> None:
        """Move an item to another position. Items act from left to right."""
        if not (self.phase == "shop" and item == to and item in range(len(self.items))):
            self.apply(("move", item, to))

    def reroll(self) -> None:
        """Pay for new offers."""
        self.apply(("reroll",))

    def next_round(self) -> None:
        """Leave the shop."""
        _moves.check_phase(self._now, "shop")
        self.apply(("leave",))

    def preview_use(self, place: int, cards: Selection = ()) -> tuple[Step, ...]:
        """What a consumable would change. It is no move, and shows what chance may do, unrolled."""
        _moves.check_phase(self._now, "round", "shop")
        return preview_use(self._now, place, cards)

    def title_of(self, id: str) -> str:
        """What players call the rule with this id or name. Without a title, that is the id."""
        return self._now.game.settings.looks.get(id.partition("#")[0], ("",))[0] or id

    @property
    def phase(self) -> _moves.Phase:
        return _moves.phase_of(self._now)

    @property
    def round(self) -> Round:
        """The round that is being played, or else the last one. Make its moves through the run."""
        return self._now.round

    @property
    def won(self) -> bool:
        """Whether it is over, with every round won."""
        return self.phase == "over" and self.round.won

    @property
    def seed(self) -> int:
        return self.round.seed

    @property
    def title(self) -> str:
        return self._now.game.settings.title

    @property
    def story(self) -> str:
        return self._now.game.settings.story

    @property
    def rule_names(self) -> tuple[str, ...]:
        """Of every item, upgrade, consumable and boss that it may bring."""
        return tuple(sorted(self._now.game.names))

    @property
    def rarities(self) -> tuple[str, ...]:
        """As they are written. The first is the usual one."""
        return tuple(self._now.game.settings.rarities)

    @property
    def targets(self) -> tuple[int, ...]:
        return self._now.targets

    @property
    def boss_rounds(self) -> tuple[int, ...]:
        """The numbers of the rounds that have a boss."""
        return tuple(sorted(n for n, names in self._now.game.settings.bosses.items() if names))

    @property
    def engine(self) -> Engine:
        """That of the round; in a shop, that of the next round as things stand."""
        return self._now.game.engine_with(self._now.coming_lineup)

    @property
    def deck(self) -> tuple[Card, ...]:
        return self._now.deck

    @property
    def money(self) -> int | float:
        return self._now.money

    @property
    def own_facts(self) -> dict[str, Any]:
        """The facts that the config declares or a rule adjusts, beside those that every run has."""
        return self._now.game.own_facts_in(self.round.facts)

    @property
    def slots(self) -> int:
        return self._now.inventory().slots

    @property
    def pockets(self) -> int:
        """The room for consumables. It is 0 in a game that has none."""
        game = self._now.game
        return game.settings.pockets if "on_use" in game.hooks else 0

    @property
    def reroll_price(self) -> int:
        with self._advising():
            return self._now.inventory().reroll_price

    @property
    def remove_price(self) -> int | None:
        """None where the shop removes no cards."""
        with self._advising():
            return self._now.inventory().remove_price

    @property
    def offers(self) -> tuple[Item, ...]:
        with self._advising():
            return offers_of(self._now)

    @property
    def choices(self) -> tuple[Item, ...]:
        """What the open pack shows."""
        return choices_of(self._now)

    @property
    def picks_left(self) -> int:
        shop = self._now.shop
        return shop.pack.picks if shop and shop.pack else 0

    @property
    def items(self) -> tuple[Item, ...]:
        """The items that take a slot, from left to right."""
        now = self._now
        return held_items(now, list(filter(now.game.takes_a_slot, now.held)))

    @property
    def upgrades(self) -> tuple[Item, ...]:
        now = self._now
        others = [held for held in now.held if held.role != "consumable"]
        return held_items(now, [held for held in others if not now.game.takes_a_slot(held)])

    @property
    def pocket(self) -> tuple[Item, ...]:
        return held_items(self._now, [held for held in self._now.held if held.role == "consumable"])

    @property
    def boss(self) -> Item | None:
        """That of the round; in a shop, the coming one."""
        return self._now.boss and held_items(self._now, [self._now.boss])[0]

    @property
    def log(self) -> tuple[Event, ...]:
        return self._now.log

    def player_view(self) -> RunView:
        """What a player may know of the round, and what the run pays for winning it."""
        return player_view_of(self._now)

    def shop_view(self) -> ShopView:
        """What a shopper may know. It needs each price, so a faulty formula raises."""
        _moves.check_phase(self._now, "shop", "pack")
        with self._advising():
            return view_of(self._now)

    def to_dict(self) -> dict[str, Any]:
        """The run and its config as JSON data. It holds the seed, so keep it from players."""
        return _format.encode(self._now)

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        *,
        config: Config | None = None,
        plugins: Mapping[str, Any] | None = None,
    ) -> "Run":
        """Go on with a saved run: under its own config, or else under a mended `config`."""
        run: Run = cls.__new__(cls)
        if config is None:
            run._now = _format.decode(data, plugins)
        else:
            run._now = standing_under(game_of(engine_of(config, plugins)), data)
        run._files = {}
        if run.round.number < len(run.targets):  # An earlier release saved a payout that failed.
            run._atomically(_moves.finish_round)
        return run

    def save(self, path: AnyPath) -> None:
        """Write the run atomically. A file that is not a saved run is never replaced.

        Nor is one that something else has written since this run loaded or saved it.
        """
        file = self._files.get(os.path.realpath(path))
        if file is None:
            file = SaveFile(path)
            if os.path.isfile(path) and os.path.getsize(path):
                file.read(_format.parsed)
        file.write(self.to_dict())
        self._files[os.path.realpath(path)] = file

    @classmethod
    def load(
        cls,
        path: AnyPath,
        *,
        config: Config | None = None,
        plugins: Mapping[str, Any] | None = None,
    ) -> "Run":
        file, engine = SaveFile(path), None if config is None else engine_of(config, plugins)
        run = file.read(lambda data: cls.from_dict(data, config=engine, plugins=plugins))
        if run is None:
            raise SessionError(f"there is no file {path}")
        run._files[os.path.realpath(path)] = file
        return run

    def __reduce__(self) -> tuple[object, ...]:
        return _restored, (self.to_dict(), _format.with_names(self._now.game)[1])

    def __repr__(self) -> str:
        phase = ("won" if self.won else "lost") if self.phase == "over" else f"in the {self.phase}"
        return f"<Run: round {self.round.number} of {len(self.targets)}, {phase}, ${self.money}>"

    def _atomically(self, change: Callable[[Standing], Any]) -> Any:
        """Make a move happen whole or not at all, whatever it raises."""
        before, restore_round = self._now, self.round.checkpoint()
        try:
            self._now = dataclasses.replace(before)
            with self._advising():
                return change(self._now)
        except BaseException:
            restore_round()
            self._now = before
            raise

    @contextlib.contextmanager
    def _advising(self) -> Iterator[None]:
        """If the rules are at fault, and not the move, let the error say how to go on."""
        try:
            yield
        except _FAULTS_OF_THE_RULES as error:
            if self._can_be_mended:
                error.hint = _format.how_to_mend(error)
            raise


def _run_at(standing: Standing) -> Run:
    run: Run = Run.__new__(Run)
    run._now, run._files = standing, {}  # noqa: SLF001
    return run


def run_of(game: Game, seed: int) -> Run:
    """A run that is never saved. Its game may be a variant, which no config describes."""
    run = _run_at(_moves.begin(game, seed))
    run._can_be_mended = False  # noqa: SLF001
    return run


def _restored(data: Mapping[str, Any], plugins: Mapping[str, Any]) -> Run:
    return Run.from_dict(data, plugins=plugins)
