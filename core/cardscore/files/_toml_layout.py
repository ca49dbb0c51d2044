"""Where each table and value stands in the text of a valid TOML document.

tomllib gives no positions. tomlkit does keep the layout, but misplaces or drops what is put into
a table that has dotted keys or is written in several pieces.
"""

import re
from dataclasses import dataclass, field
from typing import Literal

from .._base.toml import read_toml
from .._config.extending import Keys

_STRING = r"""(?:"(?:[^"\\]|\\.)*+"|'[^']*+')"""
_LONG_STRING = r'''"""(?s:(?:[^"\\]|\\.|"(?!""))*+)"{3,5}|\'\'\'(?:[^\']|\'(?!\'\'))*+\'{3,5}'''
_KEY_PART = re.compile(rf"[A-Za-z0-9_-]++|{_STRING}")
_KEY = re.compile(rf"(?:[ \t.]|{_KEY_PART.pattern})++")
_SCALAR = re.compile(
    rf"{_LONG_STRING}|{_STRING}|[\w+.:-]++(?: \d[\w+.:-]*+)?"
)  # Or a date, a time.
_BLANKS = re.compile(r"(?:\s|#[^\r\n]*+)*+")


@dataclass
class Member:
    """A key with its value, or an item of an array."""

    keys: Keys
    """From the top of the document, with an index for each array."""
    start: int
    value_start: int
    end: int
    comma: int | None = None


@dataclass
class Container:
    """The lines under a header or before the first one, or an inline table or array."""

    kind: Literal["section", "table", "array"]
    keys: Keys
    start: int
    body_start: int
    """Just after the header or the opening bracket."""
    members: list[Member] = field(default_factory=list)

    @property
    def members_end(self) -> int:
        return self.members[-1].end if self.members else self.body_start


def containers_in(text: str) -> list[Container]:
    """In the order of the text. The first is the section that has no header."""
    scanner = _Scanner(text)
    scanner.read_document()
    return scanner.containers


class _Scanner:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0
        self._last_index: dict[Keys, int] = {}
        """For each array of tables, so far."""
        self.containers: list[Container] = []

    def read_document(self) -> None:
        section = self._open("section", (), 0)
        while character := self._next():
            if character == "[":
                section = self._read_header()
            else:
                self._read_member(section)

    def _read_header(self) -> Container:
        start, brackets = self._at, 2 if self._text.startswith("[[", self._at) else 1
        self._at += brackets
        names = self._read_key()
        self._at += brackets
        keys: Keys = ()
        for depth, name in enumerate(names, 1):
            keys = *keys, name
            if brackets == 2 and depth == len(names):
                self._last_index[keys] = self._last_index.get(keys, -1) + 1
            if keys in self._last_index:
                keys = *keys, self._last_index[keys]
        return self._open("section", keys, start)

    def _read_member(self, container: Container) -> None:
        start = self._at
        if container.kind == "array":
            keys = *container.keys, len(container.members)
        else:
            keys = *container.keys, *self._read_key()
            self._at += len("=")
        character, value_start = self._next(), self._at
        if character in "[{":
            self._read_inline("array" if character == "[" else "table", keys)
        else:
            self._read(_SCALAR)
        container.members.append(Member(keys, start, value_start, self._at))

    def _read_inline(self, kind: Literal["table", "array"], keys: Keys) -> None:
        self._at += 1
        container = self._open(kind, keys, self._at - 1)
        while (character := self._next()) not in "]}":
            if character == ",":
                container.members[-1].comma = self._at
                self._at += 1
            else:
                self._read_member(container)
        self._at += 1

    def _read_key(self) -> list[str]:
        parts = _KEY_PART.findall(self._read(_KEY))
        return [read_toml(f"key = {p}")["key"] if p[0] in "\"'" else p for p in parts]

    def _open(
        self, kind: Literal["section", "table", "array"], keys: Keys, start: int
    ) -> Container:
        self.containers.append(Container(kind, keys, start, self._at))
        return self.containers[-1]

    def _next(self) -> str:
        """Skip blanks and comments, and give the character after them, if there is one."""
        self._read(_BLANKS)
        return self._text[self._at : self._at + 1]

    def _read(self, pattern: re.Pattern[str]) -> str:
        found = pattern.match(self._text, self._at)
        if found is None:
            raise ValueError(f"character {self._at + 1} was not understood")
        self._at = found.end()
        return found[0]
