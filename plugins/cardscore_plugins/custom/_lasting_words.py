"""`set_rules` and `set_hands` in words."""

from collections.abc import Iterator
from typing import Any

from cardscore_core import Rules
from cardscore_core.words import either

from ..formulas._words import hand_in_words, one_of
from ..hands._rules import LadderRules
from ._options import Options


def setting_in_words(options: Options, rules: Rules) -> Iterator[str]:
    for name, value in (options.set_rules or {}).items():
        yield _rule_in_words(name, value, rules)
    if options.set_hands and isinstance(rules, LadderRules):
        hands = rules.hands_in_words()
        for name, keys in options.set_hands.items():
            if keys is False or keys.get("removed"):
                yield f"no play is {hand_in_words(name)}"
            elif name in hands:
                place = f", above {keys['above'].replace('-', ' ')}" if "above" in keys else ""
                yield f"{name.replace('-', ' ')}{place}: {hands[name][0].lower()}{hands[name][1:]}"
            else:
                values = [f"{key} {value}" for key, value in keys.items()]
                yield f"{name.replace('-', ' ')}, once it is unlocked: {', '.join(values)}"


def _rule_in_words(name: str, value: Any, rules: Rules) -> str:
    match name:
        case "straight_length" | "flush_length":
            return f"{value} cards make a {name.removesuffix('_length')}"
        case "straight_gap":
            return f"each step of a straight may skip {value} rank{'' if value == 1 else 's'}"
        case "all_cards_score":
            return "every played card scores" if value else "only the hand's own cards score"
        case "sizes":
            return f"a play is {either(set(value))} card{'' if max(value) == 1 else 's'}"
        case "suit_groups":
            groups = [one_of(map(rules.suit, group), "and") for group in value]
            return "; ".join(f"{group} are one suit" for group in groups) or "no suits are merged"
    shown = ", ".join(map(str, value)) if isinstance(value, list | tuple) else str(value).lower()
    return f"{name.replace('_', ' ')}: {shown}"
