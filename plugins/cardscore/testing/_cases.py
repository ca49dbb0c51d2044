"""Files of test cases: one JSON object a line, with a `play` and what to `expect` of it."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from cardscore_core import CardscoreError, InputError
from cardscore_core.memo import Memo
from cardscore_core.numbers import exact

from .._base.json import ONE_DOCUMENT, json_object, json_text, json_value, starts_document
from .._base.text import NumberedLine, open_binary, read_lines
from .._config.config import Config
from .._config.config_files import config_from
from .._engine.engine import Engine, engine_of
from .._moves.context import CONTEXT_NAMES


class Mismatch(NamedTuple):
    key: str
    expected: Any
    actual: Any

    def __str__(self) -> str:
        expected, actual = (json_text(v, ensure_ascii=False) for v in (self.expected, self.actual))
        if self.key == "error" and self.expected is None:
            return str(self.actual)
        return f"{self.key}: expected {expected}, actual {actual}"


class Case(NamedTuple):
    line: int
    data: Mapping[str, Any]
    problem: str | None
    """Why the line is no case, if it isn't."""
    engines: Mapping[str, Engine]

    @property
    def id(self) -> str:
        return str(self.data.get("id", f"line-{self.line}"))

    def mismatches(self) -> list[Mismatch]:
        if self.problem:
            return [Mismatch("error", None, self.problem)]
        expect = self.data["expect"]
        context = {key: self.data[key] for key in CONTEXT_NAMES if self.data.get(key) is not None}
        try:
            engine = self.engines[json_text(self.data.get("config") or {})]
            actual = engine.score(self.data["play"], **context).to_dict()
        except CardscoreError as error:
            wanted = expect.get("error")
            foreseen = isinstance(wanted, str) and wanted in str(error)
            return [] if foreseen else [Mismatch("error", wanted, str(error))]
        actual["error"] = None
        if unknown_keys := [key for key in expect if key not in actual]:
            slip = InputError.unknown("key", unknown_keys[0], actual)
            return [Mismatch("error", None, str(slip.at("expect")))]
        return [Mismatch(k, v, actual[k]) for k, v in expect.items() if not _meets(k, v, actual[k])]


def read_cases(path: Path, layer: Callable[[Config], Config] = lambda c: c) -> Iterator[Case]:
    """The cases in a file. `layer` may put each case's config together with others."""
    engines = Memo[str, Engine](
        lambda config: engine_of(layer(config_from(json_value(config), path.parent))), 64
    )
    with open_binary(path) as file:
        for number, line in _content(read_lines(file, str(path)), path):
            try:
                if isinstance(line, InputError):
                    raise line
                data = json_object(line)
            except ValueError as error:
                yield Case(number, {}, str(error), engines)
            else:
                yield Case(number, data, _problem(data), engines)


def _content(lines: Iterator[NumberedLine], path: Path) -> Iterator[NumberedLine]:
    """The lines that are neither blank nor comments."""
    is_first = True
    for number, line in lines:
        if isinstance(line, InputError):
            yield number, line
        elif (text := line.strip()) and not text.startswith("#"):
            if is_first and starts_document(text):
                raise InputError(f"{path}: {ONE_DOCUMENT}")
            is_first = False
            yield number, text


def _problem(data: Mapping[str, Any]) -> str | None:
    if "play" not in data:
        return 'a case needs a "play"'
    if not (isinstance(data.get("expect"), dict) and data["expect"]):
        return 'a case needs an "expect" object with at least one key'
    return None if isinstance(data.get("config") or {}, dict) else '"config" must be an object'


def _meets(key: str, expected: Any, actual: Any) -> bool:
    """Of "exact" and of each change, only the keys that the case gives are compared."""
    if key == "exact" and isinstance(expected, dict):
        return _includes(actual, expected)
    if key == "changes" and isinstance(expected, list) and len(expected) == len(actual):
        return all(map(_includes, actual, expected))
    return _same(expected, actual)


def _includes(actual: Mapping[str, Any], expected: Any) -> bool:
    if not isinstance(expected, dict):
        return False
    return all(key in actual and _same(value, actual[key]) for key, value in expected.items())


def _same(expected: Any, actual: Any) -> bool:
    if type(expected) is float and type(actual) in (int, float) and abs(actual) < 1e308:
        return exact(expected) == exact(float(actual))
    return bool(expected == actual) and isinstance(expected, bool) == isinstance(actual, bool)
