"""Reading a file with a showdown in each row."""

import contextlib
import re
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.errors import InputError, plural, quote, unknown
from .._base.numbers import check_whole
from .._model.rules import read_cards
from . import _layout, _names
from ._documents import is_card_object, json_value
from ._lines import is_comment
from ._names import key
from ._rows import Row, RowFile, Source, other_columns, unquoted, without_comment

MOST_PLAYERS = 100
_CONTEXT = ("board", "held", "history", "facts", "state")
_PLAYERS = ("players", "hands", "plays")
_SEAT = re.compile(r"(player|hand|seat|p)[ _]?\d+")
_ONE_OF_A_PLAYER = re.compile(r"(.+?)[ _.-]*(?:card|hole|c)[ _#-]*\d")


class ShowdownFile(RowFile):
    """The rows of a file of showdowns."""

    def __init__(self, source: Source, wanted: Sequence[str], players: int | None) -> None:
        if players is not None:
            check_whole("players", players, 2, MOST_PLAYERS)
        self._wanted, self._count = wanted, players
        self.players: list[str] = list(map(str, range(1, (players or 0) + 1)))
        """The players' names, as far as the layout or the first row tells."""
        super().__init__(source)

    def _is_header(self, number: int, text: str) -> bool:
        return False

    def _row(
        self, number: int, hands: dict[str, Any], context: Any = None, others: Any = None
    ) -> Row:
        if self._count and len(hands) != self._count:
            hands = self._split([hand for hand in hands.values() if hand])
        hands = {name: hand for name, hand in hands.items() if hand not in ("", [], None)}
        if len(hands) == 1:
            raise InputError(
                "the row has one list of cards, but a showdown has two or more players. "
                "Split it evenly with --players N, or give each player a column under a header."
            )
        if not 2 <= len(hands) <= MOST_PLAYERS:
            raise InputError(f"a showdown has 2 to {MOST_PLAYERS} players, not {len(hands)}")
        self.players = self.players or list(hands)
        return Row(number, hands, context or {}, others or {})

    def _split(self, parts: list[Any]) -> dict[str, Any]:
        cards = [card for part in parts for card in read_cards(self._source.notation, part)]
        each, left = divmod(len(cards), len(self.players))
        if left or not each:
            raise InputError(
                f"{plural(len(cards), 'card')} can't be split evenly among {self._count}"
            )
        return {name: cards[n * each : (n + 1) * each] for n, name in enumerate(self.players)}

    def _read_plain(self, number: int, text: str) -> Iterable[Row]:
        if is_comment(text.lstrip('"')):
            return ()
        if text.lstrip().startswith("["):
            value = None
            with contextlib.suppress(ValueError):
                value = json_value(text)
            if value:
                return self._rows_in(number, value)
        return (self._row(number, {"1": unquoted(without_comment(text))}),)

    def _items_of(self, items: list[tuple[int, Any]]) -> list[tuple[int, Any]]:
        """An array of hands is one showdown."""
        if items and all(self._is_hand(item) for _, item in items):
            return [(items[0][0], [item for _, item in items])]
        return items

    def _is_hand(self, item: Any) -> bool:
        if isinstance(item, list):
            return all(
                is_card_object(card) or (isinstance(card, str) and self._source.count(card) == 1)
                for card in item
            )
        return isinstance(item, str) or is_card_object(item)

    def _read_item(self, number: int, item: Any) -> Row:
        if not isinstance(item, dict):
            return self._row(number, self._hands_in(number, item))
        data = dict(item)
        context, names = self._json_context(number, data, _CONTEXT), {key(n): n for n in data}
        for name in self._wanted:
            if key(name) not in names:
                raise InputError("the row has " + unknown("key", name, data))
        listed = next((names[name] for name in (*_PLAYERS, "cards") if name in names), None)
        if listed and not self._wanted:
            return self._row(number, self._hands_in(number, data.pop(listed)), context, data)
        chosen = [names[key(name)] for name in self._wanted] or [
            name for name in data if self._is_player(name, data[name])
        ]
        if not chosen:
            raise InputError("the row has " + unknown("key", "players", data))
        hands = {name: self._cards_in(number, data.pop(name)) for name in chosen}
        return self._row(number, hands, context, data)

    def _is_player(self, name: str, value: Any) -> bool:
        if name in self.players:
            return True
        if _names.is_aside(key(name)) or key(name) == "id" or not value:
            return False
        if isinstance(value, str):  # One mistyped card must not make it some other column.
            return any(map(self._source.count, [value, *value.split()[:10]]))
        return isinstance(value, list) and any(self._is_hand([card]) for card in value)

    def _hands_in(self, number: int, hands: Any) -> dict[str, Any]:
        if isinstance(hands, list) and not (self._count and self._is_hand(hands)):
            hands = {str(seat): hand for seat, hand in enumerate(hands, 1)}
        if not isinstance(hands, dict):
            hands = {"1": hands}
        return {name: self._cards_in(number, hand) for name, hand in hands.items()}

    def _find_table(self) -> None:
        header = self._find_header()
        if header is None:
            if self._wanted:
                raise InputError(unknown("column", self._wanted[0], []))
            return
        self._skip_titles(header.line)
        self._delimiter, self._keys = header.delimiter, [key(name) for name in header.names]
        columns = range(len(self._keys))
        counts = _layout.counts_below(self._source, header)
        has_cards = [2 * len(list(filter(None, found))) >= max(len(found), 1) for found in counts]
        # A column "table" or "turn" may just as well hold a number.
        self._board = [
            i
            for i in columns
            if _names.is_board(self._keys[i]) and (has_cards[i] or self._keys[i] == "board")
        ]
        self._held = [i for i in columns if _names.is_held(self._keys[i])]
        chosen = _layout.named_columns(self._keys, self._wanted) or [
            i for i, name in enumerate(self._keys)
            if name != "id" and not (_names.is_board(name) or _names.is_aside(name))
            and (has_cards[i] or (not counts[i] and _SEAT.fullmatch(name)))
        ]  # fmt: skip
        self._hands: dict[str, list[int]] = {}
        for column in chosen:
            owner = (
                None if self._wanted else _ONE_OF_A_PLAYER.fullmatch(header.names[column].lower())
            )
            name = owner[1] if owner else header.names[column] or str(column + 1)
            if name in self._hands and not owner:
                raise InputError(f"two columns are called {quote(name)}")
            self._hands.setdefault(name, []).append(column)
        is_loose = all(_names.is_played_card(self._keys[column]) for column in chosen)
        if not self._count and (len(self._hands) < 2 or (is_loose and not self._wanted)):
            raise InputError(
                f"line {header.line} has no column for each player. "
                "Name them with --column, or split the cards evenly with --players N."
            )
        if not self._count or len(self._hands) == self._count:
            self.players = list(self._hands)
        self._others = other_columns(header.names, {*chosen, *self._board, *self._held})
        self.passed_through, self._read = list(self._others), self._read_record

    def _find_header(self) -> _layout.Header | None:
        """The last line without cards above the first that has some, if it has as many cells."""
        above = None
        for number, text in self._source.lines.peek(200):
            if is_comment(text):
                continue
            found = _layout.splits(text)
            cells = max(found.values(), key=len)
            if not any(
                self._source.count(word)
                for cell in cells[:200]
                for word in [cell, *cell.split()[1:3]]
            ):
                above = number, found
            elif above:
                delimiter = max(found, key=lambda d: (len(above[1][d]), len(found[d])))
                names = above[1][delimiter]
                while names and not names[-1]:
                    names.pop()
                is_typo = all(map(_names.resembles_card, names)) and not _names.are_places(
                    [key(n) for n in names if _names.resembles_card(n)]
                )
                if is_typo or (len(names) < 2 and key("".join(names)) not in _names.PLAY_COLUMNS):
                    return None
                return _layout.Header(above[0], delimiter, names)
            else:
                return None
        return None

    def _read_record(self, number: int, text: str) -> Iterable[Row]:
        cells = self._cells(number, text, self._delimiter, self._keys)
        if cells is None:
            return ()
        cells += [""] * (len(self._keys) - len(cells))

        def cards(columns: list[int]) -> str:
            return ", ".join(unquoted(cells[column]) for column in columns if cells[column])

        hands = {name: cards(columns) for name, columns in self._hands.items()}
        if not any(hands.values()):
            return self._skip_blank(number)
        context = {
            name: cards(c) for name, c in (("board", self._board), ("held", self._held)) if c
        }
        others = {name: cells[column] for name, column in self._others.items()}
        return (self._row(number, hands, context, others),)
