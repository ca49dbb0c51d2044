"""A whole rule: its clauses, grouped by the hook in which they act."""

import keyword
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from cardscore_core import Card, ConfigError, Rules, hookimpl
from cardscore_core.model import ROUND_FACTS
from cardscore_core.numbers import exact
from cardscore_core.words import either, nearest

from ..dynamic_hooks import hook_with
from ..formulas._names import COUNTER, OF_A_USE, RESERVED, Vocabulary
from ..formulas._terms import constant
from ._clause import Clause
from ._effects import SCORING, names_in
from ._hook_clauses import HookClauses
from ._lasting import changed_rules
from ._options import MODIFYING, RULE_SETTING, Number, Options, given, options_in
from ._state import counter_in, is_retired
from ._triggers import refuse
from ._words import OwnText, rule_in_words

MOST_CLAUSES, MOST_CHOSEN = 100, 100


class Rule:
    def __init__(
        self,
        first: Options,
        also: Sequence[Mapping[str, Any]],
        counter: Number,
        numbers: Mapping[str, Number],
        text: str | None,
        choose: int | tuple[int, int] | None,
    ) -> None:
        if len(also) >= MOST_CLAUSES:
            raise ValueError(f"a rule has at most {MOST_CLAUSES} clauses")
        written = [first]
        for place, table in enumerate(also, 1):
            with _in_clause(place):
                written.append(options_in(table))
        self._at_first = exact(counter)
        self._settings = [options for options in written if given(options, *RULE_SETTING)]
        self._clauses = self._compiled(written, _exact_numbers(numbers))
        self._choose = _checked_choose(choose, list(self._clauses.values()))
        self.gains = tuple(name for options in written for name in names_in(options.gain or ()))
        vocabulary = Vocabulary(None, _exact_numbers(numbers), COUNTER)
        self._text = OwnText(text, vocabulary) if text and text.strip() else None

        self._names = {name for each in self._clauses.values() for name in each.formulas.names}
        self._unused = [n for n in numbers if n not in self._names and n not in (text or "")]
        self._adjustments = [pair for o in written for pair in (o.adjust or {}).items()]
        if "counter" in self._names and "counter" in dict(self._adjustments):
            raise ValueError('the counter is no fact. Write set_counter = "counter + 1"')

        by_hook: dict[str, list[Clause]] = {}
        for clause in self._clauses.values():
            by_hook.setdefault(clause.hook, []).append(clause)
        self._modifying = by_hook.pop("preprocess_card", [])
        can_retire = any(options.retire for options in written)
        lasting = [name for each in written for name in given(each, *MODIFYING, *RULE_SETTING)]
        if can_retire and lasting:
            raise ValueError(
                f"retire can't go with {lasting[0]}, which lasts. Make two rules of it."
            )
        self._by_hook = {
            hook: HookClauses(clauses, self._at_first, can_retire)
            for hook, clauses in by_hook.items()
        }

    def _compiled(self, written: list[Options], numbers: Mapping[str, Any]) -> dict[int, Clause]:
        """The clauses that act, by their places."""
        is_set = any(options.set_counter is not None for options in written)
        counter = COUNTER if is_set else constant(self._at_first)
        adjusted = {fact for options in written for fact in options.adjust or ()}
        clauses = {}
        for place, options in enumerate(written):
            own = OF_A_USE if options.on == "use" else {}
            vocabulary = Vocabulary(options.on or "play", numbers, counter, adjusted, own=own)
            with _in_clause(place):
                if given(options, *RULE_SETTING):
                    _check_setting(options)
                may_be_blank = given(options, *RULE_SETTING) or (not place and len(written) > 1)
                if not (may_be_blank and _is_blank(options)):
                    clauses[place] = Clause(options, vocabulary)
        return clauses

    @property
    def changes_score(self) -> bool:
        """Whether a clause may change the points or the multiplier of the play that it acts on."""
        return any(
            given(clause.options, *SCORING, "repeat", "extra", "void")
            or (clause.options.change and clause.moment == "start")
            for clause in self._clauses.values()
            if clause.hook.startswith("postprocess_")
        )

    def hooks(self) -> dict[str, Any]:
        """Just the hooks that its clauses need, each naming only what those read."""
        hooks = {}
        for name, clauses in self._by_hook.items():
            facts = "facts" if name in ("postprocess_card", "postprocess_held") else "facts_now"
            arguments = {facts if need == "facts" else need: need for need in clauses.needs}
            hooks[name] = hook_with(arguments, clauses.quickest())
        if self._modifying:
            hooks["preprocess_card"] = hookimpl(lambda card, rules: self._modified(card, rules))
        if self._settings:
            hooks["preprocess_rules"] = hookimpl(lambda rules: self._changed(rules))
        return hooks

    def _modified(self, card: Card, rules: Rules) -> Card:
        """A clause matches any suit that the card is about to count as."""
        for clause in self._modifying:
            groups = [group for group in rules.suit_groups if not card.suits.isdisjoint(group)]
            seen = card.replace(suits=rules.suits if card.is_wild else card.suits.union(*groups))
            if clause.modifier and clause.condition.read({"rules": rules}, seen):
                card = clause.modifier.read({"rules": rules}, card)
        return card

    def _changed(self, rules: Rules) -> Rules:
        for options in self._settings:
            rules = changed_rules(options, rules)
        return rules

    def check(self, rules: Rules) -> None:
        for place, clause in self._clauses.items():
            with _in_clause(place):
                clause.check(rules)

    def caveat(self, rules: Rules) -> str | None:
        """What is likely a slip, but does no harm until it acts."""
        doubts = [f"no formula uses numbers.{name}" for name in self._unused]
        for fact, amount in self._adjustments:
            kind = rules.facts.get(fact) or ROUND_FACTS.get(fact)
            if kind is int and isinstance(amount, float) and not amount.is_integer():
                doubts.append(f"it adjusts {fact}, a whole number, by {amount}")
            elif kind is None and rules.facts and not rules.any_facts:
                hint = nearest(fact, rules.facts) or "Declare it under [facts]."
                doubts.append(f'it adjusts "{fact}", which these rules lack. {hint}')
        return "; ".join(doubts) or None

    def in_words(self, rules: Rules, state: Any) -> str:
        if is_retired(state):
            return "Used up"
        counter = counter_in(state, self._at_first)
        if self._text:
            return self._text.showing(counter)
        words = rule_in_words(self._settings, list(self._clauses.values()), rules, counter)
        if not self._choose[-1]:
            return words
        return f"Choose {either(self._choose)} card{'' if self._choose[-1] == 1 else 's'}. {words}"


def _is_blank(options: Options) -> bool:
    """Whether it has nothing to do at any moment, as where a rule keeps its clauses in `also`."""
    names = vars(Options()).keys() - {*RULE_SETTING}
    return all(getattr(options, name) == getattr(Options, name) for name in names)


def _checked_choose(choose: int | tuple[int, int] | None, clauses: Sequence[Clause]) -> range:
    fewest, most = choose if isinstance(choose, tuple) else (choose or 0, choose or 0)
    uses = [clause for clause in clauses if clause.moment == "use"]
    if choose is not None and not uses:
        raise ValueError('choose is for a consumable. Write on = "use".')
    if not 0 <= fewest <= most <= MOST_CHOSEN:
        raise ValueError(
            f"choose is a number of cards up to {MOST_CHOSEN}, or the fewest and the most"
        )
    if not most and any(clause.goes_through_cards for clause in uses):
        raise ValueError("it is about the chosen cards, so say how many with choose")
    return range(fewest, most + 1)


def _check_setting(options: Options) -> None:
    if options.set_hands:
        from ..hands.written._table import tables_in

        tables_in(options.set_hands, "set_hands")
    conditions = "on", "when", "chance", "ranks", "suits", "tags", "faces", "hands", "sizes", "per"
    advice = "That holds for as long as the rule is listed. Move {} and its effects to also."
    refuse(options, given(options, *RULE_SETTING)[0], advice, *conditions)


@contextmanager
def _in_clause(place: int) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ConfigError.of(error).at(f"clause {place} of also" if place else "") from None


def _exact_numbers(numbers: Mapping[str, Number]) -> dict[str, Any]:
    for name in numbers:
        if name in RESERVED or keyword.iskeyword(name):
            raise ValueError(f"numbers.{name}: formulas use this name already. Choose another.")
        if not (name.isidentifier() and name.isascii()):
            raise ValueError(f"numbers.{name}: a name in a formula has only letters, digits and _")
    return {name: exact(number) for name, number in numbers.items()}
