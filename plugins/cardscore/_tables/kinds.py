"""What a card does to a score besides adding points, so that plays can be grouped and ordered."""

from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple

from cardscore_core import Effect, Mult, Points, Repeat, Times
from cardscore_core.model import Gamble

from .folds import ADJUSTS, Event, Fold


class Kind(NamedTuple):
    """Two cards of one kind can change places, and every score stays as likely as it was."""

    times: int = 1
    plus: int = 0
    over: int = 1
    """As in a fold."""
    events: tuple[Event, ...] = ()
    """The events, if a hook may see them."""
    chances: Hashable = ()
    """Where chance has a say, all that the card may do. The fold has one outcome, or the mean."""
    adds: bool = False
    multiplies: bool = False
    """Whether it may add to the multiplier, and whether it may multiply it."""

    def commutes_with(self, other: "Kind") -> bool:
        """Whether it makes no difference which of two cards scores first."""
        if self == other:
            return True
        if self.chances or other.chances:
            return not ((self.adds and other.multiplies) or (self.multiplies and other.adds))
        return self.plus * (other.times - other.over) == other.plus * (self.times - self.over)


PLAIN = Kind()


def kind_of(fold: Fold, effects: Sequence[Effect] = ()) -> Kind:
    """The kind of a card with this fold. Its `effects` are needed if chance has a say in them."""
    events = fold.events if fold.flags & ADJUSTS else ()
    adds, multiplies = fold.plus != 0, fold.times != fold.over
    if not effects:
        if not (adds or multiplies or events):
            return PLAIN
        return Kind(fold.times, fold.plus, fold.over, events, (), adds, multiplies)
    possible = {type(e) for effect in effects for e in _possible(effect)}
    chances = _described(effect for effect in effects if type(effect) is not Points)
    return Kind(*fold[1:4], events, chances, Mult in possible, Times in possible)


def _possible(effect: Effect) -> tuple[Effect, ...]:
    return effect.possible if isinstance(effect, Gamble) else (effect,)


def _described(effects: Iterable[Effect]) -> Hashable:
    """A key that is equal for effects that do the same, whatever their notes say."""
    keys: list[Hashable] = []
    for effect in effects:
        if isinstance(effect, Gamble):
            keys.append((effect.odds, *map(_described, effect.outcomes)))
        elif isinstance(effect, Points | Mult | Times | Repeat):
            keys.append((type(effect).__name__, effect.amount))
        else:
            keys.append(repr(effect))
    return tuple(keys)
