"""Reading a file with a showdown in each row."""

import contextlib
import re
from collections.abc import Iterator, Sequence
from typing import Any, BinaryIO

from cardscore_core import InputError
from cardscore_core.words import plural, quote

from .._base.store import AnyPath
from .._base.text import Note
from .._engine.engine import Engine
from ..numbers import check_whole
from . import _layout, _names
from ._documents import NumberedItem, is_card_object
from ._layout import Header
from ._lines import DELIMITERS, is_comment, unquoted
from ._names import find_key, key
from ._rows import Row, RowFile, required_key
from ._source import Source, open_source

MOST_PLAYERS = 100
_SEAT = re.compile(r"(player|hand|seat|p)[ _]?\d+")
_CARD_OF_A_PLAYER = re.compile(r"(.+?)[ _.-]*(?:card|hole|c)[ _#-]*\d")


@contextlib.contextmanager
def open_showdowns(
    file: AnyPath | BinaryIO,
    engine: Engine,
    *,
    players: int | None = None,
    columns: Sequence[str] = (),
    note: Note | None = None,
    encoding: str | None = None,
) -> Iterator["ShowdownFile"]:
    """Like `open_plays`, with a showdown in each row. `players` splits a row's cards evenly."""
    with open_source(file, engine, note, encoding) as source:
        yield ShowdownFile(source, columns, players)


class ShowdownFile(RowFile):
    """The rows of a file of showdowns."""

    def __init__(self, source: Source, wanted: Sequence[str], players: int | None) -> None:
        if players is not None:
            check_whole("players", players, 2, MOST_PLAYERS)
        self._split_among = players
        self.players: list[str] = list(map(str, range(1, (players or 0) + 1)))
        """The players' names, as far as the layout or the first row tells."""
        super().__init__(source, wanted)

    def _checked(self, hands: dict[str, Any]) -> dict[str, Any]:
        """The hands of those who play in a row: at least two."""
        if self._split_among and len(hands) != self._split_among:
            hands = self._split_evenly([hand for hand in hands.values() if hand])
        hands = {name: hand for name, hand in hands.items() if hand not in ("", [], None)}
        if len(hands) == 1:
            raise InputError(
                "the row has one list of cards, but a showdown has two or more players. "
                "Split it evenly with --players N, or give each player a column under a header."
            )
        if not 2 <= len(hands) <= MOST_PLAYERS:
            raise InputError(f"a showdown has 2 to {MOST_PLAYERS} players, not {len(hands)}")
        self.players = self.players or list(hands)
        return hands

    def _split_evenly(self, parts: list[Any]) -> dict[str, Any]:
        cards = [card for part in parts for card in self._source.notation.parse_items(part)]
        each, left = divmod(len(cards), len(self.players))
        if left or not each:
            raise InputError(
                f"{plural(len(cards), 'card')} can't be split evenly among {self._split_among}"
            )
        return {name: cards[n * each : (n + 1) * each] for n, name in enumerate(self.players)}

    def _is_one_row(self, array: list[NumberedItem]) -> bool:
        return all(self._is_hand(item) for _, item in array)

    def _is_hand(self, item: Any) -> bool:
        if isinstance(item, list):
            return all(map(self._is_card, item))
        return isinstance(item, str) or is_card_object(item)

    def _is_card(self, item: Any) -> bool:
        if isinstance(item, str):
            return self._source.count_cards(item) == 1
        return is_card_object(item)

    def _read_item(self, number: int, item: Any) -> Row:
        if not isinstance(item, dict):
            return Row(number, self._hands_in(number, item))
        data = dict(item)
        context = self._take_context(number, data, "board", "held")
        if self._wanted:
            names = [required_key(data, name) for name in self._wanted]
        elif listed := find_key(data, "players", "hands", "plays", "cards"):
            return Row(number, self._hands_in(number, data.pop(listed)), context, data)
        else:
            names = [name for name in data if self._is_player(name, data[name])]
        if not names:
            raise InputError.unknown("key", "players", data)
        hands = {name: data.pop(name) for name in dict.fromkeys(names)}
        return Row(number, self._hands_in(number, hands), context, data)

    def _is_player(self, name: str, value: Any) -> bool:
        if name in self.players:
            return True
        if _names.is_unplayed(key(name)) or key(name) == "id" or not value:
            return False
        if isinstance(value, str):  # One mistyped card must not make it some other column.
            return any(map(self._source.count_cards, [value, *value.split()[:10]]))
        return isinstance(value, list) and any(map(self._is_card, value))

    def _hands_in(self, number: int, hands: Any) -> dict[str, Any]:
        if isinstance(hands, list) and not (self._split_among and self._is_hand(hands)):
            hands = {str(seat): hand for seat, hand in enumerate(hands, 1)}
        if not isinstance(hands, dict):
            hands = {"1": hands}
        return self._checked({name: self._cards_in(number, hand) for name, hand in hands.items()})

    def _find_table(self) -> None:
        header = self._find_header()
        if header is None:
            if self._wanted:
                raise InputError.unknown("column", self._wanted[0], [])
            return
        keys, counts = header.keys, _layout.counts_below(self._source, header)
        has_cards = [2 * len(list(filter(None, found))) >= max(len(found), 1) for found in counts]
        # A column "table" or "turn" may just as well hold a number.
        board = [i for i in header.columns(_names.is_board) if has_cards[i] or keys[i] == "board"]
        held = header.columns(_names.is_held)
        played = header.columns_called(self._wanted) or [
            i
            for i in header.columns(_names.may_be_played)
            if not _names.is_board(keys[i])
            and (has_cards[i] or (not counts[i] and _SEAT.fullmatch(keys[i])))
        ]
        self._hand_columns = self._columns_by_player(header, played)
        self._context_columns = {"board": board, "held": held}
        is_one_play = not self._wanted and all(_names.is_played_card(keys[i]) for i in played)
        if not self._split_among and (len(self._hand_columns) < 2 or is_one_play):
            raise InputError(
                f"line {header.line} has no column for each player. "
                "Give --column NAME for each, or split the cards evenly with --players N."
            )
        if self._split_among in (None, len(self._hand_columns)):
            self.players = list(self._hand_columns)
        self._start_table(header, [*played, *board, *held])

    def _columns_by_player(self, header: Header, columns: list[int]) -> dict[str, list[int]]:
        """`ann_card1` and `ann_card2` are both Ann's."""
        by_player: dict[str, list[int]] = {}
        for column in columns:
            name = header.names[column] or str(column + 1)
            if not self._wanted and (found := _CARD_OF_A_PLAYER.fullmatch(name.lower())):
                name = found[1]
            elif name in by_player:
                raise InputError(f"two columns are called {quote(name)}")
            by_player.setdefault(name, []).append(column)
        return by_player

    def _find_header(self) -> Header | None:
        """The last line without cards above the first that has some, if it reads as names."""
        above = None
        for number, text in self._source.lines.peek(_layout.LINES_TO_SEARCH, delimiters=DELIMITERS):
            if is_comment(text):
                continue
            row = _layout.splits(text)
            cells = max(row.values(), key=len)[:200]
            words = (word for cell in cells for word in [cell, *cell.split()[1:3]])
            if any(map(self._source.count_cards, words)):
                return _header_over(row, *above) if above else None
            above = number, row
        return None

    def _read_cells(self, number: int, cells: list[str]) -> Row | None:
        def cards(columns: list[int]) -> str:
            return ", ".join(unquoted(cells[column]) for column in columns if cells[column])

        hands = {name: cards(columns) for name, columns in self._hand_columns.items()}
        if not any(hands.values()):
            return None
        context = {name: cards(found) for name, found in self._context_columns.items() if found}
        return Row(number, self._checked(hands), context, self._others_in(cells))


def _header_over(row: _layout.Splits, line: int, names: _layout.Splits) -> Header | None:
    delimiter = max(DELIMITERS, key=lambda d: (len(names[d]), len(row[d])))
    header = Header(line, delimiter, names[delimiter])
    is_typo = all(map(_names.resembles_card, header.names)) and not _names.are_places(header.keys)
    is_title = len(header.keys) < 2 and "".join(header.keys) not in _names.PLAY_COLUMNS
    return None if is_typo or is_title else header
