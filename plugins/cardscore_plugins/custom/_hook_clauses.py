"""The clauses of a rule that act in one hook, one after another."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from cardscore_core import Adjust, Amount, Card, Chance, Effect, Effects, Retire

from ..formulas._terms import Reader, Scope
from ._clause import Clause
from ._state import counter_in, is_retired, remembering


class _Gamble(NamedTuple):
    """A chance that sets the rule's state, and its place among the effects."""

    place: int
    clause: Clause
    odds: Amount
    effects: list[Effect]


class HookClauses:
    def __init__(self, clauses: Sequence[Clause], at_first: Amount, can_retire: bool) -> None:
        self._clauses, self._at_first = clauses, at_first
        needs = {need for clause in clauses for need in clause.needs}
        self._sets_state = any(clause.sets_state for clause in clauses)
        self._has_state = can_retire or self._sets_state or "counter" in needs
        self.needs = sorted((needs - {"counter"}) | ({"state"} if self._has_state else set()))
        """The keys of the scope that `effects` must be given."""
        self._sees_gains = "facts" in needs and "card" not in needs
        chanced = [clause for clause in clauses if clause.sets_state and clause.chance]
        if any(clause.new_counter for clause in chanced[1:]):
            raise ValueError(
                "after a clause that sets the counter or retires by chance, no other of that "
                "moment can set it by chance. "
                'Put the retiring one last, or give it another "on".'
            )

    def quickest(self) -> Callable[[Scope], Effects]:
        """`effects`, or for the commonest moments a short cut, as some are asked on every play."""
        clause, *others = self._clauses
        if others or clause.chance or clause.goes_through_cards or clause.options.retire:
            return self.effects
        if len(clause.makers) + clause.sets_state != 1:
            return self.effects
        holds, gives = clause.condition.read, clause.makers[0] if clause.makers else _setter(clause)
        if not self._has_state:
            if clause.condition.is_constant and clause.condition.value:
                return lambda scope: gives(scope, scope.get("card"))
            return lambda scope: (
                gives(scope, card) if holds(scope, card := scope.get("card")) else None
            )

        def with_counter(scope: Scope) -> Effects:
            state, card = scope["state"], scope.get("card")
            if type(state) is not int:
                return self.effects(scope)
            scope["counter"] = state
            return gives(scope, card) if holds(scope, card) else None

        return with_counter

    def effects(self, scope: Scope) -> tuple[Effect, ...]:
        if self._has_state:
            if is_retired(scope["state"]):
                return ()
            scope["counter"] = counter_in(scope["state"], self._at_first)
        before = scope.get("counter")
        effects: list[Effect] = []
        gambles: list[_Gamble] = []
        last = self._act(scope, effects, gambles)
        if not self._sets_state:
            return tuple(effects)
        if last and last.options.retire:
            return *effects, remembering(scope["counter"], retires=True), Retire()
        for place, clause, odds, own in gambles:
            effects[place] = Chance(odds, [*own, *_by_chance(clause, scope)])
        if scope["counter"] == before:
            return tuple(effects)
        return remembering(scope["counter"]), *effects  # First, so that a chance has the last word.

    def _act(self, scope: Scope, effects: list[Effect], gambles: list[_Gamble]) -> Clause | None:
        """Gather the effects. Return the clause, if any, that cuts the moment short.

        That clause still acts for each of its cards.
        """
        for clause in self._clauses:
            has_acted = False
            for card in clause.occasions(scope):
                own = clause.effects(scope, card)
                if clause.chance:
                    odds = +(clause.chance.read(scope, card) or 0)
                    if clause.sets_state:
                        gambles.append(_Gamble(len(effects), clause, odds, own))
                    effects.append(Chance(odds, own))
                    continue
                if has_acted and clause.options.void is not None:
                    effects.pop()  # The last card's Void, as a play is voided once.
                effects += own
                has_acted = True
                if self._sees_gains and clause.options.adjust:
                    _note_gains(scope, own)
                if clause.new_counter:
                    scope["counter"] = _new_counter(clause, scope, card)
            if has_acted and (clause.options.retire or clause.options.void is not None):
                return clause
        return None


def _setter(clause: Clause) -> Reader:
    def effect(scope: Scope, card: Card | None) -> Effect | None:
        counter = _new_counter(clause, scope, card)
        return None if counter == scope["counter"] else remembering(counter)

    return effect


def _note_gains(scope: Scope, effects: list[Effect]) -> None:
    gains = scope.setdefault("gains", {})
    for effect in effects:
        if isinstance(effect, Adjust):
            gains[effect.fact] = gains.get(effect.fact, 0) + effect.amount


def _new_counter(clause: Clause, scope: Scope, card: Card | None) -> Amount:
    number = clause.new_counter.read(scope, card) if clause.new_counter else None
    counter: Amount = scope["counter"] if number is None else number
    return counter


def _by_chance(clause: Clause, scope: Scope) -> list[Effect]:
    """A lucky clause's new state, from the counter as the certain clauses left it."""
    remembered = remembering(_new_counter(clause, scope, None), clause.options.retire)
    return [remembered, Retire()] if clause.options.retire else [remembered]
