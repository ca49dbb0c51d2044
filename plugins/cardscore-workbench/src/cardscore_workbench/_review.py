"""A config as it is being edited: its drafts, its fault, and what each of its rules does."""

import functools
import json
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from cardscore import Engine, Rules, catalogue, hookimpl
from cardscore_runs import Run

from . import _rulesets, _vocabulary
from ._bench import Bench
from ._drafts import Draft, draft_of
from ._faults import MOST_TRIED, Fault, Place, error_of, fault_in
from ._requests import Body, blaming, required

Facts: TypeAlias = tuple[tuple[str, type], ...]

_SETTING = ("calculator", "deck", "hands", "facts")


def review(bench: Bench, body: Body) -> Body:
    """A written rule that has a fault is a draft, and the `config` of the answer leaves it out."""
    config = required(body, "config", dict)
    with blaming("config"):
        toml = _rulesets.toml_of(config)
    found = _Review(bench, config, _table(body.get("facts")))
    answer: Body = {"toml": toml, "config": found.usable, "texts": found.texts}
    answer["drafts"] = [draft.to_dict() for draft in found.drafts]
    answer["fault"] = found.fault and found.fault.to_dict()
    answer["game_fault"] = found.game_fault and found.game_fault.to_dict()
    if engine := found.engine:
        answer["rules"] = _rulesets.about_rules(engine) | _vocabulary.of(engine, "run" in config)
        answer["groups"] = {about.id: about.groups for about in catalogue.active(engine)}
        answer["rules"]["round"] = _rulesets.usual_round(bench, config)
    return answer


class _Review:
    def __init__(self, bench: Bench, config: Body, facts: Body) -> None:
        self._bench, self.usable, self._facts = bench, config, facts
        self._setting = {key: config[key] for key in _SETTING if key in config}
        self.drafts, self.texts = list[Draft](), dict[str, str]()
        self.engine: Engine | None = None
        self.fault = self._fault_of_the_setting()
        self.game_fault: Fault | None = None
        if not self.fault:
            self.engine = bench.engine(self._setting)
            self._set_drafts_aside(config)
            self.fault = self._fault_of_the_list()
        if not self.fault:
            self.engine = bench.engine(self.usable)
            self.texts |= self.engine.describe()
            self.game_fault = self._fault_of_the_game()

    def _error(self, config: Body) -> Any:
        return error_of(lambda: self._bench.engine(config))

    def _fault_of_the_setting(self) -> Fault | None:
        return fault_in(self._setting, self._error, ())

    def _set_drafts_aside(self, config: Body) -> None:
        listed, defined = _list(config.get("classifiers")), _table(config.get("rules"))
        beside = [e for e in listed if not _is_written(e) and _name_of(e) not in defined]
        beside = [] if self._error(self._setting | {"classifiers": beside}) else beside
        locked = dict.fromkeys(self._hands_to_come(config), "locked")
        hands = {"hands": locked | _table(config.get("hands"))} if locked else {}
        setting = json.dumps(self._setting | hands | {"classifiers": beside})
        written = list(_written(listed, defined))
        clauses = [_table(c) for *_, rule in written for c in (rule, *_list(rule.get("also")))]
        facts: dict[str, type] = {
            name: float for clause in clauses for name in _table(clause.get("adjust"))
        }
        facts = _vocabulary.KINDS_OF_FACT | facts | {n: _kind(v) for n, v in self._facts.items()}
        for place, id, rule in written:
            draft, text = _tried(self._bench, setting, id, json.dumps(rule), tuple(facts.items()))
            if draft:
                self.drafts.append(draft.inside(place))
            else:
                self.texts[id] = text
        places = {draft.fault.place[:2] for draft in self.drafts}
        names = {name for name in defined if ("rules", name) in places}
        if places:
            kept = (e for n, e in enumerate(listed) if ("classifiers", n) not in places)
            self.usable = config | {
                "classifiers": [entry for entry in kept if _name_of(entry) not in names],
                "rules": {name: rule for name, rule in defined.items() if name not in names},
            }
            if isinstance(run := config.get("run"), dict):
                self.usable["run"] = _without(names, run)
        self._listed = listed

    def _hands_to_come(self, config: Body) -> list[str]:
        """The hands that a rule may name, as another brings them."""
        assert self.engine
        listed, defined = _list(config.get("classifiers")), _table(config.get("rules"))
        tables = [_table(rule.get("set_hands")) for *_, rule in _written(listed, defined)]
        defining = {"when", "size", "adds"}
        named = {name for each in tables for name in each if defining & _table(each[name]).keys()}
        return sorted(named - {hand.name for hand in self.engine.rules.hands})

    def _fault_of_the_list(self) -> Fault | None:
        if (error := self._error(self.usable)) is None:
            return None
        usable = _list(self.usable.get("classifiers"))

        def check(entries: list[Any]) -> Any:
            return self._error(self.usable | {"classifiers": entries})

        if check([]):
            return fault_in(self.usable | {"classifiers": []}, self._error, ())
        for end, entry in enumerate(usable):
            if str(check(usable[: end + 1])) == str(error):
                place = next(n for n, each in enumerate(self._listed) if each is entry)
                before = usable[:end]
                return fault_in(entry, lambda e: check([*before, e]), ("classifiers", place))  # noqa: B023
        return Fault(error, ("classifiers",))

    def _fault_of_the_game(self) -> Fault | None:
        if "run" not in self.usable:
            return None

        def check(run: Any) -> Any:
            return error_of(lambda: Run(self._bench.engine(self.usable | {"run": run}), seed=0))

        run = self.usable["run"]
        if not (targets := _list(_table(run).get("targets"))):
            return fault_in(run, check, ("run",))
        if (error := check(run)) is None:
            return None
        if str(check(run | {"targets": [1] * len(targets)})) == str(error):
            # Every other fault changes without the targets, so they stay in.
            others = {key: part for key, part in run.items() if key != "targets"}
            return fault_in(others, lambda part: check(part | {"targets": targets}), ("run",))
        for place, target in enumerate(targets[:MOST_TRIED]):
            alone = [*[1] * place, target, *[1] * (len(targets) - place - 1)]
            if str(check(run | {"targets": alone})) == str(error):
                return Fault(error, ("run", "targets", place))
        return Fault(error, ("run", "targets"))


class _Known:
    """Beside this, a formula with any other name is refused at once, and not in a play."""

    def __init__(self, *facts: tuple[str, type]) -> None:
        self._facts = facts

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        is_open = rules.any_facts or not rules.facts
        return (
            rules.replace(facts=dict(self._facts) | dict(rules.facts), any_facts=False)
            if is_open
            else rules
        )


def _kind(value: object) -> type:
    return float if type(value) in (int, float) else type(value)


@functools.lru_cache(maxsize=8)
def _strict(bench: Bench, setting: str, facts: Facts) -> Engine:
    return bench.engine(json.loads(setting)).replace(
        add=[{"name": _Known(*facts), "id": "(facts)"}]
    )


@functools.lru_cache(maxsize=2048)
def _tried(
    bench: Bench, setting: str, id: str, rule: str, facts: Facts
) -> tuple[Draft | None, str]:
    """A written rule beside the game's others: its fault, or else what it does."""
    base = _strict(bench, setting, facts)

    def engine_with(options: Mapping[str, Any]) -> Engine:
        return base.replace(add=[{**options, "name": "custom", "id": id}])

    options = json.loads(rule)
    if draft := draft_of(options, lambda part: error_of(lambda: engine_with(part))):
        return draft, ""
    return None, engine_with(options).describe()[id]


def _written(listed: list[Any], defined: Body) -> Iterator[tuple[Place, str, Body]]:
    for name, rule in defined.items():
        if isinstance(rule, dict) and rule.get("name", "custom") == "custom":
            yield ("rules", name), name, rule
    for place, entry in enumerate(listed):
        if _is_written(entry):
            yield ("classifiers", place), str(entry.get("id", "custom")), entry


def _without(names: set[str], run: Body) -> Body:
    def kept(listed: Any) -> Any:
        return [n for n in listed if str(n) not in names] if isinstance(listed, list) else listed

    parts = {
        "items": {
            name: item for name, item in _table(run.get("items")).items() if name not in names
        },
        "bosses": {number: kept(listed) for number, listed in _table(run.get("bosses")).items()},
        "start": kept(run.get("start")),
        "looks": {
            name: look for name, look in _table(run.get("looks")).items() if name not in names
        },
        "packs": {
            name: _table(pack) | {"from": source}
            for name, pack in _table(run.get("packs")).items()
            if (source := kept(_table(pack).get("from"))) != []
        },
    }
    return run | {key: part for key, part in parts.items() if key in run}


def _is_written(entry: Any) -> bool:
    return isinstance(entry, dict) and entry.get("name") == "custom"


def _name_of(entry: Any) -> str:
    return str(entry.get("name") if isinstance(entry, dict) else entry)


def _list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _table(value: Any) -> Body:
    return value if isinstance(value, dict) else {}
