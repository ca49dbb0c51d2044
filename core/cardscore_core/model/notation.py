"""Cards as text: the grammar of a list of cards, which every game shares."""

import dataclasses
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from .. import limits
from ..errors import CardError
from ..memo import Memo
from ..words import nearest, quote
from . import spelling
from .cards import JOKER, Card, Cards, CardsLike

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
    _names = tuple[tuple[str, Card], ...]()
    """The cards that are read and written by a name of their own."""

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

    def parse_items(self, cards: CardsLike) -> Cards:
        """Read cards from text, or from a list of texts and cards."""
        read: list[Card] = []
        whole = isinstance(cards, str | bytes | Mapping) or not isinstance(cards, Iterable)
        items: Any = [cards] if whole else cards
        for item in items:
            if isinstance(item, str):
                read += self.parse(item)
            elif isinstance(item, Card):
                read.append(item)
            elif item is not None or whole:
                hint = "Give text or Card objects."
                raise CardError(f"can't read {quote(item)} as a card", hint=hint)
            if len(read) > limits.CARDS:
                raise CardError(f"a play can have at most {limits.CARDS:,} cards")
        return tuple(read)

    def knowing(
        self, suits: Iterable[str], tags: Iterable[str], names: Iterable[tuple[str, Card]] = ()
    ) -> Self:
        """A notation that knows these suits, tags and named cards too."""
        known = tuple(dict.fromkeys([*self.suits, *suits]))
        own_tags, named = frozenset(filter(spelling.is_reserved, tags)), (*self._names, *names)
        if (known, own_tags, named) == (tuple(self.suits), self._own_tags, self._names):
            return self
        notation = dataclasses.replace(self, suits=known)
        vars(notation).update(_own_tags=own_tags, _names=named)
        return notation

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
        cards = self._by_name.get(face) or self.read_word(face)
        is_joker_word = face.upper() == spelling.JOKER_WORD
        if is_joker_word and not (cards or self.read_suit(face)) and self.read_rank(face) is None:
            cards = [JOKER]
        if not (cards and tags):
            return tuple(cards)
        if len(cards) > 1 or not all(tags):
            raise self._unreadable(word)
        return (self._with_suffixes(cards[0], tags),)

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
                return self._with_suffixes(card, tags) if tags else card
        if not any(self.read_rank(h) is not None or self.read_suit(h) for h in halves):
            piece = [first]
        raise self._unreadable(" ".join(piece).strip())

    def _with_suffixes(self, card: Card, words: Iterable[str]) -> Card:
        """Read the words that follow a card's face, after colons: tags, `+15` and `disabled`."""
        tags, extra, is_disabled = [*card.tags], Fraction(card.extra), card.is_disabled
        for word in words:
            if word in self._own_tags or not spelling.is_reserved(word):
                tags.append(word)
            elif word == spelling.DISABLED_WORD:
                is_disabled = True
            else:
                extra += Fraction(word)
        return card.replace(tags=tags, extra=extra, is_disabled=is_disabled)

    def _unreadable(self, piece: str) -> CardError:
        named = self._names and f'Write a card by its name, such as "{self._names[0][0]}".'
        hint = nearest(piece, dict(self._names)) or named or self.hint()
        return CardError(f"can't read {quote(piece)} as a card", hint=hint)

    @cached_property
    def _by_name(self) -> dict[str, Sequence[Card]]:
        return {name.lower(): [card] for name, card in self._names}

    @cached_property
    def _whole_words(self) -> Memo[str, tuple[Card, ...]]:
        return Memo(self._read_whole)

    @cached_property
    def _texts(self) -> Memo[Card, str]:
        return Memo(self._write)

    def _write(self, card: Card) -> str:
        face = spelling.JOKER_WORD if card.is_joker else self.format_face(card)
        spellings = [
            (name, card.tags - named.tags, card.extra - named.extra)
            for name, named in self._names
            if named.rank_and_suits == card.rank_and_suits and named.tags <= card.tags
        ]
        shortest = min(spellings, key=lambda each: (len(each[1]), bool(each[2])), default=None)
        face, tags, extra = shortest or (face, card.tags, card.extra)
        return face + spelling.suffixes(tags, extra, card.is_disabled)

    def __getstate__(self) -> dict[str, object]:
        return {name: value for name, value in vars(self).items() if not isinstance(value, Memo)}
