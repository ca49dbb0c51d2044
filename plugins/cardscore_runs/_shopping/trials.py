"""Trials: rounds and runs of a game with fixed seeds, no shop and a typical sum of money."""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from cardscore import Engine, InputError
from cardscore.analysis import sensible
from cardscore.rounds import Round

from .. import _moves
from .._config.game import Game
from .._config.records import Held
from .._playing.uses import best_use
from .._round.view import player_view_of
from .._state.consequences import ask_rules
from .._state.standing import Standing
from .effects import Array
from .plays import Cards, play_out

HORIZON = 8
"""A rule is followed for so many rounds, and then taken to stay as it is."""
_ROUNDS = 16
_MONEY_LEVELS = (0, 1, 2, 3, 5, 8, 20)  # in typical prices
_NUMBERS = ("hands_left", "discards_left", "hand_size", "target", "slots")


class Snapshot(NamedTuple):
    """Where things stand as a round starts."""

    lineup: tuple[Held, ...]
    """The rule that is followed, unless it is gone, and the rules that it has brought."""
    state: Mapping[str, Any]
    deck: Cards
    facts: Mapping[str, Any]
    """The facts of the game's own making."""


class Trajectory(NamedTuple):
    """Its lists go by the rounds for which a rule has been held. Their last entries last."""

    snapshots: Sequence[Snapshot]
    incomes: Sequence[Array]
    """What a round brings at each of `Trials.money_levels`, the run's payout included."""
    numbers: Mapping[str, float]
    """The plays, discards, hand size, target and slots, as the first round starts."""


class Trials:
    def __init__(self, game: Game) -> None:
        self._game = game
        prices = sorted(ware.price for ware in game.settings.wares.values() if ware.price)
        self.typical_price = prices[(len(prices) - 1) // 2] if prices else 1
        self.money = 2 * self.typical_price
        self.money_levels = [level * self.typical_price for level in _MONEY_LEVELS]
        self.length = min(len(game.settings.targets), HORIZON)

    def facts(self, number: int, money: int) -> dict[str, Any]:
        items = min(number, self._game.settings.slots)
        return self._game.facts_of_round(number, money, items, boss=False)

    def round(self, engine: Engine, seed: int, money: int | None = None, **more: Any) -> Round:
        """`more` has further arguments of `Round`."""
        facts = more.pop("facts", None) or self.facts(1, self.money if money is None else money)
        given = self._game.settings.of_a_round | more
        return Round(engine, facts=self._game.first_facts | facts, seed=seed, **given)

    def first_snapshot(self, lineup: tuple[Held, ...]) -> Snapshot:
        return Snapshot(lineup, {}, self._game.engine_with(lineup).deck, self._game.first_facts)

    def rounds(self, snapshot: Snapshot) -> Iterator[Round]:
        """Without a target, and each from this snapshot. They always have the same seeds."""
        engine, facts = self._game.engine_with(snapshot.lineup), self.facts(1, self.money)
        for seed in range(_ROUNDS):
            first = self.round(engine, seed, state=snapshot.state)
            yield first.next(deck=snapshot.deck, facts={**snapshot.facts, **facts})

    def totals(self, snapshot: Snapshot) -> list[int]:
        rounds = list(self.rounds(snapshot))
        for game in rounds:
            list(play_out(game))
        return [game.total for game in rounds]

    def begin(self, lineup: tuple[Held, ...], target: int, seed: int = 0) -> Standing:
        """A run that holds just these rules, and goes on after a lost round."""
        names = tuple(held.name for held in lineup)
        game = self._game.variant(
            start=names, money=self.money, targets=(target,) * (self.length + 1),
            bosses={}, wares={}, packs={}, survives_losses=True,
        )  # fmt: skip
        return _moves.begin(game, seed)

    def trajectory(self, lineup: tuple[Held, ...], target: int) -> Trajectory:
        """`target` should mostly be within reach."""
        snapshots, earned = [self.first_snapshot(lineup)], list[float]()
        now = self.begin(lineup, target)
        numbers = {name: now.round.facts[name] for name in _NUMBERS}
        with contextlib.suppress(InputError):
            while len(earned) < self.length:
                earned.append(self._play_a_round(now))
                snapshots.append(self._snapshot(now))
                if snapshots[-3:] == snapshots[-1:] * 3 and not _has_changes_in_moves(now.round):
                    break
                now.note("payout", money=self.money - now.money)
                _moves.apply(now, ("leave",))
        lineups = [snapshot.lineup for snapshot in snapshots]
        by_money = {each: self._income_by_money(each) for each in set(lineups)}
        usual, incomes = self.money_levels.index(self.money), []
        for each in lineups:
            alike = [sum for sum, other in zip(earned, lineups, strict=False) if other == each]
            incomes.append(by_money[each] + (fmean(alike) - by_money[each][usual] if alike else 0))
        return Trajectory(snapshots, incomes, numbers)

    def _play_a_round(self, now: Standing) -> float:
        """With a purchase and a reroll after it. Returns the income."""
        if use := best_use(player_view_of(now)):
            _moves.apply(now, use.move)
        while not now.round.is_over:
            _moves.apply(now, sensible(player_view_of(now)))
        payout = self._payout(now.round)
        ask_rules(now, "on_buy", item="", price=self.typical_price)
        ask_rules(now, "on_reroll", price=now.game.first_reroll_price)
        events = (event for event in now.log if event.round == now.round.number)
        return payout + sum(event.money for event in events if event.kind == "income")

    def _snapshot(self, now: Standing) -> Snapshot:
        facts = {name: now.round.facts.get(name) for name in self._game.first_facts}
        return Snapshot(self._game.in_order(now.held), now.state, now.deck, facts)

    def _payout(self, game: Round) -> float:
        """With one play left. How soon a trial is won tells nothing of a real round."""
        return self._game.settings.rough_payout(game.facts | {"hands_left": 1})

    def _income_by_money(self, lineup: tuple[Held, ...]) -> Array:
        """From rounds that are won at once."""
        engine = self._game.engine_with(lineup)

        def income(money: int) -> float:
            with contextlib.suppress(InputError):
                game = self.round(engine, 0, target=1, money=money)
                size = max(engine.rules.sizes) - len(game.shared)
                while not game.is_over:
                    game.play(range(min(len(game.hand), size)))
                return float(game.facts["money"] - money + self._payout(game))
            return 0

        return np.array(list(map(income, self.money_levels)))


def _has_changes_in_moves(game: Round) -> bool:
    """Such changes go by the cards, so a few rounds are needed for their mean."""
    return any(entry.changes for entry in game.log if entry.kind in ("play", "discard"))
