"""Calling one plugin's hook, so that whatever goes wrong is laid at the right door."""

import functools
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from .._base.errors import (
    CardscoreError,
    ConfigError,
    FactError,
    InputError,
    PlayError,
    PluginError,
    RuleError,
    StateError,
    quote,
)
from .._base.json import json_copy
from .._model.chances import Chance, Gamble, OneOf, within
from .._model.changes import CHANGES, Void
from .._model.effects import Effect, Mult, Points, Remember, Repeat, Tally, Times
from .._model.listed import Listed, module_of
from .._model.rules import Rules

T = TypeVar("T")
Arguments = Mapping[str, Any]

_ANYWHERE = frozenset({Chance, OneOf, *CHANGES}) - {Void}
_IN_A_PLAY = _ANYWHERE | {Points, Mult, Times}
_ALLOWED: dict[str, frozenset[type]] = {
    "postprocess_hand": _IN_A_PLAY | {Remember},
    "postprocess_start": _IN_A_PLAY | {Tally, Remember, Void},
    "postprocess_card": _IN_A_PLAY | {Tally, Repeat},
    "postprocess_held": _IN_A_PLAY | {Tally, Repeat},
    "on_round_start": _ANYWHERE | {Remember},
    "on_discard": _ANYWHERE | {Remember},
    "on_round_end": _ANYWHERE | {Remember},
}
_CERTAIN = {name: effects - {Chance, OneOf} for name, effects in _ALLOWED.items()}


def broken(listed: Listed, hook: str, problem: str) -> PluginError:
    return PluginError(f'plugin "{listed.id}" (package {listed.package}), hook {hook}: {problem}')


class Hook:
    """One implementation of one hook."""

    def __init__(
        self,
        listed: Listed,
        name: str,
        function: Callable[..., Any],
        names: tuple[str, ...],
        everyone: Sequence[Listed],
        wraps: bool = False,
    ) -> None:
        self.listed = listed
        self.name = name
        self.function = function
        self.names = names
        """The arguments that it asks for."""
        self.wraps = wraps
        self.state_id = listed.state_id or listed.id
        self.is_calculators = listed is everyone[0]
        self._everyone = everyone
        self._allowed = _ALLOWED.get(name, frozenset())
        self._certain = _CERTAIN.get(name, frozenset())
        self.pick = _picker(names, self.state_id)

    def ask(self, arguments: Arguments, kind: type[T], wanted: str) -> T | None:
        """Call the hook, and check that it returns a `kind` or None."""
        try:
            answer = gathered(self.function(*self.pick(arguments)))
        except (Exception, SystemExit) as error:
            raise self._blame_state(error, arguments) or self.blame(error) from error
        if answer is None or isinstance(answer, kind):
            return answer
        raise self.broken(f"it returned {quote(answer)}. Return {wanted}.")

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
            answer = gathered(answer)
        except (Exception, SystemExit) as error:
            raise self._blame_state(error, arguments) or self.blame(error) from error
        several = answer if isinstance(answer, list | tuple) else [answer]
        effects = [effect for effect in several if effect is not None]
        for effect in effects:
            if type(effect) not in self._certain:
                self._check_gamble(effect)
        return effects

    def _blame_state(self, error: BaseException, arguments: Arguments) -> StateError | None:
        state = arguments["state"].get(self.state_id) if "state" in self.names else None
        if state is None or isinstance(error, CardscoreError):
            return None
        try:
            gathered(self.function(*self.pick({**arguments, "state": {}})))
        except (Exception, SystemExit):
            return None
        return StateError(
            f'the state of "{self.state_id}", {quote(state)}, is damaged or outdated: '
            f"hook {self.name} works without it, but with it raised {type(error).__name__}: "
            f"{str(error).rstrip('.')}. Mend the plugin ({self.listed.package}) if it wrote this, "
            "start a new game, or drop it from a --session file with "
            f"`cardscore session FILE --forget {self.state_id}`."
        )

    def _check_gamble(self, gamble: object) -> None:
        if type(gamble) not in self._allowed or not isinstance(gamble, Gamble):
            raise self.broken(self._misplaced(gamble))
        for effect in within(gamble):
            if type(effect) not in self._allowed and type(effect) is not Tally:
                raise self.broken(self._misplaced(effect))

    def _misplaced(self, answer: object) -> str:
        if homes := [hook for hook, allowed in _ALLOWED.items() if type(answer) in allowed]:
            return f"it returned {type(answer).__name__}. Move that to {' or '.join(homes)}."
        if Points not in self._allowed:
            return f'it returned {quote(answer)}. Return changes, such as Adjust("money", 1).'
        example = answer if type(answer) is int else 30
        return f"it returned {quote(answer)}. Return effects, such as Points({example}), or None."

    def guard(self, work: Callable[[], T]) -> T:
        """Run code that this hook supplied."""
        try:
            return work()
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error

    def broken(self, problem: str) -> PluginError:
        return broken(self.listed, self.name, problem)

    def misfit(self, reason: object) -> ConfigError:
        calculator = self._everyone[0]
        if self.listed.id == calculator.id:
            return ConfigError(f'calculator "{calculator.id}": {reason}')
        return ConfigError(
            f'classifier "{self.listed.id}" doesn\'t fit the calculator "{calculator.id}": {reason}'
        )

    def blame(self, error: BaseException) -> Exception:
        """The error to show for one that came out of this hook."""
        if isinstance(error, PluginError | PlayError):
            return type(error)(str(error))
        if isinstance(error, RuleError):
            return RuleError(f'"{self.listed.id}": {str(error).rstrip(".")}.')
        if isinstance(error, FactError):
            return FactError(f'"{self.listed.id}" needs {error}')
        if isinstance(error, InputError) and self.name.endswith("_rules"):
            return self.misfit(error)
        if isinstance(error, AttributeError) and isinstance(error.obj, Rules):
            return self.misfit(f'it needs the rule "{error.name}", which this game lacks')
        # A function that a classifier put in the rules fails inside the calculator's hook.
        culprit, place = self.listed, ""
        modules = {module_of(listed.plugin): listed for listed in (*self._everyone, self.listed)}
        for frame, line in traceback.walk_tb(error.__traceback__):
            if listed := modules.get(frame.f_globals.get("__name__", "")):
                culprit, place = listed, f" at {frame.f_code.co_filename}:{line}"
        problem = f"it raised {type(error).__name__}: {str(error).rstrip('.')}"
        return broken(culprit, self.name, f"{problem}. Fix it{place}, or stop listing the plugin.")


@functools.lru_cache(maxsize=1024)
def _picker(names: tuple[str, ...], state_id: str) -> Callable[[Arguments], Sequence[Any]]:
    """A function from all the arguments on offer to the named ones."""
    if "state" in names:
        # Each plugin gets its own state alone, as a copy that it can't spoil.
        place, others = names.index("state"), itemgetter(*names, "state")

        def pick(given: Arguments) -> Sequence[Any]:
            picked = list(others(given))
            state = picked.pop()
            picked[place] = json_copy(state.get(state_id))
            return picked

        return pick
    if len(names) == 1:
        return lambda given: (given[names[0]],)
    return itemgetter(*names) if names else lambda given: ()


def gathered(answer: Any) -> Any:
    """A generator's body runs only as it is read, so read it while errors are being caught."""
    return list(answer) if isinstance(answer, Iterator) else answer
