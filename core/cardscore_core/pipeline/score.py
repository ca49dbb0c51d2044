"""One play through the three phases, with nothing cached or skipped.

A host's faster paths give the same numbers. This explains them, and tests hold them to it.
"""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from ..errors import ConfigError, RuleError
from ..host import discovery
from ..host.ruleset import Ruleset
from ..model.calculation import Calculation
from ..model.cards import CardsLike
from ..model.listed import Listed
from . import validate
from .calculate import calculate
from .ledger import Ledger
from .move import Move
from .postprocess import postprocess
from .preprocess import modified, preprocess_cards
from .steps import Step


class ScoredPlay(NamedTuple):
    hand: str
    score: int
    steps: tuple[Step, ...]


def score(
    cards: CardsLike, classifiers: Iterable[str] = (), calculator: str = "poker"
) -> ScoredPlay:
    """Score a play under installed plugins, with their default options.

    Each chance takes the outcome with the lowest multiplier, and then the fewest points.
    """
    names = [classifiers] if isinstance(classifiers, str) else classifiers
    ruleset = Ruleset([_load(calculator, "calculator"), *(_load(n, "classifier") for n in names)])
    played = ruleset.rules.parse(cards)
    validate.check_size(ruleset.rules, len(played))
    validate.check_copies(ruleset.rules, played)
    validate.ask_validators(ruleset, played, held=())
    ledger = Ledger(ruleset.rules, {}, decide=lambda gamble: gamble.outcomes[0])
    calculation = score_play(Move(ruleset, ledger, partial(modified, ruleset), played))
    return ScoredPlay(calculation.hand, ledger.score, tuple(ledger.steps))


def score_play(move: Move, known: Calculation | None = None) -> Calculation:
    """Score a valid play into its ledger. A caller who has its calculation gives it as `known`."""
    cards = tuple(move.given["played"])
    try:
        preprocess_cards(move)
        calculation = calculate(move, known)
        postprocess(move, calculation)
    except RuleError as error:
        text = move.ruleset.rules.notation.format_all(cards)
        raise error.with_remark(f"The play was {text}.") from None
    return calculation


def _load(name: str, kind: str) -> Listed:
    point = discovery.find(discovery.PLUGINS, name, kind)
    target = discovery.load(point)
    try:
        plugin = target() if isinstance(target, type) else target
    except TypeError as error:
        reason = f"it needs options, which only an Engine takes: {error}"
        raise ConfigError(reason).at(f'{kind} "{name}"') from error
    return Listed(point.name, point.name, plugin, entry_point=point)
