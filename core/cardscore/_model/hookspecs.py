"""Every hook, in the order in which they run. An implementation names only the arguments it uses.

Hooks are pure functions of the arguments they name: the engine keeps their answers in tables.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pluggy

from .calculation import Calculation, Play, View
from .cards import Card
from .effects import Effects
from .listed import Listed
from .rules import Rules

hookimpl = pluggy.HookimplMarker("cardscore")
hookspec = pluggy.HookspecMarker("cardscore")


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
def validate_play(
    cards: tuple[Card, ...], size: int, held: tuple[Card, ...], rules: Rules
) -> str | None:
    """Why this play is not allowed. It sees the cards as they were given."""


@hookspec
def preprocess_card(card: Card, rules: Rules) -> Card | None:
    """A changed card, for played and held cards alike. Each plugin sees the last one's."""


@hookspec(firstresult=True)
def calculate(cards: tuple[Card, ...], rules: Rules, play: Play) -> Calculation | None:
    """The hand. The last plugin listed is asked first, and wrappers serve as middleware."""


# fmt: off
@hookspec
def postprocess_start(
    hand: str, contains: frozenset[str], size: int, times_played: int,
    rules: Rules, facts: Mapping[str, Any], state: Any, play: Play,
) -> Effects:
    """Effects, once, before any card scores."""


@hookspec
def postprocess_card(
    card: Card, index: int, hand: str, contains: frozenset[str], size: int, times_played: int,
    rules: Rules, facts: Mapping[str, Any], state: Any, play: Play,
) -> Effects:
    """Effects, for each scoring card from left to right."""


@hookspec
def postprocess_held(
    card: Card, index: int, hand: str, contains: frozenset[str], size: int, times_played: int,
    rules: Rules, facts: Mapping[str, Any], state: Any, play: Play,
) -> Effects:
    """Effects, for each held card from left to right."""


@hookspec
def postprocess_hand(
    hand: str, contains: frozenset[str], size: int, times_played: int,
    rules: Rules, facts: Mapping[str, Any], state: Any, play: Play, tally: Mapping[str, int],
) -> Effects:
    """Effects, once, after all the cards."""
# fmt: on
