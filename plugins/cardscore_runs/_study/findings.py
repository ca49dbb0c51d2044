"""What a report says in words. Each must stand beyond the noise, over all the things tested."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from statistics import median_low
from typing import TypeAlias

from cardscore.analysis import wilson

from .._config.game import Game
from .._shopping.appraisal import appraisal_of
from .report import Row
from .statistics import Difference, z_for
from .tally import RUNAWAY, Tally

Pair: TypeAlias = tuple[str, str]

MOST_PAIRED = 60
"""Pairs are looked for among so many items."""
_MOST_PAIRS = 3
_WALL = 0.3  # of a round's players
_TELLING = 0.1  # A difference in win rate that a designer would act on.
_SELDOM = 0.15  # of the runs in which an item is offered
_NO_GAIN, _SYNERGY = 0.01, 0.15  # in the logarithm of a total


def about_goals(goals: Sequence[Row]) -> Iterator[str]:
    for goal in goals:
        if goal["missed"]:
            what = f"Round {goal['round']} lets through" if goal["round"] else "The bots win"
            least, most = goal["goal"]
            yield f"{what} {goal['value']:.0%}, but the goal is {least:.0%} to {most:.0%}."


def about_rounds(tally: Tally) -> Iterator[str]:
    rounds, z = tally.rounds, z_for(len(tally.rounds))
    for number, each in enumerate(rounds, 1):
        others = [other for other in rounds if other is not each]
        lost, reached = sum(o.lost for o in others), sum(o.reached for o in others)
        least = wilson(each.lost, each.reached, z)[0]
        is_wall = least > max(_WALL, 2 * lost / reached) if reached else least > 2 * _WALL
        neighbours = [o for o in rounds[max(number - 2, 0) : number + 1] if o is not each]
        is_step = any(least > 1.5 * wilson(o.lost, o.reached, 1)[0] for o in neighbours)
        if is_wall and is_step:
            elsewhere = f", against {lost / reached:.0%} in the other rounds" if reached else ""
            share = f"{each.lost / each.reached:.0%} of the runs that reach it"
            yield f"Round {number} is a wall: it ends {share}{elsewhere}."
    yield from _about_bosses(tally)
    running = [wilson(each.runaways, each.reached, z)[0] > _TELLING for each in rounds]
    if any(running) and not running[0]:
        number = running.index(True) + 1
        share = f"{rounds[number - 1].runaways / rounds[number - 1].reached:.0%}"
        yield (
            f"The score runs away from round {number}: {share} of the runs there "
            f"total at least {RUNAWAY} times the target."
        )


def _about_bosses(tally: Tally) -> Iterator[str]:
    z = z_for(sum(len(each.bosses_met) for each in tally.rounds))
    for number, each in enumerate(tally.rounds, 1):
        for name, met in sorted(each.bosses_met.items()):
            lost, others = each.lost_to[name], each.reached - met
            if others and wilson(lost, met, z)[0] > wilson(each.lost - lost, others, z)[1]:
                yield (
                    f"In round {number}, {name} ends {lost / met:.0%} of the runs that meet it, "
                    f"and the other bosses {(each.lost - lost) / others:.0%}."
                )


class ItemFindings:
    """An item has at most one. The effects are those of paired runs, where there were any."""

    def __init__(
        self, game: Game, tally: Tally, effects: Mapping[str, Difference], is_choosy: bool
    ) -> None:
        """`is_choosy` says whether the shopper's purchases tell anything of the items."""
        self._tally, self._effects, self._is_choosy = tally, effects, is_choosy
        self._prices = {name: ware.price for name, ware in game.settings.stock.items()}
        self._game = game
        self._z = z_for(len(tally.items))
        met = [name for name, item in tally.items.items() if item.offered or name in effects]
        met = [name for name in met if name in game.names and game.role_of(name) != "consumable"]
        appraisal = appraisal_of(game) if met else None
        can_tell = appraisal and appraisal.bench.typical.plays
        self._gains = {n: appraisal.gain_of([n]) for n in met} if appraisal and can_tell else {}

    def __iter__(self) -> Iterator[str]:
        for name in self._tally.items:
            tests = self._by_effect, self._by_score, self._by_sales, self._by_small_effect
            if found := next(filter(None, (test(name) for test in tests)), None):
                yield found

    def _usual(self, name: str, worths: Mapping[str, float]) -> float:
        """What the other items that help would be worth at this one's price."""
        prices = {other: max(price, 1) for other, price in self._prices.items()}
        rates = [w / prices[other] for other, w in worths.items() if other != name and w > 0]
        return median_low(rates) * prices[name] if rates else 0

    def _usual_effect(self, name: str) -> float:
        return self._usual(name, {other: effect.mean for other, effect in self._effects.items()})

    def _by_effect(self, name: str) -> str | None:
        if not (effect := self._effects.get(name)):
            return None
        margin, usual = effect.margin(self._z), self._usual_effect(name)
        if effect.mean + margin < 0:
            return f"{name} is a curse: held for free, it costs {_points(-effect.mean)}."
        leads = effect.mean > max(other.mean for other in self._effects.values()) / 2
        has_rivals = len(self._effects) > 1
        if has_rivals and leads and effect.mean - margin > max(2.5 * usual, usual + _TELLING):
            return (
                f"{name} is far too strong for ${self._prices[name]}: it adds "
                f"{_points(effect.mean)}, where others add about {100 * usual:.0f} for that price."
            )
        return None

    def _by_small_effect(self, name: str) -> str | None:
        effect, usual = self._effects.get(name), self._usual_effect(name)
        if effect and usual > _TELLING and effect.mean + effect.margin(self._z) < usual / 3:
            return (
                f"{name} is far too weak for ${self._prices[name]}: it adds "
                f"{_points(effect.mean)}, where others add about {100 * usual:.0f} for that price."
            )
        return None

    def _by_score(self, name: str) -> str | None:
        gain, usual = self._gains.get(name, 0), self._usual(name, self._gains)
        if usual and gain > max(3 * usual, usual + math.log(2)):
            return (
                f"{name} is far too strong for ${self._prices[name]}: it multiplies a typical "
                f"total by {_factor(gain)}, and others by about {_factor(usual)} for that price."
            )
        return None

    def _by_sales(self, name: str) -> str | None:
        item, gain = self._tally.items[name], self._gains.get(name)
        is_seldom = wilson(item.runs_bought, item.runs_offered, self._z)[1] < _SELDOM
        if not (self._is_choosy and is_seldom) or gain is None:
            return None
        if self._game.role_of(name) == "item" and not self._game.settings.slots:
            reason = "there is no slot for it"
        elif item.runs_affordable < item.runs_offered / 4:
            reason = f"few can pay ${self._prices[name]} for it"
        elif gain < -_NO_GAIN:
            reason = "it lowers the score"
        elif gain < self._usual(name, self._gains) / 2 or gain < _NO_GAIN:
            reason = f"by itself it adds {'nothing' if gain < _NO_GAIN else 'little'} to a total"
        else:
            return None
        who = "Hardly anybody" if item.runs_bought else "Nobody"
        return f"{who} buys {name}, which was offered in {item.runs_offered:,} runs: {reason}."


def about_pairs(game: Game, tally: Tally, pairs: Mapping[Pair, Difference]) -> Iterator[str]:
    """Any two items can beat their sum where it takes two to win, so a pair must stand out too."""
    z, gains, told = z_for(len(pairs)), _gains_together(game, tally), set()
    for pair, beyond in pairs.items():
        others = [other.mean for each, other in pairs.items() if each != pair]
        least = beyond.mean - beyond.margin(z)
        stands_out = bool(others) and least > max(others) + _TELLING
        if least > 0 and (stands_out or gains.get(pair, 0) > _SYNERGY):
            told.add(pair)
            yield (
                f"{pair[0]} and {pair[1]} are a strong pair: together they add "
                f"{_points(beyond.mean)} beyond the sum of their effects."
            )
    for pair in sorted(gains, key=lambda pair: -gains[pair])[:_MOST_PAIRS]:
        if gains[pair] > math.log(2) and pair not in told:
            yield (
                f"{pair[0]} and {pair[1]} are a strong pair: together they multiply a typical "
                f"total by {_factor(gains[pair])}, beyond what each does alone."
            )


def _gains_together(game: Game, tally: Tally) -> dict[Pair, float]:
    """For the pairs in which one item bears on the other, of the items offered most."""
    most = sorted(tally.items, key=lambda name: -tally.items[name].offered)[:MOST_PAIRED]
    names = [name for name, item in tally.items.items() if item.offered and name in most]
    names = [name for name in names if name in game.names]
    if len(names) < 2 or not (appraisal := appraisal_of(game)).bench.typical.plays:
        return {}
    bearing = {n for n in names if appraisal.of(n).is_entangled or appraisal.of(n).minds_money}
    pairs = (pair for pair in combinations(names, 2) if bearing.intersection(pair))
    return {pair: appraisal.gain_together(*pair) for pair in pairs}


def _points(share: float) -> str:
    return f"{100 * share:z.0f} points of win rate"


def _factor(gain: float) -> str:
    return f"{math.exp(gain):,.1f}" if gain < math.log(10**6) else "over a million"
