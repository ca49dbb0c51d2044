"""The game's loop: show, ask, act and save."""

import os
from dataclasses import dataclass
from typing import Any, ClassVar

from cardscore import InputError, SessionError
from cardscore.cli.console import worded
from cardscore.games import SaveFile, Table, highest_first

from .._config.game import game_of
from .._example import EXAMPLE
from .._run import Run
from .._saves.format import parsed
from . import orders, screens


@dataclass(frozen=True)
class PlayRun:
    """The whole game in a config's [run], or else the example: rounds, bosses, money and a shop."""

    calculator: ClassVar[None] = None
    example: ClassVar[str] = EXAMPLE
    save: str | None = None

    def play(self, table: Table) -> dict[str, Any]:
        if self.save and table.mend:
            run = _mended(table, self.save)
        else:
            run = self._resumed(table) or self._started(table)
        table.engine = run.round.engine
        if not any(event.kind == "play" for event in run.log):
            screens.opening(table, run)
        visit = _Visit(table, run, self.save)
        while run.phase != "over" and visit.take_turn():
            pass
        screens.summary(table, run)
        if self.save and run.phase != "over":
            table.say(f"Saved in {self.save}. The same command goes on from here.")
        return {
            "winners": ["Player 1"] if run.won else [],
            "won": run.won,
            "rounds": screens.rounds_of(run),
            "money": run.money,
            "items": [item.name for item in run.items],
            "upgrades": [upgrade.name for upgrade in run.upgrades],
            "pocket": [consumable.name for consumable in run.pocket],
            "seed": run.seed,
        }

    def _resumed(self, table: Table) -> Run | None:
        if not (self.save and os.path.exists(self.save)):
            return None
        run = Run.load(self.save, plugins=table.local)
        table.engine, table.config_path = run.round.engine, None
        news = f"Going on with {self.save}, under the rules and the seed that it records."
        news += " --mend takes the config's rules instead."
        if run.phase == "over":
            news = f"The run in {self.save} is over. For a new one, save to another file."
        screens.say_wrapped(table, news)
        return run

    def _started(self, table: Table) -> Run:
        game_of(table.engine, table.config_path)
        run = Run(table.engine, seed=table.seed)
        if self.save:
            run.save(self.save)
        return run


def _mended(table: Table, path: str) -> Run:
    """The saved run under the table's config, which the file records from now on."""
    if table.config_path is None:
        raise InputError(
            "--mend needs a config with [run]. `cardscore init --run` writes the example game's"
        )
    game_of(table.engine, table.config_path)
    file = SaveFile(path)
    saved, run = file.read(parsed), Run.load(path, config=table.engine)
    assert saved
    news = f"Going on with {path}, under the rules of {table.config_path}."
    if parsed(run.to_dict()) != saved:
        copy = file.back_up()
        run.save(path)
        ids = {item.id for item in (*run.items, *run.upgrades, *run.pocket, run.boss) if item}
        gone = [held.id for held in (*saved.held, saved.boss) if held and held.id not in ids]
        news += f" They leave out {', '.join(gone)}." if gone else ""
        news += f" The save as it was is kept in {copy}."
    screens.say_wrapped(table, news)
    return run


class _Visit:
    """One stay at the terminal, which remembers what the player has been told."""

    def __init__(self, table: Table, run: Run, save: str | None) -> None:
        self._table, self._run, self._save = table, run, save
        self._stage: tuple[str, int] | None = None
        self._helped: set[str] = set()
        self._entries_told = len(run.round.log)
        self._is_shown = False

    def take_turn(self) -> bool:
        """Ask for one line and act on it. False if the player leaves."""
        table, run = self._table, self._run
        if not self._is_shown:
            self._show()
        line = table.ask("> " if run.phase == "round" else f"{run.phase}> ")
        if line is None or line.strip().lower() in ("quit", "exit", "q"):
            return False
        before, was_playing = run.to_dict() if self._save else None, run.phase == "round"
        number, events = run.round.number, len(run.log)
        try:
            self._is_shown = not orders.obey(table, run, line)
        except InputError as error:
            if isinstance(error, SessionError):
                raise
            screens.say_wrapped(table, f"Try again: {worded(error)}")
        if self._save and run.to_dict() != before:
            run.save(self._save)
        if run.round.number == number:
            self._tell_changes()
        for event in (event for event in run.log[events:] if event.kind == "gain"):
            table.say(f"You get {run.title_of(event.name)}.")
        if run.phase != "round" and (was_playing or run.round.number != number):
            screens.payout(table, run)
            self._entries_told = len(run.round.log)
        return True

    def _show(self) -> None:
        table, run = self._table, self._run
        table.engine, is_new = run.engine, self._stage != (run.phase, run.round.number)
        self._stage, self._is_shown = (run.phase, run.round.number), True
        if run.phase == "shop":
            screens.shop(table, run)
        elif run.phase == "pack":
            screens.pack(table, run)
        else:
            if is_new:
                screens.round_opening(table, run)
                has_begun = any(entry.kind != "start" for entry in run.round.log)
                self._entries_told = len(run.round.log) if has_begun else 0
                self._tell_changes()
            run.round.arrange(highest_first(run.round.hand))
            screens.position(table, run)
        if run.phase not in self._helped:
            self._helped.add(run.phase)
            table.say(orders.short_help(run))

    def _tell_changes(self) -> None:
        """A play's changes are among its steps, and a round's last money is in its payout."""
        played = self._run.round
        for entry in played.log[self._entries_told :]:
            lines = entry.describe(played.engine.rules.notation) if entry.kind != "play" else []
            for line in lines:
                if not (entry.kind == "end" and line.endswith((" money", " is used up"))):
                    id, colon, rest = line.partition(": ")
                    self._table.say(self._run.title_of(id) + colon + rest)
        self._entries_told = len(played.log)
