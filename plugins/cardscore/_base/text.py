"""Text files as people save them: UTF-8, UTF-16, UTF-32 or Windows-1252, with any line ending."""

import contextlib
import io
import math
import os
import re
from collections.abc import Callable, Iterator
from typing import BinaryIO, TypeAlias

from cardscore_core import InputError
from cardscore_core.words import quote

from . import limits

NumberedLine: TypeAlias = tuple[int, str | InputError]
Note: TypeAlias = Callable[[str], object]
"""Is told what a reader assumed or skipped."""

_ARCHIVES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")
_WIDE = ["utf_16", "utf_32", "utf_32_le", "utf_32_be"]
_SAMPLE_BYTES = 200
_STRAY_NULS = 2  # A text file may have this many in its sample.
_ENDLESS = 200 * limits.LINE
_UNDECODED_BYTE = re.compile("[\udc80-\udcff]")  # As "surrogateescape" leaves it in the text.


class UnreadableError(InputError):
    """The rest of a file can't be read. The message names the file."""


def open_binary(path: str | os.PathLike[str]) -> io.BufferedReader:
    try:
        return open(path, "rb")
    except (OSError, ValueError) as error:
        raise InputError(f"can't read {path}: {getattr(error, 'strerror', error)}") from error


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
    with _decoded(io.BytesIO(data), data[:_SAMPLE_BYTES], str(path), encoding) as text:
        return _ByteCheck(str(path), encoding, note).apply(text.read(), 1)


def read_lines(
    file: io.BufferedReader,
    name: str,
    long_arrays: bool = False,
    encoding: str | None = None,
    note: Note | None = None,
) -> Iterator[NumberedLine]:
    """Each line with its number, or an error in place of one that is too long.

    With `long_arrays`, a first line that is a JSON array may be as long as a whole document.
    """
    check, number = _ByteCheck(name, encoding, note), 0
    with _decoded(file, file.peek()[:_SAMPLE_BYTES], name, encoding) as text:
        while line := text.readline(limits.LINE + 1):
            number += 1
            limit = limits.LINE
            if long_arrays and number == 1 and line.lstrip("\ufeff ").startswith("["):
                limit = limits.DOCUMENT
                line += "" if line.endswith("\n") else text.readline(limit - limits.LINE)
            if len(line) <= limit or line.endswith("\n"):
                yield number, check.apply(line.removesuffix("\n"), number)
                continue
            yield number, InputError(f"the line is longer than {limit:,} characters")
            rest = (text.readline(limits.LINE) for _ in range(_ENDLESS // limits.LINE))
            if not any(not piece or piece.endswith("\n") for piece in rest):
                raise UnreadableError(
                    f"{name}:{number}: the line has no end in {_ENDLESS:,} characters"
                )


@contextlib.contextmanager
def _decoded(
    file: BinaryIO, sample: bytes, name: str, encoding: str | None
) -> Iterator[io.TextIOWrapper]:
    """The file as text, in the given encoding or else the one that its first bytes show."""
    detected = _utf_16_or_32(sample) if encoding is None else None
    codec = (detected or "utf-8") if encoding is None else encoding
    try:
        text = io.TextIOWrapper(file, codec, "replace" if detected else "surrogateescape")
    except (LookupError, ValueError):
        raise UnreadableError(
            f"no text encoding {quote(codec)}. Give one such as utf-8, windows-1251 or shift-jis."
        ) from None
    try:
        if sample.startswith(_ARCHIVES) or sample.decode(codec, "ignore").count("\0") > _STRAY_NULS:
            problem = f"{encoding} text. Check the encoding" if encoding else "a text file"
            raise UnreadableError(
                f"{name} is not {problem}. Save a spreadsheet as CSV; unpack an archive."
            )
        yield text
    except UnicodeError as error:
        reason = getattr(error, "reason", error)
        raise UnreadableError(f"{name} is not {codec} text: {reason}") from None
    finally:
        with contextlib.suppress(ValueError):
            text.detach()  # Or it would close the file, which is the caller's.


def _utf_16_or_32(sample: bytes) -> str | None:
    """Which of them a file starts in, if any. `_ByteCheck` tells the other encodings apart."""
    if not sample.startswith((b"\xff\xfe", b"\xfe\xff")):
        # The library misreads UTF-16 that has suit symbols and no byte-order mark. Its NULs tell.
        even, odd = sample[::2].count(0), sample[1::2].count(0)
        if max(even, odd) > len(sample) / 4 + 2 * min(even, odd):
            return "utf-16-be" if even > odd else "utf-16-le"
        if even + odd <= _STRAY_NULS:
            return None

    from charset_normalizer import from_bytes

    # The sample may end inside a character. The threshold is off: cards don't read as a language.
    for end in range(len(sample), len(sample) - 4, -1):
        if match := from_bytes(sample[:end], cp_isolation=_WIDE, threshold=math.inf).best():
            return match.encoding
    return None


class _ByteCheck:
    """Deals with bytes that could not be decoded: Windows-1252, unless an encoding was given.

    charset_normalizer can't make this choice. In a stream the first such byte may come at any
    line, and on short text it takes valid UTF-8 for Windows-1252 and refuses valid Windows-1252.
    """

    def __init__(self, name: str, encoding: str | None, note: Note | None) -> None:
        self.name, self.encoding, self.note = name, encoding, note

    def apply(self, text: str, first_line: int) -> str:
        if text.isascii():
            return text
        text = text.removeprefix("\ufeff")
        found = _UNDECODED_BYTE.search(text)
        if not found:
            return text
        line = first_line + text.count("\n", 0, found.start())
        if self.encoding:
            raise UnreadableError(
                f"{self.name}:{line}: the byte 0x{ord(found[0]) - 0xDC00:X} does not fit the "
                f"encoding {self.encoding}. Name the encoding that the file was saved in."
            )
        if self.note:
            self.note(
                f"{self.name}:{line}: note: this is not UTF-8, so it is read as Windows-1252. "
                "If letters come out wrong, name the encoding with --encoding."
            )
            self.note = None  # Once is enough.
        return text.encode(errors="surrogateescape").decode("cp1252", errors="replace")
