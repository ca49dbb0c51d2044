"""The way in which a showdown compares plays: by score or by rank."""

import contextlib
from collections.abc import Iterable
from typing import Literal, TypeAlias

from cardscore_core import Card, InputError, PlayError, Rules
from cardscore_core.host import Hook

from .._ruleset.ruleset import ConfiguredRuleset
from .._tables.scorer import Scorer

By: TypeAlias = Literal["score", "rank"]

_SCORE_HOOKS = ("postprocess_start", "postprocess_card", "postprocess_held", "postprocess_hand")


def checked_way(by: str) -> By:
    if by not in ("score", "rank"):
        raise InputError.unknown("way to compare", by, ("score", "rank"))
    return "score" if by == "score" else "rank"


def default_way(scorer: Scorer, cards: Iterable[Card]) -> By:
    """The rules' own way for a showdown with these cards.

    Under "auto", that is by rank unless something changes the points or the multiplier.
    """
    ruleset = scorer.ruleset
    if ruleset.rules.compare_by != "auto":
        return ruleset.rules.compare_by
    if "changes scores" not in scorer.caches.once:
        scorer.caches.once["changes scores"] = (
            _plugins_change_scores(ruleset)
            or _rules_change_scores(ruleset)
            or _cards_change_scores(scorer, ruleset.rules.deck)
        )
    is_changed = scorer.caches.once["changes scores"] or _cards_change_scores(scorer, cards)
    return "score" if is_changed else "rank"


def score_hooks(ruleset: ConfiguredRuleset) -> list[Hook]:
    return [hook for name in _SCORE_HOOKS for hook in ruleset.hooks[name]]


def may_change_score(hook: Hook) -> bool:
    """A plugin promises to give no points or multiplier with `changes_score = False`."""
    return getattr(hook.listed.plugin, "changes_score", True) is not False


def _plugins_change_scores(ruleset: ConfiguredRuleset) -> bool:
    return len(ruleset.hooks["calculate"]) > 1 or any(map(may_change_score, score_hooks(ruleset)))


def _rules_change_scores(ruleset: ConfiguredRuleset) -> bool:
    """Adding, removing or moving a hand changes which hand a play is, not what a hand is worth."""
    rules = ruleset.rules
    base: Rules = ruleset.rule_changes[0].before if ruleset.rule_changes else rules
    worth = {hand.name: (hand.points, hand.mult) for hand in rules.hands}
    return (
        rules.all_cards_score != base.all_cards_score
        or rules.card_value != base.card_value
        or any(worth[h.name] != (h.points, h.mult) for h in base.hands if h.name in worth)
    )


def _cards_change_scores(scorer: Scorer, cards: Iterable[Card]) -> bool:
    for card in cards:
        with contextlib.suppress(PlayError):  # A card that the rules refuse is in no showdown.
            seen = scorer.finder.seen[card]
            if seen.extra or seen.is_disabled:
                return True
    return False
