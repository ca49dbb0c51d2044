"""All that a round is at one moment, and the settings that it began with."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from cardscore_core import FactError, InputError, Rules
from cardscore_core.model import ROUND_FACTS
from cardscore_core.words import quote

from .._base import limits
from ..numbers import check_whole
from ._log import LogEntry
from ._piles import Piles


class Settings(NamedTuple):
    target: int | None
    plays: int
    discards: int | None
    hand_size: int
    reshuffle: bool
    seed: int
    number: int
    """0 for the first round, and one more for each `next`."""
    pinned: dict[str, Any]
    shared: int = 0

    def checked(self) -> "Settings":
        if self.target is not None:
            check_whole("target", self.target)
        check_whole("plays", self.plays)
        if self.discards is not None:
            check_whole("discards", self.discards, 0)
        check_whole("hand_size", self.hand_size, 1, limits.HAND)
        check_whole("shared", self.shared, 0, limits.HAND)
        check_whole("seed", self.seed, 0)
        check_whole("number", self.number, 0)
        if not isinstance(self.reshuffle, bool):
            raise InputError(f"reshuffle must be true or false, not {quote(self.reshuffle)}")
        if not isinstance(self.pinned, dict):
            raise InputError(f"pinned must map facts to values, unlike {quote(self.pinned)}")
        return self

    def own_facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = {
            "target": self.target,
            "hand_size": self.hand_size,
            "hands_left": self.plays,
            "discards_left": self.discards,
            "hands_played": 0,
            "discards_used": 0,
            "round_hands": [],
        }
        return {name: value for name, value in facts.items() if value is not None}

    @property
    def stream(self) -> int | str:
        """The seed of this round's shuffles."""
        return f"{self.seed}|round {self.number}" if self.number else self.seed


@dataclass
class Position:
    """A move works on a copy, and one assignment makes that the round's. So a move that fails or
    is interrupted changes nothing. The dicts are only replaced.
    """

    piles: Piles
    facts: dict[str, Any]
    history: dict[str, int]
    state: dict[str, Any]
    total: int = 0
    moves: int = 0
    won: bool | None = None
    """None until the round is over."""
    log: tuple[LogEntry, ...] = ()

    def copy(self) -> "Position":
        piles = self.piles.copy()
        return Position(
            piles, self.facts, self.history, self.state, self.total, self.moves, self.won, self.log
        )

    def deck_facts(self, rules: Rules) -> dict[str, Any]:
        """What a round tells about its cards, to the rules that declare these facts."""
        facts: dict[str, Any] = {}
        if "deck_size" in rules.facts:
            facts["deck_size"] = len(self.piles.cards)
        if "pile_size" in rules.facts:
            facts["pile_size"] = len(self.piles.pile)
        if "deck_tags" in rules.facts:
            tagged = list(filter(None, map(attrgetter("tags"), self.piles.cards.values())))
            facts["deck_tags"] = dict(sorted(Counter(chain(*tagged)).items())) if tagged else {}
        return facts


def check_own_facts(facts: dict[str, Any], plugin: str | None = None) -> None:
    """Refuse a value that the round's own numbers can't have."""
    blame = f'"{plugin}" adjusts it, but ' if plugin else ""
    for name, kind in ROUND_FACTS.items():
        if name in facts and type(facts[name]) is not kind:
            wanted = "a list" if kind is list else "a whole number"
            raise FactError(f'{blame}the fact "{name}" must be {wanted}, not {quote(facts[name])}')
    if facts["hand_size"] > limits.HAND:
        raise FactError(
            f"{blame}a hand has at most {limits.HAND} cards, not {quote(facts['hand_size'])}"
        )
