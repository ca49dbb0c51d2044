"""A formula's text: its syntax tree, and the errors that point at a place in it."""

import ast
import json
import re
import warnings

from cardscore_core import CardscoreError, ConfigError, RuleError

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


class FormulaPlace(str):
    """The place of an error in a formula, with the `piece` of its text that begins at `start`."""

    start, piece = 0, ""


class Source:
    def __init__(self, option: str, text: str) -> None:
        self._option = option
        self.text = re.sub(r"\s", " ", text.strip())
        self.tree = self._parsed()
        self._check_depth(self.tree, MOST_DEPTH)

    def piece(self, node: ast.expr) -> str:
        return self.text.encode()[node.col_offset : node.end_col_offset].decode()

    def mistake(self, node: ast.expr, problem: str | CardscoreError) -> ConfigError:
        """The error for what is known to be wrong on loading."""
        if isinstance(problem, str):
            problem = ConfigError(_sentence(problem))
        return ConfigError.of(problem).at(self._place_of(node))

    def failure(self, node: ast.expr, problem: str) -> RuleError:
        """The error for what goes wrong in a move."""
        return RuleError(_sentence(problem)).at(self._place_of(node))

    def _place_of(self, node: ast.expr) -> FormulaPlace:
        return self._place(len(self.text.encode()[: node.col_offset].decode()), self.piece(node))

    def _place(self, start: int, piece: str) -> FormulaPlace:
        column = f", at {quoted(piece)} (column {start + 1})" if piece else ""
        place = FormulaPlace(f"{self._option} = {quoted(self.text)}{column}")
        place.start, place.piece = start, piece
        return place

    def _unreadable(self, problem: str, start: int = 0, piece: str = "") -> ConfigError:
        return ConfigError(_sentence(problem)).at(self._place(start, piece))

    def _parsed(self) -> ast.expr:
        if not self.text:
            raise self._unreadable("the formula is empty")
        if len(self.text) > MOST_CHARACTERS:
            limit = f"a formula has at most {MOST_CHARACTERS:,} characters"
            raise self._unreadable(limit)
        unquoted = _QUOTED.sub(lambda found: "_" * len(found[0]), self.text)
        if "#" in unquoted:
            problem = "a formula has no comments. Put them outside its quotes"
            raise self._unreadable(problem, unquoted.index("#"), "#")
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise self._syntax_mistake(unquoted, error) from None

    def _syntax_mistake(self, unquoted: str, error: Exception) -> ConfigError:
        for pattern, advice in _HABITS.items():
            if found := re.search(pattern, unquoted):
                return self._unreadable(advice, found.start(), found[0])
        if not isinstance(error, SyntaxError):
            return self._unreadable("it can't be read as a formula")
        reason = re.split(r"[.;] ", error.msg)[0]
        problem = "it can't be read from here on" if reason == "invalid syntax" else reason
        column = min((error.offset or len(self.text) + 1) - 1, len(self.text))
        if column == len(self.text):
            column, problem = column - 1, "the formula ends too soon"
        return self._unreadable(problem, column, self.text[column : column + 20])

    def _check_depth(self, node: ast.AST, room: int) -> None:
        if not room:
            raise self._unreadable(f"a formula goes at most {MOST_DEPTH} levels deep")
        for child in ast.iter_child_nodes(node):
            self._check_depth(child, room - 1)


def _sentence(problem: str) -> str:
    return problem if problem.endswith(("?", ".")) else f"{problem}."


def quoted(text: str) -> str:
    short = text[:_SHOWN] + "…" * (len(text) > _SHOWN)
    return json.dumps(short, ensure_ascii=not short.isprintable())
