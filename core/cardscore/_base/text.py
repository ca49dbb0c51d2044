"""Text files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

import codecs
import contextlib
import io
import os
from collections.abc import Iterator
from typing import BinaryIO, TypeAlias

from . import limits
from .errors import InputError

NumberedLine: TypeAlias = tuple[int, str | InputError]

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_ENDLESS = 200 * limits.LINE


def open_binary(path: str | os.PathLike[str]) -> io.BufferedReader:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"can't read {path}: {getattr(error, 'strerror', error)}") from error


def read_text(path: str | os.PathLike[str], limit: int = limits.CONFIG_BYTES) -> str:
    """The whole of a small file."""
    with open_binary(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    return _repair(_decode(io.BytesIO(data), data[:200], str(path)).read())


def read_lines(
    file: io.BufferedReader, name: str, long_arrays: bool = False
) -> Iterator[NumberedLine]:
    """Each line with its number, or an error in place of one that is too long.

    With `long_arrays`, a first line that is a JSON array may be as long as a whole document.
    """
    text = _decode(file, file.peek(200)[:200], name)
    try:
        yield from _numbered(text, name, long_arrays)
    finally:
        with contextlib.suppress(ValueError):
            text.detach()  # Or it would close the file, which is the caller's.


def _numbered(text: io.TextIOWrapper, name: str, long_arrays: bool) -> Iterator[NumberedLine]:
    number = 0
    while line := text.readline(limits.LINE + 1):
        number += 1
        most = limits.LINE
        if long_arrays and number == 1 and len(line) > most and line.lstrip("\ufeff ")[:1] == "[":
            most = limits.DOCUMENT
            line += "" if line.endswith("\n") else text.readline(most - limits.LINE)
        if len(line) <= most or line.endswith("\n"):
            yield number, _repair(line.removesuffix("\n"))
            continue
        yield number, InputError(f"the line is longer than {most:,} characters")
        for _ in range(_ENDLESS // limits.LINE):
            if text.readline(limits.LINE)[-1:] in ("", "\n"):
                break
        else:
            raise InputError(f"{name}:{number}: the line has no end in {_ENDLESS:,} characters")


def _decode(file: BinaryIO, start: bytes, name: str) -> io.TextIOWrapper:
    encoding = next((encoding for mark, encoding in _MARKS if start.startswith(mark)), None)
    even, odd = start[::2].count(0), start[1::2].count(0)
    if not encoding and max(even, odd) > len(start) / 4 + 2 * min(even, odd):
        encoding = "utf-16-be" if even > odd else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(file, encoding, errors="replace")
    if start.startswith(_ARCHIVES) or even + odd > 2:
        raise InputError(
            f"{name} is not a text file. Save a spreadsheet as CSV; unpack an archive."
        )
    return io.TextIOWrapper(file, "utf-8", errors="surrogateescape")


def _repair(text: str) -> str:
    """Read as Windows-1252 what wasn't UTF-8, and drop a byte-order mark."""
    if text.isascii():
        return text
    text = text.removeprefix("\ufeff")
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return text
