"""Calling one plugin's hook, so that whatever goes wrong is laid at the right door."""

import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from operator import itemgetter
from typing import Any, TypeVar

from .._base.errors import ConfigError, FactError, InputError, PlayError, PluginError, quote
from .._base.json import json_copy
from .._model.effects import Chance, Effect, Mult, OneOf, Points, Remember, Repeat, Tally, Times
from .._model.listed import Listed, module_of
from .._model.rules import Rules

T = TypeVar("T")
Arguments = Mapping[str, Any]

_ANYWHERE = frozenset({Points, Mult, Times, Chance, OneOf})
_ALLOWED: dict[str, frozenset[type]] = {
    "postprocess_start": _ANYWHERE | {Tally},
    "postprocess_card": _ANYWHERE | {Tally, Repeat},
    "postprocess_held": _ANYWHERE | {Tally, Repeat},
    "postprocess_hand": _ANYWHERE | {Remember},
}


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
    ) -> None:
        self.listed = listed
        self.name = name
        self.function = function
        self.names = names
        """The arguments that it asks for."""
        self.is_calculators = listed is everyone[0]
        self._everyone = everyone
        self._allowed = _ALLOWED.get(name, frozenset())
        self.pick = _picker(names, listed.state_id or listed.id)

    def ask(self, arguments: Arguments, kind: type[T], wanted: str) -> T | None:
        """Call the hook, and check that it returns a `kind` or None."""
        answer = self.guard(lambda: gathered(self.function(*self.pick(arguments))))
        if answer is None or isinstance(answer, kind):
            return answer
        raise self.broken(f"it returned {quote(answer)}. Return {wanted}.")

    def effects(self, arguments: Arguments) -> Sequence[Effect]:
        """Call a postprocess hook, and check its effects."""
        try:
            answer = self.function(*self.pick(arguments))
            if answer is None:
                return ()
            if type(answer) in self._allowed:
                return (answer,)
            answer = gathered(answer)
        except (Exception, SystemExit) as error:
            raise self.blame(error) from error
        several = answer if isinstance(answer, list | tuple) else [answer]
        effects = [effect for effect in several if effect is not None]
        for effect in effects:
            if type(effect) not in self._allowed:
                raise self.broken(self._misplaced(effect))
        return effects

    def _misplaced(self, answer: object) -> str:
        if homes := [hook for hook, allowed in _ALLOWED.items() if type(answer) in allowed]:
            return f"it returned {type(answer).__name__}. Move that to {' or '.join(homes)}."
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


def _picker(names: tuple[str, ...], state_id: str) -> Callable[[Arguments], Sequence[Any]]:
    """A function from all the arguments on offer to the named ones."""
    if "state" in names:
        # Each plugin gets its own state alone, as a copy that it can't spoil.
        return lambda given: [
            json_copy(given[name].get(state_id)) if name == "state" else given[name]
            for name in names
        ]
    if len(names) == 1:
        return lambda given: (given[names[0]],)
    return itemgetter(*names) if names else lambda given: ()


def gathered(answer: Any) -> Any:
    """A generator's body runs only as it is read, so read it while errors are being caught."""
    return list(answer) if isinstance(answer, Iterator) else answer
