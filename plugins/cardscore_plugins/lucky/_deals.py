"""Getting cards to the players: the shuffle, the deal, and deals written down."""

import random
import re
from collections.abc import Iterable, Sequence

from cardscore import Card, Engine, InputError
from cardscore.games import player_names

from ._calculator import plain_engine

_TRIES = 10_000
# Four of a suit in a row, a block of two or three suits three times, or a longer one twice.
_PATTERN = re.compile(r"(.)\1{3}|(.{2,3})\2{2}|(.{4,})\3")
_ARROW = re.compile(r"(?<![-–—=])[-–—=]++>|→|:(?=\s|$)")


def shuffle(cards: str | Iterable[Card] | None = None, *, seed: int | None = None) -> list[Card]:
    """The cards (by default all 52) in a new order, with no run or repeated pattern of suits.

    Fair shuffles are tried until one qualifies, so every order that does is equally likely.
    """
    if cards is None or isinstance(cards, str):
        cards = plain_engine().deck if cards is None else plain_engine().parse(cards)
    given = list(cards)
    letters: dict[frozenset[str], str] = {}
    letter_of = {card: letters.setdefault(card.suits, chr(65 + len(letters))) for card in given}
    rng, order = random.Random(seed), list(given)
    for _ in range(_TRIES):
        rng.shuffle(order)
        if order != given and not _PATTERN.search("".join(map(letter_of.__getitem__, order))):
            return order
    raise InputError(
        f"no shuffle of these {len(given)} cards met the constraints in {_TRIES:,} tries: "
        "a new order, at most three of a suit in a row, and no repeated pattern of suits"
    )


def deal(
    cards: Sequence[Card], players: int | Iterable[str] = 4, each: int = 5
) -> dict[str, list[Card]]:
    """Each player's cards by name, dealt from the first card on, one at a time in turn."""
    names = player_names(players)
    if type(each) is not int or each < 1:
        raise InputError(f"each player needs at least 1 card, for 1 round, not {each!r}")
    if (needed := each * len(names)) > len(cards):
        raise InputError(
            f"{len(names)} players need {needed} cards to have {each} each, "
            f"but the deck has {len(cards)}"
        )
    return {name: list(cards[seat : needed : len(names)]) for seat, name in enumerate(names)}


def read_deal(text: str, engine: Engine | None = None) -> dict[str, list[Card]]:
    """Read lines such as `Player 1 --> D 4, C 12`. A line without a name gets one."""
    names, hands = [], []
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = whole_line.replace('"', "").strip()  # A spreadsheet adds quotes and empty cells.
        if not line.strip(",; \t") or line.startswith("#"):
            continue
        name, cards = _ARROW.split(line, maxsplit=1) if _ARROW.search(line) else ("", line)
        try:
            hands.append(list((engine or plain_engine()).parse(cards)))
        except InputError as error:
            raise error.at(f"line {number}") from None
        names.append(" ".join(name.split()) or f"Player {len(hands)}")
    return dict(zip(player_names(names), hands, strict=True))
