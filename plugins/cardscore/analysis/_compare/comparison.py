"""One question under several rulesets, all of which meet the same deals."""

import dataclasses
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from typing import Any, TypeAlias

from cardscore_core import Amount, ConfigError, InputError
from cardscore_core.numbers import for_json
from cardscore_core.words import quote

from ..._base import limits
from ..._config.config import DEFAULT_RULE
from ..._config.options import Typed
from ..._engine.engine import Engine
from ..._engine.internals import known_history, ruleset_of, with_entries
from ..._ruleset.config_data import with_own_options
from ...numbers import checked_seed
from .._odds.answer import Odds, exact_mean
from .._shared.sampling import Batches, joint_margin
from .._shared.workers import Progress
from .._simulate.answer import Simulation, exact_figure

Answer: TypeAlias = Odds | Simulation
_TICKS = 1000  # Of progress, for each ruleset.


@dataclass(frozen=True)
class Variant:
    label: str
    kind: str
    """against, sweep, each or pairs."""
    subject: Any
    """The rival's name, the option's value, the classifier's id, or the two ids."""
    answer: Answer
    difference: float
    """In the comparison's measure: this minus the ruleset's own.

    For a pair it is what the two add together beyond their sum.
    """
    margin: float | None
    """Half the 95% confidence interval of the difference; None if too few samples differed."""

    @property
    def within_noise(self) -> bool:
        """Whether chance alone may have made the difference."""
        is_exact = isinstance(self.answer, Odds) and self.answer.exact and self.margin == 0
        return not is_exact and (self.margin is None or abs(self.difference) <= self.margin)


@dataclass(frozen=True)
class Comparison:
    own: Answer
    """The answer under the ruleset itself."""
    variants: tuple[Variant, ...]
    measure: str
    """What the differences are in: "win_rate" for a simulation with a target, else "mean"."""
    notes: tuple[str, ...] = ()

    def rows(self) -> list[dict[str, Any]]:
        """A flat row for the ruleset and for each variant, as `--csv` prints them."""
        blank = dict.fromkeys(("difference", "margin", "within_noise"))
        rows = [{"label": "this ruleset", **_figures(self.own), **blank}]
        return rows + [
            {"label": v.label, **_figures(v.answer), **_difference_fields(v)} for v in self.variants
        ]

    def to_dict(self) -> dict[str, Any]:
        """The ruleset's own answer as JSON data, with `variants` and `measure`."""
        variants = [
            {"label": v.label, "kind": v.kind, **v.answer.to_dict(), **_difference_fields(v)}
            | {"subject": list(v.subject) if v.kind == "pairs" else v.subject}
            for v in self.variants
        ]
        data = self.own.to_dict() | {"measure": self.measure, "variants": variants}
        data["notes"] = [*self.own.notes, *self.notes]
        return data

    def _repr_html_(self) -> str:
        from .._shared.html import comparison_html

        return comparison_html(self.measure, self.rows())


def _difference_fields(variant: Variant) -> dict[str, Any]:
    return {name: getattr(variant, name) for name in ("difference", "margin", "within_noise")}


def _figures(answer: Answer) -> dict[str, Any]:
    low, high = answer.mean_interval()
    median = answer.percentile(50)
    figures = {"mean": answer.mean, "mean_low": low, "mean_high": high, "median": median}
    if isinstance(answer, Odds):
        return {"total": answer.total, "exact": answer.exact, **figures}
    low, high = answer.interval
    rates = {"win_rate": answer.win_rate, "win_rate_low": low, "win_rate_high": high}
    return {"samples": answer.samples, **rates, **figures}


def compare_rulesets(
    question: Callable[..., Answer],
    engine: Engine,
    *,
    against: Mapping[str, Engine] | None = None,
    sweep: Mapping[str, Iterable[Any]] | None = None,
    each: bool = False,
    pairs: bool = False,
    seed: int | None = None,
    progress: Progress | None = None,
    **arguments: Any,
) -> Comparison:
    """Ask `odds` or `simulate`, with the other arguments, under a ruleset and its variants.

    `against` maps labels to other engines. `sweep` maps "ID.OPTION" to the values to try. `each`
    leaves out one classifier at a time, and `pairs` two, ranked by what they add together.
    """
    ids = [listed.id for listed in engine.plugins[1:]]
    swept = [
        item for name, values in (sweep or {}).items() for item in _swept(engine, name, values)
    ]
    singles = [(place,) for place in range(len(ids))] if each or pairs else []
    doubles = list(combinations(range(len(ids)), 2)) if pairs else []
    count = 1 + len(against or {}) + len(swept) + len(singles) + len(doubles)
    if count > limits.VARIANTS:
        raise InputError(f"a comparison has at most {limits.VARIANTS:,} rulesets, not {count:,}")
    if pairs and not doubles:
        raise InputError("comparing pairs takes at least two classifiers")
    arguments["seed"] = checked_seed(seed)
    comparer = _Comparer(question, arguments, count, progress, engine)
    variants = [
        comparer.variant(label, "against", label, comparer.ask(rival))
        for label, rival in (against or {}).items()
    ]
    for label, value, changed in swept:
        variants.append(comparer.variant(label, "sweep", value, comparer.ask(changed())))
    without, notes = dict[tuple[int, ...], Answer](), []
    for places in (*singles, *doubles):
        try:
            without[places] = comparer.ask(_without(engine, places))
        except InputError as error:
            names = " and ".join(f'"{ids[place]}"' for place in places)
            notes.append(f"there are no odds without {names}: {error}")
    if each:
        for place, id in enumerate(ids):
            if answer := without.get((place,)):
                variants.append(comparer.variant(f"without {id}", "each", id, answer))
    together = []
    for one, other in doubles:
        if {(one,), (other,), (one, other)} <= without.keys():
            both, label = (ids[one], ids[other]), f"without {ids[one]} and {ids[other]}"
            terms = [(1, comparer.own), (-1, without[one,]), (-1, without[other,])]
            together.append(comparer.variant(label, "pairs", both, without[one, other], terms))
    variants += sorted(together, key=lambda variant: -variant.difference)
    if unclear := [variant.label for variant in variants if variant.margin is None]:
        notes.append(
            f"too few samples differed to give a margin for {', '.join(unclear)}. "
            "If a rare outcome may differ, take more samples"
        )
    return Comparison(comparer.own, tuple(variants), comparer.measure, tuple(notes))


class _Comparer:
    """Asks the question under one ruleset after another, and measures each against the first."""

    def __init__(
        self,
        question: Callable[..., Answer],
        arguments: dict[str, Any],
        count: int,
        progress: Progress | None,
        engine: Engine,
    ) -> None:
        self._question, self._arguments = question, arguments
        self._count, self._asked, self._progress = count, 0, progress
        self.own = self.ask(engine)
        has_target = isinstance(self.own, Simulation) and self.own.targets != (None,)
        self.measure = "win_rate" if has_target else "mean"
        if isinstance(self.own, Odds) and not self.own.exact:
            self._arguments = arguments | {"samples": self.own.total + self.own.refused}

    def ask(self, engine: Engine) -> Answer:
        asked, self._asked = self._asked, self._asked + 1

        def report(done: int, total: int) -> None:
            if self._progress:
                self._progress(_TICKS * asked + _TICKS * done // total, _TICKS * self._count)

        arguments = self._arguments
        if asked and arguments.get("history"):  # A rival may lack some of the hands.
            arguments = arguments | {"history": known_history(engine, dict(arguments["history"]))}
        return self._question(engine, progress=report, **arguments)

    def variant(
        self,
        label: str,
        kind: str,
        subject: Any,
        answer: Answer,
        others: Sequence[tuple[int, Answer]] | None = None,
    ) -> Variant:
        signed = [(1, answer), *(others or [(-1, self.own)])]
        terms = [(sign, *self._measured(term)) for sign, term in signed]
        difference = sum(sign * value for sign, value, _ in terms)
        margin = joint_margin([(sign, batches) for sign, _, batches in terms])
        margin_figure = None if margin is None else for_json(margin)
        return Variant(label, kind, subject, answer, for_json(difference), margin_figure)

    def _measured(self, answer: Answer) -> tuple[Amount, Batches | None]:
        if isinstance(answer, Odds):
            return exact_mean(answer)
        return exact_figure(answer, self.measure)


def _without(engine: Engine, places: Sequence[int]) -> Engine:
    entries = ruleset_of(engine).config.classifiers
    return with_entries(engine, [entry for n, entry in enumerate(entries) if n not in places])


def _swept(
    engine: Engine, name: str, values: Iterable[Any]
) -> Iterator[tuple[str, Any, Callable[[], Engine]]]:
    """For each value: a label, the value, and a way to make the engine when its turn comes."""
    entries, ids = list(ruleset_of(engine).given), [listed.id for listed in engine.plugins]
    owner = max((id for id in ids if name.startswith(f"{id}.")), key=len, default=None)
    if owner is None:
        meant = name.rpartition(".")[0].removesuffix(".numbers") or name
        raise ConfigError.unknown("listed plugin", meant, ids).at("a sweep is of ID.OPTION")
    if ids.count(owner) > 1:
        raise ConfigError(f'the id "{owner}" is ambiguous, as several entries have it')
    listed = [] if isinstance(values, str) else list(islice(values, limits.VARIANTS + 1))
    if not listed:
        raise InputError(f"the sweep of {quote(name)} needs a list of values")
    place, (option, _, key) = ids.index(owner), name[len(owner) + 1 :].partition(".")
    entry = with_own_options(entries[place], engine.plugins[place].plugin)
    numbers = getattr(engine.plugins[place].plugin, "numbers", None) or {}
    if option == "numbers" and engine.plugins[place].name == DEFAULT_RULE and key not in numbers:
        raise ConfigError.unknown("number", key, numbers).at(f'"{owner}"')
    for value in listed:
        shown = value.readings[0] if isinstance(value, Typed) else value
        given = {**entry.options.get(option, {}), key: shown} if key else value
        entries[place] = dataclasses.replace(entry, options={**entry.options, option: given})
        changed = functools.partial(with_entries, engine, entries[1:], entries[0])
        if len(listed) <= limits.VARIANTS:
            changed()  # A bad value fails before any work is done.
        yield f"{name}={value.text if isinstance(value, Typed) else value}", shown, changed
