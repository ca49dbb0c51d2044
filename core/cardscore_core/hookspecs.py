"""The hooks: preprocess, calculate and postprocess, and a few that check and describe.

An implementation names only the arguments that it uses. It is a pure function of those, so a host
may cache its answers. Returning None changes nothing.

The first plugin of a list is the calculator, and the others are classifiers. Of the arguments:

- `contains` names every hand that the play holds, and `times_played` counts this play too.
- `facts` are the caller's, such as money. `facts_now` has this play's adjustments so far.
- `state` is what this plugin last remembered, and `tally` counts this play's `Tally` effects.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pluggy

from .model.calculation import Calculation, Play, View
from .model.cards import Card, Cards
from .model.effects import Effects
from .model.listed import Listed
from .model.rules import Rules
from .numbers import Amount

hookimpl = pluggy.HookimplMarker("cardscore")
hookspec = pluggy.HookspecMarker("cardscore")

Data = Mapping[str, Any]


# 1. Preprocess: card and rule modifiers. Each plugin sees the last one's answer.


@hookspec
def preprocess_card(card: Card, rules: Rules) -> Card | None:
    """A changed card, for played and held cards alike."""


@hookspec
def preprocess_rules(rules: Rules) -> Rules | None:
    """Changed rules. It is asked once, as the ruleset is built."""


# 2. Calculate: the game itself. A plugin that has both hooks is a calculator.


@hookspec
def base_rules() -> Rules | None:
    """The game's rules, before any modifier."""


@hookspec(firstresult=True)
def calculate(cards: Cards, rules: Rules, play: Play) -> Calculation | None:
    """The hand. The last plugin listed is asked first, and wrappers serve as middleware."""


# 3. Postprocess: score modifiers. Their effects apply in the order of the list.


# fmt: off
@hookspec
def postprocess_start(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Data,
    state: Any, play: Play, facts_now: Data, points: Amount, mult: Amount,
) -> Effects:
    """Effects, once, before any card scores."""


@hookspec
def postprocess_card(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Data,
    state: Any, play: Play, card: Card, index: int,
) -> Effects:
    """Effects, for each scoring card from left to right."""


@hookspec
def postprocess_held(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Data,
    state: Any, play: Play, card: Card, index: int,
) -> Effects:
    """Effects, for each held card from left to right."""


@hookspec
def postprocess_hand(
    hand: str, contains: frozenset[str], size: int, times_played: int, rules: Rules, facts: Data,
    state: Any, play: Play, facts_now: Data, points: Amount, mult: Amount,
    tally: Mapping[str, int],
) -> Effects:
    """Effects, once, after all the cards."""
# fmt: on


# Around the three phases.


@hookspec
def arrange_plugins(plugins: tuple[Listed, ...]) -> Iterable[Listed] | None:
    """Another list of plugins, before any other hook is asked. The calculator stays first."""


@hookspec
def validate_rules(rules: Rules) -> str | None:
    """Why this plugin doesn't fit the finished rules."""


@hookspec
def validate_play(cards: Cards, size: int, held: Cards, rules: Rules) -> str | None:
    """Why this play is not allowed. It sees the cards as they were given."""


@hookspec
def views(rules: Rules) -> Sequence[View] | None:
    """Calculators only: the sides of the cards on which `calculate` depends."""


@hookspec
def describe(rules: Rules, state: Any) -> str | None:
    """A sentence on what this plugin does now, under its options and with its state."""


@hookspec
def caveats(rules: Rules, in_round: bool) -> str | None:
    """What a user should know that this plugin leaves out: of a score, or of a whole round."""
