"""The kinds of row, and the limits that a row can have."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass

MOST_LOSS = 0.1
"""A row may cost this share more than at the commit that it is compared with."""


@dataclass(frozen=True)
class Limit:
    """A figure on the wrong side of its floor fails the run. An aim is only reported."""

    floor: float | None = None
    aim: float | None = None


@dataclass(frozen=True)
class Peer:
    """Something to state a time against. `seconds(count)` times it beside a row of that count."""

    unit: str
    seconds: Callable
    is_rate: bool = False

    def figure(self, our_seconds, its_seconds):
        return its_seconds / our_seconds if self.is_rate else our_seconds / its_seconds


@dataclass(frozen=True)
class Timed:
    """Work that is timed in a new process, with the building of its engine, and then warm."""

    name: str
    work: Callable
    """`work(engine, count)` makes new inputs, and returns the function to time."""
    engine: Callable | None
    """Builds the engine. None is for work that builds its own."""
    count: int
    peer: Peer
    _: KW_ONLY
    fresh: Limit = Limit()
    warm: Limit = Limit()
    """Both limits are in the unit of `peer`."""
    also: tuple[Peer, Limit] | None = None
    """A second peer, with a limit on the fresh figure."""
    warm_up: int = 0
    """How many more times the work is done before it counts as warm."""
    whole_process: bool = False
    """The work starts a process of its own, so it is never warm."""
    costs_as: "Timed | None" = None
    """A row that is timed beside this one, and that this one must keep up with."""
    most_over_twin: float = MOST_LOSS
    """The share by which it may cost more than that row."""
    only_warm_as_twin: bool = False
    """The first time may cost more still."""
    slack: float = 0
    """Seconds that it may cost beyond the other commit's time, before `MOST_LOSS` counts."""
    once: bool = False
    """It is too slow to run in every round."""
    once_there: bool = False
    """The same, but only at the commit that it is compared with."""
    alone: bool = False
    """It is compared with no commit, as when the release can't do this work."""


@dataclass(frozen=True)
class Reading:
    """A figure that the machine's speed doesn't move, so that one reading is enough."""

    name: str
    read: Callable
    unit: str
    limit: Limit = Limit()
    _: KW_ONLY
    more_is_better: bool = False
    most_drop: float | None = None
    """How far it may fall below the other commit's figure, in place of `MOST_LOSS`."""
    all_cores: bool = False
    """It needs every core to itself."""
    alone: bool = False
