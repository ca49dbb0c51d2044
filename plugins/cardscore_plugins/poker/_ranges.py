"""Ranges of two-card hands as poker players write them: `TT+, AKs, AQs:0.5`."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from cardscore_core import Card, CardError

from ._patterns import PatternRules
from ._range_text import has_weight, weighted, words_in

_LETTERS = dict(zip((*range(2, 14), 1), "23456789TJQKA", strict=True))
_RANK = "(?:10|[2-9TJQKA])"
_KIND = re.compile(rf"({_RANK})({_RANK})([SO]?)")
_BEGINS_LIKE_ONE = re.compile(rf"{_RANK}{{2}}|.*[%+]", re.IGNORECASE)
_FORMS = "Write forms such as AA, AKs, AKo, TT+, ATs+, 22-55, T9s-65s, AsKs or AQs:0.5"
_MOST_FORMS, _MOST_CHARACTERS = 2_000, 100_000


class Ranges:
    def __init__(self, rules: PatternRules) -> None:
        self._rules, self._cards = (
            rules,
            [c for c in dict.fromkeys(rules.deck) if c.rank in _LETTERS],
        )
        self._order = [_LETTERS[rank] for rank in rules.rank_order if rank in _LETTERS]
        """From low to high, whether or not the deck has them all."""

    def lists_hands(self, text: str) -> bool:
        """Whether text that reads as cards is a range: `AsKs,QhQd` is, and `As Ks Qh Qd` isn't."""
        use = self._rules.board_use
        if use and min(use.hand_sizes) >= 4:
            return False
        return sum(map(self._is_hand, self._words(text))) > 1

    def looks_like_one(self, text: str) -> bool:
        """Whether text that doesn't read as cards seems meant as a range."""
        return (
            "{" in text
            or any(_BEGINS_LIKE_ONE.match(word) or has_weight(word) for word in self._words(text))
            or self.lists_hands(text)
        )

    def read(self, text: str) -> dict[tuple[Card, Card], float]:
        """Each hand with its weight."""
        forms = list(weighted(self._words(text)))
        if not 0 < len(forms) <= _MOST_FORMS:
            raise CardError(f"a range has 1 to {_MOST_FORMS:,} forms, not {len(forms):,}")
        for opening, closing in "{}", "[]":
            if text.count(opening) != text.count(closing):
                raise CardError(f"each {opening} in a range needs its {closing}")
        by_name: dict[str, list[tuple[Card, Card]]] = {}
        for pair in combinations_with_replacement(self._cards, 2):
            by_name.setdefault(self.name_of(pair), []).append(pair)
        return {pair: weight for form, weight in forms for pair in self._hands_of(form, by_name)}

    def _words(self, text: str) -> list[str]:
        if len(text) > _MOST_CHARACTERS:
            raise CardError(f"a hand or a range has at most {_MOST_CHARACTERS:,} characters")
        return list(words_in(text, self._is_hand))

    def _is_hand(self, word: str) -> bool:
        return len(self._cards_in(word.partition(":")[0] if has_weight(word) else word)) == 2

    def _cards_in(self, text: str) -> tuple[Card, ...]:
        try:
            return self._rules.notation.parse(text)
        except CardError:
            return ()

    def name_of(self, hand: Sequence[Card]) -> str:
        """Such as AKs. It is empty for a hand with a card that has no rank."""
        letters = [_LETTERS.get(card.rank or 0, "") for card in hand]
        if len(letters) != 2 or not set(letters).issubset(self._order):
            return ""
        high, low = sorted(letters, key=self._order.index, reverse=True)
        return high + low + ("" if high == low else "s" if hand[0].suits & hand[1].suits else "o")

    def grid(self) -> list[list[str]]:
        """The pairs are on the diagonal, with the suited hands above it."""
        present = {_LETTERS[card.rank or 0] for card in self._cards}
        ranks = [letter for letter in reversed(self._order) if letter in present]
        return [
            [a + b if i == j else f"{a}{b}s" if i < j else f"{b}{a}o" for j, b in enumerate(ranks)]
            for i, a in enumerate(ranks)
        ]

    def _hands_of(
        self, form: str, by_name: dict[str, list[tuple[Card, Card]]]
    ) -> list[tuple[Card, Card]]:
        if "%" in form:
            raise CardError(
                f'"{form[:40]}" is a percentage, which each tool reads otherwise. {_FORMS}'
            )
        if _KIND.match(form.upper()):
            return [pair for name in self._names_in(form) for pair in by_name.get(name, ())]
        cards = self._cards_in(form)
        if not (name := self.name_of(cards)):
            raise _unreadable(form)
        if cards[0] == cards[1] and self._rules.deck.count(cards[0]) == 1:
            raise CardError(f'"{form[:40]}" has a card twice, but the deck has it once')
        return [pair for pair in by_name.get(name, ()) if _faces(pair) == _faces(cards)]

    def _names_in(self, form: str) -> Iterator[str]:
        first, dash, last = form.upper().removesuffix("+").partition("-")
        high, low, suits = self._kind(first, form)
        if dash and form.endswith("+"):
            raise _unreadable(form)
        top = len(self._order) - 1 if high == low else high - 1
        end_high, end_low, end_suits = high, low, suits
        if form.endswith("+"):
            end_high, end_low = top if high == low else high, top
        elif dash:
            end_high, end_low, end_suits = self._kind(last, form)
        is_parallel = end_high - high == end_low - low
        is_under_one_card = end_high == high and high not in (low, end_low)
        if end_suits != suits or not (is_parallel or is_under_one_card):
            raise CardError(
                f'the ends of "{form}" don\'t match. They share their higher card, as in A2s-A5s, '
                "or their gap, as in T9s-65s, and are both suited or both not"
            )
        for place in range(min(low, end_low), max(low, end_low) + 1):
            letters = self._order[place + high - low if is_parallel else high] + self._order[place]
            yield from [letters] if high == low else (letters + each for each in suits or "so")

    def _kind(self, text: str, form: str) -> tuple[int, int, str]:
        """The places of its higher and its lower rank, and its s or o."""
        found = _KIND.fullmatch(text)
        letters = (
            [letter.replace("10", "T") for letter in found.groups()[:2]] if found else ["", ""]
        )
        if not (found and set(letters).issubset(self._order)):
            raise _unreadable(form)
        low, high = sorted(map(self._order.index, letters))
        if high == low and found[3]:
            raise CardError(f'in "{form[:40]}", a pair takes no s or o')
        return high, low, found[3].lower()


def _faces(cards: Sequence[Card]) -> set[tuple[int | None, frozenset[str]]]:
    return {(card.rank, card.suits) for card in cards}


def _unreadable(form: str) -> CardError:
    return CardError(f'can\'t read "{form[:40]}" in a range. {_FORMS}')
