"""Every hook, in the order in which they run. An implementation names only the arguments it uses.

Hooks are pure functions of the arguments they name, so the engine may keep their answers.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pluggy

from .._base.numbers import Amount
from .calculation import Calculation, Play, View
from .cards import Card, Cards
from .effects import Effects
from .listed import Listed
from .rules import Rules

hookimpl = pluggy.HookimplMarker("cardscore")
hookspec = pluggy.HookspecMarker("cardscore")

Facts = Mapping[str, Any]


@hookspec
def arrange_plugins(plugins: tuple[Listed, ...]) -> Iterable[Listed] | None:
    """Once per engine: another list of plugins. The calculator is first, and stays so."""


@hookspec
def base_rules() -> Rules | None:
    """Once per engine: the game's rules. Having this hook makes a plugin a calculator."""


@hookspec
def preprocess_rules(rules: Rules) -> Rules | None:
    """Once per engine: changed rules. Each plugin sees the last one's."""


@hookspec
def validate_rules(rules: Rules) -> str | None:
    """Once per engine: why this plugin doesn't fit the finished rules."""


@hookspec
def views(rules: Rules) -> Sequence[View] | None:
    """Once per engine, calculators only: the sides of the cards on which `calculate` depends."""


@hookspec
def caveats(rules: Rules, in_round: bool) -> str | None:
    """What a user should know that this plugin leaves out: of a score, or of a whole round."""


@hookspec
def describe(rules: Rules, state: Any) -> str | None:
    """A sentence on what this plugin does now, under its options and with its state."""


@hookspec
def validate_play(cards: Cards, size: int, held: Cards, rules: Rules) -> str | None:
    """Why this play is not allowed. It sees the cards as they were given."""


@hookspec
def preprocess_card(card: Card, rules: Rules) -> Card | None:
    """A changed card, for played and held cards alike. Each plugin sees the last one's."""


@hookspec(firstresult=True)
def calculate(cards: Cards, rules: Rules, play: Play) -> Calculation | None:
    """The hand. The last plugin listed is asked first, and wrappers serve as middleware."""


# fmt: off
@hookspec
def postprocess_start(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Facts,
    state: Any, play: Play, facts_now: Facts, points: Amount, mult: Amount,
) -> Effects:
    """Effects, once, before any card scores."""


@hookspec
def postprocess_card(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Facts,
    state: Any, play: Play, card: Card, index: int,
) -> Effects:
    """Effects, for each scoring card from left to right."""


@hookspec
def postprocess_held(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Facts,
    state: Any, play: Play, card: Card, index: int,
) -> Effects:
    """Effects, for each held card from left to right."""


@hookspec
def postprocess_hand(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Facts,
    state: Any, play: Play, facts_now: Facts, points: Amount, mult: Amount,
    tally: Mapping[str, int],
) -> Effects:
    """Effects, once, after all the cards."""
# fmt: on


@hookspec
def on_round_start(
    rules: Rules, facts: Facts, facts_now: Facts, state: Any, deck: Cards
) -> Effects:
    """Changes, before a round's deal."""


@hookspec
def on_discard(
    rules: Rules,
    facts: Facts,
    facts_now: Facts,
    state: Any,
    cards: Cards,
    held: Cards,
    forced: bool,
) -> Effects:
    """Changes, for a discard, before the hand is refilled. A DiscardCard makes a forced one."""


@hookspec
def on_round_end(
    rules: Rules, facts: Facts, facts_now: Facts, state: Any, held: Cards, deck: Cards, won: bool
) -> Effects:
    """Changes, once, when a round is over."""
