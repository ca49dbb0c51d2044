"""A clause's trigger: the hook in which it acts, on which cards, and what it may give there."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cardscore_core import Card

from ..formulas._names import Moment
from ..formulas._terms import Scope
from ..formulas._words import one_of
from ._effects import CARD_EFFECTS, EFFECTS, SCORING, STATE_EFFECTS
from ._options import MODIFYING, RULE_SETTING, Options, given

Cards = Callable[[Scope], Iterable[tuple[int, Card]]]
"""Gives the cards of a moment, each with its index."""


class Trigger(NamedTuple):
    hook: str
    """The hook of a clause that acts once."""
    card_hook: str | None
    """The hook that is asked for each card. Without one, `hook` goes through the cards."""
    cards: Cards
    argument: str
    """The hook argument that holds the cards."""
    takes: tuple[str, ...]
    """The options that have a meaning here, of those that some moments lack."""


def _scoring(scope: Scope) -> list[tuple[int, Card]]:
    cards = scope["play"].cards
    return [(index, cards[index]) for index in scope["play"].scoring]


def _in_a_round(hook: str, argument: str, *takes: str) -> Trigger:
    return Trigger(hook, None, lambda scope: enumerate(scope[argument]), argument, takes)


_IN_A_PLAY = (*SCORING, "hands", "sizes")
TRIGGERS: dict[Moment, Trigger] = {
    "start": Trigger("postprocess_start", None, _scoring, "play", (*_IN_A_PLAY, "void")),
    "play": Trigger(
        "postprocess_hand", "postprocess_card", _scoring, "play", (*_IN_A_PLAY, "repeat")
    ),
    "held": Trigger(
        "postprocess_hand",
        "postprocess_held",
        lambda scope: enumerate(scope["play"].held),
        "play",
        (*_IN_A_PLAY, "repeat", "discard"),
    ),
    "discard": _in_a_round("on_discard", "cards", "sizes"),
    "round-start": _in_a_round("on_round_start", "deck"),
    "round-end": _in_a_round("on_round_end", "held"),
    "use": _in_a_round("on_use", "cards", "sizes"),
    "buy": _in_a_round("on_buy", "deck"),
    "sell": _in_a_round("on_sell", "deck"),
    "reroll": _in_a_round("on_reroll", "deck"),
    "add": Trigger("on_add", "on_add", lambda scope: [(0, scope["card"])], "card", ()),
    "remove": Trigger("on_remove", "on_remove", lambda scope: [(0, scope["card"])], "card", ()),
}
_GROUPS = {
    **dict.fromkeys(("round-start", "buy", "sell", "reroll"), "deck"),
    **dict.fromkeys(("held", "round-end"), "held"),
    "discard": "discarded",
    "use": "chosen",
    "add": "added",
    "remove": "removed",
}
_WHY_NOT = {
    (*SCORING, "hands"): 'No hand is scored then. To act on each play instead, leave out "on".',
    ("repeat",): 'Only a scoring or a held card can repeat. For a scoring one, leave out "on".',
    ("sizes",): "No cards are played then. Leave out sizes.",
    ("void",): 'A play is voided before it scores. Write on = "start".',
    ("discard",): 'Only a held card can be discarded. Write on = "held".',
}


def group_at(moment: Moment) -> str:
    """What formulas call the moment's cards."""
    return _GROUPS.get(moment, "scoring")


def check_moment(options: Options, moment: Moment) -> None:
    """Refuse the options that have no meaning at this moment, or beside each other."""
    effects = given(options, *EFFECTS)
    if not (effects or given(options, *MODIFYING)):
        raise ValueError(f"it needs an effect: {one_of([*EFFECTS, *MODIFYING, *RULE_SETTING])}")
    others = *effects, "hands", "sizes", "per", "chance", *(["on"] if moment != "play" else [])
    if options.disable:
        advice = "A disabled card gives nothing, in every play. Leave out {}."
        refuse(options, "disable", advice, *others, "counts_as")
    if options.counts_as:
        advice = "A card counts so in every play. Move {} to a clause of also."
        refuse(options, "counts_as", advice, *others)
    for names, advice in _WHY_NOT.items():
        lacking = [name for name in names if name not in TRIGGERS[moment].takes]
        refuse(options, f"on={moment}", advice, *lacking)
    if moment == "remove":
        refuse(options, "on=remove", "The card is gone by then.", *CARD_EFFECTS)
    if moment in ("add", "remove"):
        refuse(options, f"on={moment}", "It always acts for each card.", "per")
    if options.per == "hand":
        advice = "Write per=card, and move any effect that is once a hand to another rule."
        refuse(options, "per=hand", advice, *CARD_EFFECTS)
    if options.repeat is not None:
        advice = (
            "A repeat always happens. Leave out chance, "
            "or move it to another rule together with the effects that it is for."
        )
        refuse(options, "repeat", advice, "chance")


def check_for_each_card(options: Options, moment: Moment) -> None:
    """The engine takes a rule's state once for all the scoring or held cards."""
    group = group_at(moment)
    where = ' in a clause without "on"' if moment == "held" else ""
    example = f'set_counter = "counter + count({group}, is_face)"'
    advice = 'To act once if any card matches, write per = "hand".'
    if options.set_counter is not None:
        advice = f"Count the cards instead{where}, as in {example}. {advice}"
    if group in ("scoring", "held"):
        refuse(options, f"a clause for each {group} card", advice, *STATE_EFFECTS)
    elif options.chance is not None and moment not in ("add", "remove"):
        refuse(options, "a chance for each card", advice, *STATE_EFFECTS)


def refuse(options: Options, beside: str, advice: str, *names: str) -> None:
    """Refuse those of the named options that are given. `{}` in the advice stands for them."""
    if found := " and ".join(given(options, *names)):
        raise ValueError(f"{found} can't go with {beside}. {advice.format(found)}")
