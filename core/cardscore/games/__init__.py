"""What a playable game needs: the table at which `cardscore play` seats it."""

import os
from collections import Counter
from collections.abc import Iterable, Sequence

from .._base import limits
from .._base.errors import InputError, printable, quote
from .._base.text import read_text
from .._engine.engine import Engine
from .._engine.internals import for_any_deck
from .._engine.result import Result
from .._model.cards import Card
from .._pipeline.checks import checked_seed

__all__ = ["Table", "player_names"]


class Table:
    """A game's engine, its seed and its way of talking to the players. This one uses `print`."""

    def __init__(self, engine: Engine, seed: int | None = None) -> None:
        self.engine = engine
        self._seed = checked_seed(seed)

    @property
    def seed(self) -> int:
        """Take all randomness from this, so that a game can be played again."""
        return self._seed

    def say(self, *parts: str | Sequence[Card]) -> None:
        """Show one line, made of text and lists of cards."""
        print(
            *(
                printable(p) if isinstance(p, str) else for_any_deck(self.engine).format(p)
                for p in parts
            )
        )

    def explain(self, result: Result) -> None:
        """Show a score step by step. The changes to the rules are shown only when they are new."""
        with_rules = self._rules_are_news(result)
        for step in result.steps:
            if with_rules or step.kind != "rule":
                self.say(f"{step.plugin}: {step.text}")

    def _rules_are_news(self, result: Result) -> bool:
        rules = [step.text for step in result.steps if step.kind == "rule"]
        is_news, self._rules_told = rules != getattr(self, "_rules_told", None), rules
        return is_news

    def announce(self, winners: Sequence[str]) -> None:
        self.say(f"Winner{'s' if len(winners) > 1 else ''}: {', '.join(winners)}")

    def ask(self, prompt: str) -> str | None:
        """A line from the player, or None at the end of input or on Ctrl-C."""
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt, RuntimeError):  # The last is for a closed stream.
            return None

    def read(self, path: str | os.PathLike[str]) -> str:
        """The text of a small file, in any encoding that cardscore reads."""
        return read_text(path)


def player_names(players: int | Iterable[str], pattern: str = "Player {}") -> list[str]:
    """The names of two or more players, from a count or a list. No two may be the same."""
    if type(players) is int and players > limits.CARDS:
        raise InputError(f"no deck has cards for {players:,} players")
    if type(players) is int:
        names = [pattern.format(number) for number in range(1, players + 1)]
    elif isinstance(players, Iterable) and not isinstance(players, str):
        names = list(players)
    else:
        raise InputError(f"players is a count or a list of names, not {quote(players)}")
    if not all(isinstance(name, str) and name.strip() for name in names):
        raise InputError(f"each player needs a name, unlike in {quote(names)}")
    if len(names) < 2:
        count = players if isinstance(players, int) else len(names)
        raise InputError(f"a game needs at least 2 players, not {count}")
    counts = Counter(name.strip().casefold() for name in names)
    for name in names:
        if counts[name.strip().casefold()] > 1:
            raise InputError(f"two players have the name {quote(name)}")
    return names
