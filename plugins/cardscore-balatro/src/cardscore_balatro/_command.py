"""`cardscore balatro`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardscore import Card, InputError, Result
from cardscore.cli import console, json_flag, seed_flag

from ._advice import Advice, advise
from ._hidden import WithBlanks
from ._position import import_state

if TYPE_CHECKING:
    from cardscore.analysis import Choice

_STATE = click.Path(path_type=Path, readable=False)


@click.group()
def balatro() -> None:
    """Read a balatrobot game state, and say what to do next.

    \b
    Example:
      cardscore balatro advise state.json
    """


@balatro.command("advise")
@click.argument("state", type=_STATE)
@click.option(
    "--samples",
    type=int,
    help="Rounds for the chance, and for each discard that may be the best.  "
    "[default: enough to know the chance to ±5 points]",
)
@click.option("--workers", type=int, default=1, help="Split the chance's rounds over N processes.")
@seed_flag
@json_flag
def advise_command(
    state: Path, samples: int | None, workers: int, seed: int | None, as_json: bool
) -> None:
    """Give the best play, joker order and discard, and the chance of beating the blind.

    \b
    Example:
      cardscore balatro advise state.json
    """
    with console.progress("Playing on") as show:
        advice = advise(state, samples=samples, seed=seed, workers=workers, progress=show)
    for note in advice.notes:
        console.note(note)
    if as_json:
        console.print_json(advice.to_dict())
    else:
        _report(advice)


def _report(advice: Advice) -> None:
    view, say = advice.position.view, console.say

    def cards(shown: tuple[Card, ...]) -> str:
        return console.cards(WithBlanks(), shown)

    def worth(result: Result) -> str:
        text = f"{result.hand.replace('-', ' ')}, {console.readable(result.score)}"
        if result.worst == result.best:
            return f"({text})"
        return f"({text} at worst, {console.number(round(result.mean))} on average)"

    say("Hand:", cards(view.hand))
    if view.target is not None:
        say("Total:", console.readable(view.total), "of", console.readable(view.target))
    say(f"Left: plays {view.hands_left}, discards {view.discards_left}")
    say()
    say("Best play:", cards(advice.play.cards), worth(advice.play))
    if (ordered := advice.order.result) is not advice.play:
        say(
            "Best joker order:",
            ", ".join(id.removeprefix("balatro.") for id in advice.jokers) or "none",
        )
        say("  then play", cards(ordered.cards), worth(ordered))
        if ordered.held:
            say("  holding", cards(ordered.held))
    else:
        say("Best joker order: as they stand")
    if not advice.order.exhaustive:
        say("  There are too many orders to try them all, so a better one may exist.")
    if choice := advice.discard:
        say("Best discard:", cards(choice.discard), _after(choice))
        for other in advice.too_close:
            say("  too close to call:", cards(other.discard), _after(other))
    else:
        say("Best discard: none is possible")
    if outlook := advice.outlook:
        low, high = outlook.interval
        say(
            f"Chance of beating the blind: {outlook.win_rate:.0%} ({low:.0%} to {high:.0%}, "
            f"from {outlook.samples:,} rounds)"
        )
    if advice.seed is not None:
        say(f"The rounds were played with --seed {advice.seed}")
    for text in advice.position.unknown:
        say(f"The state doesn't tell {text}.")


def _after(choice: "Choice") -> str:
    mean = f"{console.number(choice.mean)} ± {console.number(choice.margin)} on average"
    if choice.chance is None or choice.chance_interval is None:
        return f"(then {mean})"
    low, high = choice.chance_interval
    return f"(then {mean}, and enough {choice.chance:.0%} of the time, {low:.0%} to {high:.0%})"


@balatro.command("import")
@click.argument("state", type=_STATE)
@click.option("--output", "-o", type=_STATE, help="Write this new file, rather than print.")
@json_flag
def import_command(state: Path, output: Path | None, as_json: bool) -> None:
    """Write a position as a config.

    \b
    Example:
      cardscore balatro import state.json > cardscore.toml
    """
    position = import_state(state)
    for text in position.unknown:
        console.note(f"the state doesn't tell {text}")
    if output:
        try:
            with output.open("x", encoding="utf-8") as file:
                file.write(position.to_toml())
        except FileExistsError:
            raise InputError(f"{output} already exists, and was left untouched") from None
    if as_json:
        view = position.view
        hand = list(map(position.engine.rules.notation.format, view.hand))
        data = {"config": position.config, "hand": hand, "total": view.total}
        console.print_json(
            data | {"facts": view.facts, "history": view.history, "unknown": position.unknown}
        )
    elif output:
        console.say(f"Wrote {output}. Its first lines say how to use it.")
    else:
        for line in position.to_toml().splitlines():
            console.say(line)
