"""What a playable game needs: the table at which `cardscore play` seats it."""

import os
import warnings
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from cardscore_core import Card, InputError, SessionError
from cardscore_core.words import printable, quote

from .._base import limits
from .._base.columns import width_of
from .._base.store import check_format
from .._base.text import read_text
from .._engine.engine import Engine
from .._engine.internals import for_any_deck
from .._engine.result import Result
from ..numbers import checked_seed
from ._hands import chosen_cards, highest_first, labels_of
from ._ruleset import SavedRuleset
from ._save_file import SaveFile

__all__ = [
    "SaveFile",
    "Table",
    "check_format",
    "chosen_cards",
    "highest_first",
    "labels_of",
    "player_names",
]


class Table:
    """A game's engine, its seed and its way of talking to the players. This one uses `print`."""

    config_path: Path | None = None
    """The config file in use, for a game to name in its errors."""
    mend = False
    """Whether a saved game is to go on under the table's rules, rather than its own."""
    _rules_shown: list[str] | None = None

    def __init__(self, engine: Engine, seed: int | None = None, *, mend: bool = False) -> None:
        self.engine = engine
        self.mend = mend
        self._seed = checked_seed(seed)

    @property
    def seed(self) -> int:
        """Take all randomness from this, so that a game can be played again."""
        return self._seed

    @property
    def local(self) -> dict[str, Any]:
        """The plugins that are known by name without being installed."""
        return self.engine.local

    def say(self, *parts: str | Sequence[Card]) -> None:
        """Show one line, made of text and lists of cards."""
        show = for_any_deck(self.engine).format
        print(*(printable(part) if isinstance(part, str) else show(part) for part in parts))

    def show_hand(self, opening: str, cards: Sequence[Card]) -> None:
        """Show cards after some words, each with its label beneath it."""
        self.say(opening, cards)
        texts = list(map(self.engine.rules.notation.format, cards))
        gap = 1 if any(" " in text for text in texts) else 0
        labels = zip(labels_of(cards), texts, strict=True)
        self.say(
            " " * width_of(opening),
            " ".join(label.ljust(width_of(text) + gap) for label, text in labels),
        )

    def explain(self, result: Result) -> None:
        """Show a score step by step. The changes to the rules are shown only when they are new."""
        with_rules = self._rules_changed(result)
        for step in result.steps:
            if with_rules or step.kind != "rule":
                self.say(f"{step.plugin}: {step.text}")

    def _rules_changed(self, result: Result) -> bool:
        rules = [step.text for step in result.steps if step.kind == "rule"]
        previous, self._rules_shown = self._rules_shown, rules
        return rules != previous

    def announce(self, winners: Sequence[str]) -> None:
        self.say(f"Winner{'s' if len(winners) > 1 else ''}: {', '.join(winners)}")

    def ask(self, prompt: str) -> str | None:
        """A line from the player, or None at the end of input or on Ctrl-C."""
        try:
            return input(prompt)
        except (EOFError, KeyboardInterrupt, RuntimeError):  # Or stdin is closed.
            return None

    def read(self, path: str | os.PathLike[str], *, encoding: str | None = None) -> str:
        """The text of a small file. It is in Unicode or Windows-1252 unless `encoding` is given."""
        return read_text(path, encoding=encoding, note=self._warn)

    def open_save(self, path: str | os.PathLike[str]) -> SaveFile:
        """The game's save file, which need not exist yet. One of other rules is refused.

        Call it before using `engine`, which the command line sets to the file's own rules.
        With `mend`, one of other rules is copied, and its next `write` records the table's.
        """
        save = SaveFile(path)
        saved = save.read(SavedRuleset.in_save)
        save.had_ruleset = saved is not None
        ruleset = self._ruleset_for(path, None if self.mend else saved)
        if self.mend and saved and (difference := saved.difference(ruleset)):
            self._warn(
                f"note: {path} goes on under other rules: {difference}. "
                f"The save as it was is kept in {save.back_up()}"
            )
        save.ruleset = ruleset.to_dict()
        return save

    def _ruleset_for(
        self, path: str | os.PathLike[str], saved: SavedRuleset | None, advice: str = ""
    ) -> SavedRuleset:
        """The table's rules, if the saved game may go on under them."""
        given = SavedRuleset.of(self.engine)
        if saved is None:
            return given
        if difference := saved.difference(given):
            raise SessionError(
                f"{path} was saved under other rules: {difference}. It was left untouched.{advice}"
            )
        for name, file in given.files.items():
            if name in saved.files and saved.files[name].sha256 != file.sha256:
                self._warn(f"note: {file.path} has changed since {path} was saved")
        return given

    def _warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)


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
