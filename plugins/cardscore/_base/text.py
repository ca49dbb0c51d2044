"""Text files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

import contextlib
import io
import os
import re
from collections.abc import Callable, Iterator
from typing import Any, BinaryIO, TypeAlias

from cardscore_core import InputError
from cardscore_core.words import quote

from . import limits

NumberedLine: TypeAlias = tuple[int, str | InputError]
Note: TypeAlias = Callable[[str], object]
"""Is told what a reader assumed or skipped."""

_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "cp1252"),
)
_SAMPLE_BYTES = 1_000_000
_ENDLESS = 200 * limits.LINE
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")  # As "surrogateescape" leaves it in the text.
_ADVICE = "Save it as UTF-8, or name its encoding if the command takes --encoding."


class UnreadableError(InputError):
    """The rest of a file can't be read. The message names the file."""


def open_binary(path: str | os.PathLike[str]) -> io.BufferedReader:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"can't read {path}: {getattr(error, 'strerror', error)}") from error


def encoding_of(sample: bytes, name: str, note: Note | None = None) -> str:
    """The encoding of a file that starts with these bytes."""
    if sample.isascii() and b"\0" not in sample:
        return "utf-8"  # Most files are, and they need not wait for the library to load.

    import chardet

    found = chardet.detect(
        sample, max_bytes=len(sample), include_encodings=_ENCODINGS, compat_names=False
    )
    if found["encoding"] is None:
        raise UnreadableError(
            f"{name} is not a text file in a known encoding. {_ADVICE} "
            "Save a spreadsheet as CSV; unpack an archive."
        )
    if found["encoding"] == "cp1252" and note:
        note(
            f"{name}: note: this is not UTF-8, so it is read as Windows-1252. "
            "If letters come out wrong, name the encoding with --encoding."
        )
    return found["encoding"]


def read_text(
    path: str | os.PathLike[str],
    limit: int = limits.CONFIG_BYTES,
    encoding: str | None = None,
    note: Note | None = None,
) -> str:
    """The whole of a small file."""
    with open_binary(path) as file:
        data = file.read(limit + 1)
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit:,} bytes")
    if encoding is None:
        encoding = encoding_of(data, str(path), note)
    with _decoded(io.BytesIO(data), str(path), encoding) as text:
        return _checked(text.read(), str(path), 1, encoding)


def read_lines(
    file: BinaryIO,
    name: str,
    long_arrays: bool = False,
    encoding: str | None = None,
    note: Note | None = None,
) -> Iterator[NumberedLine]:
    """Each line with its number, or an error in place of one that is too long.

    With `long_arrays`, a first line that is a JSON array may be as long as a whole document.
    """
    stream, number = io.BufferedReader(_Borrowed(file), _SAMPLE_BYTES), 0
    if encoding is None:
        sample = stream.peek()
        whole = sample[: _SAMPLE_BYTES - 3]  # The end of a full sample may cut a character in two.
        encoding = encoding_of(whole if whole.isascii() else sample, name, note)
    with _decoded(stream, name, encoding) as text:
        while line := text.readline(limits.LINE + 1):
            number += 1
            limit = limits.LINE
            if long_arrays and number == 1 and line.lstrip("\ufeff ").startswith("["):
                limit = limits.DOCUMENT
                line += "" if line.endswith("\n") else text.readline(limit - limits.LINE)
            if len(line) <= limit or line.endswith("\n"):
                yield number, _checked(line.removesuffix("\n"), name, number, encoding)
                continue
            yield number, InputError(f"the line is longer than {limit:,} characters")
            rest = (text.readline(limits.LINE) for _ in range(_ENDLESS // limits.LINE))
            if not any(not piece or piece.endswith("\n") for piece in rest):
                raise UnreadableError(
                    f"{name}:{number}: the line has no end in {_ENDLESS:,} characters"
                )


class _Borrowed(io.RawIOBase):
    """The caller's file, which stays open. A read waits for no more than a pipe holds."""

    def __init__(self, file: Any) -> None:
        self._read_into = getattr(file, "readinto1", None) or file.readinto

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> Any:
        return self._read_into(buffer)


@contextlib.contextmanager
def _decoded(file: BinaryIO, name: str, encoding: str) -> Iterator[io.TextIOWrapper]:
    # Windows-1252 stands for every unknown encoding, so a byte that it lacks is no fault.
    errors = "replace" if encoding == "cp1252" else "surrogateescape"
    try:
        text = io.TextIOWrapper(file, encoding, errors)
    except (LookupError, ValueError):
        raise UnreadableError(
            f"no text encoding {quote(encoding)}. Give one such as utf-8 or windows-1251."
        ) from None
    try:
        yield text
    except UnicodeError as error:
        reason = getattr(error, "reason", error)
        raise UnreadableError(f"{name} is not {encoding} text: {reason}") from None


def _checked(text: str, name: str, first_line: int, encoding: str) -> str:
    """The text without a byte-order mark. Raises if it has a byte that could not be decoded."""
    if text.isascii():
        return text
    if found := _UNDECODED_BYTE.search(text):
        line = first_line + text.count("\n", 0, found.start())
        raise UnreadableError(
            f"{name}:{line}: the byte 0x{ord(found[0]) - 0xDC00:X} does not fit the "
            f"encoding {encoding}. {_ADVICE}"
        )
    return text.removeprefix("\ufeff")
