"""What the player may type. Each order returns whether the position should be shown again."""

from collections.abc import Callable

from cardscore import InputError
from cardscore.games import Table, chosen_cards, labels_of
from cardscore_core.words import nearest

from .._run import Run
from . import screens

SHOP_HELP = 'Type "buy 1", "sell 1", "move 1 3", "reroll", "hint", or "next" to leave.'
_LONG_HELP = {
    "round": (
        "1 2, or KH KD     plays these cards; the others are held",
        "discard 3 4, d 3  swaps these cards",
        "try 1 2, t 1 2    shows what these would score",
    ),
    "lettered round": (
        "a b, or 6 6       plays these, by their letters or faces; the others are held",
        "discard c e       swaps these; for dice, so does reroll",
        "try a b           shows what these would score",
    ),
    "shop": (
        "buy 1, b 1        buys an offer, by its number or name",
        "sell 1, s 1       sells an item",
        "move 1 3, m 1 3   moves an item; they act in their order",
        "reroll, r         pays for new offers",
        "next, n           leaves the shop",
    ),
}
_ALWAYS = (
    "hint              suggests a move",
    "deck, hands       show the cards, and what each hand is worth",
    "look              shows the position again",
    "quit              stops; so do Ctrl-D and Ctrl-C",
)

Order = Callable[[Table, Run, str], bool]


def short_help(run: Run) -> str:
    if run.phase == "shop":
        return SHOP_HELP
    swap = "reroll" if run.engine.rules.dice else "discard"
    what = "faces or their letters" if _is_lettered(run) else "cards or their numbers"
    return f'Type {what} to play them, or "{swap}", "try", "hint" or "help".'


def _is_lettered(run: Run) -> bool:
    return run.phase == "round" and labels_of(run.round.hand)[:1] == ["a"]


def obey(table: Table, run: Run, line: str) -> bool:
    verb, rest = [*line.split(maxsplit=1), "", ""][:2]
    orders = _ANYWHERE | (_IN_A_ROUND if run.phase == "round" else _IN_A_SHOP)
    if run.phase == "round" and run.engine.rules.dice:
        orders |= dict.fromkeys(("reroll", "r"), _discard)
    if _is_lettered(run) and verb.lower() in labels_of(run.round.hand):
        if verb.lower() in orders and rest:
            word = next(name for name in orders if orders[name] is orders[verb.lower()])
            raise InputError(f'{verb} is a position too. Write "play {line}" or "{word} {rest}"')
        return _play(table, run, line)
    if order := orders.get(verb.lower()):
        return order(table, run, rest)
    hint = nearest(verb.lower(), [name for name in orders if len(name) > 2], 0.75)
    if run.phase == "shop" or hint or not verb:
        raise InputError(hint or short_help(run))
    if verb.lower() in _IN_A_SHOP:
        raise InputError("the shop opens after the round")
    return _play(table, run, line)


def _cards(run: Run, text: str) -> str | list[int]:
    if not (chosen := chosen_cards(text, run.round.hand)):
        how = "by face or by letter" if _is_lettered(run) else "by name or by number"
        raise InputError(f"choose 1 to {max(run.engine.rules.sizes)} cards, {how}")
    return chosen


def _play(table: Table, run: Run, text: str) -> bool:
    table.explain(run.play(_cards(run, text)))
    return True


def _discard(table: Table, run: Run, text: str) -> bool:
    run.discard(_cards(run, text))
    return True


def _try(table: Table, run: Run, text: str) -> bool:
    screens.preview(table, run, run.round.preview(_cards(run, text)))
    return False


def _place(noun: str, text: str, names: list[str]) -> int:
    """The position of an offer or an item, which the player gives by its name or from 1."""
    by_number = {str(number): number - 1 for number in range(1, len(names) + 1)}
    by_name = {name.lower(): place for place, name in enumerate(names)}
    place = (by_name | by_number).get(text.strip().lower())
    if place is None:
        wanted = f"give an {noun}'s name, or its number from 1 to {len(names)}"
        raise InputError(wanted if names else f"there is no {noun}")
    return place


def _item(run: Run, text: str) -> int:
    return _place("item", text, [item.id or item.name for item in run.items])


def _buy(table: Table, run: Run, text: str) -> bool:
    run.buy(_place("offer", text, [offer.name for offer in run.offers]))
    return True


def _sell(table: Table, run: Run, text: str) -> bool:
    run.sell(_item(run, text))
    return True


def _move(table: Table, run: Run, text: str) -> bool:
    words = [word for word in text.split() if word != "to"]
    if len(words) != 2:
        raise InputError('give the item and its new place, as in "move 1 3"')
    run.move(_item(run, words[0]), _item(run, words[1]))
    return True


def _reroll(table: Table, run: Run, text: str) -> bool:
    run.reroll()
    return True


def _leave(table: Table, run: Run, text: str) -> bool:
    run.next_round()
    return True


def _hint(table: Table, run: Run, text: str) -> bool:
    try:
        (_hint_for_a_round if run.phase == "round" else _hint_for_a_shop)(table, run)
    except Exception as error:  # A hint only imagines moves, so its failure must not end the game.
        screens.say_wrapped(table, f"No hint: {str(error) or type(error).__name__}")
    return False


def _hint_for_a_round(table: Table, run: Run) -> None:
    from cardscore.analysis import sensible

    verb, positions = sensible(run.player_view())
    labels = " ".join(labels_of(run.round.hand)[position] for position in positions)
    word = "reroll" if verb == "discard" and run.engine.rules.dice else verb
    table.say(f"Hint: {word}", [run.round.hand[p] for p in positions], f"({word} {labels})")


def _hint_for_a_shop(table: Table, run: Run) -> None:
    from .._shopping.default import shop

    table.say("Let me try them out…")
    match shop(run.shop_view()):
        case ("buy", offer):
            table.say(f"Hint: buy {run.offers[offer].name} (buy {offer + 1})")
        case ("sell", item):
            table.say(f"Hint: sell {run.items[item].id} (sell {item + 1})")
        case ("move", item, to):
            table.say(f"Hint: move {run.items[item].id} (move {item + 1} {to + 1})")
        case ("reroll",):
            table.say("Hint: reroll")
        case _:
            table.say("Hint: keep your money, and go on (next)")


def _help(table: Table, run: Run) -> None:
    for line in *_LONG_HELP["lettered round" if _is_lettered(run) else run.phase], *_ALWAYS:
        table.say(line)


def _showing(show: Callable[[Table, Run], None]) -> Order:
    def order(table: Table, run: Run, text: str) -> bool:
        show(table, run)
        return False

    return order


_ANYWHERE: dict[str, Order] = {
    **dict.fromkeys(("help", "?"), _showing(_help)),
    "deck": _showing(screens.deck),
    "hands": _showing(screens.hands),
    "look": lambda table, run, text: True,
}
_IN_A_ROUND: dict[str, Order] = {
    **dict.fromkeys(("play", "p"), _play),
    **dict.fromkeys(("discard", "d"), _discard),
    **dict.fromkeys(("try", "preview", "t"), _try),
    "hint": _hint,
}
_IN_A_SHOP: dict[str, Order] = {
    **dict.fromkeys(("buy", "b"), _buy),
    **dict.fromkeys(("sell", "s"), _sell),
    **dict.fromkeys(("move", "m"), _move),
    **dict.fromkeys(("reroll", "r"), _reroll),
    **dict.fromkeys(("next", "leave", "n"), _leave),
    "hint": _hint,
}
