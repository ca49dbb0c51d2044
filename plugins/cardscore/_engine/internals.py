"""All that the other layers may know of an engine, beyond its public API."""

import dataclasses
from collections.abc import Iterable
from typing import Any

from cardscore_core.model import Cards, CardsLike

from .._chance.distribution import Distribution, distribution_of
from .._config.config import Entry
from .._moves.context import Context
from .._moves.trace import Modify
from .._ruleset.ruleset import ConfiguredRuleset
from .._tables.scorer import Scorer
from .engine import Engine, engine_of, engine_with
from .result import Result, scored


def scorer_of(engine: Engine) -> Scorer:
    return engine._scorer  # noqa: SLF001


def ruleset_of(engine: Engine) -> ConfiguredRuleset:
    return scorer_of(engine).ruleset


def context_for(engine: Engine, *arguments: Any, **named: Any) -> Context:
    """The context arguments of `Engine.score`, checked once so that many plays can share them."""
    return scorer_of(engine).context(*arguments, **named)


def score_in(engine: Engine, cards: CardsLike, context: Context) -> Result:
    """`Engine.score`, in a context that is checked already."""
    return scored(scorer_of(engine), cards, context)


def distribution_in(engine: Engine, cards: Cards, context: Context) -> Distribution:
    """How likely each score of an allowed play is, whatever the luck of the context."""
    scorer = scorer_of(engine)
    return distribution_of(scorer.ruleset, cards, context, scorer.finder.seen.__getitem__)


def modifier_of(engine: Engine) -> Modify:
    """A function from a card to the card that hooks see, with its answers cached."""
    return scorer_of(engine).finder.seen.__getitem__


def for_any_deck(engine: Engine) -> Engine:
    """The same engine, but it accepts cards that the rules' deck lacks, as a round may have."""
    scorer = scorer_of(engine).lenient
    lenient: Engine = scorer.caches.once.setdefault("for any deck", engine_with(scorer))
    return lenient


def with_tag(engine: Engine, tag: str) -> Engine:
    """The same engine, with this tag declared. It is made once, so that its tables stay warm."""
    if tag in engine.rules.tags:
        return engine
    once, declared = scorer_of(engine).caches.once, ruleset_of(engine).config.deck.get("tags", ())
    if f"with {tag}" not in once:
        once[f"with {tag}"] = engine.replace(deck={"tags": [*declared, tag]})
    tagged: Engine = once[f"with {tag}"]
    return tagged


def with_entries(
    engine: Engine, classifiers: Iterable[Entry], calculator: Entry | None = None
) -> Engine:
    """`Engine.replace`, for a caller who has made the whole list anew."""
    ruleset = ruleset_of(engine)
    config = dataclasses.replace(
        ruleset.config,
        calculator=calculator or ruleset.config.calculator,
        classifiers=tuple(classifiers),
    )
    changed = engine_of(config, ruleset.caches)
    return changed if scorer_of(engine).reader.is_strict else for_any_deck(changed)


def known_history(engine: Engine, history: dict[str, int]) -> dict[str, int]:
    """The part of a history that an engine can be given. The rules may have changed since."""
    known = ruleset_of(engine).hand_names
    if not known or known.issuperset(history):
        return history
    return {hand: count for hand, count in history.items() if hand in known}
