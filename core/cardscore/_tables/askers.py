"""Each postprocess hook, with its answers kept under just what it names and reads."""

import marshal
from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from types import MappingProxyType
from typing import Any, TypeAlias

from .._base.numbers import Amount, exact
from .._base.watched import Watched
from .._host.hook import Hook
from .._model.changes import Adjust
from .._model.context import Facts
from .._model.effects import Effect
from .._pipeline.changes import adjusted
from .folds import ADJUSTS, CHANCY, NOTHING, UPSET, UPSETTING, Fold, Folder, joined, then, triggered

Arguments: TypeAlias = dict[str, Any]
"""A hook's arguments, and `luck`. `facts` is a plain dict here, until a hook is to see it."""

_KEYS = ("card", "index", "hand", "contains", "size", "times_played")
_LIVE = frozenset({"play", "tally", "points", "mult"})
_FACTS = ("facts", "facts_now")
_LIMIT = 16_384
_LIMIT_WITH_STATE = 512  # A state that grows never comes again, and its answers are only ballast.


class Asker:
    def __init__(self, hook: Hook, folder: Folder) -> None:
        self.hook, self._folder = hook, folder
        names = set(hook.names)
        self.is_live = bool(names & _LIVE)
        """Whether it sees so much that it must be asked on every play."""
        self.names_facts_now = "facts_now" in names
        self._names_score = bool(names & {"points", "mult"})
        self._names_state = "state" in names
        self._fact_arguments = [name for name in _FACTS if name in names]
        self.names_context = self._names_state or bool(self._fact_arguments)
        self._takes_them_as_they_are = self.is_live and not (
            self._fact_arguments or self._names_score
        )
        self._key = itemgetter("luck", *(name for name in _KEYS if name in names))
        self._facts_read: tuple[str, ...] | None = ()
        """Every fact that it has read so far; None once it has gone through them all."""
        self._answers: dict[object, Fold] = {}
        self._limit = _LIMIT_WITH_STATE if "state" in names and "card" not in names else _LIMIT

    def follow(self, total: Fold, arguments: Arguments) -> Fold:
        """Follow a fold with this hook's answer."""
        if self._takes_them_as_they_are:
            effects = self.hook.effects(arguments)
            return self._folder.fold(total, effects, arguments["luck"]) if effects else total
        if self.names_facts_now:
            arguments = {**arguments, "facts_now": _facts_now(total, arguments)}
        if self.is_live:
            return self._ask_live(total, arguments)
        key, read = self._key(arguments), self._facts_read
        if self.names_context:
            key = key, self._context_key(arguments, read)
        return then(total, self._answers.get(key) or self._learn(arguments, key, read))

    def answer(self, arguments: Arguments) -> Sequence[Effect]:
        """A live card hook's effects, for `folded`."""
        for name in self._fact_arguments:
            arguments = {**arguments, name: MappingProxyType(Facts(arguments[name]))}
        return self.hook.effects(arguments)

    def folded(self, effects: Sequence[Effect], arguments: Arguments) -> Fold:
        return self._folder.fold(NOTHING, effects, arguments["luck"])

    def _context_key(self, arguments: Arguments, read: tuple[str, ...] | None) -> bytes:
        # As a key, marshal's bytes tell 1 from True and cover lists, and come quickly.
        parts: list[object] = [read]
        if self._names_state:
            parts.append(arguments["state"].get(self.hook.state_id))
        for name in self._fact_arguments:
            facts = arguments[name]
            parts.append(facts if read is None else [facts.get(fact, ...) for fact in read])
        return marshal.dumps(parts, 2)

    def _learn(self, arguments: Arguments, key: object, read: tuple[str, ...] | None) -> Fold:
        """Ask the hook. `key` was made when `read` were the facts that it was known to read."""
        shown, watched = arguments, []
        for name in self._fact_arguments:
            watched.append(Watched(Facts(arguments[name])))
            shown = {**shown, name: MappingProxyType(watched[-1])}
        effects = self.hook.effects(shown)
        answer = self._folder.fold(NOTHING, effects, arguments["luck"]) if effects else NOTHING
        if len(self._answers) >= self._limit:
            self._answers.clear()
        # An answer that read something new is kept next time, under a key that includes it.
        if read is None or not watched:
            self._answers[key] = answer
        elif any(facts.read_all for facts in watched):
            self._facts_read = None
        elif more := {n for w in watched for n in w.read}.difference(read):
            self._facts_read = (*read, *[name for name in more if type(name) is str])
            if any(type(name) is not str for name in more):
                self._facts_read = None
        else:
            self._answers[key] = answer
        return answer

    def _ask_live(self, total: Fold, arguments: Arguments) -> Fold:
        for name in self._fact_arguments:
            arguments = {**arguments, name: MappingProxyType(Facts(arguments[name]))}
        if self._names_score:
            if total.flags & CHANCY and arguments["luck"] == "mean":
                return UPSETTING
            mult = total.times + total.plus
            arguments["mult"] = mult if total.over == 1 else exact(Fraction(mult, total.over))
            arguments["points"] = exact(total.points)
        effects = self.hook.effects(arguments)
        return self._folder.fold(total, effects, arguments["luck"]) if effects else total


Step: TypeAlias = Fold | Asker
Plan: TypeAlias = tuple[Step, ...]


def follow(total: Fold, plan: Iterable[Step], arguments: Arguments) -> Fold:
    """Follow a fold with a plan. Once it is upset, no more hooks are asked."""
    for step in plan:
        if total.flags & UPSET:
            break
        total = then(total, step) if isinstance(step, Fold) else step.follow(total, arguments)
    return total


def planned(askers: Iterable[Asker], arguments: Arguments, may_void: bool = False) -> Plan:
    """Ask in advance every hook whose answer doesn't depend on what goes before it.

    The plan holds while no fact is adjusted. Where a hook may void the play, none after it is
    asked before it has answered.
    """
    plan: list[Step] = []
    for asker in askers:
        last = plan[-1] if plan else NOTHING
        is_settled = isinstance(last, Fold) and not last.flags & UPSET
        if asker.is_live or (may_void and (asker.names_facts_now or not is_settled)):
            plan.append(asker)
        elif plan and isinstance(last, Fold):
            plan[-1] = asker.follow(last, arguments)
        elif (answer := asker.follow(NOTHING, arguments)) is not NOTHING:
            plan.append(answer)
    return tuple(plan)


def _facts_now(total: Fold, arguments: Arguments) -> dict[str, Any]:
    facts: dict[str, Any] = arguments["facts"]
    if total.flags & ADJUSTS:
        for event in total.events:
            if type(event.effect) is Adjust:
                facts = adjusted(facts, event.hook.listed.id, event.effect, arguments["rules"])
    return facts


def card_fold(
    entry_fold: Fold, value: Amount, plan: Plan, live: Sequence[Asker], arguments: Arguments
) -> Fold:
    """All the triggers of a card whose plan has live hooks. Mostly those have nothing to say."""
    answers = []
    for asker in live:
        answers.append(asker.answer(arguments))
    if not any(answers):
        return entry_fold
    left = iter(answers)
    folds = [
        step.folded(next(left), arguments) if isinstance(step, Asker) else step for step in plan
    ]
    return triggered(value, joined(folds))
