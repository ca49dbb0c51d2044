"""Scoring by table: the same numbers as the pipeline, without the steps."""

from collections import Counter
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, TypeAlias

from .._base.memo import Memo
from .._base.numbers import Amount
from .._host.ruleset import Ruleset
from .._model.calculation import Play
from .._model.cards import Card
from .._pipeline import checks, run
from .finder import Case, Finder, Match, base_of
from .folds import NOTHING, Fold, follow, then, triggered
from .rows import Line, Rows, Situation

Cards: TypeAlias = tuple[Card, ...]
Total: TypeAlias = tuple[str, Amount, int, int]
"""The hand, the points, and the multiplier's numerator and denominator."""

_NO_TALLY = MappingProxyType(Counter[str]())
_NO_HISTORY = MappingProxyType[str, int]({})
_new = tuple.__new__  # Makes a NamedTuple in half the time of calling its class.


class Tables:
    def __init__(self, game: Ruleset) -> None:
        self.game = game
        self.finder = Finder(game)
        self.rows = Rows(game, self.finder)
        self.code_of = self.finder.codes.__getitem__
        self.hands = frozenset(hand.name for hand in game.rules.hands)
        """The hands that a history may name. If it is empty, any name will do."""
        if len(game.hooks["calculate"]) > 1:
            self.hands = frozenset()
        validators = game.hooks["validate_play"]
        self.card_validators = [hook for hook in validators if {"cards", "held"} & {*hook.names}]
        self._sizes: set[int] = set()
        self._changed = self.finder.changed.__getitem__
        self._changes_cards = bool(game.hooks["preprocess_card"] or game.rules.suit_groups)
        self._cases = Memo[tuple[str, frozenset[str], int], Case](lambda key: Case(*key))
        self.scores_held = bool(game.hooks["postprocess_held"])
        self._asks = bool(self.rows.live)
        self._in_order = self.rows.played_by_index

    def __reduce__(self) -> tuple[object, ...]:
        return Tables, (self.game,)

    def read(self, given: Any) -> tuple[Cards, int]:
        """Cards as a tuple, with the sum of their codes. Known Cards need no parsing or checks."""
        if type(given) is tuple or type(given) is list:
            try:
                return tuple(given), sum(map(self.code_of, given))
            except TypeError:
                pass
        cards = self.game.rules.parse(given)
        return cards, sum(map(self.code_of, cards))

    def validate(self, cards: Cards, held: Cards, code: int) -> None:
        """Check a play. `code` is the sum of the codes of the played and the held cards."""
        size = len(cards)
        if size not in self._sizes or self.card_validators:
            run.validate(self.game, cards, held)
            self._sizes.add(size)
        elif (code & self.finder.card_mask).bit_count() != size + len(held):
            checks.check_copies(self.game.rules, cards + held)

    def key(self, item: Case | Match, hand: str, history: Mapping[str, int]) -> object:
        """The key of a row or a line. The history is part of it only where a hook can tell."""
        earlier = self.rows.counts_plays and history.get(hand)
        return (item, earlier) if earlier else item

    def total(
        self, cards: Cards, code: int, held: Cards, history: Mapping[str, int], situation: Situation
    ) -> Total:
        """Score a valid play. `code` is the sum of the codes of the played cards."""
        match = self.finder.find(cards, code)
        if match is None or self._asks:
            return self._total_by_asking(cards, match, held, history, situation)
        line = situation.lines[self.key(match, match.case.hand, history) if history else match]
        if not self._in_order:
            points = sum(map(line.gains.of, cards), line.points)
            if not (line.gains.multiplies or (held and self.scores_held)):
                return line.hand, points, line.top, line.bottom
        total, table = line.opening, line.row.played
        for index, card in enumerate(cards):
            if self.code_of(card) & match.picks:
                total = then(total, table[(card, index) if self._in_order else card][0])
        points, times, plus, over, _, _ = then(total, self.closing(line, held))
        return line.hand, points, times + plus, over

    def closing(self, line: Line, held: Cards) -> Fold:
        """All that follows the played cards."""
        total, table, by_index = NOTHING, line.row.held, self.rows.held_by_index
        for index, card in enumerate(held):
            effects, _, steps = table[(card, index) if by_index else card]
            if steps:
                total = then(total, effects)
        return then(total, line.closing)

    def scoring(self, cards: Cards) -> tuple[int, ...] | None:
        """The indexes of the scoring cards, if the tables know them."""
        match = self.finder.find(cards, sum(map(self.code_of, cards)))
        return None if match is None else self._indexes(cards, match)

    def _indexes(self, cards: Cards, match: Match) -> tuple[int, ...]:
        indexes: tuple[int, ...] = ()
        picks, code_of = match.picks, self.code_of
        for index, card in enumerate(cards):
            if code_of(card) & picks:
                indexes += (index,)
        return indexes

    def _total_by_asking(
        self,
        cards: Cards,
        match: Match | None,
        held: Cards,
        history: Mapping[str, int],
        situation: Situation,
    ) -> Total:
        """Score a play for which some hooks must be asked. The others still come from tables."""
        changed, changed_held, luck = cards, held, situation.luck
        if self._changes_cards:
            changed = tuple(map(self._changed, cards))
            changed_held = held and tuple(map(self._changed, held))
        seen = MappingProxyType(history) if history else _NO_HISTORY
        if match:
            case, values, scoring = match.case, None, self._indexes(cards, match)
            total = case.base
        else:
            play = Play(changed, (), changed_held, situation.facts, seen)
            calculation = run.calculate(self.game, play)[-1][1]
            values = run.scoring_values(self.game, changed, calculation)
            case = self._cases[calculation.hand, calculation.contains, len(cards)]
            total, scoring = base_of(calculation), tuple(values)

        row = situation.rows[self.key(case, case.hand, history) if history else case]
        arguments = row.arguments.copy()
        arguments["play"] = _new(Play, (changed, scoring, changed_held, situation.facts, seen))
        if row.start:
            total = follow(total, row.start, arguments, luck)
        table, by_index = row.played, self._in_order
        for index in scoring:
            effects, value, steps = table[(cards[index], index) if by_index else cards[index]]
            if values or self.rows.asks_played:
                arguments["card"], arguments["index"] = changed[index], index
                value = values[index] if values else value
                effects = triggered(value, follow(NOTHING, steps, arguments, luck))
            total = then(total, effects)
        if held and self.scores_held:
            table, by_index = row.held, self.rows.held_by_index
            for index, card in enumerate(held):
                if steps := table[(card, index) if by_index else card][2]:
                    arguments["card"], arguments["index"] = changed_held[index], index
                    total = then(total, triggered(0, follow(NOTHING, steps, arguments, luck)))
        arguments["tally"] = _NO_TALLY
        if self.rows.tallies and total[5]:
            arguments["tally"] = MappingProxyType(Counter(total[5]))
        points, times, plus, over, _, _ = follow(total, row.end, arguments, luck)
        return case.hand, points, times + plus, over
