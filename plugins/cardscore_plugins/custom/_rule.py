"""A whole rule: its clauses, grouped by the hook in which they act."""

import keyword
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from cardscore import Card, ConfigError, Effect, Points, Rules

from ..formulas._names import COUNTER, RESERVED, Vocabulary
from ..formulas._terms import Scope, constant
from ._clause import Clause
from ._moment import Moment
from ._options import Number, Options, from_table
from ._state import counter_in, is_retired
from ._words import OwnText, rule_in_words

MOST_CLAUSES = 100


class Rule:
    def __init__(
        self,
        first: Options,
        also: Sequence[Mapping[str, Any]],
        counter: Number,
        numbers: Mapping[str, Number],
        text: str | None,
    ) -> None:
        if len(also) >= MOST_CLAUSES:
            raise ValueError(f"a rule has at most {MOST_CLAUSES} clauses")
        written = [first]
        for place, table in enumerate(also, 1):
            with _in_clause(place):
                written.append(from_table(Options, table))
        self._at_first = Points(counter).amount
        self._clauses = self._compiled(written, _exact_numbers(numbers))
        vocabulary = Vocabulary(None, _exact_numbers(numbers), COUNTER)
        self._text = None if text is None else OwnText(text, vocabulary)

        by_hook: dict[str, list[Clause]] = {}
        for clause in self._clauses:
            by_hook.setdefault(clause.hook, []).append(clause)
        self.disabling = by_hook.pop("preprocess_card", [])
        can_retire = any(options.retire for options in written)
        if can_retire and self.disabling:
            raise ValueError("retire can't go with disable, which lasts. Make two rules of it.")
        self.moments = {
            hook: Moment(clauses, self._at_first, can_retire) for hook, clauses in by_hook.items()
        }

    def _compiled(self, written: list[Options], numbers: Mapping[str, Any]) -> list[Clause]:
        is_set = any(options.set_counter is not None for options in written)
        counter = COUNTER if is_set else constant(self._at_first)
        adjusted = {fact for options in written for fact in options.adjust or ()}
        clauses: list[Clause] = []
        for place, options in enumerate(written):
            vocabulary = Vocabulary(options.on or "play", numbers, counter, adjusted)
            with _in_clause(place):
                if options is written[0] and len(written) > 1 and _is_blank(options):
                    continue
                clauses.append(Clause(options, vocabulary))
        self._first_place = len(written) - len(clauses)
        return clauses

    def fits(self, hooks: Mapping[str, Sequence[str]]) -> bool:
        """Whether these hooks, with these arguments, are all that it needs."""
        return not self.disabling and all(
            hook in hooks and set(moment.needs) <= set(hooks[hook])
            for hook, moment in self.moments.items()
        )

    def effects(self, hook: str, scope: Scope) -> list[Effect]:
        return list(self.moments[hook].effects(scope)) if hook in self.moments else []

    def disabled(self, card: Card, rules: Rules) -> Card | None:
        """It goes by every suit that the card is about to count as."""
        groups = [group for group in rules.suit_groups if not card.suits.isdisjoint(group)]
        seen = card.replace(suits=rules.suits if card.is_wild else card.suits.union(*groups))
        matches = any(clause.condition.read({"rules": rules}, seen) for clause in self.disabling)
        return card.replace(is_disabled=True) if matches and not card.is_disabled else None

    def misfit(self, rules: Rules) -> str | None:
        try:
            for place, clause in enumerate(self._clauses, self._first_place):
                with _in_clause(place):
                    clause.check(rules)
        except ValueError as error:
            return str(error)
        return None

    def in_words(self, rules: Rules, state: Any) -> str:
        if is_retired(state):
            return "Used up"
        counter = counter_in(state, self._at_first)
        if self._text:
            return self._text.showing(counter)
        return rule_in_words(self._clauses, rules, counter)


def _is_blank(options: Options) -> bool:
    """A rule may keep all its clauses in `also`."""
    return all(getattr(options, name) == usual for name, usual in vars(Options()).items())


@contextmanager
def _in_clause(place: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ConfigError(f"clause {place} of also: {error}" if place else str(error)) from None


def _exact_numbers(numbers: Mapping[str, Number]) -> dict[str, Any]:
    for name in numbers:
        if name in RESERVED or keyword.iskeyword(name):
            raise ValueError(f"numbers.{name}: formulas use this name already. Choose another.")
        if not (name.isidentifier() and name.isascii()):
            raise ValueError(f"numbers.{name}: a name in a formula has only letters, digits and _")
    return {name: Points(number).amount for name, number in numbers.items()}
