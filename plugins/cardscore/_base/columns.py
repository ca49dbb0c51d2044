"""Text in columns."""

import re
from collections.abc import Sequence

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")


def width_of(text: str) -> int:
    """How many cells of a terminal some text takes."""
    if "\x1b" in text:
        text = _COLOUR_CODE.sub("", text)
    if text.isascii() or all(character < "\u0300" or character in "→…" for character in text):
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def padded(text: str, width: int, align: str) -> str:
    gap = " " * (width - width_of(text))
    return text + gap if align == "<" else gap + text


def aligned(rows: Sequence[Sequence[str]], align: str) -> list[str]:
    """Lines of columns, each aligned by its `<` or `>`. Nothing is wrapped or cut."""
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths, align)).rstrip() for row in rows]
