"""Changing the data in some TOML, by rewriting only the values that differ."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from .._base.toml import read_toml
from .._config.extending import Keys
from ._toml_layout import Container, containers_in

ABSENT: Any = object()
"""Stands for the value of a key that is not there."""

_LINE_END = re.compile(r"\r\n|\r|\n")
_REST_OF_LINE = re.compile(r"[^\r\n]*")
_EMPTY_REST = re.compile(rf"[ \t]*(?:{_LINE_END.pattern}|\Z)")
_OPENING_COMMENT = re.compile(rf"(?:#[^\r\n]*+(?>{_LINE_END.pattern}))+(?={_LINE_END.pattern})|")


def data_in(text: str) -> dict[str, Any]:
    return read_toml(_LINE_END.sub("\n", text))


def differences(
    old: Any, new: Any, keys: Keys = (), *, in_lists: bool = False
) -> Iterator[tuple[Keys, Any]]:
    """Each place at which two values differ, with the new value there, or ABSENT.

    A list that differs is one such place, unless `in_lists`. Removals follow the other changes.
    """
    if isinstance(old, list) and isinstance(new, list):
        inner = differences(dict(enumerate(old)), dict(enumerate(new)), keys, in_lists=in_lists)
        if in_lists and new:
            yield from inner
        elif any(inner):
            yield keys, new
    elif isinstance(old, Mapping) and isinstance(new, Mapping) and (new or not old):
        for key, value in new.items():
            yield from differences(old.get(key, ABSENT), value, (*keys, key), in_lists=in_lists)
        yield from (((*keys, key), ABSENT) for key in reversed(list(old)) if key not in new)
    elif not (type(old) is type(new) and (old == new or repr(old) == repr(new) == "nan")):
        yield keys, new


def edited(text: str, wanted: Mapping[str, Any]) -> str:
    """The text with this data, as reading it back has confirmed, or else a ValueError."""
    editor = _Editor(text)
    editor.apply(dict(differences(data_in(text), wanted, in_lists=True)))
    for keys, _ in differences(data_in(editor.text), wanted):
        raise ValueError(f"{_key_text(keys)} would not have its new value")
    return editor.text


class _Editor:
    def __init__(self, text: str) -> None:
        self.text = text
        self._line_end = found[0] if (found := _LINE_END.search(text)) else "\n"

    def apply(self, changes: dict[Keys, Any]) -> None:
        """Values that only take another's place are done first, in one pass from the end."""
        members = [member for each in containers_in(self.text) for member in each.members]
        for member in sorted(members, key=lambda member: -member.start):
            if changes.get(member.keys, ABSENT) is not ABSENT:
                self._splice(member.value_start, member.end, _value_text(changes.pop(member.keys)))
        for keys, value in changes.items():
            while self._remove_a_piece(keys):
                pass
            if value is not ABSENT:
                self._add(keys, value)

    def _remove_a_piece(self, keys: Keys) -> bool:
        """Remove the last member or header at or under these keys. Say whether there was one."""
        for container in reversed(containers_in(self.text)):
            if container.kind != "section" and _is_under(container.keys, keys):
                continue  # It goes whole, as a member of another.
            for place, member in reversed(list(enumerate(container.members))):
                if _is_under(member.keys, keys):
                    self._remove_member(container, place)
                    return True
            if container.keys and _is_under(container.keys, keys):
                self._cut(container.start, container.body_start)
                return True
        return False

    def _remove_member(self, container: Container, place: int) -> None:
        member = container.members[place]
        if member.comma is not None:
            self._splice(member.comma, member.comma + 1, "")
        self._cut(member.start, member.end)
        if member.comma is None and place and (comma := container.members[place - 1].comma):
            self._splice(comma, comma + 1, "")

    def _add(self, keys: Keys, value: Any) -> None:
        containers = containers_in(self.text)
        if isinstance(keys[-1], int):
            self._append(containers, keys, value)
        elif isinstance(value, Mapping) and value:
            for key, inner in value.items():
                self._add((*keys, key), inner)
        else:
            self._add_key(containers, keys, value)

    def _append(self, containers: list[Container], keys: Keys, value: Any) -> None:
        if array := next((each for each in containers if each.keys == keys[:-1]), None):
            self._add_inline(array, _value_text(value))
        elif not isinstance(value, Mapping):
            raise ValueError(f"[[{_key_text(keys)}]] can hold only tables")
        else:
            self._add_section(containers, keys[:-1], f"[[{_key_text(keys)}]]")
            for key, inner in value.items():
                self._add((*keys, key), inner)

    def _add_key(self, containers: list[Container], keys: Keys, value: Any) -> None:
        """TOML lets a table be defined once, so a key goes where the nearest table around it is."""
        written = [each.keys for each in containers]
        written += [member.keys for each in containers for member in each.members]
        table = keys[:-1]
        while not any(_is_under(other, table) for other in written):
            table = table[:-1]
        for container in reversed(containers):
            siblings = [member for member in container.members if _is_under(member.keys, table)]
            defines_it = container.keys == table or (siblings and _is_under(table, container.keys))
            if defines_it and (table or len(keys) == 1):
                line = f"{_key_text(keys[len(container.keys) :])} = {_value_text(value)}"
                if container.kind == "table":
                    self._add_inline(container, line)
                elif siblings or container.keys:
                    self._add_line(siblings[-1].end if siblings else container.body_start, line)
                else:
                    start = _end_of(_OPENING_COMMENT, self.text, 0)
                    self._splice(start, start, line + self._line_end)
                return
        self._add_section(containers, table, f"[{_key_text(keys[:-1])}]")
        self._add(keys, value)

    def _add_section(self, containers: list[Container], outer: Keys, header: str) -> None:
        """Put a header after the last section of the table around it."""
        sections = [c for c in containers if c.kind == "section" and _is_under(c.keys, outer)]
        self._add_line(sections[-1].members_end, self._line_end + header)

    def _add_inline(self, container: Container, member: str) -> None:
        end = container.members_end
        self._splice(end, end, f", {member}" if container.members else member)

    def _add_line(self, after: int, line: str) -> None:
        end = _end_of(_REST_OF_LINE, self.text, after)
        self._splice(end, end, self._line_end + line)

    def _cut(self, start: int, end: int) -> None:
        """Remove some text, with its line if that has nothing else."""
        before = self.text[:start].rstrip(" \t")
        if before[-1:] in "\r\n" and (rest := _EMPTY_REST.match(self.text, end)):
            start, end = len(before), rest.end()
        self._splice(start, end, "")

    def _splice(self, start: int, end: int, new: str) -> None:
        self.text = self.text[:start] + new + self.text[end:]


def _is_under(keys: Keys, outer: Keys) -> bool:
    return keys[: len(outer)] == outer


def _end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    return found.end() if (found := pattern.match(text, start)) else start


def _key_text(keys: Keys) -> str:
    """A dotted key. A header names no index, as it means the last table of an array."""
    import tomli_w

    names = [key for key in keys if not isinstance(key, int)]
    return ".".join(tomli_w.dumps({name: 0}).removesuffix(" = 0\n") for name in names)


def _value_text(value: Any) -> str:
    """On one line."""
    import tomli_w

    if isinstance(value, Mapping):
        members = [f"{_key_text((key,))} = {_value_text(inner)}" for key, inner in value.items()]
        return f"{{ {', '.join(members)} }}" if members else "{}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_value_text, value))}]"
    return tomli_w.dumps({"key": value}).removeprefix("key = ").removesuffix("\n")
