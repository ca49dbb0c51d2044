"""Postprocess hooks, with their answers cached by the arguments and facts that they use."""

import marshal
import threading
from collections.abc import Iterable, Sequence
from fractions import Fraction
from operator import itemgetter
from types import MappingProxyType
from typing import Any, TypeAlias

from cardscore_core import Adjust, Effect, FactError
from cardscore_core.host import Hook
from cardscore_core.model import Facts
from cardscore_core.numbers import exact
from cardscore_core.pipeline import adjusted

from .._base.watched import Watched
from .._moves.context import ROUGH
from .folds import ADJUSTS, CANNOT_FOLD, CHANCY, NEEDS_PIPELINE, NOTHING, EffectFolder, Fold, then

Arguments: TypeAlias = dict[str, Any]
"""A hook's arguments, and `luck`. `facts` is a plain dict here, until a hook is to see it."""

_KEY_NAMES = ("card", "index", "hand", "contains", "size", "times_played")
_PER_PLAY_NAMES = frozenset({"play", "tally", "points", "mult"})
_FACT_NAMES = ("facts", "facts_now")
_LIMIT = 16_384
_LIMIT_WITH_STATE = 512  # A state that keeps growing never repeats, so few answers are reused.
_NOTING = threading.Lock()


class CachedHook:
    def __init__(self, hook: Hook, folder: EffectFolder) -> None:
        self.hook, self._folder = hook, folder
        names = set(hook.names)
        self.is_per_play = bool(names & _PER_PLAY_NAMES)
        """Whether it names an argument that differs on every play, so that nothing is cached."""
        self.names_facts_now = "facts_now" in names
        self._names_score = bool(names & {"points", "mult"})
        self._names_state = "state" in names
        self._fact_arguments = [name for name in _FACT_NAMES if name in names]
        self.names_context = self._names_state or bool(self._fact_arguments)
        self._takes_raw_arguments = self.is_per_play and not (
            self._fact_arguments or self._names_score
        )
        self._key = itemgetter("luck", *(name for name in _KEY_NAMES if name in names))
        self._facts_read: tuple[str, ...] | None = None if self.is_per_play else ()
        """The facts read so far, or None for any. A per-play hook is not watched."""
        self._answers: dict[object, Fold] = {}
        self._last_key: tuple[object, object, object, bytes] = None, None, None, b""
        """With what it was made from, as one context is asked about many hands and cards."""
        self._limit = _LIMIT_WITH_STATE if "state" in names and "card" not in names else _LIMIT

    def follow(self, so_far: Fold, arguments: Arguments) -> Fold:
        """`so_far`, and then this hook's effects."""
        if self._takes_raw_arguments:
            effects = self.hook.effects(arguments)
            return self._folder.fold(so_far, effects, arguments["luck"]) if effects else so_far
        if self.names_facts_now:
            try:
                arguments = {**arguments, "facts_now": _facts_now(so_far, arguments)}
            except FactError:  # The fact that can't be adjusted may be one that it never reads.
                self._depend_on(None)
                raise
        if self.is_per_play:
            return self._ask_uncached(so_far, arguments)
        key, read = self._key(arguments), self._facts_read
        if self.names_context:
            key = key, self._context_key(arguments, read)
        return then(so_far, self._answers.get(key) or self._ask(arguments, key, read))

    def answer(self, arguments: Arguments) -> Sequence[Effect]:
        """Ask a card hook, with no cache. `folded` makes a fold of the effects."""
        for name in self._fact_arguments:
            arguments = {**arguments, name: MappingProxyType(Facts(arguments[name]))}
        return self.hook.effects(arguments)

    def folded(self, effects: Sequence[Effect], arguments: Arguments) -> Fold:
        return self._folder.fold(NOTHING, effects, arguments["luck"])

    def context_key(self, arguments: Arguments) -> bytes:
        """Its state, and the facts on which it is known to depend."""
        return self._context_key(arguments, self._facts_read)

    def _context_key(self, arguments: Arguments, read: tuple[str, ...] | None) -> bytes:
        newest = arguments["facts_now" if self.names_facts_now else "facts"]
        state, (last_facts, last_state, last_read, key) = arguments["state"], self._last_key
        if newest is last_facts and state is last_state and read is last_read:
            return key
        parts: list[object] = [read]
        if self._names_state:
            parts.append(state.get(self.hook.state_id))
        for name in self._fact_arguments:
            facts = arguments[name]
            parts.append(facts if read is None else [facts.get(fact, ...) for fact in read])
        # marshal is fast, takes lists, and tells 1 from True, which a tuple would not.
        key = marshal.dumps(parts, 2)
        self._last_key = newest, state, read, key
        return key

    def _ask(self, arguments: Arguments, key: object, read: tuple[str, ...] | None) -> Fold:
        """Ask the hook, and note which facts it reads. `key` covers only those in `read`."""
        shown, watched = arguments, []
        for name in self._fact_arguments:
            watched.append(Watched(Facts(arguments[name])))
            shown = {**shown, name: MappingProxyType(watched[-1])}
        try:
            effects = self.hook.effects(shown)
        finally:  # What made it fail counts as read too.
            is_covered = read is None or self._note(watched, read)
        answer = self._folder.fold(NOTHING, effects, arguments["luck"]) if effects else NOTHING
        if len(self._answers) >= self._limit:
            self._answers.clear()
        if is_covered:  # Else cache nothing: the next key will have the facts that this one lacks.
            self._answers[key] = answer
        return answer

    def _note(self, watched: list[Watched], read: tuple[str, ...]) -> bool:
        """Take in the facts that the hook has just read. True if they were all among `read`."""
        if not watched:
            return True
        more = {name for facts in watched for name in facts.read}.difference(read)
        if any(facts.read_all for facts in watched) or any(type(n) is not str for n in more):
            self._depend_on(None)
            return False
        if more:
            self._depend_on(more)
        return not more

    def _depend_on(self, names: set[str] | None) -> None:
        """The facts read only ever grow, whichever thread comes first. None stands for all."""
        with _NOTING:
            if names is None or self._facts_read is None:
                self._facts_read = None
            else:
                self._facts_read += tuple(names.difference(self._facts_read))

    def _ask_uncached(self, so_far: Fold, arguments: Arguments) -> Fold:
        for name in self._fact_arguments:
            arguments = {**arguments, name: MappingProxyType(Facts(arguments[name]))}
        if self._names_score:
            if so_far.flags & CHANCY and arguments["luck"] not in ROUGH:
                return CANNOT_FOLD
            mult = so_far.times + so_far.plus
            arguments["mult"] = mult if so_far.over == 1 else exact(Fraction(mult, so_far.over))
            arguments["points"] = exact(so_far.points)
        effects = self.hook.effects(arguments)
        return self._folder.fold(so_far, effects, arguments["luck"]) if effects else so_far


Prepared: TypeAlias = tuple[Fold | CachedHook, ...]
"""A phase's hooks in order, with folds in place of those that were asked in advance."""


def follow(so_far: Fold, prepared: Iterable[Fold | CachedHook], arguments: Arguments) -> Fold:
    """`so_far`, and then each hook's effects. Stop early if the pipeline must score the play."""
    for item in prepared:
        if so_far.flags & NEEDS_PIPELINE:
            break
        so_far = then(so_far, item) if isinstance(item, Fold) else item.follow(so_far, arguments)
    return so_far


def prepare(hooks: Iterable[CachedHook], arguments: Arguments, may_void: bool = False) -> Prepared:
    """Ask in advance every hook whose answer doesn't depend on what goes before it.

    The result is valid unless a fact is adjusted. With `may_void`, a hook is not asked in advance
    if an earlier one could void the play, as the pipeline would then never ask it.
    """
    prepared: list[Fold | CachedHook] = []
    for cached in hooks:
        last = prepared[-1] if prepared else NOTHING
        may_be_void = not isinstance(last, Fold) or last.flags & NEEDS_PIPELINE
        if cached.is_per_play or (may_void and (cached.names_facts_now or may_be_void)):
            prepared.append(cached)
        elif prepared and isinstance(last, Fold):
            prepared[-1] = cached.follow(last, arguments)
        elif (answer := cached.follow(NOTHING, arguments)) is not NOTHING:
            prepared.append(answer)
    return tuple(prepared)


def _facts_now(so_far: Fold, arguments: Arguments) -> dict[str, Any]:
    facts: dict[str, Any] = arguments["facts"]
    if so_far.flags & ADJUSTS:
        for event in so_far.events:
            if type(event.effect) is Adjust:
                facts = adjusted(facts, event.hook.listed.id, event.effect, arguments["rules"])
    return facts
