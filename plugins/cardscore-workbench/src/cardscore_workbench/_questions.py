"""The questions of balancing, which take long enough to be jobs."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeAlias

import cardscore_runs
from cardscore import CardscoreError, Engine, InputError
from cardscore.analysis import Odds, compare_rulesets, odds, simulate

from . import _limits
from ._bench import Bench
from ._requests import Body, Refusal, blaming, context_of, given, required, without_round_facts

Progress: TypeAlias = Callable[..., None]
"""Called with the work done and in all, and the win rate so far if there is one."""

_ARGUMENTS = {
    "odds": ("size", "deal", "keep", "dead", "samples"),
    "simulate": ("target", "plays", "discards", "hand_size", "shared", "samples", "player"),
    "balance": ("samples", "player", "shopper", "seed"),
    "tune": ("win_rate", "samples", "player", "shopper", "seed"),
    "builds": ("top", "samples", "player", "seed"),
}
_BOTS = {"player": ("default", "greedy"), "shopper": ("default", "random", "none")}
_COUNTS = (
    "size",
    "deal",
    "samples",
    "plays",
    "discards",
    "hand_size",
    "shared",
    "top",
    "target",
    "seed",
)
_BINS, _FIRST_RUNS = 24, 50


@dataclass(frozen=True)
class Question:
    kind: str
    engine: Engine
    arguments: Body
    variants: Body
    """The arguments that make it a comparison."""
    files: list[str]
    """The plugin files that another process must load to understand it."""

    @classmethod
    def of(cls, bench: Bench, body: Body) -> "Question":
        kind, engine = required(body, "question", str), bench.engine_for(body)
        with blaming("question"):
            if kind not in _ARGUMENTS:
                raise InputError("the question is odds or simulate; or balance, tune or builds")
        for role, names in _BOTS.items():
            with blaming(role):  # Any other text would name a file.
                if body.get(role) not in (None, *names):
                    raise InputError(f"the {role} is {' or '.join(names)}")
        arguments = given(body, *_ARGUMENTS[kind])
        if kind in ("odds", "simulate"):
            arguments |= context_of(body)
        if arguments.get("luck") == "mean":  # An answer names the default so.
            del arguments["luck"]
        if kind == "simulate":
            arguments.pop("luck", None)  # A round rolls its chances, and counts its own numbers.
            if isinstance(facts := arguments.get("facts"), dict):
                arguments["facts"] = without_round_facts(facts)
        variants = {} if kind in ("tune", "builds") else _variants(bench, body)
        return cls(kind, engine, arguments, variants, bench.files)

    def _field_at_fault(self) -> str | None:
        """For a question that failed: the first of its numbers that can't be right."""
        for name in (name for name in _COUNTS if name in self.arguments):
            value = self.arguments[name]
            least = 0 if name in ("discards", "seed") else 1
            for number in value if name == "target" and isinstance(value, list) else [value]:
                if type(number) is not int or number < least:
                    return name
        rate = self.arguments.get("win_rate", 0.5)
        return None if isinstance(rate, float) and 0 < rate < 1 else "win_rate"

    def outcome(self, progress: Progress) -> Body:
        """A job's last status."""
        try:
            return {"status": "done", "answer": self._answer(progress)}
        except CardscoreError as error:
            return {"status": "failed", **Refusal.of(error, self._field_at_fault()).to_dict()}

    def _answer(self, progress: Progress) -> Body:
        if self.kind in ("odds", "simulate"):
            found = self._about_rounds(progress)
        else:
            ask = getattr(cardscore_runs, self.kind)
            found = ask(self.engine, progress=progress, **self.arguments, **self.variants).to_dict()
        return found

    def _about_rounds(self, progress: Progress) -> Body:
        ask, arguments = odds if self.kind == "odds" else simulate, self.arguments
        if self.variants:
            asked = {"progress": progress, **self.variants, **arguments}
            return compare_rulesets(ask, self.engine, **asked).to_dict()
        if self.kind == "simulate":
            progress = self._with_a_first_estimate(progress)
        own = ask(self.engine, progress=progress, **arguments)
        return own.to_dict() | ({"histogram": _histogram(own)} if isinstance(own, Odds) else {})

    def _with_a_first_estimate(self, progress: Progress) -> Progress:
        samples = self.arguments.get("samples", 1000)
        if type(samples) is not int or samples < 10 * _FIRST_RUNS:
            return progress
        few: Body = {**self.arguments, "samples": _FIRST_RUNS}
        first = simulate(self.engine, **few)
        return lambda done, total: progress(done, total, first.win_rate)


def _variants(bench: Bench, body: Body) -> Body:
    variants: Body = {name: True for name in ("each", "pairs") if body.get(name)}
    if body.get("sweep") is not None:
        sweep = required(body, "sweep", dict)
        variants["sweep"] = {name: _values(values) for name, values in sweep.items()}
    if body.get("against") is not None:
        others = required(body, "against", dict).items()
        variants["against"] = {label: bench.engine(config, "against") for label, config in others}
    return variants


def _values(given: Any) -> Any:
    with blaming("sweep"):
        if not (isinstance(given, list) and 1 <= len(given) <= _limits.SWEPT_VALUES):
            raise InputError(f"give a list of 1 to {_limits.SWEPT_VALUES:,} values to try")
    return given


def _histogram(found: Odds) -> list[Body]:
    """Equal bins up to the 99th percentile, and one for the rest."""
    low, high = min(found.scores), found.percentile(99)
    width = max(-((low - high - 1) // _BINS), 1)
    count = math.ceil((high - low + 1) / width)
    bins = [
        {"from": low + n * width, "to": low + (n + 1) * width - 1, "count": 0} for n in range(count)
    ]
    bins.append({"from": low + count * width, "to": max(found.scores), "count": 0})
    for score, plays in found.scores.items():
        bins[min((score - low) // width, count)]["count"] += plays
    return bins if bins[-1]["count"] else bins[:-1]
