"""The questions of balancing, which take long enough to be jobs."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from cardscore import Engine, InputError
from cardscore.analysis import Odds, compare_rulesets, odds, simulate

from ._bench import Bench
from ._requests import Body, blaming, context_of, given, required, without_round_facts

_ARGUMENTS = {
    "odds": ("size", "deal", "keep", "dead", "samples"),
    "simulate": ("target", "plays", "discards", "hand_size", "samples", "player"),
}
_BINS = 24


@dataclass(frozen=True)
class Question:
    kind: str
    engine: Engine
    arguments: Body
    variants: Body
    """The arguments of `compare_rulesets`, if this is a comparison."""
    files: list[str]
    """The plugin files that another process must load to understand it."""

    @classmethod
    def of(cls, bench: Bench, body: Body) -> "Question":
        kind, engine = required(body, "question", str), bench.engine_for(body)
        with blaming("question"):
            if kind not in _ARGUMENTS:
                raise InputError("the question is odds or simulate")
        with blaming("player"):  # Any other text would name a file.
            if body.get("player") not in (None, "default", "greedy"):
                raise InputError("the player is default or greedy")
        variants: Body = {name: True for name in ("each", "pairs") if body.get(name)}
        if body.get("sweep") is not None:
            variants["sweep"] = required(body, "sweep", dict)
        if body.get("against") is not None:
            others = required(body, "against", dict).items()
            engines = {label: bench.engine(config, "against") for label, config in others}
            variants["against"] = engines
        arguments = given(body, *_ARGUMENTS[kind]) | context_of(body)
        if kind == "simulate":
            arguments.pop("luck", None)  # A round rolls its chances, and counts its own numbers.
            if isinstance(facts := arguments.get("facts"), dict):
                arguments["facts"] = without_round_facts(facts)
        return cls(kind, engine, arguments, variants, bench.files)

    def answer(self, progress: Callable[[int, int], None]) -> Body:
        ask = odds if self.kind == "odds" else simulate
        if self.variants:
            found = compare_rulesets(
                ask, self.engine, progress=progress, **self.variants, **self.arguments
            )
            return found.to_dict()
        own = ask(self.engine, progress=progress, **self.arguments)
        return own.to_dict() | ({"histogram": _histogram(own)} if isinstance(own, Odds) else {})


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
