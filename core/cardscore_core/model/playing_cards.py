"""The 52-card deck and its notation, for the calculators that want them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from .cards import Card
from .notation import Notation
from .spelling import LETTERS, playing_face

_SYMBOLS = {"clubs": "♣♧", "diamonds": "♦♢", "hearts": "♥♡", "spades": "♠♤"}
_NAMES = "ace two three four five six seven eight nine ten jack queen king"

_SHORT_SUITS = {mark: suit for suit, marks in _SYMBOLS.items() for mark in suit[0] + marks}
_RANKS = (
    {str(rank): rank for rank in range(1, 14)}
    | {letter.lower(): rank for rank, letter in LETTERS.items()}
    | {name: rank for rank, name in enumerate(_NAMES.split(), 1)}
    | {"t": 10}
)
_RANK, _SUIT = "(?P<rank>1[0-3]|[1-9ajqkt])", f"(?P<suit>[{''.join(_SHORT_SUITS)}])"
_SHORT_FORMS = (re.compile(_RANK + _SUIT), re.compile(_SUIT + _RANK))

STANDARD_DECK = tuple(Card(rank, suit) for suit in _SYMBOLS for rank in range(1, 14))
"""Clubs, diamonds, hearts and spades, each from ace to king."""


@dataclass(frozen=True)
class PlayingCards(Notation):
    """Reads `10H`, `Th`, `AsKd`, `A♠`, `H2`, `8 club` and `queen of hearts`; writes `10H`."""

    suits: tuple[str, ...] = tuple(_SYMBOLS)

    def read_rank(self, word: str) -> int | None:
        return _RANKS.get(word)

    def read_suit(self, word: str) -> str | None:
        return _SHORT_SUITS.get(word) or super().read_suit(word)

    def read_word(self, word: str) -> Sequence[Card]:
        for form in _SHORT_FORMS:
            found = list(form.finditer(word))
            if sum(len(match[0]) for match in found) == len(word):
                return [Card(_RANKS[m["rank"]], _SHORT_SUITS[m["suit"]]) for m in found]
        return ()

    def format_face(self, card: Card) -> str:
        return playing_face(card.rank, card.suits)

    def decorate(self, card: Card) -> tuple[str, str | None]:
        face, colon, tags = self.format(card).partition(":")
        is_usual = card.rank is not None and card.suits and card.suits <= _SYMBOLS.keys()
        if not is_usual or face != self.format_face(card):
            return super().decorate(card)
        face = face.translate({ord(s[0].upper()): marks[0] for s, marks in _SYMBOLS.items()})
        return face + colon + tags, "red" if card.suits <= {"hearts", "diamonds"} else None

    def hint(self) -> str:
        extra = [suit for suit in self.suits if suit not in _SYMBOLS]
        return f'Write cards like "10H", "As", "H2" or "queen of {(extra or ["hearts"])[0]}".'
