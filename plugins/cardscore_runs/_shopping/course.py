"""What becomes of one rule over some rounds of the default player's."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from statistics import fmean
from typing import Any, NamedTuple

from cardscore import Engine, InputError
from cardscore.rounds import ROUND_FACTS, Round

from .._config.game import Game
from .._config.run_facts import DECK_FACTS, RUN_FACTS
from .._state.log import retired_in
from .typical import Cards, played_out, usual_of

LONGEST = 8
"""An item is followed for so many rounds, and then taken to stay as it is."""
_ROUNDS_COMPARED = 24
_MONEY_LEVELS = (0, 1, 2, 3, 4, 5, 6, 8, 12, 20)  # in typical prices


class Stage(NamedTuple):
    """Where things stand as a round starts."""

    state: Mapping[str, Any]
    deck: Cards
    facts: Mapping[str, Any]
    """The facts that last from round to round, other than the money."""


class Course(NamedTuple):
    stages: Sequence[Stage]
    """By the number of rounds for which the rule has been held."""
    lifetime: int | None
    """The rounds until it retires."""
    numbers: Mapping[str, float]
    """The facts with which a round starts, and the slots with which it ends."""
    incomes: Sequence[float]
    """What a round brings at each of `Trials.money_levels`, the run's payout included."""

    def at(self, age: int) -> Stage:
        return self.stages[min(age, len(self.stages) - 1)]


class Trials:
    """Rounds like the game's own, with fixed seeds and a typical sum of money."""

    def __init__(self, game: Game) -> None:
        self._game = game
        prices = sorted(ware.price for ware in game.settings.wares.values() if ware.price)
        self.typical_price = prices[(len(prices) - 1) // 2] if prices else 1
        self.money = 2 * self.typical_price
        self.money_levels = [level * self.typical_price for level in _MONEY_LEVELS]
        self.length = min(len(game.settings.targets), LONGEST)

    def facts(self, number: int, money: int) -> dict[str, Any]:
        items = min(number, self._game.settings.slots)
        return self._game.facts_of_round(number, money, items, boss=False)

    def round(self, engine: Engine, seed: int, money: int | None = None, **more: Any) -> Round:
        """`more` has further arguments of `Round`."""
        settings = self._game.settings
        facts = more.pop("facts", None) or self.facts(1, self.money if money is None else money)
        return Round(
            engine,
            **settings.of_a_round,
            facts=self._game.first_facts | facts,
            seed=seed,
            **more,
        )

    def rounds(self, engine: Engine, stage: Stage) -> Iterator[Round]:
        """Without a target, and each from this stage. Every engine gets the same deals."""
        for seed in range(_ROUNDS_COMPARED):
            first, facts = self.round(engine, seed, state=stage.state), self.facts(1, self.money)
            yield first.next(deck=stage.deck, facts={**stage.facts, **facts})

    def usual_total(self, engine: Engine, stage: Stage) -> float:
        return usual_of([played_out(game).total for game in self.rounds(engine, stage)])

    def first_stage(self, engine: Engine) -> Stage:
        return Stage({}, engine.deck, self._game.first_facts)

    def course(self, engine: Engine, target: int, id: str | None) -> Course:
        """`id` is that of the rule that is followed. `target` should mostly be within reach."""
        game = self.round(engine, 0, target=target)
        numbers = {name: game.facts[name] for name in ("hands_left", "discards_left", "hand_size")}
        numbers["target"] = game.facts["target"] / target
        stages, incomes, lifetime = [self.first_stage(engine)], [], None
        for number in range(1, self.length + 1):
            played_out(game)
            numbers.setdefault("slots", game.facts["slots"])
            incomes.append(game.facts["money"] - self.money + self._payout(game))
            stages.append(Stage(game.state, game.deck, _lasting(game.facts)))
            if id in retired_in(game):
                lifetime = number
                break
            if number == 2 and stages[0] == stages[-1] and not _has_changes(game):
                break
            try:
                game = game.next(target=target, facts=self.facts(number + 1, self.money))
            except InputError:
                break
        curve = self._income_by_money(engine)
        usual = fmean(incomes) - curve[self.money_levels.index(self.money)]
        return Course(stages, lifetime, numbers, [usual + income for income in curve])

    def _payout(self, game: Round) -> float:
        """With one play left. How soon a trial is won tells nothing of a real round."""
        return self._game.settings.rough_payout(game.facts | {"hands_left": 1})

    def _income_by_money(self, engine: Engine) -> list[float]:
        """From rounds that are won at once. Most rules pay the poor and the rich alike."""

        def income(money: int) -> float:
            with suppress(InputError):
                game = self.round(engine, 0, target=1, money=money)
                while not game.is_over:
                    game.play(range(min(len(game.hand), max(engine.rules.sizes))))
                return float(game.facts["money"] - money + self._payout(game))
            return 0

        least, *_, most = self.money_levels
        if (usual := income(self.money)) == income(least) == income(most):
            return [usual] * len(self.money_levels)
        return list(map(income, self.money_levels))


def _lasting(facts: Mapping[str, Any]) -> dict[str, Any]:
    own = {*ROUND_FACTS, *RUN_FACTS, *DECK_FACTS, "deck_tags", "joker_slots"}
    return {name: value for name, value in facts.items() if name not in own}


def _has_changes(game: Round) -> bool:
    return any(entry.changes for entry in game.log if entry.kind in ("play", "discard"))
