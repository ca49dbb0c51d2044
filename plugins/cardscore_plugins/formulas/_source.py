"""A formula's text: its syntax tree, and the errors that point at a place in it."""

import ast
import difflib
import json
import re
import warnings
from collections.abc import Iterable

from cardscore_core import ConfigError, RuleError

MOST_CHARACTERS, MOST_DEPTH = 1_000, 100
_SHOWN = 100
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
EQUALS = "to compare, write == with two signs"
_HABITS = {
    r"[-+*/]=": "a formula only gives the new value, as in counter + 1",
    r"%\s*$": "write a share as 0.25 or 1/4",
    r"=>|=<|<>|===|≥|≤|≠": "the comparisons are ==, !=, <, <=, > and >=",
    r"(?<![=!<>])=(?!=)": EQUALS,
    r"&&": 'write "and"',
    r"\|\|": 'write "or"',
    r"!(?!=)": 'write "not"',
    r"\?": "write a choice as: a if test else b",
    r"×|(?<=[\d) ])x(?=[\d( ])": "write * to multiply",
    r"[‘’“”]": "write text in plain quotes, as in 'pair'",  # noqa: RUF001
    r"['\"]": "this quote is never closed",
}
"""What other languages write, and what to write here."""


class Source:
    def __init__(self, option: str, text: str) -> None:
        self._option = option
        self.text = re.sub(r"\s", " ", text.strip())
        self.tree = self._parsed()
        self._check_depth(self.tree, MOST_DEPTH)

    def piece(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode()

    def mistake(self, node: ast.expr, problem: str) -> ConfigError:
        """The error for what is known to be wrong on loading."""
        return ConfigError(self._about(node, problem))

    def failure(self, node: ast.expr, problem: str) -> RuleError:
        """The error for what goes wrong in a move."""
        return RuleError(self._about(node, problem))

    def _about(self, node: ast.expr, problem: str) -> str:
        column = len(self.text.encode()[: node.col_offset].decode())
        return self._message(problem, column, self.piece(node))

    def _message(self, problem: str, column: int = 0, piece: str = "") -> str:
        place = f", at {quoted(piece)} (column {column + 1})" if piece else ""
        end = "" if problem.endswith(("?", ".")) else "."
        return f"{self._option} = {quoted(self.text)}{place}: {problem}{end}"

    def _parsed(self) -> ast.expr:
        if not self.text:
            raise ConfigError(self._message("the formula is empty"))
        if len(self.text) > MOST_CHARACTERS:
            limit = f"a formula has at most {MOST_CHARACTERS:,} characters"
            raise ConfigError(self._message(limit))
        unquoted = _QUOTED.sub(lambda found: "_" * len(found[0]), self.text)
        if "#" in unquoted:
            problem = "a formula has no comments. Put them outside its quotes"
            raise ConfigError(self._message(problem, unquoted.index("#"), "#"))
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._syntax_mistake(unquoted, error) from None

    def _syntax_mistake(self, unquoted: str, error: Exception) -> ConfigError:
        for pattern, advice in _HABITS.items():
            if found := re.search(pattern, unquoted):
                return ConfigError(self._message(advice, found.start(), found[0]))
        if not isinstance(error, SyntaxError):
            return ConfigError(self._message("it can't be read as a formula"))
        reason = re.split(r"[.;] ", error.msg)[0]
        problem = "it can't be read from here on" if reason == "invalid syntax" else reason
        column = min((error.offset or len(self.text) + 1) - 1, len(self.text))
        if column == len(self.text):
            column, problem = column - 1, "the formula ends too soon"
        return ConfigError(self._message(problem, column, self.text[column : column + 20]))

    def _check_depth(self, node: ast.AST, room: int) -> None:
        if not room:
            raise ConfigError(self._message(f"a formula goes at most {MOST_DEPTH} levels deep"))
        for child in ast.iter_child_nodes(node):
            self._check_depth(child, room - 1)


def quoted(text: str) -> str:
    short = text[:_SHOWN] + "…" * (len(text) > _SHOWN)
    return json.dumps(short, ensure_ascii=not short.isprintable())


def nearest(name: str, known: Iterable[str], likeness: float = 0.6) -> str:
    """A question that offers the nearest known name, if any is near."""
    close = difflib.get_close_matches(name.lower(), list(known), n=1, cutoff=likeness)
    return f'Did you mean "{close[0]}"?' if close else ""


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(known)
    choices = f"Choose from: {', '.join(names)}." if names else "There are none."
    return f"there is no {kind} {quoted(name)}. {nearest(name, names) or choices}"
