"""One turn of solo poker: what the player is shown, and what they may type."""

from collections.abc import Iterable
from typing import Any

from cardscore import CardError, PlayError
from cardscore.games import Table, chosen_cards, highest_first, labels_of
from cardscore.rounds import LogEntry, Round

HELP = 'Type cards or their numbers to play them, or "discard" and some, "hint", "help" or "quit".'
_LONG_HELP = (
    "KH KD, or play KH KD   plays these cards; the others are held",
    "1 2, or play 1 2       the same, by the numbers under the cards",
    "discard 2C 7D          swaps these cards, by name or by number",
    "hint                   suggests a move",
    "quit                   stops; so do Ctrl-D and Ctrl-C",
)


def take_turn(table: Table, game: Round, record: dict[str, Any]) -> bool:
    """Ask for one line and act on it. False if the player leaves."""
    game.arrange(highest_first(game.hand))
    _show(table, game, max(len(record["targets"]), 1))
    answer = table.ask("> ")
    verb, rest = [*(answer or "").lower().split(maxsplit=1), "", ""][:2]
    if answer is None or verb in ("quit", "exit"):
        return False
    moves_before = len(game.log)
    try:
        if verb in ("help", "?"):
            for line in _LONG_HELP:
                table.say(line)
        elif verb == "hint":
            _hint(table, game)
        elif verb == "discard":
            game.discard(_choice(game, rest))
        else:
            result = game.play(_choice(game, rest if verb == "play" else answer))
            table.explain(result)
            record["plays"].append({"round": len(record["plays"]) + 1, **result.to_dict()})
    except (CardError, PlayError) as error:
        table.say(f"Try again: {error}")
    tell_changes(table, game, [entry for entry in game.log[moves_before:] if entry.kind != "play"])
    return True


def tell_changes(table: Table, game: Round, entries: Iterable[LogEntry]) -> None:
    for entry in entries:
        for line in entry.describe(game.engine.rules.notation):
            table.say(line)


def _show(table: Table, game: Round, rounds: int) -> None:
    facts, made = game.facts, sum(entry.kind == "play" for entry in game.log)
    status = [f"Round {game.number} of {rounds}"] if rounds > 1 else []
    if game.target is not None:
        status.append(f"Target {game.target}")
    discards = "free" if game.discards_left is None else max(game.discards_left, 0)
    status += [f"Total {game.total}", f"Plays {game.hands_left}", f"Discards {discards}"]
    if "money" in facts:
        status.append(f"Money ${facts['money']}")
    table.say()
    table.say(" | ".join(status))
    _, *classifiers = game.engine.describe(game.state).items()
    for id, text in classifiers:
        table.say(f"  {id}: {text}" if text else f"  {id}")
    table.show_hand(f"Play {made + 1} of {made + game.hands_left}. You hold:", game.hand)


def _choice(game: Round, text: str) -> str | list[int]:
    if not (chosen := chosen_cards(text, game.hand)):
        raise PlayError(f"choose 1 to {max(game.engine.rules.sizes)} cards. {HELP}")
    return chosen


def _hint(table: Table, game: Round) -> None:
    from cardscore.analysis import sensible

    try:
        verb, positions = sensible(game.view())
    except Exception as error:  # A hint only imagines moves, so its failure must not end the game.
        table.say(f"No hint: {str(error) or type(error).__name__}")
        return
    numbers = " ".join(labels_of(game.hand)[position] for position in positions)
    table.say(
        f"Hint: {verb}", [game.hand[position] for position in positions], f"({verb} {numbers})"
    )
