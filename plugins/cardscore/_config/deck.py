"""The `[deck]` table of a config."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from cardscore_core import Card, CardError, ConfigError, InputError, Notation, Rules
from cardscore_core.words import quote

from .._base import limits
from .bare_numbers import BareNumbers
from .hands import HasLadder
from .options import instantiate


@dataclass(frozen=True)
class _Deck:
    copies: int | Literal["any"] | None = None
    suits: tuple[str, ...] | None = None
    ranks: tuple[int | str, ...] | None = None
    tags: tuple[str, ...] = ()
    cards: Any = None
    dice: bool | None = None
    names: Mapping[str, str | int] | None = None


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
    tags = rules.tags | {_word(tag, "tag") for tag in deck.tags}
    notation = _base_notation(deck, rules)
    suits = [_suit(name, notation) for name in deck.suits or ()]
    notation = notation.knowing(suits, tags)
    ranks = [_rank(name, notation) for name in deck.ranks or ()]
    if len(set(suits)) < len(suits):
        raise ConfigError("suits must list none twice")
    if len(set(ranks)) < len(ranks) or deck.ranks == ():
        raise ConfigError("ranks must list at least one, and none twice")
    named = _named_cards(deck.names or {}, notation)
    notation = notation.knowing((), tags, named.items())

    if deck.cards is not None and ranks:
        raise ConfigError("give either cards or ranks, not both")
    if deck.cards is not None:
        cards = _listed_cards(deck.cards, notation)
    elif named and not ranks:
        cards = list(named.values())
    elif deck.suits is not None or ranks:
        cards = _every_card(rules, suits if deck.suits is not None else rules.suits, ranks)
    else:
        cards = list(rules.deck)

    copies = deck.copies if isinstance(deck.copies, int) else 1
    if copies < 1:
        raise ConfigError(f'copies must be at least 1, or "any", not {copies}')
    _check_size(len(cards) * copies)
    rules = rules.replace(
        deck=cards * copies,
        any_copies=rules.any_copies if deck.copies is None else deck.copies == "any",
        dice=rules.dice if deck.dice is None else deck.dice,
        notation=notation,
        tags=tags,
    )
    for name, card in named.items():
        if card.rank_and_suits not in rules.deck_counts:
            raise ConfigError("the deck has no such card").at(f"names.{name}")
    if not rules.suits:
        ranks = sorted({card.rank for card in cards if card.rank is not None})
    return rules.with_ranks(ranks) if ranks and isinstance(rules, HasLadder) else rules


def _base_notation(deck: _Deck, rules: Rules) -> Notation:
    """Suits of a game's own may go with numbers that no playing card has."""
    if deck.suits == ():
        return BareNumbers()
    read_rank, read_suit = rules.notation.read_rank, rules.notation.read_suit
    are_own = deck.suits and not any(read_suit(suit.strip().lower()) for suit in deck.suits)
    are_numbers = all(type(rank) is int for rank in deck.ranks or ())
    has_others = any(read_rank(str(rank)) is None for rank in deck.ranks or ())
    return Notation() if are_own and are_numbers and has_others else rules.notation


def _every_card(rules: Rules, suits: Sequence[str], ranks: Sequence[int]) -> list[Card]:
    all_ranks: Sequence[int | None] = ranks or list(dict.fromkeys(card.rank for card in rules.deck))
    _check_size(max(len(suits), 1) * len(all_ranks))
    if not suits:
        return [Card(rank, (), is_face=False) for rank in all_ranks]
    return [Card(rank, suit) for suit in suits for rank in all_ranks]


def _listed_cards(given: Any, notation: Notation) -> list[Card]:
    items = given if isinstance(given, list | tuple) else [given]
    if not all(type(item) is int or isinstance(item, str | Card) for item in items):
        raise ConfigError(f'the option "cards" must be text or a list, not {quote(given)}')
    cards: list[Card] = []
    for item in items:
        cards += notation.parse_items(str(item) if type(item) is int else item)
        _check_size(len(cards))
    return cards


def _named_cards(names: Mapping[str, str | int], notation: Notation) -> dict[str, Card]:
    _check_size(len(names))
    name_of: dict[Card, str] = {}
    words: set[str] = set()
    for name, text in names.items():
        try:
            word, cards = _word(name, "card"), notation.parse(str(text))
            if _is_taken(word, notation) or notation.read_suit(word) or word in words:
                raise ConfigError("this name already means something else")
            if word.isdigit() or name != name.strip():
                raise ConfigError("a card's name is one word, and not a number")
            if len(cards) != 1:
                raise CardError(f"{quote(text)} is not exactly one card")
            if name_of.setdefault(cards[0], name) != name:
                hint = "Give them different ranks or tags, or list one of them twice in `cards`."
                raise ConfigError(f'this card is already named "{name_of[cards[0]]}"', hint=hint)
        except InputError as error:
            raise error.at(f"names.{name}") from None
        words.add(word)
    return {name: card for card, name in name_of.items()}


def _rank(name: int | str, notation: Notation) -> int:
    rank = notation.read_rank(str(name).strip().lower())
    if rank is None:
        raise ConfigError(f"no rank {quote(name)}", hint=notation.hint())
    return rank


def _suit(name: str, notation: Notation) -> str:
    word = name.strip().lower()
    if suit := notation.read_suit(word):
        return suit
    if _is_taken(word, notation):
        raise ConfigError(f"{quote(name)} can't name a suit, as it already means something else")
    return _word(name, "suit")


def _is_taken(word: str, notation: Notation) -> bool:
    is_card = notation.read_rank(word) is not None or bool(notation.read_word(word))
    return is_card or word in ("of", "null")


def _word(name: str, kind: str) -> str:
    word = name.strip().lower()
    if not word.replace("-", "").replace("_", "").isalnum():
        raise ConfigError(f"a {kind}'s name is one word, unlike {quote(name)}")
    return word


def _check_size(size: int) -> None:
    if size > limits.CARDS:
        raise ConfigError(f"a deck has at most {limits.CARDS:,} cards, not {size:,}")
