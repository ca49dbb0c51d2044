"""How a card is spelt when no game says otherwise. `Card` and the notations share this."""

import re
from collections.abc import Collection

from ..numbers import Amount, digits, ratio

STANDARD_SUITS = frozenset({"clubs", "diamonds", "hearts", "spades"})
LETTERS = {1: "A", 11: "J", 12: "Q", 13: "K"}
JOKER_WORD, DISABLED_WORD = "JOKER", "disabled"
_EXTRA = re.compile(r"[-+][0-9]{1,400}(\.[0-9]{1,400}|/[1-9][0-9]{0,400})?")


def plain_face(rank: int | None, suits: Collection[str]) -> str:
    """`red 1`."""
    words = ["/".join(sorted(suits)), "" if rank is None else str(rank)]
    return " ".join(filter(None, words)) or "blank"


def playing_face(rank: int | None, suits: frozenset[str]) -> str:
    """`10H`, or `10 of stars`."""
    if rank is None or not suits:
        return plain_face(rank, suits)
    name = LETTERS.get(rank, str(rank))
    if suits <= STANDARD_SUITS:
        return name + "/".join(suit[0].upper() for suit in sorted(suits))
    return f"{name} of {'/'.join(sorted(suits))}"


def suffixes(tags: Collection[str], extra: Amount, is_disabled: bool) -> str:
    """All that follows a card's face: `:glass:+15:disabled`."""
    words = sorted(tags)
    if extra:
        number = digits(extra) if isinstance(extra, int) else ratio(extra)
        words.append(f"+{number}" if extra > 0 else number)
    if is_disabled:
        words.append(DISABLED_WORD)
    return "".join(f":{word}" for word in words)


def is_reserved(word: str) -> bool:
    """Whether a word is no tag, unless a game declares it as one."""
    return word == DISABLED_WORD or bool(_EXTRA.fullmatch(word))
