"""A play's strength in a showdown, cached where a view or a pot says what it depends on."""

from collections.abc import Callable, Hashable
from typing import Any

from cardscore_core import Calculation, Card, CardscoreError, PluginError, Pot
from cardscore_core.memo import Memo
from cardscore_core.model import Cards

from .._moves.context import Context
from .._moves.trace import Trace
from .scorer import Scorer
from .totals import Total

_LIMIT = 250_000


def strength_in(calculation: Calculation) -> Any:
    return calculation.total if calculation.strength is None else calculation.strength


class Strengths:
    def __init__(self, scorer: Scorer) -> None:
        self._scorer, self._finder = scorer, scorer.finder
        self._known: dict[object, Any] = {}
        self._by_sides: dict[object, Any] = {}
        """Keyed by the settling view's masked code and the other views' findings."""
        self._pots: dict[Pot, Callable[[Cards], Any]] = {}

    @classmethod
    def of(cls, scorer: Scorer) -> "Strengths":
        strengths: Strengths = scorer.caches.once.get("strengths") or cls(scorer)
        scorer.caches.once["strengths"] = strengths
        return strengths

    def by_rank(self, cards: Cards, code: int, context: Context) -> Any:
        """The calculator's own strength of a valid play."""
        finder = self._finder
        match = finder.find(cards, code)
        if (
            match is None
            or finder.table.settling_view is None
            or match.shape.hand not in finder.table.settled_hands
        ):
            return strength_in(self._scorer.calculation(cards, context))
        key = match, code & finder.table.views.by_view[finder.table.settling_view][0]
        if (strength := self._known.get(key)) is None:
            if len(self._known) >= _LIMIT:
                self._known.clear()
            strength = self._known[key] = strength_in(self._scorer.calculation(cards, context))
        return strength

    def of_plays(self, plays: list[Cards], codes: list[int], context: Context) -> list[Any]:
        """`by_rank` for each play, with the loops in C, as a showdown has dozens."""
        finder = self._finder
        sides = [
            map(mask.__and__, codes)
            if number == finder.table.settling_view
            else map(findings.get, map(mask.__and__, codes))
            for number, (mask, findings) in enumerate(finder.table.views.by_view)
        ]
        strengths = list(map(self._by_sides.get, zip(*sides, strict=True)))
        if not all(strengths):
            for place, (play, code) in enumerate(zip(plays, codes, strict=True)):
                if strengths[place] is None:
                    strengths[place] = self._calculate_and_cache(play, code, context)
        return strengths

    def _calculate_and_cache(self, cards: Cards, code: int, context: Context) -> Any:
        finder, strength = self._finder, self.by_rank(cards, code, context)
        match = finder.find(cards, code)
        if match and match.shape.hand in finder.table.settled_hands:
            if len(self._by_sides) >= _LIMIT:
                self._by_sides.clear()
            key = [
                code & mask
                if number == finder.table.settling_view
                else finder.table.views.finding(number, finder.as_seen(cards), code)
                for number, (mask, _) in enumerate(finder.table.views.by_view)
            ]
            self._by_sides[tuple(key)] = strength
        return strength

    def of_total(self, total: Total, context: Context) -> Any:
        """`by_rank`, reusing the total's calculation if it has one."""
        source = total.source.calculation if isinstance(total.source, Trace) else total.source
        if isinstance(source, Calculation):
            return strength_in(source)
        code = sum(map(self._finder.codes.__getitem__, total.cards))
        return self.by_rank(total.cards, code, context)

    def for_pot(self, pot: Pot) -> Callable[[Cards], Any]:
        """A pot's own strength, as a function of the cards as given."""
        if pot not in self._pots:
            self._pots[pot] = self._remembering(pot)
        return self._pots[pot]

    def kinds_for(self, pot: Pot) -> Callable[[Card], int]:
        """A number for each card, which is the same for cards that the pot can't tell apart."""
        numbers: dict[Hashable, int] = {}
        sees = pot.sees or (lambda card: card)

        def kind(card: Card) -> int:
            return numbers.setdefault(guarded(pot, sees, self._finder.seen[card]), len(numbers))

        return Memo(kind).__getitem__

    def _remembering(self, pot: Pot) -> Callable[[Cards], Any]:
        known: dict[object, Any] = {}
        kind_of = self.kinds_for(pot)

        def strength(cards: Cards) -> Any:
            assert pot.strength is not None
            if pot.sees is None:
                return guarded(pot, pot.strength, self._finder.as_seen(cards))
            key = tuple(sorted(map(kind_of, cards)))
            if (found := known.get(key, known)) is known:
                if len(known) >= _LIMIT:
                    known.clear()
                found = known[key] = guarded(pot, pot.strength, self._finder.as_seen(cards))
            return found

        return strength


def guarded(pot: Pot, function: Callable[[Any], Any], argument: object) -> Any:
    try:
        return function(argument)
    except CardscoreError:
        raise
    except Exception as error:
        raise PluginError(
            f'the pot "{pot.name}" (module {getattr(function, "__module__", "unknown")}) raised '
            f"{type(error).__name__}: {error}. Fix it, or stop listing its plugin."
        ) from error
