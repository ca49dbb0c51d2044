"""What many runs of one game came to."""

from collections import Counter
from dataclasses import dataclass, field

from .playing import Outcome

RUNAWAY = 10
"""A total of so many times the target has run away."""


@dataclass
class RoundTally:
    won: int = 0
    runaways: int = 0
    plays: int = 0
    money: float = 0
    totals: list[int] = field(default_factory=list)
    bosses_met: Counter[str] = field(default_factory=Counter)
    lost_to: Counter[str] = field(default_factory=Counter)

    @property
    def reached(self) -> int:
        return len(self.totals)

    @property
    def lost(self) -> int:
        return self.reached - self.won


@dataclass
class ItemTally:
    offered: int = 0
    bought: int = 0
    runs_offered: int = 0
    runs_affordable: int = 0
    runs_bought: int = 0
    runs_held: int = 0
    wins_held: int = 0


class Tally:
    def __init__(self, rounds: int, wares: list[str], start: tuple[str, ...]) -> None:
        self.wins = bytearray()
        """1 for each run that was won, and 0 for each other."""
        self.stuck, self.first_refusal, self._start = 0, "", start
        self.rounds = [RoundTally() for _ in range(rounds)]
        self.items = {name: ItemTally() for name in wares}

    def add(self, outcome: Outcome) -> None:
        self.wins.append(outcome.won)
        self.stuck += bool(outcome.refusal)
        self.first_refusal = self.first_refusal or outcome.refusal
        for tally, played in zip(self.rounds, outcome.rounds, strict=False):
            tally.won += played.won
            tally.runaways += played.total >= RUNAWAY * played.target
            tally.plays += played.plays
            tally.money += min(played.money, 10**100)
            tally.totals.append(played.total)
            if played.boss:
                tally.bosses_met[played.boss] += 1
                tally.lost_to[played.boss] += not played.won
        for name, count in outcome.offered.items():
            item = self.items[name]
            item.offered += count
            item.bought += outcome.bought[name]
            item.runs_offered += 1
            item.runs_bought += name in outcome.bought
            item.runs_affordable += name in outcome.affordable
        for name in self.items.keys() & {*outcome.bought, *self._start}:
            self.items[name].runs_held += 1
            self.items[name].wins_held += outcome.won
