"""A run: rounds with a shop between them. It never blocks or prints, so anything can drive it."""

import contextlib
import dataclasses
import functools
import math
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Concatenate, Literal, ParamSpec, TypeAlias, TypeVar

from cardscore import (
    Card,
    Change,
    ConfigError,
    Engine,
    FactError,
    InputError,
    PlayError,
    PluginError,
    Result,
    RuleError,
    SessionError,
)
from cardscore.games import SaveFile
from cardscore.rounds import PlayerView, Round

from . import _format, _limits
from ._arguments import Config, engine_of
from ._deck import deck_facts, deck_under
from ._draws import draw_boss, draw_offers
from ._game import Game, game_of
from ._log import events_of, retired_in
from ._mending import standing_under
from ._records import Event, Held, Item
from ._standing import Shop, Standing
from ._table import shown
from ._view import ShopView

AnyPath: TypeAlias = str | os.PathLike[str]
Selection: TypeAlias = str | Card | int | Iterable[str | Card] | Iterable[int]
P = ParamSpec("P")
T = TypeVar("T")

_FAULTS_OF_THE_RULES = ConfigError, FactError, PluginError, RuleError


def _atomic(move: Callable[Concatenate["Run", P], T]) -> Callable[Concatenate["Run", P], T]:
    """Make a move happen whole or not at all, whatever it raises."""

    @functools.wraps(move)
    def atomic_move(run: "Run", /, *arguments: P.args, **keywords: P.kwargs) -> T:
        before = run._now  # noqa: SLF001
        restore_round = before.round.checkpoint()
        try:
            run._now = dataclasses.replace(before)  # noqa: SLF001
            return move(run, *arguments, **keywords)
        except BaseException as error:
            restore_round()
            run._now = before  # noqa: SLF001
            run._advise(error)  # noqa: SLF001
            raise

    return atomic_move


class Run:
    """One game from its first round to its end, under an engine whose config has `[run]`.

    An illegal move or purchase raises an `InputError`. A move that raises anything changes nothing.
    """

    _can_be_mended = True

    def __init__(self, engine: Engine, *, seed: int | None = None) -> None:
        self._start(game_of(engine), seed)

    def _start(self, game: Game, seed: int | None) -> None:
        self._game = game
        self._files: dict[str, SaveFile] = {}
        seed = int.from_bytes(os.urandom(4)) if seed is None else seed
        settings, held = game.settings, game.held_at_first
        boss = draw_boss(game, seed, 1, held)
        lineup = game.in_order(held, boss)
        first = Round(
            game.engine_with(lineup),
            target=settings.targets[0],
            **settings.of_a_round,
            facts=game.first_facts | _facts_for(game, 1, settings.money, held, boss),
            seed=seed,
        )
        self._now = Standing(
            first, lineup, held, boss, log=(Event("start", 1, "", settings.money),)
        )
        self._begin_round()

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

    @property
    def phase(self) -> Literal["round", "shop", "over"]:
        return "shop" if self._now.shop else "over" if self.round.is_over else "round"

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
    def targets(self) -> tuple[int, ...]:
        return self._game.settings.targets

    @property
    def boss_rounds(self) -> tuple[int, ...]:
        """The numbers of the rounds that have a boss."""
        return tuple(sorted(n for n, names in self._game.settings.bosses.items() if names))

    @property
    def engine(self) -> Engine:
        """That of the round; in a shop, that of the next round as things stand."""
        return self._game.engine_with(self._lineup)

    @property
    def deck(self) -> tuple[Card, ...]:
        return self._deck_with(self._lineup)

    @property
    def money(self) -> int | float:
        return sum(event.money for event in self._now.log)

    @property
    def own_facts(self) -> dict[str, Any]:
        """The facts that the config declares or a rule adjusts, beside those that every run has."""
        return self._game.own_facts_in(self.round.facts)

    @property
    def slots(self) -> int:
        return min(max(int(self.round.facts["slots"]), 0), _limits.SLOTS)

    @property
    def reroll_price(self) -> int:
        return max(int(self.round.facts["reroll_price"]), 0)

    @property
    def offers(self) -> tuple[Item, ...]:
        game, names = self._game, self._now.shop.offers if self._now.shop else ()
        wares = {name: game.settings.ware(name) for name in names}
        return tuple(Item(n, w.price, game.text_of(n), slot=w.slot) for n, w in wares.items())

    @property
    def items(self) -> tuple[Item, ...]:
        """The items that take a slot, from left to right."""
        return self._described(self._in_slots)

    @property
    def upgrades(self) -> tuple[Item, ...]:
        return self._described([held for held in self._now.held if held not in self._in_slots])

    @property
    def boss(self) -> Item | None:
        """That of the round; in a shop, the coming one."""
        boss = self._now.boss
        return boss and Item(boss.name, 0, self._texts([boss])[boss.id], boss.id, slot=False)

    @property
    def log(self) -> tuple[Event, ...]:
        return self._now.log

    def player_view(self) -> PlayerView:
        """What a player may know of the round, and what the run pays for winning it."""
        settings = self._game.settings
        is_last = self.round.number == len(settings.targets)
        return dataclasses.replace(
            self.round.view(), payout=settings.rough_payout, is_last_round=is_last
        )

    def shop_view(self) -> ShopView:
        """What a shopper may know. It needs each sale price, so a faulty `shop.sell` raises."""
        self._shop()
        last, facts = self.round, self._facts
        try:
            for held in self._in_slots:
                self._sale_price(held, facts)
        except RuleError as error:
            self._advise(error)
            raise
        return ShopView(
            money=self.money,
            slots=self.slots,
            reroll_price=self.reroll_price,
            offers=self.offers,
            items=self.items,
            upgrades=self.upgrades,
            boss=self.boss,
            round_number=last.number + 1,
            targets=self.targets,
            deck=self.deck,
            facts=facts,
            history=last.history,
            state=self._state(),
            log=self.log,
            _game=self._game,
            _lineup=self._lineup,
        )

    @_atomic
    def play(self, cards: Selection) -> Result:
        """Play cards or positions of the hand."""
        entries = self._before_a_move()
        result = self.round.play(cards)
        self._record(entries)
        return result

    @_atomic
    def discard(self, cards: Selection) -> tuple[Change, ...]:
        entries = self._before_a_move()
        changes = self.round.discard(cards)
        self._record(entries)
        return changes

    @_atomic
    def buy(self, offer: int) -> None:
        """Buy an offer, by its position from 0. It joins the items on the right."""
        shop, now = self._shop(), self._now
        name = shop.offers[_position("offer", offer, len(shop.offers))]
        ware = self._game.settings.ware(name)
        self._check_price(f'"{name}"', ware.price)
        if ware.slot and len(self._in_slots) >= self.slots:
            raise InputError(f'there is no free slot for "{name}". Sell an item first')
        if len(now.held) >= _limits.HELD:
            raise InputError(f"a run holds at most {_limits.HELD} items and upgrades")
        new = self._game.new(name, [*now.held, now.boss])
        self._hold([*now.held, new])
        now.shop = Shop(shop.offers[:offer] + shop.offers[offer + 1 :], shop.rerolls)
        self._note("buy", new.id, -ware.price)

    @_atomic
    def sell(self, item: int) -> None:
        """Sell an item, by its position from 0. It forgets its state."""
        self._shop()
        sold = self._in_slots[_position("item", item, len(self._in_slots))]
        price = self._sale_price(sold, self._facts)
        self._hold([held for held in self._now.held if held != sold])
        self._now.forgotten += (sold.id,)
        self._note("sell", sold.id, price)

    @_atomic
    def move(self, item: int, to: int) -> None:
        """Move an item to another position. Items act from left to right."""
        self._shop()
        items = self._in_slots
        upgrades = [held for held in self._now.held if held not in items]
        place = _position("item", to, len(items))
        items.insert(place, items.pop(_position("item", item, len(items))))
        self._hold([*upgrades, *items])

    @_atomic
    def reroll(self) -> None:
        """Pay for new offers."""
        shop = self._shop()
        if shop.rerolls >= _limits.REROLLS:
            raise InputError(f"a shop allows at most {_limits.REROLLS} rerolls")
        self._check_price("a reroll", self.reroll_price)
        self._now.shop = self._stocked(shop.rerolls + 1)
        self._note("reroll", "", -self.reroll_price)

    @_atomic
    def next_round(self) -> None:
        """Leave the shop."""
        self._shop()
        game, now, number = self._game, self._now, self.round.number + 1
        now.round = self.round.next(
            engine=self.engine,
            target=self.targets[number - 1],
            **game.settings.of_a_round,
            facts=_facts_for(game, number, self.money, now.held, now.boss),
            deck=self.deck,
            forget=now.forgotten,
        )
        now.lineup, now.shop, now.forgotten = game.in_order(now.held, now.boss), None, ()
        self._begin_round()

    def to_dict(self) -> dict[str, Any]:
        """The run and its config as JSON data. It holds the seed, so keep it from players."""
        return _format.encode(self._game, self._now)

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
            run._game, run._now = _format.decode(data, plugins)
        else:
            run._game = game_of(engine_of(config, plugins))
            run._now = standing_under(run._game, data)
        run._files = {}
        if run._now.is_payout_due and run.round.number < len(run.targets):
            _atomic(Run._end_won_round)(run)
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
        return _restored, (self.to_dict(), _format.with_names(self._game)[1])

    def __repr__(self) -> str:
        phase = ("won" if self.won else "lost") if self.phase == "over" else f"in the {self.phase}"
        return f"<Run: round {self.round.number} of {len(self.targets)}, {phase}, ${self.money}>"

    @property
    def _lineup(self) -> tuple[Held, ...]:
        return self._game.in_order(self._now.held, self._now.boss)

    @property
    def _in_slots(self) -> list[Held]:
        return list(filter(self._game.takes_a_slot, self._now.held))

    def _deck_with(self, lineup: tuple[Held, ...]) -> tuple[Card, ...]:
        game, played = self._game, self.round
        if lineup == self._now.lineup or not game.may_change_rules((*lineup, *self._now.lineup)):
            return played.deck
        return deck_under(game.engine_with(lineup), played.engine, played.deck)

    def _facts_with(self, held: tuple[Held, ...], boss: Held | None) -> dict[str, Any]:
        """The round's facts, with those of what the player owns brought up to date."""
        facts = self.round.facts
        facts |= {"money": self.money, "item_count": sum(map(self._game.takes_a_slot, held))}
        of_deck = deck_facts(self._deck_with(self._game.in_order(held, boss)), facts.keys())
        return facts | of_deck

    @property
    def _facts(self) -> dict[str, Any]:
        return self._facts_with(self._now.held, self._now.boss)

    def _state(self) -> dict[str, Any]:
        return {id: kept for id, kept in self.round.state.items() if id not in self._now.forgotten}

    def _texts(self, wanted: list[Held]) -> dict[str, str]:
        return self._game.texts(self._lineup, wanted, self._state())

    def _described(self, lineup: list[Held]) -> tuple[Item, ...]:
        if not lineup:
            return ()
        texts, facts, items = self._texts(lineup), self._facts, []
        for held in lineup:
            ware = self._game.settings.ware(held.name)
            slot, sells_for = self._game.takes_a_slot(held), None
            with contextlib.suppress(RuleError):  # Only the sale fails, and not the whole run.
                sells_for = self._sale_price(held, facts) if slot else None
            items.append(Item(held.name, ware.price, texts[held.id], held.id, slot, sells_for))
        return tuple(items)

    def _sale_price(self, held: Held, facts: dict[str, Any]) -> int:
        settings = self._game.settings
        price = settings.ware(held.name).price
        return max(math.floor(settings.sell.value(facts | {"price": price})), 0)

    def _advise(self, error: BaseException) -> None:
        """If the rules are at fault, and not the move, let the error say how to go on."""
        if self._can_be_mended and isinstance(error, _FAULTS_OF_THE_RULES):
            error.hint = _format.how_to_mend(error)

    def _note(self, kind: Any, name: str, money: int = 0) -> None:
        self._now.log += (Event(kind, self.round.number, name, money),)

    def _before_a_move(self) -> int:
        """The length of the round's log."""
        if self.phase != "round":
            where = "leave the shop first, with next_round" if self._now.shop else "the run is over"
            raise PlayError(where)
        return len(self.round.log)

    def _shop(self) -> Shop:
        if self._now.shop is None:
            is_over = self.phase == "over"
            raise InputError("the run is over" if is_over else "the shop opens after the round")
        return self._now.shop

    def _check_price(self, what: str, price: int) -> None:
        if price and price > self.money:
            raise InputError(f"{what} costs ${price}, but you have ${self.money}")

    def _hold(self, held: list[Held]) -> None:
        try:
            self._game.check(self._game.in_order(held, self._now.boss))
        except ConfigError as error:
            raise InputError.of(error).at("these items can't go together") from error
        self._now.held = tuple(held)

    def _begin_round(self) -> None:
        boss, first = self._now.boss, self.round
        opening = Event("round", first.number, boss.name if boss else "", 0, first.target or 0)
        self._now.log += (opening,)
        self._record(0)

    def _record(self, entries_before: int) -> None:
        played = self.round
        self._now.log += tuple(events_of(played, played.log[entries_before:]))
        if played.won:
            self._end_won_round()

    def _end_won_round(self) -> None:
        """By the payout, the boss and the retired items have gone."""
        retired = retired_in(self.round)
        kept = tuple(held for held in self._now.held if held.id not in retired)
        payout = self._game.settings.payout.value(self._facts_with(kept, None))
        self._note("payout", "", math.floor(payout))
        if self.round.number < len(self.targets):
            self._open_shop(kept, retired)

    def _open_shop(self, kept: tuple[Held, ...], retired: set[str]) -> None:
        now = self._now
        for held in now.held:
            if held.id in retired:
                self._note("retire", held.id)
        now.forgotten = tuple(h.id for h in now.lineup if h.id in retired or h == now.boss)
        now.held = kept
        now.boss = draw_boss(self._game, self.seed, self.round.number + 1, now.held)
        now.shop = self._stocked(0)

    def _stocked(self, rerolls: int) -> Shop:
        now, occasion = self._now, (self.seed, self.round.number, rerolls)
        count = self.round.facts["offers"]
        return Shop(draw_offers(self._game, occasion, now.held, now.boss, count), rerolls)


def _facts_for(
    game: Game, number: int, money: float, held: Iterable[Held], boss: Held | None
) -> dict[str, Any]:
    return game.facts_of_round(number, money, sum(map(game.takes_a_slot, held)), boss is not None)


def run_of(game: Game, seed: int) -> Run:
    """A run that is never saved. Its game may be a variant, which no config describes."""
    run: Run = Run.__new__(Run)
    run._can_be_mended = False  # noqa: SLF001
    run._start(game, seed)  # noqa: SLF001
    return run


def _position(noun: str, position: int, count: int) -> int:
    if type(position) is not int or not 0 <= position < count:
        known = f"They are numbered from 0 to {count - 1}" if count else "There are none"
        raise InputError(f"there is no {noun} {shown(position)}. {known}")
    return position


def _restored(data: Mapping[str, Any], plugins: Mapping[str, Any]) -> Run:
    return Run.from_dict(data, plugins=plugins)
