"""What to do next in a position."""

import dataclasses
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from cardscore import Card, InputError, Result
from cardscore.rounds import PlayerView

from ._hidden import BLANK, BLANK_TEXT
from ._joker import Joker
from ._position import Position, State, import_state
from ._sampling import Move, Remembering

if TYPE_CHECKING:
    from cardscore.analysis import BestOrder, Choice, Simulation


_FINALISTS = 4
_PRECISION = 0.05
"""Half the 95% interval of the chance of winning, unless the caller gives `samples`."""
_FIRST_ROUNDS, _MOST_ROUNDS = 40, 385  # The latter reach that precision at any chance.
_STAGES = 3


@dataclass(frozen=True)
class Advice:
    position: Position
    play: Result
    """The play that is likeliest to beat the blind, with the jokers as they stand.

    Among equals, and without a target, it is the one with the highest mean, in its best order.
    """
    order: "BestOrder"
    """The best order of the jokers, with the best play under it."""
    discard: "Choice | None"
    """The best way to discard; None if there can be no discard."""
    outlook: "Simulation | None"
    """The rest of the round, played many times; None without a target."""
    notes: tuple[str, ...]
    too_close: "tuple[Choice, ...]" = ()
    """The other discards that the rounds played could not tell from the best."""
    seed: int | None = None
    """Of all the rounds that were played, if any were."""

    @property
    def jokers(self) -> list[str]:
        """The jokers' ids in their best order."""
        return [p.id for p in self.order.engine.plugins if isinstance(p.plugin, Joker)]

    def positions(self, cards: tuple[Card, ...]) -> list[int]:
        """Where some cards are in the hand, from 0, as balatrobot takes them."""
        left: list[Card | None] = list(self.position.view.hand)
        found = []
        for card in cards:
            found.append(left.index(card))
            left[found[-1]] = None
        return found

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore balatro advise --json` prints it."""
        show, outlook = self.position.engine.rules.notation.format, self.outlook

        def play(result: Result) -> dict[str, Any]:
            return result.to_dict() | {"indexes": self.positions(result.cards)}

        def discard(choice: "Choice") -> dict[str, Any]:
            cards = {key: list(map(show, getattr(choice, key))) for key in ("keep", "discard")}
            bounds = choice.chance_interval and list(choice.chance_interval)
            others = {"indexes": self.positions(choice.discard), "chance_interval": bounds}
            return vars(choice) | cards | others

        data = {
            "play": play(self.play),
            "order": self.jokers,
            "play_in_order": play(self.order.result),
            "exhaustive": self.order.exhaustive,
            "discard": self.discard and discard(self.discard),
            "too_close": list(map(discard, self.too_close)),
            "target": self.position.view.target,
            "total": self.position.view.total,
            "win_rate": outlook and outlook.win_rate,
            "interval": outlook and list(outlook.interval),
            "samples": outlook and outlook.samples,
            "seed": self.seed,
            "unknown": list(self.position.unknown),
            "notes": list(self.notes),
        }
        return {key: _with_blanks_as_text(value) for key, value in data.items()}


def _with_blanks_as_text(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_blanks_as_text(value) for key, value in data.items()}
    if isinstance(data, list):
        return list(map(_with_blanks_as_text, data))
    return data.replace(str(BLANK), BLANK_TEXT) if isinstance(data, str) else data


def advise(
    state: State | Position,
    *,
    samples: int | None = None,
    seed: int | None = None,
    workers: int = 1,
    progress: Any = None,
) -> Advice:
    """The best play, joker order and discard, and the chance of beating the blind.

    The discards and the chance come from real rounds, with the jokers as they stand. `samples` is
    the rounds for the chance, and for each discard that no other has beaten. By default there are
    as many as it takes to know the chance to 5 points either way.
    """
    from ._discarding import best_discards

    position = state if isinstance(state, Position) else import_state(state)
    view = position.view
    if not view.hand or view.hands_left < 1:
        raise InputError("the state has no hand to play. Take one while a hand is being chosen.")
    for name, value, least in (("samples", samples, 1), ("seed", seed, 0)):
        if value is not None and (type(value) is not int or value < least):
            raise InputError(f"{name} must be a whole number from {least} up, not {value!r}")
    seed = random.getrandbits(32) if seed is None else seed

    def stage(number: int) -> Callable[[int, int], None]:
        def report(done: int, total: int) -> None:
            if progress:
                progress(100 * number + 100 * done // total, 100 * _STAGES)

        return report

    play = _best_play(view)
    order = _best_order(position, play, stage(0))
    discards = best_discards(position, samples, seed, stage(1))
    best, notes = next(iter(discards), None), view.engine.notes(in_round=True)
    advice = Advice(
        position, play.result, order, best, None, notes, tuple(discards[1:]), seed if best else None
    )
    if view.target is None:
        return advice
    return _with_outlook(dataclasses.replace(advice, seed=seed), samples, workers, stage(2))


class _Play(NamedTuple):
    result: Result
    chance: float
    """Of beating the blind with it. It is 0 if there is no target."""

    def beats(self, other: "_Play") -> bool:
        """Without luck, the higher score is better whatever the estimates say."""
        mine, theirs = self.result, other.result
        if mine.worst == mine.best and theirs.worst == theirs.best:
            return mine.mean > theirs.mean
        return (self.chance, mine.mean) > (other.chance, theirs.mean)


def _best_play(view: PlayerView) -> _Play:
    """A true mean can take hundreds of scores, so it only decides among the best few."""
    from cardscore.analysis import best_plays

    likely = best_plays(
        view.engine, view.hand, top=_FINALISTS, reorder=True, by="estimate", **view.context()
    )
    return _likeliest_to_win(view, max(likely, key=lambda result: result.mean))


def _likeliest_to_win(view: PlayerView, best_by_mean: Result) -> _Play:
    from cardscore.analysis import likeliest_play

    if view.target is None or view.total >= view.target:
        return _Play(best_by_mean, 0)
    # The held cards' order may count, so the hand is taken as that play has arranged it.
    hand, size = best_by_mean.cards + best_by_mean.held, len(best_by_mean.cards)
    places, chance = likeliest_play(dataclasses.replace(view, hand=hand), also=[range(size)])
    held = [card for place, card in enumerate(hand) if place not in places]
    return _Play(view.engine.score([hand[p] for p in places], held=held, **view.context()), chance)


def _best_order(position: Position, play: _Play, progress: Any) -> "BestOrder":
    from cardscore.analysis import BestOrder, best_order

    view = position.view
    everyone = [listed.id for listed in view.engine.plugins[1:]]
    fixed = [
        listed.id for listed in view.engine.plugins[1:] if not isinstance(listed.plugin, Joker)
    ]
    if position.hidden_jokers:  # Nobody can tell which joker to move.
        fixed = everyone
    how: dict[str, Any] = {"by": "estimate", **view.context()}
    jokers = best_order(
        view.engine, view.hand, reorder=False, fixed=fixed, progress=progress, **how
    )
    # The cards are ordered once the jokers are, as trying both together takes far longer.
    best = best_order(jokers.engine, view.hand, reorder=True, fixed=everyone, **how)
    ordered = _likeliest_to_win(dataclasses.replace(view, engine=best.engine), best.result)
    if ordered.beats(play):
        best = dataclasses.replace(best, result=ordered.result)
    else:
        best = BestOrder(tuple(everyone), play.result, view.engine, best.exhaustive)
    return dataclasses.replace(best, exhaustive=jokers.exhaustive and best.exhaustive)


@dataclass(frozen=True)
class _Follower:
    """The default player, except that before the last hand it starts with the advised discard."""

    start: PlayerView
    discard: list[int] | None

    def __call__(self, view: PlayerView) -> Move:
        from cardscore.analysis import sensible

        move = sensible(view)
        is_first = view.discards_left == self.start.discards_left
        return (
            ("discard", self.discard) if self.discard and is_first and move[0] != "play" else move
        )


def _with_outlook(advice: Advice, samples: int | None, workers: int, progress: Any) -> Advice:
    from cardscore.analysis import simulate

    view, discard = advice.position.view, advice.discard
    is_last = discard is not None and discard.chance is not None
    first_discard = advice.positions(discard.discard) if discard and is_last else None
    deals = advice.position.deals
    player = Remembering(_Follower(view, first_discard), deals)
    rounds, played = samples or _FIRST_ROUNDS, 0

    def report(done: int, total: int) -> None:
        progress(max(done, played), samples or _MOST_ROUNDS)

    while True:
        # The rounds played so far come again, but the player remembers its moves in them.
        outlook = simulate(
            view.engine,
            start=deals,
            samples=rounds,
            player=player,
            seed=advice.seed,
            workers=workers,
            progress=report,
        )
        played = rounds
        if samples or _is_precise(outlook.wins, rounds):
            break
        rounds = next(
            n
            for n in range(min(rounds + 20, _MOST_ROUNDS), _MOST_ROUNDS + 1)
            if _is_precise(round(outlook.win_rate * n), n)
        )
    if discard and is_last and player(view)[0] == "discard":  # Then these rounds are its own.
        chance = {"chance": outlook.win_rate, "chance_interval": outlook.interval}
        discard = dataclasses.replace(discard, **chance)  # type: ignore[arg-type]
    return dataclasses.replace(advice, outlook=outlook, discard=discard)


def _is_precise(wins: int, rounds: int) -> bool:
    from cardscore.analysis import wilson

    low, high = wilson(wins, rounds)
    return max(high - wins / rounds, wins / rounds - low) <= _PRECISION or rounds >= _MOST_ROUNDS
