"""Cards as text: the grammar of a list of cards, which every game shares."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from .._base import limits
from .._base.errors import CardError, quote
from .._base.memo import Memo
from . import spelling
from .cards import JOKER, Card, is_joker
from .words import with_words

# Emoji presentation selectors, zero-width spaces and the byte-order mark.
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u2060\ufeff]")
_LIST = re.compile(r"\[([^][]*)\]")
_SEPARATOR = re.compile(r"(\([^()]*\)(?::(?:[^\s,;.()]|\.(?=\d))*)?)|[,;]|\.(?=\s|$)")
_COLOURS = frozenset({"red", "green", "yellow", "blue", "magenta", "cyan"})


@dataclass(frozen=True)
class Notation:
    """Reads and writes cards that have a named suit and a number: `red 1` or `(red, 1)`.

    `Rules` adds the deck's suits to `suits`. For another way of writing cards, override
    `read_rank`, `read_suit`, `read_word` and `format_face`; lists and tags then work unchanged.
    """

    suits: tuple[str, ...] = ()
    _own_tags = frozenset[str]()
    """The game's tags that would otherwise be read as `disabled` or as extra points."""

    def read_rank(self, word: str) -> int | None:
        """The rank that a lower-case word names, if any."""
        return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None

    def read_suit(self, word: str) -> str | None:
        """The suit that a lower-case word names, if any."""
        return next((s for s in self.suits if s.lower() in (word, word + "s")), None)

    def read_word(self, word: str) -> Sequence[Card]:
        """The cards that one lower-case word holds whole, such as `kh`; empty if it holds none."""
        return ()

    def format_face(self, card: Card) -> str:
        """A card without its tags."""
        return spelling.plain_face(card.rank, card.suits)

    def format(self, card: Card) -> str:
        """A card as text that `parse` reads back."""
        return self._texts[card]

    def format_all(self, cards: Iterable[Card]) -> str:
        """A list of cards as text that `parse` reads back."""
        texts = list(map(self._texts.__getitem__, cards))
        return (", " if " " in "".join(texts) else " ").join(texts)

    def decorate(self, card: Card) -> tuple[str, str | None]:
        """A card as a terminal shows it, and the name of its colour there."""
        return self.format(card), min(card.suits & _COLOURS, default=None)

    def hint(self) -> str:
        """How to write cards, for the message about one that can't be read."""
        example = self.suits[0] if self.suits else "red"
        return f'Write a suit ({", ".join(self.suits)}) and a number, such as "{example} 1".'

    def parse(self, text: str) -> tuple[Card, ...]:
        """Read a list of cards, or raise a CardError that quotes the piece it can't read."""
        if len(text) > limits.PLAY_TEXT:
            raise CardError(f"a play's text can be at most {limits.PLAY_TEXT:,} characters long")
        text = text if text.isascii() else _INVISIBLE.sub("", text)
        if "[" in text:
            text = _LIST.sub(r",\1,", text)
        cards: list[Card] = []
        for piece in filter(None, _SEPARATOR.split(text)):
            if piece.startswith("(") and ")" in piece:
                cards += self._read_bracketed(piece)
            else:
                cards += self._read_words(iter(piece.split()))
        return tuple(cards)

    def _read_bracketed(self, piece: str) -> list[Card]:
        words = piece[1:].replace(",", " ").replace(")", "").split()
        cards = self._read_words(iter(words))
        if len(cards) != 1:
            raise self._unreadable(piece)
        return cards

    def _read_words(self, words: Iterator[str]) -> list[Card]:
        cards: list[Card] = []
        for word in words:
            if whole := self._whole_words[word]:
                cards += whole
            elif word.lower() != "null":
                cards.append(self._read_pair(word, words))
        return cards

    def _read_whole(self, word: str) -> tuple[Card, ...]:
        face, *tags = word.lower().split(":")
        cards = self.read_word(face)
        is_joker_word = face.upper() == spelling.JOKER_WORD
        if is_joker_word and not (cards or self.read_suit(face)) and self.read_rank(face) is None:
            cards = [JOKER]
        if not (cards and tags):
            return tuple(cards)
        if len(cards) > 1 or not all(tags):
            raise self._unreadable(word)
        return (with_words(cards[0], tags, self._own_tags),)

    def _read_pair(self, first: str, words: Iterator[str]) -> Card:
        """Read a bare rank or suit together with the word that follows."""
        piece = [first, next(words, "")]
        if piece[1].lower() == "of":
            piece.append(next(words, ""))
        second, *tags = piece[-1].lower().split(":")
        halves = (first.lower(), second)
        for rank_word, suit_word in (halves, halves[::-1]):
            rank, suit = self.read_rank(rank_word), self.read_suit(suit_word)
            if rank is not None and suit is not None and all(tags):
                card = Card(rank, suit)
                return with_words(card, tags, self._own_tags) if tags else card
        if not any(self.read_rank(h) is not None or self.read_suit(h) for h in halves):
            piece = [first]
        raise self._unreadable(" ".join(piece).strip())

    def _unreadable(self, piece: str) -> CardError:
        return CardError(f"can't read {quote(piece)} as a card. {self.hint()}")

    @cached_property
    def _whole_words(self) -> Memo[str, tuple[Card, ...]]:
        return Memo(self._read_whole)

    @cached_property
    def _texts(self) -> Memo[Card, str]:
        return Memo(self._write)

    def _write(self, card: Card) -> str:
        face = spelling.JOKER_WORD if is_joker(card) else self.format_face(card)
        return face + spelling.suffixes(card.tags, card.extra, card.is_disabled)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not isinstance(value, Memo)}
