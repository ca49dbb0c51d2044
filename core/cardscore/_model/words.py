"""The words that may follow a card's face, after colons: tags, `+15` and `disabled`."""

import re
from collections.abc import Collection, Iterable
from fractions import Fraction

from .cards import Card
from .spelling import DISABLED_WORD

_EXTRA = re.compile(r"[-+][0-9]{1,400}(\.[0-9]{1,400}|/[1-9][0-9]{0,400})?")


def is_reserved(word: str) -> bool:
    """Whether a word is no tag, unless a game declares it as one."""
    return word == DISABLED_WORD or bool(_EXTRA.fullmatch(word))


def with_words(card: Card, words: Iterable[str], declared: Collection[str]) -> Card:
    tags, extra, is_disabled = [], Fraction(card.extra), card.is_disabled
    for word in words:
        if word in declared or not is_reserved(word):
            tags.append(word)
        elif word == DISABLED_WORD:
            is_disabled = True
        else:
            extra += Fraction(word)
    return card.replace(tags=tags, extra=extra, is_disabled=is_disabled)
