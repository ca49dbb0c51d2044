"""Any sequence of effects, folded into a few numbers so that a table can hold it."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from cardscore_core import (
    Adjust,
    Amount,
    ChangeCard,
    Effect,
    Mult,
    Points,
    Remember,
    RemoveCard,
    Repeat,
    Tally,
    Times,
    Void,
)
from cardscore_core.host import Hook
from cardscore_core.model import Gamble, Lasting
from cardscore_core.numbers import exact
from cardscore_core.pipeline import Spot

from .._chance.mean import adds_extra, moves_other_hooks
from .._moves.context import MEANS, ROUGH, Settling

# The flags of a fold.
CHANCY = 1  # Chance has a say in the score.
CHANGES = 2  # There are changes among the events.
ADJUSTS = 4  # A hook that names `facts_now` may see an adjusted fact.
TRIGGERS_DIFFER = 8  # A card's later triggers would differ from its first.
NEEDS_PIPELINE = 16 | 1024  # A fold alone can't express these effects.
ESTIMATED = 32  # It is a mean that the pipeline had to estimate.
VOIDS = 64  # The play scores nothing.
REMEMBERS = 128  # A start hook has set a state, which the later phases see.
NEGATIVE = 256  # The multiplier may fall below zero, which turns good outcomes into bad ones.
UNSETTLED = 512  # Only the whole play can settle a chance. One outcome stands in for it.
ALTERS = 1024  # The part of NEEDS_PIPELINE that `Start` can follow: a start hook changes a card.

new = tuple.__new__  # Makes a NamedTuple in half the time of calling its class.


class Event(NamedTuple):
    """An effect that is not arithmetic: a Tally, a Remember or a change."""

    hook: Hook
    effect: Effect
    once: bool
    """Whether it belongs to a card's first trigger alone."""
    spot: Spot | None


class Fold(NamedTuple):
    """Adds `points`, and takes a multiplier m to `(m * times + plus) / over`.

    Those three are ints, which are many times faster than Fractions.
    """

    points: Amount = 0
    times: int = 1
    plus: int = 0
    over: int = 1
    repeats: int = 0
    flags: int = 0
    events: tuple[Event, ...] = ()


NOTHING = Fold()
CANNOT_FOLD = Fold(flags=NEEDS_PIPELINE)


def then(first: Fold, second: Fold) -> Fold:
    if first is NOTHING:
        return second
    if second is NOTHING:
        return first
    points, times, plus, over, repeats, flags, events = first
    points2, times2, plus2, over2, repeats2, flags2, events2 = second
    return new(
        Fold,
        (
            points + points2,
            times * times2,
            plus * times2 + plus2 * over,
            over * over2,
            repeats + repeats2,
            flags | flags2,
            events + events2,
        ),
    )


def joined(folds: Sequence[Fold], more_points: Amount = 0) -> Fold:
    """`then` for many folds, without making one for each partial result."""
    if len(folds) < 2 and not more_points:
        return folds[0] if folds else NOTHING
    points, times, plus, over, repeats, flags, events = folds[0]
    for points2, times2, plus2, over2, repeats2, flags2, events2 in folds[1:]:
        points, repeats, flags = points + points2, repeats + repeats2, flags | flags2
        times, plus, over = times * times2, plus * times2 + plus2 * over, over * over2
        events += events2
    return new(Fold, (points + more_points, times, plus, over, repeats, flags, events))


def base_fold(points: Amount, mult: Amount) -> Fold:
    times, over = mult.as_integer_ratio()
    return Fold(points, times, 0, over, 0, NEGATIVE if times < 0 else 0)


def is_unsettled(fold: Fold, luck: Settling) -> bool:
    """Whether the fold of a whole play that chance has a say in may not be its score."""
    if fold.flags & UNSETTLED:
        return True
    return luck in ("worst", "best") and bool(fold.flags & NEGATIVE or fold.points < 0)


def triggered(value: Amount, effects: Fold) -> Fold:
    """A card's value and its effects, once for each trigger."""
    points, times, plus, over, repeats, flags, events = effects
    result = new(Fold, (points + value, times, plus, over, 0, flags, events))
    if not repeats:
        return result
    if flags & TRIGGERS_DIFFER:
        return CANNOT_FOLD
    again = result._replace(events=tuple([event for event in events if not event.once]))
    while repeats:  # By squaring, as there may be thousands.
        if repeats & 1:
            result = then(result, again)
        repeats >>= 1
        if repeats:
            again = then(again, again)
    return result


def remembered_in(events: Iterable[Event]) -> dict[str, Any]:
    """The state that each plugin has set."""
    return {
        hook.state_id: effect.value for hook, effect, _, _ in events if type(effect) is Remember
    }


def at_spot(fold: Fold, spot: Spot) -> Fold:
    """A card's fold, with its changes tied to where the card lies."""
    events = [new(Event, (hook, effect, once, spot)) for hook, effect, once, _ in fold.events]
    return new(Fold, (*fold[:-1], tuple(events)))


class EffectFolder:
    """Folds one hook's effects. What no hook of the ruleset reads is left out."""

    def __init__(self, hook: Hook, reads_tally: bool, reads_facts_now: bool) -> None:
        self._hook, self._reads_tally, self._reads_facts_now = hook, reads_tally, reads_facts_now

    def fold(self, so_far: Fold, effects: Iterable[Effect], luck: Settling) -> Fold:
        """`so_far`, and then these effects."""
        points, times, plus, over, repeats, flags, events = so_far
        for effect in effects:
            if type(effect) is Points:
                points += effect.amount
            elif type(effect) is Mult:
                top, bottom = effect.amount.as_integer_ratio()
                times, plus, over = times * bottom, plus * bottom + top * over, over * bottom
                if top < 0:
                    flags |= NEGATIVE
            elif type(effect) is Times:
                top, bottom = effect.amount.as_integer_ratio()
                times, plus, over = times * top, plus * top, over * bottom
                if top < 0:
                    flags |= NEGATIVE
            elif type(effect) is Repeat:
                repeats += effect.amount
            elif isinstance(effect, Gamble):
                before = Fold(points, times, plus, over, repeats, flags, events)
                after = then(before, self._fold_gamble(effect, luck))
                points, times, plus, over, repeats, flags, events = after
            elif type(effect) is not Tally or self._reads_tally:
                flags |= self._flags_of(effect)
                events += (new(Event, (self._hook, effect, type(effect) is RemoveCard, None)),)
        return new(Fold, (points, times, plus, over, repeats, flags, events))

    def _flags_of(self, effect: Effect) -> int:
        if type(effect) is Tally:
            return 0
        if type(effect) is Remember:
            return REMEMBERS if self._hook.name == "postprocess_start" else 0
        if not isinstance(effect, Lasting):
            raise TypeError(f"unknown effect {effect!r}")
        if type(effect) is Void:
            return NEEDS_PIPELINE | VOIDS
        if moves_other_hooks(effect, self._hook.name):
            return CHANGES | ALTERS if type(effect) is ChangeCard else NEEDS_PIPELINE
        if adds_extra(effect, self._hook.name):
            return CHANGES | TRIGGERS_DIFFER
        if type(effect) is Adjust and self._reads_facts_now:
            return CHANGES | ADJUSTS
        return CHANGES

    def _fold_gamble(self, gamble: Gamble, luck: Settling) -> Fold:
        if luck == "roll":
            return CANNOT_FOLD
        possible, is_arithmetic = gamble.possible, gamble.moves_the_score
        is_uncertain, is_read = len(gamble.outcomes) > 1, any(map(self._is_read, possible))
        is_rough = luck in ROUGH and Void not in map(type, possible)
        if not is_uncertain:
            fold = self.fold(NOTHING, gamble.outcomes[0], luck)
        elif not is_rough and any(moves_other_hooks(e, self._hook.name) for e in possible):
            return CANNOT_FOLD
        elif luck not in MEANS:
            fold = self._at_end_of_luck(gamble, luck, is_read)
        elif not is_rough and (is_read or _ties_points_to_mult(possible)):
            fold = self.fold(NOTHING, gamble.outcomes[0], luck)
            fold = fold._replace(flags=fold.flags | UNSETTLED)
        else:
            fold = self._averaged(gamble, luck) if is_arithmetic else NOTHING
        flags = fold.flags | (CHANCY if is_uncertain and (is_arithmetic or is_read) else 0)
        if not gamble.happens_once:
            return fold._replace(flags=flags)
        events = tuple([event._replace(once=True) for event in fold.events])
        return fold._replace(flags=flags | (TRIGGERS_DIFFER if is_arithmetic else 0), events=events)

    def _is_read(self, effect: Effect) -> bool:
        if type(effect) in (Points, Mult, Times):
            return False
        if type(effect) is Tally:
            return self._reads_tally
        return bool(self._flags_of(effect) & ~CHANGES)

    def _at_end_of_luck(self, gamble: Gamble, luck: Settling, is_read: bool) -> Fold:
        """The worst or the best outcome by rank. It is unsettled if another could outdo it."""
        is_best = luck in ("best", "rough best")
        chosen = self.fold(NOTHING, gamble.outcomes[-1 if is_best else 0], luck)
        if luck in ROUGH:
            return chosen
        flags = chosen.flags | (UNSETTLED if is_read else 0)
        for outcome in gamble.outcomes[:-1] if is_best else gamble.outcomes[1:]:
            other = self.fold(NOTHING, outcome, luck)
            flags |= other.flags & (NEGATIVE | UNSETTLED)
            if not (_is_no_better(other, chosen) if is_best else _is_no_better(chosen, other)):
                flags |= UNSETTLED
        return chosen._replace(flags=flags)

    def _averaged(self, gamble: Gamble, luck: Settling) -> Fold:
        """The mean points times the mean multiplier is the mean score, if they are independent."""
        points = times = plus = Fraction(0)
        for outcome, odds in zip(gamble.outcomes, gamble.odds, strict=True):
            fold = self.fold(NOTHING, outcome, luck)
            points += odds * fold.points
            times += odds * Fraction(fold.times, fold.over)
            plus += odds * Fraction(fold.plus, fold.over)
        return self.fold(NOTHING, [Points(exact(points)), Times(times), Mult(plus)], luck)


def _ties_points_to_mult(possible: Sequence[Effect]) -> bool:
    kinds = {type(effect) for effect in possible}
    return Points in kinds and not kinds.isdisjoint({Mult, Times})


def _is_no_better(one: Fold, other: Fold) -> bool:
    """Whether a fold gives no more than another, while points and multiplier are not negative."""
    return (
        one.points <= other.points
        and one.times * other.over <= other.times * one.over
        and one.plus * other.over <= other.plus * one.over
    )
