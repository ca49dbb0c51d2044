"""What a move leaves behind, and what that is worth. It knows no rule, and finds out by trying.

A situation's strength is the score of a few typical plays in it. Worths are logarithms of strength,
so 0.1 is a tenth more on every later play.
"""

import functools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from cardscore_core import Adjust, Card, Change, ChangeCard, InputError
from cardscore_core.model import ROUND_FACTS, Cards
from cardscore_core.pipeline import Ledger, adjusted

from ..._engine.internals import ruleset_of, score_in, scorer_of
from ..._engine.result import Result, next_state
from ..._moves.context import Context, Settling
from ..._tables.bulk import Bulk, float_score
from ...numbers import as_float
from ...rounds import PlayerView
from ...rounds._hooks import RoundHooks
from .._shared.candidates import Positions, rest_of

_COIN = 0.02
"""The worth of one of the fact `money`, beside what any rule gives for having it."""
_SHOWN_BY = {
    "facts": {"facts", "facts_now", "play"},
    "history": {"times_played", "play"},
    "state": {"state"},
}
"""For each part of a situation, the arguments through which a hook sees it."""
_EXTREMES: tuple[Settling, ...] = ("rough worst", "rough best")
_SEED = "foresight"  # For the chances of a round's hooks. It owes nothing to the game's seed.


class Situation(NamedTuple):
    facts: dict[str, Any]
    history: dict[str, int]
    state: dict[str, Any]
    changed_cards: tuple[tuple[Card, Card], ...] = ()
    """Each as it was, and as it has become."""


class Foresight:
    def __init__(self, view: PlayerView, context: Context, best: Positions) -> None:
        self._view, self._engine, self._hand = view, view.engine, view.hand
        self._hooks = RoundHooks(view.engine)
        self.now = Situation(context.facts, context.history, context.state)
        hooks = ruleset_of(view.engine).hooks
        names = scorer_of(view.engine).planner.names
        if any("play" in hook.names for hook in hooks["calculate"]):
            names = names | {"play"}
        self._seen_parts = [part for part, arguments in _SHOWN_BY.items() if arguments & names]
        self.scores_vary = bool(self._seen_parts)
        """Whether a play's score can depend on the moves before it."""
        self.end_reads_round = view.payout is not None or any(
            {"facts", "facts_now"} & set(hook.names) for hook in hooks["on_round_end"]
        )
        """Whether the plays and discards left can be rewarded as the round ends."""
        usual = _usual_plays(view.engine.deck, max(view.engine.rules.sizes))
        self._splits: dict[Positions, tuple[Cards, Cards]] = {}
        self._typical = [self._played(best), *((play, ()) for play in usual)]
        self._strengths: list[tuple[object, float]] = []
        self._results: dict[object, tuple[Result, Situation]] = {}

    def after_play(self, before: Situation, play: Positions) -> Situation:
        """With the worst luck."""
        cards, held = self._played(play)
        result = self._result(before, cards, held)
        facts = _counted(before.facts, "hands_left", "hands_played")
        if "round_hands" in facts:
            facts["round_hands"] = [*facts["round_hands"], result.hand]
        history = before.history | {result.hand: before.history.get(result.hand, 0) + 1}
        after = Situation(facts, history, next_state(result), before.changed_cards)
        return self._changed(after, result.changes, cards, held)

    def after_discard(self, before: Situation, discard: Positions) -> Situation:
        after = Situation(_counted(before.facts, "discards_left", "discards_used"), *before[1:])
        if not self._hooks.has("on_discard"):
            return after
        cards, held = self._split(discard)
        ledger = self._hooks.discard(cards, _context(before, held), _SEED)
        return self._with_ledger(after, ledger, cards, held)

    def least_score(self, situation: Situation, play: Positions, gone: Positions) -> int:
        """Of a play with the worst luck, once other cards are gone and before any is drawn."""
        cards, held = self._played(play)[0], rest_of(self._hand, (*play, *gone))
        return self._result(situation, cards, held).score

    def gain(self, after: Situation) -> float:
        """By what share this round's later plays score more in a situation than now."""
        now = self._strength(self.now) if self._as_seen(after) != self._as_seen(self.now) else 0
        return self._strength(after) / now - 1 if now > 0 else 0

    def lasting_worth(self, won: Situation, played: Positions) -> float:
        """What the later rounds get from a situation in which this one is won."""
        held, deck = self._split(played)[1], self._hand + self._view.unseen
        if self._hooks.has("on_round_end"):
            ledger = self._hooks.end(deck, True, _context(won, held), _SEED)
            won = self._with_ledger(won, ledger, (), held)
        money = won.facts.get("money", 0)
        money = money if isinstance(money, int | float) else 0
        if self._view.payout:
            money += self._view.payout(won.facts)
        own = {name: self.now.facts[name] for name in ROUND_FACTS.keys() & self.now.facts.keys()}
        later = won._replace(facts=won.facts | own)
        if self._hooks.has("on_round_start") and later.state != self.now.state:
            ledger = self._hooks.start(deck, _context(later, ()), _SEED)
            later = later._replace(state=later.state | ledger.remembered)
        strength = self._strength(later) + self._from_changed_cards(later)
        return math.log(max(strength, 0) + 1) + _COIN * as_float(money)

    def _split(self, positions: Positions) -> tuple[Cards, Cards]:
        if positions not in self._splits:
            played = tuple([self._hand[place] for place in positions])
            self._splits[positions] = played, rest_of(self._hand, positions)
        return self._splits[positions]

    def _played(self, positions: Positions) -> tuple[Cards, Cards]:
        cards, held = self._split(positions)
        return cards + self._view.shared, held

    def _result(self, situation: Situation, cards: Cards, held: Cards) -> Result:
        """With the worst luck."""
        key = id(situation), cards, held
        if key not in self._results:  # The situation is kept, so that no other gets its id.
            self._results[key] = score_in(self._engine, cards, _context(situation, held)), situation
        return self._results[key][0]

    def _as_seen(self, situation: Situation) -> object:
        return [getattr(situation, part) for part in self._seen_parts]

    def _strength(self, situation: Situation) -> float:
        seen = self._as_seen(situation)
        for known, strength in self._strengths:
            if known == seen:
                return strength
        strength = sum(self._mean(situation, *play) for play in self._typical)
        self._strengths.append((seen, strength))
        return strength

    def _mean(self, situation: Situation, cards: Cards, held: Cards) -> float:
        """Luck counts for at most one play's share of the target, so no jackpot is relied on."""
        scorer, target = scorer_of(self._engine), self._view.target
        context = _context(situation, held, "rough mean")
        try:
            total = scorer.total(cards, context)
            if target is None or not Bulk(scorer, context).is_chancy(total):
                return float_score(total)
            least, most = (
                float_score(scorer.total(cards, context._replace(luck=luck))) for luck in _EXTREMES
            )
        except InputError:  # It is only an imagined play.
            return 0
        plays = self._view.hands_left + self._view.facts.get("hands_played", 0)
        counting = min(as_float(target) / max(plays, 1) / (most - least), 1) if most > least else 1
        return least + counting * (float_score(total) - least)

    def _from_changed_cards(self, situation: Situation) -> float:
        """A changed card adds what it gains, in the share of plays that it is in."""
        share = max(self._engine.rules.sizes) / len(self._engine.deck) * len(self._typical)
        gains = (
            self._mean(situation, (after,), ()) - self._mean(situation, (before,), ())
            for before, after in situation.changed_cards
        )
        return share * sum(gains)

    def _with_ledger(
        self, after: Situation, ledger: Ledger, cards: Cards, held: Cards
    ) -> Situation:
        after = after._replace(state=after.state | ledger.remembered)
        return self._changed(after, ledger.changes, cards, held)

    def _changed(
        self, after: Situation, changes: Iterable[Change], played: Cards, held: Cards
    ) -> Situation:
        facts, changed = after.facts, after.changed_cards
        for change in changes:
            effect, cards = change.effect, {"played": played, "held": held}.get(change.zone or "")
            if isinstance(effect, Adjust) and (
                effect.fact in facts or effect.fact not in ROUND_FACTS
            ):
                facts = adjusted(facts, change.plugin, effect, self._engine.rules)
            elif isinstance(effect, ChangeCard) and cards and (change.index or 0) < len(cards):
                card = cards[change.index or 0]
                changed += ((card, effect.applied_to(card)),)
        return Situation(facts, after.history, after.state, changed)


def leaves_a_mark(before: Situation, after: Situation) -> bool:
    """Whether a move has changed anything that outlasts the round, other than the history."""
    names = (before.facts.keys() | after.facts.keys()) - ROUND_FACTS.keys()
    facts_differ = any(before.facts.get(name) != after.facts.get(name) for name in names)
    return facts_differ or before.state != after.state or bool(after.changed_cards)


def _context(situation: Situation, held: Cards, luck: Settling = "worst") -> Context:
    return Context(held, situation.history, situation.facts, situation.state, luck, None)


def _counted(facts: dict[str, Any], left: str, used: str) -> dict[str, Any]:
    facts = facts.copy()
    for name, step in (left, -1), (used, 1):
        if name in facts:
            facts[name] += step
    return facts


@functools.lru_cache(maxsize=16)
def _usual_plays(deck: Sequence[Card], size: int) -> tuple[Cards, Cards]:
    """Cards of one suit, spread over the ranks; and cards of as few ranks as may be."""
    ((suits, _),) = Counter(card.suits for card in deck).most_common(1)
    suited = [card for card in deck if card.suits == suits]
    by_rank = sorted(deck, key=lambda card: card.rank or 0)
    start = max((len(deck) - size) * 3 // 4, 0)
    while start and by_rank[start - 1].rank == by_rank[start].rank:
        start -= 1
    return tuple(suited[:: max(len(suited) // size, 1)][-size:]), tuple(by_rank[start + 1 :][:size])
