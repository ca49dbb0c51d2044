"""The `[deck]` table of a config."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from cardscore_core import Card, ConfigError, InputError, Rules
from cardscore_core.words import quote

from .._base import limits
from .options import instantiate


@dataclass(frozen=True)
class _Deck:
    copies: int | Literal["any"] | None = None
    suits: tuple[str, ...] | None = None
    ranks: tuple[int | str, ...] | None = None
    tags: tuple[str, ...] = ()
    cards: Any = None


def with_deck(rules: Rules, table: Mapping[str, Any], source: str) -> Rules:
    """The calculator's rules with the deck that a config describes."""
    if not table:
        return rules
    try:
        return _apply(instantiate(_Deck, table), rules)
    except InputError as error:
        raise ConfigError.of(error).at(source, "deck") from error


def check_deck(rules: Rules, source: str) -> None:
    """Refuse cards for which the finished rules have no place."""
    if strange := {tag for card in rules.deck for tag in card.tags} - rules.tags:
        raise ConfigError.unknown("tag", min(strange), rules.tags).at(source, "deck")
    if not rules.allows_wilds and any(card.is_wild for card in rules.deck):
        raise ConfigError("these rules have no place for wild cards").at(source, "deck")


def _apply(deck: _Deck, rules: Rules) -> Rules:
    suits = [_suit(name, rules) for name in deck.suits or ()]
    ranks = [rules.rank(name) for name in deck.ranks or ()]
    for key, values in (("suits", suits), ("ranks", ranks)):
        if len(set(values)) < len(values) or getattr(deck, key) == ():
            raise ConfigError(f"{key} must list at least one, and none twice")
    tags = rules.tags | {_word(tag, "tag") for tag in deck.tags}
    notation = rules.notation.knowing(suits, tags)

    cards = list(rules.deck)
    if deck.cards is not None:
        if ranks:
            raise ConfigError("give either cards or ranks, not both")
        items = deck.cards if isinstance(deck.cards, list | tuple) else [deck.cards]
        if not all(isinstance(item, str | Card) for item in items):
            raise ConfigError(f'the option "cards" must be text or a list, not {quote(deck.cards)}')
        cards = []
        for item in items:
            cards += notation.parse_items(item)
            _check_size(len(cards))
    elif suits or ranks:
        all_ranks: list[int | None] = [*ranks] or list(dict.fromkeys(card.rank for card in cards))
        _check_size(len(suits or rules.suits) * len(all_ranks))
        cards = [Card(rank, suit) for suit in suits or rules.suits for rank in all_ranks]

    copies = deck.copies if isinstance(deck.copies, int) else 1
    if copies < 1:
        raise ConfigError(f'copies must be at least 1, or "any", not {copies}')
    _check_size(len(cards) * copies)
    any_copies = rules.any_copies if deck.copies is None else deck.copies == "any"
    return rules.replace(deck=cards * copies, any_copies=any_copies, notation=notation, tags=tags)


def _suit(name: str, rules: Rules) -> str:
    word = name.strip().lower()
    if suit := rules.notation.read_suit(word):
        return suit
    means_more = rules.notation.read_rank(word) is not None or rules.notation.read_word(word)
    if means_more or word in ("of", "null"):
        raise ConfigError(f"{quote(name)} can't name a suit, as it already means something else")
    return _word(name, "suit")


def _word(name: str, kind: str) -> str:
    word = name.strip().lower()
    if not word.replace("-", "").replace("_", "").isalnum():
        raise ConfigError(f"a {kind}'s name is one word, unlike {quote(name)}")
    return word


def _check_size(size: int) -> None:
    if size > limits.CARDS:
        raise ConfigError(f"a deck has at most {limits.CARDS:,} cards, not {size:,}")
