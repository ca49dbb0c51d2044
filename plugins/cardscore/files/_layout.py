"""Working out from its first lines which columns of a table hold the play."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

from cardscore_core import InputError
from cardscore_core.words import quote

from . import _names
from ._lines import DELIMITERS, is_comment, try_split
from ._names import PLAY_COLUMNS, key
from ._source import Source

LINES_TO_SEARCH = 200
_ROWS_TO_SAMPLE = 20

Splits: TypeAlias = dict[str, list[str]]
"""A record's cells under each delimiter that the file may have."""


class Header:
    def __init__(self, line: int, delimiter: str, cells: list[str]) -> None:
        self.line, self.delimiter, self.names = line, delimiter, list(cells)
        while self.names and not self.names[-1]:
            self.names.pop()
        self.keys = [key(name) for name in self.names]

    def columns(self, test: Callable[[str], bool]) -> list[int]:
        return [column for column, name in enumerate(self.keys) if test(name)]

    def columns_called(self, wanted: Sequence[str]) -> list[int]:
        for name in wanted:
            if key(name) not in self.keys:
                raise InputError.unknown("column", name, self.keys)
            if self.keys.count(key(name)) > 1:
                raise InputError(f"two columns are called {quote(name)}")
        return [self.keys.index(key(name)) for name in wanted]


def find_header(source: Source, wanted: Sequence[str]) -> Header | None:
    """The header of a table, or None for plain text with a play on each line."""
    above: list[tuple[int, str]] = []
    for number, text in source.lines.peek(LINES_TO_SEARCH, delimiters=DELIMITERS):
        if header := named_header(source, number, text, wanted):
            if source.count_cards(text) and not wanted:
                _check_is_not_a_play(source, header, text)
            # A title such as "Hand" looks like a header, until the real one follows.
            for next_number, next_text in source.lines.peek(1, number, DELIMITERS):
                if not source.count_cards(next_text):
                    return named_header(source, next_number, next_text, wanted) or header
            return header
        if not is_comment(text):
            above.append((number, text))
            if source.count_cards(text) and not wanted:
                if re.fullmatch(r"\s*c1\s*[,;\t|]\s*c2\s*", text, re.I):
                    source.note(number, "read as a play. For a header, add --column c1 --column c2")
                break
    if wanted:
        names = [cell for _, text in above[:5] for cell in max(splits(text).values(), key=len)]
        raise InputError.unknown("column", wanted[0], [key(name) for name in names if name])
    for (number, text), (_, below) in pairwise(above):
        if header := _header_over_cards(source, number, text, below):
            return header
    return None


def splits(text: str) -> Splits:
    return {delimiter: try_split(text, delimiter) for delimiter in DELIMITERS}


def counts_below(source: Source, header: Header) -> list[list[int | None]]:
    """For each column, how many cards each of its first filled cells holds."""
    records = source.lines.peek(_ROWS_TO_SAMPLE, header.line, header.delimiter)
    rows = [try_split(text, header.delimiter) for _, text in records if not is_comment(text)]
    return [
        [source.count_cards(row[i]) for row in rows if i < len(row) and row[i]]
        for i in range(len(header.names))
    ]


def named_header(source: Source, number: int, text: str, wanted: Sequence[str]) -> Header | None:
    """The line as a header, if a cell has the name of a column of cards."""
    for delimiter, cells in sorted(splits(text).items(), key=lambda item: -len(item[1])):
        header = Header(number, delimiter, cells)
        if is_comment(text) and header.keys[:1] != ["#"]:
            continue
        if key(wanted[0]) in header.keys if wanted else _has_card_column(source, header, text):
            return header
    return None


def _has_card_column(source: Source, header: Header, text: str) -> bool:
    named = [name for name in header.keys if _names.is_for_cards(name)]
    others = [cell for cell in header.names if not _names.is_for_cards(key(cell))]
    if not named or any(map(source.count_cards, others)):
        return False
    if not all(map(source.count_cards, named)):
        return True
    # `c1,c2` could be the ace and two of clubs, but hardly `c1,c2,c3` or `id,c1,c2`.
    is_series = named[:2] == ["c1", "c2"] and (len(named) > 2 or not source.count_cards(text))
    return is_series and not any(map(_names.resembles_card, others))


def _check_is_not_a_play(source: Source, header: Header, text: str) -> None:
    """`C1,C2,C3` is a header only if its numbers run on, and no row puts the suit first too."""
    below = " ".join(line for _, line in source.lines.peek(_ROWS_TO_SAMPLE, header.line))
    is_suit_first = re.search(r"(?i)(?<!\w)[cdhs](\d+|[ajqkt])(?!\w)", below)
    if is_suit_first or not below or not _names.are_places(list(filter(None, header.keys))):
        raise InputError(
            f"line {header.line}, {quote(text)}, may be a header or a play. If it is a play, put a "
            'line "cards" above it. If it is a header, give --column NAME for each card.'
        )
    source.note(header.line, f"{quote(text)} is read as a header, not as a play")


def _header_over_cards(source: Source, number: int, text: str, below: str) -> Header | None:
    """The line as a header, if it is made of names and has cards in the cells below."""
    for delimiter, cells in splits(text).items():
        names, row = [cell for cell in cells if cell], try_split(below, delimiter)
        if len(names) < 2 or any(map(source.count_cards, names)) or not 1 < len(row) <= len(cells):
            continue
        over_cards = [cells[i] for i, value in enumerate(row) if source.count_cards(value)]
        if not over_cards:
            continue
        could_be_play = len(over_cards) == len(names) or any(map(_names.resembles_card, over_cards))
        if not could_be_play or _names.are_places(list(map(key, over_cards))):
            return Header(number, delimiter, cells)
    return None


def play_columns(source: Source, header: Header, wanted: Sequence[str]) -> tuple[list[int], bool]:
    """The columns that hold the play, and whether they were guessed from the cells below."""
    if wanted:
        return header.columns_called(wanted), False
    choices = _choices_by_name(source, header)
    if len(choices) == 1:
        return choices[0], False

    counts = counts_below(source, header)
    if choices:
        filled = [columns for columns in choices if any(any(counts[i]) for i in columns)]
        if len(filled) > 1:
            first, second = (quote(header.names[columns[0]]) for columns in filled[:2])
            raise InputError(f"both {first} and {second} hold cards. Choose with --column NAME.")
        return (filled or choices)[0], False

    candidates = header.columns(_names.may_be_played)
    guessed = [i for i in candidates if counts[i].count(1) > len(counts[i]) / 2]
    if len(guessed) < 2 or any((n or 0) > 1 for i in candidates for n in counts[i]):
        raise InputError(
            f"line {header.line} has no column called cards, play or hand, only "
            f"{', '.join(map(quote, header.names[:20]))}. Choose one with --column NAME."
        )
    return _names.in_order(header.keys, guessed), True


def _choices_by_name(source: Source, header: Header) -> list[list[int]]:
    """Each column that is named as a whole play, and then all those named as one card."""
    choices = [[i] for name in PLAY_COLUMNS for i, found in enumerate(header.keys) if found == name]
    played = header.columns(_names.is_played_card)
    unsure = header.columns(_names.is_unsure_card)
    if played and unsure:
        names = ", ".join(quote(header.names[column]) for column in unsure[:5])
        advice = "To choose, give --column NAME for each card of the play"
        source.note(header.line, f"{names} is not read as part of the play. {advice}")
    if played or unsure:
        choices.append(_names.in_order(header.keys, played or unsure))
    return choices
