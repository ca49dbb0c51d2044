"""What the player may type. Each order returns whether the position should be shown again."""

from collections.abc import Callable

from cardscore import InputError
from cardscore.games import Table, labels_of
from cardscore_core.words import nearest

from .._run import Run
from . import moves, screens

_IN_A_ROUND_HELP = (
    "1 2, or KH KD     plays these cards; the others are held",
    "discard 3 4, d 3  swaps these cards",
    "try 1 2, t 1 2    shows what these would score",
)
_LETTERED_HELP = (
    "a b, or 6 6       plays these, by their letters or faces; the others are held",
    "discard c e       swaps these; for dice, so does reroll",
    "try a b           shows what these would score",
)
_IN_A_SHOP_HELP = (
    "buy 1, b 1        buys an offer, by its number or name",
    "sell 1, s 1       sells an item; sell p1 sells from your pocket",
    "move 1 3, m 1 3   moves an item; they act in their order",
    "reroll, r         pays for new offers",
    "next, n           leaves the shop",
)
_IN_A_PACK_HELP = (
    "pick 1, or 1      takes a choice, by its number or name",
    "next, n           leaves the rest",
)
_REMOVAL_HELP = ("remove 2C         pays to take this card out of your deck",)
_POCKET_HELP = (
    "use p1 CARDS      uses a consumable, on these cards if it takes any",
    "try p1 CARDS      shows what that would change",
)
_ALWAYS = (
    "hint              suggests a move",
    "deck, hands       show the cards, and what each hand is worth",
    "look              shows the position again",
    "quit              stops; so do Ctrl-D and Ctrl-C",
)

Order = Callable[[Table, Run, str], bool]


def short_help(run: Run) -> str:
    if run.phase == "pack":
        return 'Type the number or letter of a choice to pick it, or "next" to leave the rest.'
    if run.phase == "shop":
        return 'Type "buy 1", "sell 1", "move 1 3", "reroll", "hint" or "help"; "next" leaves.'
    swap = "reroll" if run.engine.rules.dice else "discard"
    what = "faces or their letters" if _is_lettered(run) else "cards or their numbers"
    return f'Type {what} to play them, or "{swap}", "try", "hint" or "help".'


def _is_lettered(run: Run) -> bool:
    return run.phase == "round" and labels_of(run.round.hand)[:1] == ["a"]


def obey(table: Table, run: Run, line: str) -> bool:
    verb, rest = [*line.split(maxsplit=1), "", ""][:2]
    orders = _ANYWHERE | _ORDERS[run.phase]
    if run.phase == "round" and run.engine.rules.dice:
        orders |= dict.fromkeys(("reroll", "r"), orders["discard"])
    if _is_lettered(run) and verb.lower() in labels_of(run.round.hand):
        if verb.lower() in orders and rest:
            word = next(name for name in orders if orders[name] is orders[verb.lower()])
            raise InputError(f'{verb} is a position too. Write "play {line}" or "{word} {rest}"')
        return orders["play"](table, run, line)
    if order := orders.get(verb.lower()):
        return order(table, run, rest)
    if run.phase == "pack" and verb.lower() in _ORDERS["shop"]:
        raise InputError('pick from the pack first, or leave it with "next"')
    hint = nearest(verb.lower(), [name for name in orders if len(name) > 2], 0.75)
    if run.phase == "shop" or hint or not verb:
        raise InputError(hint or short_help(run))
    if verb.lower() in _ORDERS["shop"]:
        raise InputError("the shop opens after the round")
    return orders["play" if run.phase == "round" else "pick"](table, run, line)


def _making(verb: str) -> Order:
    def order(table: Table, run: Run, text: str) -> bool:
        answer = run.apply(moves.read(run, verb, text))
        if verb == "play":
            table.explain(answer)
        return True

    return order


def _try(table: Table, run: Run, text: str) -> bool:
    text = text.removeprefix("use ")
    if run.phase == "round" and not moves.names_a_consumable(run, text):
        screens.preview(table, run, run.round.preview(moves.read(run, "play", text)[1]))
    else:
        screens.preview_of_a_use(table, run.preview_use(*moves.read(run, "use", text)[1:]))
    return False


def _hint(table: Table, run: Run, text: str) -> bool:
    from .._playing.default import choose
    from .._shopping.default import shop

    try:
        if run.phase == "round":
            move = choose(run.player_view())
        else:
            table.say("Let me try them out…")
            move = shop(run.shop_view())
        table.say("Hint:", *moves.told(run, move))
    except Exception as error:  # A hint only imagines moves, so its failure must not end the game.
        screens.say_wrapped(table, f"No hint: {str(error) or type(error).__name__}")
    return False


def _help(table: Table, run: Run) -> None:
    lines: tuple[str, ...] = _IN_A_PACK_HELP
    if run.phase == "round":
        lines = _LETTERED_HELP if _is_lettered(run) else _IN_A_ROUND_HELP
    elif run.phase == "shop":
        lines = _IN_A_SHOP_HELP + (() if run.remove_price is None else _REMOVAL_HELP)
    if run.pockets and run.phase != "pack":
        lines += _POCKET_HELP
    for line in *lines, *_ALWAYS:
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
    "hint": _hint,
}
_WITH_THE_POCKET: dict[str, Order] = {
    **dict.fromkeys(("use", "u"), _making("use")),
    **dict.fromkeys(("try", "preview", "t"), _try),
}
_ORDERS: dict[str, dict[str, Order]] = {
    "round": {
        **dict.fromkeys(("play", "p"), _making("play")),
        **dict.fromkeys(("discard", "d"), _making("discard")),
        **_WITH_THE_POCKET,
    },
    "shop": {
        **dict.fromkeys(("buy", "b"), _making("buy")),
        **dict.fromkeys(("sell", "s"), _making("sell")),
        **dict.fromkeys(("move", "m"), _making("move")),
        **dict.fromkeys(("reroll", "r"), _making("reroll")),
        "remove": _making("remove"),
        **dict.fromkeys(("next", "leave", "n"), _making("leave")),
        **_WITH_THE_POCKET,
    },
    "pack": {
        **dict.fromkeys(("pick", "p"), _making("pick")),
        **dict.fromkeys(("next", "leave", "skip", "n"), _making("leave")),
    },
}
