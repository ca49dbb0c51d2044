"""What the name of a column says about the cards in it."""

import re
from collections.abc import Collection, Sequence

PLAY_COLUMNS = ("cards", "play", "hand")

_ORDINAL = r"first|second|third|fourth|fifth|sixth|seventh|last|\d+(st|nd|rd|th)"
_NUMBER = r"([ _#.-]*(\d{1,4}|[a-h]))?"
_PLAYED = re.compile(
    rf"(({_ORDINAL}|played|play|hand)[ _-]?)?card{_NUMBER}|card[ _-]?[iv]{{1,2}}|c[ _]?\d"
)
_SOME_CARD = re.compile(rf"\w+[ _-]card{_NUMBER}")
_HELD = re.compile(rf"held([ _-]?cards?)?{_NUMBER}|cards?[ _-]?held{_NUMBER}")
_BOARD = re.compile(rf"(board|community|table|flop|turn|river)([ _-]?cards?)?{_NUMBER}")
_NOT_PLAYED = re.compile(
    r"(^|[ _-])(discard|dead|burn|muck|fold|drawn?|kept|keep|starter|cut|trump|wild|best|high"
    r"|low|next|prev|remov|unplayed|unused|spare|extra|opponent|dealer|winn|kicker|scoring)"
)
_PLACES = re.compile(
    rf"{_ORDINAL}|one|two|three|four|five|left|middle|right|top|bottom|[a-z]"
    r"|(flop|turn|river|hole|slot|pos|position|col|column)[ _#-]*\d*"
)


def key(name: str) -> str:
    """A name as it is compared: letter case and stray spaces make no difference."""
    return " ".join(name.lower().split())


def find_key(keys: Collection[str], *names: str) -> str | None:
    """The first of these names that is among the keys, as it is spelt there."""
    for name in map(key, names):
        for found in keys:
            if key(found) == name:
                return found
    return None


def is_played_card(name: str) -> bool:
    """`card1`, `c1`, `first card`."""
    return bool(_PLAYED.fullmatch(name))


def is_unsure_card(name: str) -> bool:
    """`river card`, `my card`: one that may be played or not."""
    return bool(_SOME_CARD.fullmatch(name)) and not (is_played_card(name) or is_unplayed(name))


def is_for_cards(name: str) -> bool:
    return name in PLAY_COLUMNS or is_played_card(name) or is_unsure_card(name)


def is_held(name: str) -> bool:
    return bool(_HELD.fullmatch(name))


def is_board(name: str) -> bool:
    return bool(_BOARD.fullmatch(name))


def is_unplayed(name: str) -> bool:
    """`held card`, `discards`: cards that are surely not played."""
    return is_held(name) or bool(_NOT_PLAYED.search(name))


def may_be_played(name: str) -> bool:
    return name != "id" and not is_unplayed(name)


def are_places(names: Sequence[str]) -> bool:
    """`first,second` or `x1,x2,x3`: names that nobody would type for cards."""
    if all(_PLACES.fullmatch(name) or is_unplayed(name) for name in names):
        return True
    found = [re.fullmatch(r"(\D+)(\d{1,4})", name) for name in names]
    numbers = sorted(int(match[2]) for match in found if match)
    is_series = numbers in (list(range(len(names))), list(range(1, len(names) + 1)))
    return is_series and len({match[1] for match in found if match}) == 1


def resembles_card(cell: str) -> bool:
    """`KX`, `1O`, `10HH` or `king of harts`."""
    if " of " in cell.lower():
        return True
    is_short = len(cell) <= 4 and cell != "ID" and not cell.islower()
    return is_short and (cell.isupper() or any(map(str.isdigit, cell)))


def in_order(keys: Sequence[str], columns: list[int]) -> list[int]:
    """Order can change a score, so `card1` comes before `card2` wherever they stand."""
    numbers = {i: int(found[0]) for i in columns if (found := re.search(r"\d{1,4}$", keys[i]))}
    if len(set(numbers.values())) < len(columns):
        return columns
    return sorted(columns, key=numbers.__getitem__)
