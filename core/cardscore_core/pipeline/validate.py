"""Before the phases: whether the rules and the plugins allow a play."""

from collections import Counter
from collections.abc import Sequence

from ..errors import Hint, PlayError
from ..host.ruleset import Ruleset
from ..model.cards import Card, Cards
from ..model.rules import Rules
from ..words import either, plural, quote


def check_size(rules: Rules, size: int) -> None:
    if size in rules.sizes:
        return
    allowed = either(rules.sizes)
    found = f"has {plural(size, 'card')}" if size else "is empty"
    reason = f"the play {found}, but a play is {allowed} card{'' if allowed == '1' else 's'}"
    hint = Hint("Choose among them.", "too-many-cards") if size > max(rules.sizes) else None
    raise PlayError(reason, hint=hint)


def check_copies(rules: Rules, cards: Sequence[Card]) -> None:
    if rules.any_copies:
        return
    for key, count in Counter(card.rank_and_suits for card in cards).items():
        if count > (copies := rules.deck_counts[key]):
            example = next(card for card in cards if card.rank_and_suits == key)
            plain = Card(*key, is_wild=example.is_wild)
            card = quote(rules.notation.format(example if example in rules.deck else plain))
            raise PlayError(f"{card} appears {_times(count)}, but the deck has it {_times(copies)}")


def ask_validators(ruleset: Ruleset, cards: Cards, held: Cards) -> None:
    arguments = {"cards": cards, "size": len(cards), "held": held, "rules": ruleset.rules}
    for hook in ruleset.hooks["validate_play"]:
        if reason := hook.ask(arguments, str, "the reason as text, or None"):
            raise PlayError(reason).at(f'"{hook.listed.id}" refuses the play')


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")
