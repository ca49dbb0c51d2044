"""The hooks of a run. An entry point for each leads the core's manager here.

They see cards as those lie in the deck, and not as modifiers leave them.
"""

from collections.abc import Mapping
from typing import Any

from cardscore import Card, Effects, Rules
from cardscore_core.host import hookspec

Data = Mapping[str, Any]
Cards = tuple[Card, ...]


# fmt: off
@hookspec
def on_use(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, cards: Cards, held: Cards,
) -> Effects:
    """Changes, when this plugin is used on the chosen cards. This hook makes it a consumable."""


@hookspec
def on_buy(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, item: str, price: int,
) -> Effects:
    """Changes, after anything else is bought."""


@hookspec
def on_sell(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, item: str, price: int,
) -> Effects:
    """Changes, after anything else is sold."""


@hookspec
def on_reroll(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, price: int,
) -> Effects:
    """Changes, after a reroll is paid for, and before the new offers are drawn."""


@hookspec
def on_add(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, card: Card,
) -> Effects:
    """Changes, for each card that has joined the deck. They set off no other hook."""


@hookspec
def on_remove(
    rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards, card: Card,
) -> Effects:
    """Changes, for each card that has left the deck. They set off no other hook."""
# fmt: on
