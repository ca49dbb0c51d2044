"""The names in a formula that only the finished rules can judge: hands, suits, tags and facts."""

import ast
from collections.abc import Iterable, Mapping
from typing import Any

from cardscore_core import ConfigError, Hint, Rules
from cardscore_core.model import ROUND_FACTS
from cardscore_core.words import nearest

from ._names import RESERVED
from ._source import Source, quoted
from ._terms import Kind

UNDECLARED_TAG = Hint("Declare it with `tags` under [deck].", "undeclared-tag")
_TESTS = {"hand": "hand == '{}'", "suit": "'{}' in suits", "tag": "'{}' in tags"}
_RUN_FACTS = dict.fromkeys(
    ("money", "slots", "offers", "reroll_price", "round_number", "item_count", "is_boss"), int
)
"""A config's own rules are checked before a run gets to declare these."""


class Mentions:
    def __init__(self, source: Source, numbers: Iterable[str]) -> None:
        self._source, self._numbers = source, numbers
        self.values: list[tuple[Kind, Any, ast.expr]] = []
        """Each constant that is compared with a hand, a suit, a tag or a rank."""
        self.facts: list[ast.Name] = []
        self.facts_as: list[tuple[Kind, ast.Name]] = []
        """Each fact that is compared with one, or that is used as a number."""

    def check(self, rules: Rules) -> None:
        known: dict[Kind, list[str]] = {
            "hand": [*(hand.name for hand in rules.hands), *sorted(rules.locked_hands)],
            "suit": list(rules.notation.suits),
            "tag": sorted(rules.tags),
        }
        for kind, value, node in self.values:
            if kind == "rank":
                self._check_rank(rules, value, node)
            elif value not in known[kind] and (kind != "hand" or (value and rules.hands)):
                raise self._source.mistake(node, self._no_such(kind, value, known[kind], rules))
        for kind, name in self.facts_as:
            if name.id in rules.facts:
                continue
            if name.id in known.get(kind, ()):
                example = _TESTS[kind].format(name.id)
                raise self._source.mistake(name, f"a {kind} goes in quotes, as in {example}")
            if kind == "rank" and rules.notation.read_rank(name.id.lower()) is not None:
                raise self._source.mistake(name, "a rank is a number, or ace, jack, queen or king")
        if rules.facts and not rules.any_facts:
            self.check_facts({**_RUN_FACTS, **ROUND_FACTS, **rules.facts})

    def check_facts(self, known: Mapping[str, type]) -> None:
        for node in self.facts:
            if node.id not in known:
                hint = nearest(node.id, [*known, *RESERVED, *self._numbers])
                hint = hint or f"The facts are: {', '.join(known)}."
                error = ConfigError(f"nothing supplies {quoted(node.id)}", hint=hint)
                raise self._source.mistake(node, error)
        for kind, node in self.facts_as:
            if kind == "number" and known[node.id] in (str, list, dict):
                raise self._source.mistake(node, "this fact is not a number")

    def _check_rank(self, rules: Rules, rank: Any, node: ast.expr) -> None:
        try:
            rules.rank(str(rank))
        except ConfigError:
            ace = ". An ace's rank is 1, and its high_rank is 14" if rank == 14 else ""
            raise self._source.mistake(node, f"no card has this rank{ace}") from None

    def _no_such(self, kind: Kind, name: str, known: list[str], rules: Rules) -> ConfigError:
        if kind == "suit" and (suit := rules.notation.read_suit(name.strip().lower())):
            return ConfigError(f"write the suit's full name, '{suit}'")
        return ConfigError.unknown(kind, name, known, UNDECLARED_TAG if kind == "tag" else "")
