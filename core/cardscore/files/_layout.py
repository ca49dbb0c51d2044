"""Working out from its first lines how a file holds its plays."""

import csv
import re
from collections.abc import Callable, Sequence
from itertools import islice, pairwise
from typing import NamedTuple

from .._base.errors import InputError, quote, unknown
from .._base.json import ONE_DOCUMENT, starts_document
from ._lines import DELIMITERS, Lines, is_comment, split

_WINDOW, _SAMPLE, _STRAYS = 200, 20, 5
_PLAY_COLUMNS = ("cards", "play", "hand")
_CARD_COLUMN = re.compile(r"card([ _#.-]*\w{1,2})?|c[ _]?\d|\w+[ _]card")
_JSON_ROW = re.compile(r'\s*\{\s*"[^"]+"\s*:.*\}\s*')

Count = Callable[[str], int | None]
"""How many cards some text holds; None if it is not cards."""


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    cards: tuple[int, ...] = ()
    """The columns that hold the play."""
    guessed: bool = False


def key(name: str) -> str:
    return " ".join(name.lower().split())


def is_json(lines: Lines, wanted: Sequence[str], count: Count) -> bool:
    """Whether JSON Lines come before any play or header. Stray lines above them don't decide."""
    content = (line for line in lines.peek(_WINDOW) if not is_comment(line[1]))
    for strays, (number, text) in enumerate(islice(content, _STRAYS + 1)):
        if starts_document(text):
            raise InputError(ONE_DOCUMENT)
        if _JSON_ROW.fullmatch(text) if strays else text.lstrip().startswith("{"):
            return True
        if count(text) or _named_header(number, text, wanted, count):
            break
    return False


def find_header(lines: Lines, wanted: Sequence[str], count: Count) -> Header | None:
    """The header of a table, or None for plain text with a play on each line."""
    above: list[tuple[int, str]] = []
    for number, text in lines.peek(_WINDOW):
        if header := _named_header(number, text, wanted, count):
            # A title such as "Hand" looks like a header, until the real one follows.
            for following in lines.peek(1, after=number):
                header = _named_header(*following, wanted, count) or header
            return _with_columns(header, lines, wanted, count)
        if not is_comment(text):
            above.append((number, text))
            if count(text) and not wanted:
                break
    if wanted:
        names = [cell for _, text in above[:5] for cell in max(_splits(text).values(), key=len)]
        raise InputError(unknown("column", wanted[0], [key(name) for name in names if name]))
    for (number, text), (_, below) in pairwise(above):
        if header := _unnamed_header(number, text, below, count):
            return _with_columns(header, lines, wanted, count)
    return None


def _splits(text: str) -> dict[str, list[str]]:
    splits = {}
    for delimiter in DELIMITERS:
        try:
            splits[delimiter] = split(text, delimiter)
        except csv.Error:
            splits[delimiter] = []
    return splits


def _named_header(number: int, text: str, wanted: Sequence[str], count: Count) -> Header | None:
    """The line as a header, if a cell has the name of a column of cards."""
    for delimiter, cells in sorted(_splits(text).items(), key=lambda item: -len(item[1])):
        keys = [key(cell) for cell in cells]
        if is_comment(text) and keys[:1] != ["#"]:
            continue
        if wanted:
            is_header = key(wanted[0]) in keys
        else:
            named = [k for k in keys if k in _PLAY_COLUMNS or _CARD_COLUMN.fullmatch(k)]
            # `c1,c2` could be the ace and two of clubs, but not `c1,c2,c3` or `id,c1,c2`.
            is_series = named[:2] == ["c1", "c2"] and (len(named) > 2 or not count(text))
            has_cards = any(count(k) for k in keys if k not in named)
            is_header = (is_series or any(not count(k) for k in named)) and not has_cards
        if is_header:
            return Header(number, delimiter, cells)
    return None


def _unnamed_header(number: int, text: str, below: str, count: Count) -> Header | None:
    """The line as a header, if it is made of words and has cards in the cells below."""
    for delimiter, cells in _splits(text).items():
        words = [cell for cell in cells if cell]
        # Two letters, as in `ZZ,YY`, are more likely a mistyped card than a column's name.
        is_words = len(words) > 1 and not any(map(count, words)) and {*map(len, words)} != {2}
        under = _splits(below)[delimiter]
        if is_words and 1 < len(under) <= len(cells) and any(map(count, under)):
            return Header(number, delimiter, cells)
    return None


def _with_columns(header: Header, lines: Lines, wanted: Sequence[str], count: Count) -> Header:
    keys = [key(name) for name in header.names]
    if wanted:
        for name in wanted:
            if keys.count(key(name)) != 1:
                twice = f"two columns are called {quote(name)}"
                raise InputError(twice if key(name) in keys else unknown("column", name, keys))
        return header._replace(cards=tuple(keys.index(key(name)) for name in wanted))

    singles = _in_order(
        keys, [i for i, name in enumerate(keys) if _CARD_COLUMN.fullmatch(name) and name != "cards"]
    )
    named = [(i,) for name in _PLAY_COLUMNS for i, found in enumerate(keys) if found == name]
    choices = named + [singles] * bool(singles)
    if len(choices) == 1:
        return header._replace(cards=choices[0])

    sample = [_splits(text)[header.delimiter] for _, text in lines.peek(_SAMPLE, header.line)]
    counts = [
        [count(row[i]) for row in sample if i < len(row) and row[i] and not is_comment(row[0])]
        for i in range(len(keys))
    ]
    if choices:
        filled = [columns for columns in choices if any(any(counts[i]) for i in columns)]
        if len(filled) > 1:
            first, second = (quote(header.names[columns[0]]) for columns in filled[:2])
            raise InputError(f"both {first} and {second} hold cards. Choose with --column NAME.")
        return header._replace(cards=(filled or choices)[0])

    guessed = [i for i, found in enumerate(counts) if found.count(1) > len(found) / 2]
    guessed = [i for i in guessed if keys[i] not in ("id", "held")]
    if len(guessed) < 2 or any((n or 0) > 1 for found in counts for n in found):
        raise InputError(
            f"line {header.line} has no column called cards, play or hand, only "
            f"{', '.join(map(quote, header.names[:20]))}. Choose one with --column NAME."
        )
    return header._replace(cards=_in_order(keys, guessed), guessed=True)


def _in_order(keys: list[str], columns: list[int]) -> tuple[int, ...]:
    """Order can change a score, so `card1` comes before `card2` wherever they stand."""
    numbers = {i: int(found[0]) for i in columns if (found := re.search(r"\d{1,4}$", keys[i]))}
    if len(set(numbers.values())) < len(columns):
        return tuple(columns)
    return tuple(sorted(columns, key=numbers.__getitem__))
