"""Ranges of two-card hands as poker players write them: `TT+, AKs, AQs:0.5`."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement

from cardscore import Card, CardError

from ._patterns import PatternRules

_LETTERS = dict(zip((*range(2, 14), 1), "23456789TJQKA", strict=True))
_RANK = "(?:10|[2-9TJQKA])"
_KIND = re.compile(rf"({_RANK})({_RANK})([SO]?)")
_BEGINS_LIKE_ONE = re.compile(rf"{_RANK}{{2}}|.*[%+]", re.IGNORECASE)
_WEIGHT = re.compile(r"\d{1,9}(\.\d{0,30})?|\.\d{1,30}")
_FORMS = "Write forms such as AA, AKs, AKo, TT+, ATs+, 22-55, T9s-65s, AsKs or AQs:0.5"
_MOST_FORMS = 2_000


class Ranges:
    def __init__(self, rules: PatternRules) -> None:
        self._rules, self._cards = (
            rules,
            [c for c in dict.fromkeys(rules.deck) if c.rank in _LETTERS],
        )
        self._order = [_LETTERS[rank] for rank in rules.rank_order if rank in _LETTERS]
        """From low to high, whether or not the deck has them all."""

    def read(self, text: str) -> dict[tuple[Card, Card], float] | None:
        """Each hand with its weight. None if the text doesn't look like a range."""
        forms = re.split(r"[\s,;]+", re.sub(r"\s*([-:])\s*", r"\1", text.strip(" \t\n,;")))
        if not any(map(_BEGINS_LIKE_ONE.match, forms)) and not _has_a_weight(forms):
            return None
        if len(forms) > _MOST_FORMS:
            raise CardError(f"a range has at most {_MOST_FORMS:,} forms")
        by_name: dict[str, list[tuple[Card, Card]]] = {}
        for pair in combinations_with_replacement(self._cards, 2):
            by_name.setdefault(self.name_of(pair), []).append(pair)
        weights = {}
        for form in forms:
            hands, has_weight, weight = form.partition(":")
            if has_weight and not (_WEIGHT.fullmatch(weight) and float(weight) <= 1):
                raise CardError(f'in "{form[:40]}", a weight is from 0 to 1, as in AQs:0.5')
            for pair in self._hands_of(hands, by_name):
                weights[pair] = float(weight or 1)
        return weights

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
        try:
            cards = self._rules.notation.parse(form)
        except CardError:
            cards = ()
        if len(cards) != 2:
            raise _unreadable(form)
        return [pair for pair in by_name.get(self.name_of(cards), ()) if set(pair) == set(cards)]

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


def _has_a_weight(forms: Sequence[str]) -> bool:
    return any(_WEIGHT.fullmatch(form.partition(":")[2]) for form in forms)


def _unreadable(form: str) -> CardError:
    return CardError(f'can\'t read "{form[:40]}" in a range. {_FORMS}')
