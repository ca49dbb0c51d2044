"""The player's deck, when an item or a boss that changes the deck comes or goes."""

from collections import Counter
from collections.abc import Container
from typing import Any

from cardscore import Card, Engine, Rules


def deck_under(new: Engine, old: Engine, deck: tuple[Card, ...]) -> tuple[Card, ...]:
    """A player's deck, changed by just the cards in which the engines' own decks differ."""
    if new.rules is old.rules:
        return deck
    before, after, cards = Counter(old.deck), Counter(new.deck), list(deck)
    changed = []
    for card in (before - after).elements():
        if card in cards:
            cards.remove(card)
        else:
            changed.append(card)
    for card in changed:  # It may have gained points or tags since.
        twins = (c for c in cards if (c.rank, c.suits) == (card.rank, card.suits))
        if twin := next(twins, None):
            cards.remove(twin)
    cards += (after - before).elements()
    tags = new.rules.tags
    return tuple(c.replace(tags=c.tags & tags) for c in cards if _has_a_place(c, new.rules))


def deck_facts(deck: tuple[Card, ...], declared: Container[str]) -> dict[str, Any]:
    """The facts about a whole deck, as a round gives them."""
    facts: dict[str, Any] = {"deck_size": len(deck)}
    if "deck_tags" in declared:
        facts["deck_tags"] = dict(sorted(Counter(t for card in deck for t in card.tags).items()))
    return facts


def _has_a_place(card: Card, rules: Rules) -> bool:
    """A copy of a joker, say, has none once wild cards are gone."""
    return card.suits.issubset(rules.notation.suits) and (rules.allows_wilds or not card.is_wild)
