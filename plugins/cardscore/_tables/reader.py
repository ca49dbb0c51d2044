"""Reading and checking cards, with each word and each card worked out once."""

import re
from typing import Any

from cardscore_core import Card, Hint, InputError, PlayError
from cardscore_core.memo import Memo
from cardscore_core.model import Cards
from cardscore_core.pipeline import ask_validators, check_card, check_copies, check_size

from .._base import limits
from .._ruleset.ruleset import ConfiguredRuleset
from .finder import Finder

_ONE_WORD = re.compile(r"[\w:+-]{1,200}")


class Reader:
    """A strict reader holds cards to the rules' deck. A round has a deck of its own."""

    def __init__(self, ruleset: ConfiguredRuleset, finder: Finder, is_strict: bool) -> None:
        self._ruleset, self._finder, self.is_strict = ruleset, finder, is_strict
        self.code_of = Memo(self._checked_code, 250_000).__getitem__
        """Raises TypeError for anything but a Card, and CardError for one that the game lacks."""
        self._card_mask = finder.table.views.card_mask
        self._card_of = Memo(self._lone_card).__getitem__
        validators = ruleset.hooks["validate_play"]
        self.card_validators = [hook for hook in validators if {"cards", "held"} & {*hook.names}]
        self._counts_copies = is_strict and not ruleset.rules.any_copies
        self._unchecked_sizes: set[int] = set()
        """The sizes at which no validator can refuse a play."""

    def parse(self, given: Any) -> Cards:
        text = given[0] if type(given) is list and len(given) == 1 else given
        if type(text) is str and len(text) <= limits.CARDS:
            try:
                return tuple(map(self._card_of, text.split()))
            except (LookupError, InputError):
                pass  # It takes the whole grammar to read it, or to say what is wrong.
        return self._parse(given)

    def read(self, given: Any) -> tuple[Cards, int]:
        """Cards as a tuple, with the sum of their codes. Known Cards need no parsing."""
        cards = given if type(given) is tuple else self._as_tuple(given)
        try:
            return cards, sum(map(self.code_of, cards))
        except TypeError:
            cards = self.parse(cards)
        return cards, sum(map(self.code_of, cards))

    def read_play(self, given: Any, held: Cards) -> tuple[Cards, int]:
        """`read`, and check the play. The usual play is the fastest."""
        cards = given if type(given) is tuple else self._as_tuple(given)
        try:
            code = sum(map(self.code_of, cards))
        except TypeError:
            cards, code = self.read(given)
        size = len(cards)
        if size not in self._unchecked_sizes or (
            self._counts_copies and (held or (code & self._card_mask).bit_count() != size)
        ):
            self._validate(cards, held, code)
        return cards, code

    def _as_tuple(self, given: Any) -> Cards:
        is_cards = type(given) is list and given and type(given[0]) is Card
        return tuple(given) if is_cards else self.parse(given)

    def _validate(self, cards: Cards, held: Cards, code: int) -> None:
        """Check a play. `code` is that of the played cards."""
        size = len(cards)
        is_known = size in self._unchecked_sizes
        if not is_known:
            check_size(self._ruleset.rules, size)
        if self._counts_copies:
            if held:
                code = sum(map(self.code_of, held), code)
            if (code & self._card_mask).bit_count() != size + len(held):
                self._refuse_copies(cards + held)
        if not is_known:
            ask_validators(self._ruleset, cards, held)
            if not self.card_validators:
                self._unchecked_sizes.add(size)

    def check_copies(self, cards: Cards) -> None:
        if self._counts_copies:
            code = sum(map(self.code_of, cards)) & self._card_mask
            if code.bit_count() != len(cards):
                self._refuse_copies(cards)

    def _refuse_copies(self, cards: Cards) -> None:
        try:
            check_copies(self._ruleset.rules, cards)
        except PlayError as error:
            if len(self._ruleset.rules.suits) < 2:
                error.hint = Hint("If these are dice, set dice = true under [deck].")
            raise

    def _parse(self, given: Any) -> Cards:
        rules = self._ruleset.rules
        if self.is_strict:
            return rules.parse(given)
        cards = rules.parse_any(given)
        for card in cards:
            if len(card.suits) < 2:
                check_card(rules, card)
        return cards

    def _lone_card(self, word: str) -> Card:
        cards = self._parse(word) if _ONE_WORD.fullmatch(word) else ()
        if len(cards) != 1:
            raise LookupError(word)
        return cards[0]

    def _checked_code(self, card: Card) -> int:
        if not isinstance(card, Card):
            raise TypeError(card)
        self._parse([card])
        return self._finder.codes[card]
