"""Working out from its first lines which columns of a table hold the play."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .._base.errors import InputError, quote, unknown
from . import _names
from ._lines import DELIMITERS, QuoteError, is_comment, split
from ._names import PLAY_COLUMNS, key
from ._rows import Source

_WINDOW, _SAMPLE = 200, 20


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    cards: tuple[int, ...] = ()
    """The columns that hold the play."""
    guessed: bool = False


def find_header(source: Source, wanted: Sequence[str]) -> Header | None:
    """The header of a table, or None for plain text with a play on each line."""
    above: list[tuple[int, str]] = []
    for number, text in source.lines.peek(_WINDOW):
        if header := named_header(source, number, text, wanted):
            if source.count(text) and not wanted:
                _check_unlike_rows(source, header, text)
            # A title such as "Hand" looks like a header, until the real one follows.
            for following in source.lines.peek(1, after=number):
                if not source.count(following[1]):
                    header = named_header(source, *following, wanted) or header
            return _with_columns(source, header, wanted)
        if not is_comment(text):
            above.append((number, text))
            if source.count(text) and not wanted:
                if re.fullmatch(r"\s*c1\s*[,;\t|]\s*c2\s*", text, re.I):
                    source.note(number, "read as a play. If it is a header, name its columns")
                break
    if wanted:
        names = [cell for _, text in above[:5] for cell in max(splits(text).values(), key=len)]
        raise InputError(unknown("column", wanted[0], [key(name) for name in names if name]))
    for (number, text), (_, below) in pairwise(above):
        if header := _unnamed_header(source, number, text, below):
            return _with_columns(source, header, wanted)
    return None


def splits(text: str) -> dict[str, list[str]]:
    found = {}
    for delimiter in DELIMITERS:
        try:
            found[delimiter] = split(text, delimiter)
        except QuoteError:
            found[delimiter] = []
    return found


def counts_below(source: Source, header: Header) -> list[list[int | None]]:
    """For each column, how many cards each of its first filled cells holds."""
    rows = [splits(text)[header.delimiter] for _, text in source.lines.peek(_SAMPLE, header.line)]
    rows = [row for row in rows if row and not is_comment(row[0])]
    columns = range(len(header.names))
    return [[source.count(row[i]) for row in rows if i < len(row) and row[i]] for i in columns]


def named_columns(keys: list[str], wanted: Sequence[str]) -> tuple[int, ...]:
    counts, column_of = Counter(keys), {name: column for column, name in enumerate(keys)}
    for name in wanted:
        if counts[key(name)] > 1:
            raise InputError(f"two columns are called {quote(name)}")
        if not counts[key(name)]:
            raise InputError(unknown("column", name, keys))
    return tuple(column_of[key(name)] for name in wanted)


def named_header(source: Source, number: int, text: str, wanted: Sequence[str]) -> Header | None:
    """The line as a header, if a cell has the name of a column of cards."""
    for delimiter, cells in sorted(splits(text).items(), key=lambda item: -len(item[1])):
        keys = [key(cell) for cell in cells]
        if is_comment(text) and keys[:1] != ["#"]:
            continue
        if key(wanted[0]) in keys if wanted else _names_cards(source, text, cells, keys):
            return Header(number, delimiter, cells)
    return None


def _names_cards(source: Source, text: str, cells: list[str], keys: list[str]) -> bool:
    named = [
        k for k in keys if k in PLAY_COLUMNS or _names.is_played_card(k) or _names.is_some_card(k)
    ]
    if not named:
        return False
    known = set(named)
    others = [cell for cell, name in zip(cells, keys, strict=True) if name not in known]
    if any(map(source.count, others)):
        return False
    if not all(map(source.count, named)):
        return True
    # `c1,c2` could be the ace and two of clubs, but hardly `c1,c2,c3` or `id,c1,c2`.
    is_series = named[:2] == ["c1", "c2"] and (len(named) > 2 or not source.count(text))
    return is_series and not any(map(_names.resembles_card, others))


def _check_unlike_rows(source: Source, header: Header, text: str) -> None:
    """`C1,C2,C3` is a header only if it counts on, and the rows write their cards otherwise."""
    below = " ".join(line for _, line in source.lines.peek(_SAMPLE, header.line))
    is_suit_first = re.search(r"(?i)(?<!\w)[cdhs](\d+|[ajqkt])(?!\w)", below)
    if is_suit_first or not below or not _names.are_places([key(n) for n in header.names if n]):
        raise InputError(
            f"line {header.line}, {quote(text)}, may be a header or a play. If it is a play, put a "
            'line "cards" above it. If it is a header, name its columns with --column.'
        )
    source.note(header.line, f"{quote(text)} is read as a header, not as a play")


def _unnamed_header(source: Source, number: int, text: str, below: str) -> Header | None:
    """The line as a header, if it is made of names and has cards in the cells below."""
    for delimiter, cells in splits(text).items():
        words, under = [cell for cell in cells if cell], splits(below)[delimiter]
        if len(words) < 2 or any(map(source.count, words)) or not 1 < len(under) <= len(cells):
            continue
        over_cards = [
            cell for cell, value in zip(cells, under, strict=False) if source.count(value)
        ]
        if not over_cards:
            continue
        could_be_play = len(over_cards) == len(words) or any(map(_names.resembles_card, over_cards))
        if not could_be_play or _names.are_places(list(map(key, over_cards))):
            return Header(number, delimiter, cells)
    return None


def _with_columns(source: Source, header: Header, wanted: Sequence[str]) -> Header:
    keys = [key(name) for name in header.names]
    if wanted:
        return header._replace(cards=named_columns(keys, wanted))

    singles = [i for i, name in enumerate(keys) if _names.is_played_card(name)]
    unsure = [
        i
        for i, name in enumerate(keys)
        if _names.is_some_card(name) and not _names.is_played_card(name)
    ]
    if singles and unsure:
        names = ", ".join(quote(header.names[column]) for column in unsure[:5])
        source.note(
            header.line, f"{names} is not read as part of the play. To choose, use --column"
        )
    choices: list[tuple[int, ...]]
    choices = [(i,) for name in PLAY_COLUMNS for i, found in enumerate(keys) if found == name]
    if singles or unsure:
        choices.append(_names.in_order(keys, singles or unsure))
    if len(choices) == 1:
        return header._replace(cards=choices[0])

    counts = counts_below(source, header)
    if choices:
        filled = [columns for columns in choices if any(any(counts[i]) for i in columns)]
        if len(filled) > 1:
            first, second = (quote(header.names[columns[0]]) for columns in filled[:2])
            raise InputError(f"both {first} and {second} hold cards. Choose with --column NAME.")
        return header._replace(cards=(filled or choices)[0])

    open_columns = [i for i, name in enumerate(keys) if name != "id" and not _names.is_aside(name)]
    guessed = [i for i in open_columns if counts[i].count(1) > len(counts[i]) / 2]
    if len(guessed) < 2 or any((n or 0) > 1 for i in open_columns for n in counts[i]):
        raise InputError(
            f"line {header.line} has no column called cards, play or hand, only "
            f"{', '.join(map(quote, header.names[:20]))}. Choose one with --column NAME."
        )
    return header._replace(cards=_names.in_order(keys, guessed), guessed=True)
