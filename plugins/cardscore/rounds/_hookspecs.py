"""The hooks of a round. An entry point for each leads the core's manager here."""

from collections.abc import Mapping
from typing import Any

from cardscore_core import Effects, Rules
from cardscore_core.host import hookspec
from cardscore_core.model import Cards

Data = Mapping[str, Any]


@hookspec
def on_round_start(rules: Rules, facts: Data, facts_now: Data, state: Any, deck: Cards) -> Effects:
    """Changes, before a round's deal."""


@hookspec
def on_discard(
    rules: Rules,
    facts: Data,
    facts_now: Data,
    state: Any,
    cards: Cards,
    held: Cards,
    forced: bool,
) -> Effects:
    """Changes, for a discard, before the hand is refilled. A DiscardCard makes a forced one."""


@hookspec
def on_round_end(
    rules: Rules, facts: Data, facts_now: Data, state: Any, held: Cards, deck: Cards, won: bool
) -> Effects:
    """Changes, once, when a round is over."""
