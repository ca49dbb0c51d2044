"""From a card as it was given to the card that hooks see, and what that is worth."""

from collections.abc import Iterator, Mapping

from .._base.errors import PlayError, quote
from .._base.numbers import Amount, exact
from .._host.calculators import Proposal
from .._host.ruleset import Ruleset
from .._model.calculation import Calculation, Play
from .._model.cards import Card, Cards


def forms_of(ruleset: Ruleset, card: Card) -> Iterator[tuple[str | None, Card]]:
    """Each new form of a card, with the modifier's id. The rules come last, without an id."""
    rules = ruleset.rules
    for hook in ruleset.hooks["preprocess_card"]:
        changed = hook.ask({"card": card, "rules": rules}, Card, "card.replace(...) or None")
        if changed and changed is not card:
            card = changed.replace(suits=rules.suits) if changed.is_wild else changed
            yield hook.listed.id, card
    suits = card.suits
    if card.is_wild:
        if not rules.allows_wilds:
            raise PlayError(f"{quote(str(card))} is wild, but these rules have no wild cards")
        suits = frozenset(rules.suits)
    suits = suits.union(*[group for group in rules.suit_groups if not suits.isdisjoint(group)])
    if suits != card.suits:
        yield None, card.replace(suits=suits)


def modified(ruleset: Ruleset, card: Card) -> Card:
    for _, form in forms_of(ruleset, card):
        card = form
    return card


def calculate(ruleset: Ruleset, play: Play) -> list[Proposal]:
    proposals = ruleset.calculators.proposals(play, ruleset.rules)
    if not proposals:
        raise PlayError("the play makes none of this game's hands")
    return proposals


def stood_for(cards: Cards, calculation: Calculation) -> Cards:
    """The cards, with each wild one as what the calculator took it for."""
    if not calculation.stands_for:
        return cards
    return tuple([calculation.stands_for.get(index, card) for index, card in enumerate(cards)])


def scoring_values(
    ruleset: Ruleset, cards: Cards, calculation: Calculation
) -> Mapping[int, Amount]:
    """The value of each card that scores, by its index."""
    found = calculation.scoring
    if not ruleset.rules.all_cards_score:
        return found
    return {i: found[i] if i in found else card_value(ruleset, c) for i, c in enumerate(cards)}


def card_value(ruleset: Ruleset, card: Card) -> Amount:
    return ruleset.hooks["calculate"][0].guard(lambda: exact(ruleset.rules.card_value(card)))
