"""Calling one plugin's hook: its arguments, its answer, and who is to blame for an error."""

import functools
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

import pluggy

from ..errors import (
    CardscoreError,
    ConfigError,
    FactError,
    Hint,
    InputError,
    PlayError,
    PluginError,
    RuleError,
    StateError,
)
from ..model.chances import Chance, Gamble, OneOf
from ..model.changes import CHANGES, Void
from ..model.data import json_copy
from ..model.effects import Effect, Mult, Points, Remember, Repeat, Tally, Times
from ..model.listed import Listed
from ..model.rules import Rules
from ..words import quote

T = TypeVar("T")
Arguments = Mapping[str, Any]

_ANYWHERE = frozenset({Chance, OneOf, *CHANGES}) - {Void}
_OUTSIDE_A_PLAY = _ANYWHERE | {Remember}
_IN_A_PLAY = _ANYWHERE | {Points, Mult, Times}
_ALLOWED: dict[str, frozenset[type]] = {
    "postprocess_hand": _IN_A_PLAY | {Remember},
    "postprocess_start": _IN_A_PLAY | {Tally, Remember, Void},
    "postprocess_card": _IN_A_PLAY | {Tally, Repeat},
    "postprocess_held": _IN_A_PLAY | {Tally, Repeat},
}


def blamed(listed: Listed, hook: str, error: PluginError) -> PluginError:
    return error.at(f"{listed.title}, hook {hook}")


class Hook:
    """One implementation of one hook."""

    def __init__(
        self, listed: Listed, name: str, impl: pluggy.HookImpl, plugins: Sequence[Listed]
    ) -> None:
        self.listed = listed
        self.name = name
        self.impl = impl
        self.function: Callable[..., Any] = impl.function
        self.names = impl.argnames + impl.kwargnames
        """The arguments that it asks for."""
        self.wraps = impl.wrapper
        self.state_id = listed.state_id or listed.id
        self.pick = _picker(self.names, self.state_id)
        """From all the arguments on offer to those that it asks for."""
        self._plugins = plugins
        self._allowed = _ALLOWED.get(name, _OUTSIDE_A_PLAY)
        self._certain = _without_chance(self._allowed)

    def ask(self, arguments: Arguments, kind: type[T], wanted: str) -> T | None:
        """Call the hook, and check that it returns a `kind` or None."""
        try:
            answer = _gathered(self.function(*self.pick(arguments)))
        except (Exception, SystemExit) as error:
            raise self._blame_state(error, arguments) or self.blame(error) from error
        if answer is None or isinstance(answer, kind):
            return answer
        raise self.broken(f"it returned {quote(answer)}", f"Return {wanted}.")

    def effects(self, arguments: Arguments) -> Sequence[Effect]:
        """Call a hook that gives effects, and check them."""
        try:
            answer = self.function(*self.pick(arguments))
            if answer is None:
                return ()
            if type(answer) in self._certain:
                return (answer,)
            if type(answer) is tuple and self._certain.issuperset(map(type, answer)):
                return answer
            answer = _gathered(answer)
        except (Exception, SystemExit) as error:
            raise self._blame_state(error, arguments) or self.blame(error) from error
        several = answer if isinstance(answer, list | tuple) else [answer]
        effects = [effect for effect in several if effect is not None]
        for effect in effects:
            if type(effect) not in self._allowed:
                raise self._misplaced(effect)
            for inner in effect.possible if isinstance(effect, Gamble) else ():
                if type(inner) not in self._allowed and type(inner) is not Tally:
                    raise self._misplaced(inner)
        return effects

    def guard(self, work: Callable[[], T]) -> T:
        """Run code that this hook supplied."""
        try:
            return work()
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error

    def broken(self, reason: str, hint: str = "") -> PluginError:
        return blamed(self.listed, self.name, PluginError(reason, hint=hint))

    def misfit(self, error: InputError) -> ConfigError:
        """The error for a plugin that is sound, but not under these rules."""
        place = f'calculator "{self._plugins[0].id}"'
        if self.listed.id != self._plugins[0].id:
            place = f'classifier "{self.listed.id}" doesn\'t fit the {place}'
        return ConfigError.of(error).at(place)

    def blame(self, error: BaseException) -> Exception:
        """The error to show for one that came out of this hook."""
        if isinstance(error, PluginError | PlayError):
            return error.at()
        if isinstance(error, RuleError):
            return error.at(f'"{self.listed.id}"')
        if isinstance(error, FactError):
            return FactError(f'"{self.listed.id}" needs {error.reason}', hint=error.hint)
        if isinstance(error, InputError) and self.name.endswith("_rules"):
            return self.misfit(error)
        if isinstance(error, AttributeError) and isinstance(error.obj, Rules):
            reason = f'it needs the rule "{error.name}", which this game lacks'
            return self.misfit(InputError(reason))
        # A function that a classifier put in the rules fails inside the calculator's hook.
        culprit, line = self.listed, ""
        modules = {listed.module: listed for listed in (*self._plugins, self.listed)}
        for frame, number in traceback.walk_tb(error.__traceback__):
            if listed := modules.get(frame.f_globals.get("__name__", "")):
                culprit, line = listed, f" at {frame.f_code.co_filename}:{number}"
        reason = f"it raised {type(error).__name__}: {error}"
        hint = f"Fix it{line}, or stop listing the plugin."
        return blamed(culprit, self.name, PluginError(reason, hint=hint))

    def _blame_state(self, error: BaseException, arguments: Arguments) -> StateError | None:
        """If the hook works without its saved state, the state may be at fault."""
        state = arguments["state"].get(self.state_id) if "state" in self.names else None
        if state is None or isinstance(error, CardscoreError):
            return None
        try:
            _gathered(self.function(*self.pick({**arguments, "state": {}})))
        except (Exception, SystemExit):
            return None
        return StateError(
            f'the state of "{self.state_id}", {quote(state)}, is damaged or outdated: '
            f"hook {self.name} of the package {self.listed.package} works without it, "
            f"but with it raised {type(error).__name__}: {error}",
            hint=Hint(
                "Mend the plugin if it wrote this, or start a new game.", "bad-state", self.state_id
            ),
        )

    def _misplaced(self, answer: object) -> PluginError:
        if homes := [hook for hook, allowed in _ALLOWED.items() if type(answer) in allowed]:
            hint = f"Move that to {' or '.join(homes)}."
            return self.broken(f"it returned {type(answer).__name__}", hint)
        hint = f"Return effects, such as Points({answer if type(answer) is int else 30}), or None."
        if Points not in self._allowed:
            hint = 'Return changes, such as Adjust("money", 1).'
        return self.broken(f"it returned {quote(answer)}", hint)


@functools.cache
def _without_chance(effects: frozenset[type]) -> frozenset[type]:
    return effects - {Chance, OneOf}


@functools.lru_cache(maxsize=1024)
def _picker(names: tuple[str, ...], state_id: str) -> Callable[[Arguments], Sequence[Any]]:
    if "state" in names:
        # Each plugin gets its own state alone, as a copy that it can't spoil.
        place, others = names.index("state"), itemgetter(*names, "state")  # Always a tuple.

        def pick(given: Arguments) -> Sequence[Any]:
            picked = list(others(given))
            state = picked.pop()
            picked[place] = json_copy(state.get(state_id))
            return picked

        return pick
    if len(names) == 1:
        return lambda given: (given[names[0]],)
    return itemgetter(*names) if names else lambda given: ()


def _gathered(answer: Any) -> Any:
    """A generator's body runs only as it is read, so read it while errors are being caught."""
    return list(answer) if isinstance(answer, Iterator) else answer
