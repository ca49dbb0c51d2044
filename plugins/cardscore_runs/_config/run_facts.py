"""The facts of a run: those that it keeps itself, and those that its rules bring."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from cardscore import ConfigError, Rules, hookimpl
from cardscore.rounds import ROUND_FACTS
from cardscore_core.words import nearest

RUN_FACTS = {
    **dict.fromkeys(("money", "slots", "offers", "reroll_price"), "integer"),
    **dict.fromkeys(("round_number", "item_count"), "integer"),
    "is_boss": "boolean",
}
DECK_FACTS = {"deck_size": "integer", "pile_size": "integer"}
"""A round supplies these once they are declared."""
_KINDS = {int: "integer", float: "number", bool: "boolean", str: "text", list: "list"}
_AT_FIRST = {"integer": 0, "number": 0, "boolean": False, "text": "", "list": []}
_ALIKE = 0.8


def adjusted_by_data_rules(config: Mapping[str, Any]) -> dict[str, str]:
    """The further facts that a config's rules make up, each as a number."""
    known, found = {**ROUND_FACTS, **RUN_FACTS, **DECK_FACTS}, {}
    for id, fact, amount in _adjustments(config):
        if fact in RUN_FACTS and isinstance(amount, float) and not amount.is_integer():
            raise ConfigError(
                f'rule "{id}": adjust.{fact} is a whole number in a run, not {amount}'
            )
        if fact in known or fact in config.get("facts", ()):
            continue
        if hint := nearest(fact, known, _ALIKE):
            raise ConfigError(
                f'rule "{id}": adjust.{fact} is no fact of a run. {hint} '
                f'If not, declare it under [facts]: {fact} = "number".'
            )
        found[fact] = "number"
    return found


def _adjustments(config: Mapping[str, Any]) -> Iterator[tuple[str, str, object]]:
    listed = [entry for entry in config["classifiers"] if isinstance(entry, Mapping)]
    defined = [
        {"id": name, "name": "custom", **rule} for name, rule in config.get("rules", {}).items()
    ]
    for rule in [*listed, *defined]:
        clauses = [rule, *rule.get("also", ())] if rule["name"] == "custom" else []
        for clause in clauses:
            for fact, amount in clause.get("adjust", {}).items():
                yield rule["id"], fact, amount


def declared_by(every_rules: Iterable[Rules]) -> dict[str, str]:
    """A fact that one item declares must stay known when that item is sold."""
    kinds = {name: kind for rules in every_rules for name, kind in rules.facts.items()}
    return {name: _KINDS[kind] for name, kind in kinds.items() if kind in _KINDS}


def first_values(declared: Mapping[str, str], by_the_config: Iterable[str]) -> dict[str, Any]:
    """Numbers start at 0. Of a plugin's other facts, a missing one may have a meaning."""
    supplied = {*ROUND_FACTS, *RUN_FACTS, *DECK_FACTS}
    return {
        name: _AT_FIRST[kind]
        for name, kind in declared.items()
        if name not in supplied and (kind in ("integer", "number") or name in by_the_config)
    }


@dataclass(frozen=True)
class OnlyTheseFacts:
    """Beside this, a data rule that reads any other fact is refused as it loads."""

    names: frozenset[str]

    @hookimpl
    def preprocess_rules(self, rules: Rules) -> Rules:
        facts = {name: kind for name, kind in rules.facts.items() if name in self.names}
        return rules.replace(facts=facts, any_facts=False)
