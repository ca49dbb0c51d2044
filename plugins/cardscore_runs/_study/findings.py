"""What a report says in words. Each must stand beyond the noise, over all the things tested."""

import math
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import NamedTuple, TypeAlias

from cardscore.analysis import wilson

from .._config.game import Game
from .report import Row, usual_for_its_price
from .statistics import Estimate, z_for
from .tally import RUNAWAY, Tally

Pair: TypeAlias = tuple[str, str]

_KINDS = ("curse", "too-strong", "unbought", "too-weak")
"""What may be said of an item, from the most telling to the least."""
_WALL = 0.3  # of a round's players
_TELLING = 0.1  # A difference in win rate, or in the logarithm of a worth, that is worth acting on.
_SELDOM = 0.15  # of the runs in which an item is offered
_WIDE, _WANTED_WIDTH = math.log(1.3), math.log(1.2)  # Half the interval of a worth.


class Finding(NamedTuple):
    kind: str
    subject: str | int | list[str] | None
    """An item or a boss, a round's number, or a pair of items. None stands for the whole game."""
    text: str


def about_goals(goals: Sequence[Row]) -> Iterator[Finding]:
    for goal in goals:
        if goal["missed"]:
            what = f"Round {goal['round']} lets through" if goal["round"] else "The bots win"
            least, most = goal["goal"]
            text = f"{what} {goal['value']:.0%}, but the goal is {least:.0%} to {most:.0%}."
            yield Finding("missed-goal", goal["round"], text)


def about_rounds(tally: Tally) -> Iterator[Finding]:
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
            yield Finding("wall", number, f"Round {number} is a wall: it ends {share}{elsewhere}.")
    yield from _about_bosses(tally)
    running = [wilson(each.runaways, each.reached, z)[0] > _TELLING for each in rounds]
    if any(running) and not running[0]:
        number = running.index(True) + 1
        share = f"{rounds[number - 1].runaways / rounds[number - 1].reached:.0%}"
        text = (
            f"The score runs away from round {number}: {share} of the runs there "
            f"total at least {RUNAWAY} times the target."
        )
        yield Finding("runaway", number, text)


def _about_bosses(tally: Tally) -> Iterator[Finding]:
    z = z_for(sum(len(each.bosses_met) for each in tally.rounds))
    for number, each in enumerate(tally.rounds, 1):
        for name, met in sorted(each.bosses_met.items()):
            lost, others = each.lost_to[name], each.reached - met
            if others and wilson(lost, met, z)[0] > wilson(each.lost - lost, others, z)[1]:
                text = (
                    f"In round {number}, {name} ends {lost / met:.0%} of the runs that meet it, "
                    f"and the other bosses {(each.lost - lost) / others:.0%}."
                )
                yield Finding("harsh-boss", name, text)


def about_samples(
    names: Sequence[str], worths: Mapping[str, Estimate], samples: int
) -> Iterator[Finding]:
    """`names` are those of the items whose worth was asked for."""
    width = median(worths[n].margin if n in worths else math.inf for n in names) if names else 0
    if width > _WIDE:
        enough = (
            samples * (width / _WANTED_WIDTH) ** 2 if width < math.inf else max(200, 4 * samples)
        )
        text = (
            f"{samples:,} samples are too few to tell the items' worths apart. "
            f"About {math.ceil(enough / 50) * 50:,} would do."
        )
        yield Finding("too-few-samples", None, text)
    else:
        for name in (name for name in names if name not in worths):
            text = f"The worth of {name} can't be told: its runs were all far from their targets."
            yield Finding("unmeasured", name, text)


class ItemFindings:
    """An item has at most one. It goes by its effect on the win rate, or else by its worth."""

    def __init__(
        self,
        game: Game,
        tally: Tally,
        worths: Mapping[str, Estimate],
        effects: Mapping[str, Estimate],
        is_choosy: bool,
    ) -> None:
        """`is_choosy` says whether the shopper's purchases tell anything of the items."""
        self._game, self._tally, self._is_choosy = game, tally, is_choosy
        self._worths, self._effects = worths, effects
        self._z = z_for(len(tally.items))

    def __iter__(self) -> Iterator[Finding]:
        return iter(sorted(filter(None, map(self._about, self._tally.items)), key=_place_of))

    def _about(self, name: str) -> Finding | None:
        verdicts = (self._verdict(name, each) for each in (self._effects, self._worths))
        return min(filter(None, [*verdicts, self._by_sales(name)]), key=_place_of, default=None)

    def _verdict(self, name: str, measured: Mapping[str, Estimate]) -> Finding | None:
        if name not in measured:
            return None
        settings, (mean, _) = self._game.settings, measured[name]
        low, high = measured[name].interval(self._z)
        usual = usual_for_its_price(name, measured, settings)
        if measured is self._worths:
            own, others = f"is worth {_factor(mean)}", f"are worth about {_factor(usual)}"
        else:
            own, others = f"adds {_points(mean)}", f"add about {100 * usual:.0f}"
        if high < 0:
            return Finding("curse", name, f"{name} is a curse: held for free, it {own}.")
        leads = mean > max(other.mean for other in measured.values()) / 2 and len(measured) > 1
        is_strong = leads and low > max(2.5 * usual, usual + _TELLING)
        if not (is_strong or (usual > _TELLING and high < usual / 3)):
            return None
        word, price = "strong" if is_strong else "weak", settings.ware(name).price
        text = f"{name} is far too {word} for ${price}: it {own}, where others {others} for that."
        return Finding(f"too-{word}", name, text)

    def _by_sales(self, name: str) -> Finding | None:
        game, item, worth = self._game, self._tally.items[name], self._worths.get(name)
        if not (
            self._is_choosy and wilson(item.runs_bought, item.runs_offered, self._z)[1] < _SELDOM
        ):
            return None
        reason = f": it is worth {_factor(worth.mean)}" if worth else ""
        if (effect := self._effects.get(name)) and effect.mean <= 0:
            reason = ": it adds nothing to the win rate"
        if name in game.names and game.role_of(name) == "item" and not game.settings.slots:
            reason = ": there is no slot for it"
        elif item.runs_affordable < item.runs_offered / 4:
            reason = f": few can pay ${game.settings.ware(name).price} for it"
        elif worth and worth.interval()[0] > usual_for_its_price(name, self._worths, game.settings):
            reason = f", though it is worth {_factor(worth.mean)}. The shopper may misjudge it"
        if not reason:
            return None
        who = "Hardly anybody" if item.runs_bought else "Nobody"
        text = f"{who} buys {name}, which was offered in {item.runs_offered:,} runs{reason}."
        return Finding("unbought", name, text)


def about_pairs(pairs: Mapping[Pair, Estimate]) -> Iterator[Finding]:
    """Any two items can beat their sum where it takes two to win, so a pair must stand out too."""
    for pair, beyond in pairs.items():
        others = [other.mean for each, other in pairs.items() if each != pair]
        least = beyond.interval(z_for(len(pairs)))[0]
        if least > max(median(others) + _TELLING if others else 0, 0):
            text = (
                f"{pair[0]} and {pair[1]} are a strong pair: together they add "
                f"{_points(beyond.mean)} beyond the sum of their effects."
            )
            yield Finding("strong-pair", list(pair), text)


def _place_of(finding: Finding) -> int:
    return _KINDS.index(finding.kind)


def _points(share: float) -> str:
    return f"{100 * share:z.0f} points of win rate"


def _factor(log: float) -> str:
    return f"×{math.exp(log):,.2f}" if log < math.log(10**6) else "over a million"
