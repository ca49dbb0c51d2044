"""`cardscore play`."""

import contextlib
import functools
import io
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from cardscore_core import Card, CardscoreError, ConfigError, InputError, PluginError, SessionError

from .._config.config import Config, Entry
from .._config.config_files import find_config, read_config
from .._config.loading import load_entry
from .._engine.engine import Engine
from .._engine.result import Result
from ..catalogue._about import GAMES
from ..games import SaveFile, Table
from ..games._ruleset import SavedRuleset, config_digest
from ..numbers import checked_seed
from . import _flags, _output, _recording
from ._explain import config_json, explain, say_config
from ._hints import HOW_TO_MEND
from ._values import assignments, options_of


@click.command()
@click.argument("game")
@click.option("--players", metavar="N|NAMES", help="A count, or names with commas between them.")
@click.option("--rounds", type=int, metavar="N", help="How many rounds to play.")
@click.option("--deal", metavar="FILE", help="Play the deal in this file (lucky).")
@click.option("--encoding", metavar="NAME", help="The encoding of the --deal file (lucky).")
@_flags.target_flag
@click.option("--plays", type=int, metavar="N", help="Plays in a round (poker).")
@click.option("--discards", type=int, metavar="N", help="Discards in a round (poker).")
@click.option("--hand-size", type=int, metavar="N", help="Cards in the hand (poker).")
@click.option(
    "--save", metavar="PATH", help="Keep the game in this file, or go on with it (run, poker)."
)
@click.option(
    "--mend", is_flag=True, help="Go on with a saved game under the rules given now, not its own."
)
@_flags.seed_flag
@_flags.fact_flag
@_flags.rule_flags
@_flags.json_flag
def command(
    game: str,
    players: str | None,
    mend: bool,
    seed: int | None,
    fact: tuple[str, ...],
    rules: _flags.RuleFlags,
    as_json: bool,
    **flags: Any,
) -> None:
    """Play a game: run, poker, colour, lucky, or one that a package adds.

    \b
    Examples:
      cardscore play run --save run.json
      cardscore play colour --players Ann,Ben --seed 7
      cardscore play lucky --deal deal.txt
      cardscore play poker --with four-card-hands --target 300,450 --save game.json
    """
    name, _, own_options = game.partition(":")
    flags |= {"players": _players(players), "facts": assignments(fact, "--fact") or None}
    options = options_of(own_options) | {k: v for k, v in flags.items() if v is not None}
    listed = load_entry(Entry(name, options), "game", GAMES)
    if mend and hasattr(listed.plugin, "save") and not os.path.exists(options.get("save", "")):
        raise InputError("--mend goes on with a saved game, so --save must name an existing file")
    try:
        config, path = _config(listed.plugin, rules)
        table = _Terminal(rules, config, path, seed, as_json, mend)
        with table.advising():
            record = dict(listed.plugin.play(table))
    except (CardscoreError, OSError):
        raise
    except Exception as error:
        raise PluginError(
            f'game "{name}" (package {listed.package}) raised {type(error).__name__}: {error}. '
            "A game has a `calculator`, and a method play(table) that returns a dict."
        ) from error
    if as_json:
        seeded = {"seed": table.seed} if table.is_random else {}
        _output.print_json(record | seeded | config_json(table.config_path))
    elif table.config_path:
        say_config(table.config_path)


def _players(text: str | None) -> int | list[str] | None:
    if text is None:
        return None
    try:
        return int(text)
    except ValueError:
        return [name.strip() for name in text.split(",")]


def _config(game: Any, rules: _flags.RuleFlags) -> tuple[Config, Any]:
    """The game's config and its path. A config file for another game counts only if asked for."""
    if (calculator := game.calculator) is None:
        return _flags.game_config(rules, game.example)
    of_game, config = Config(Entry.of(calculator)), _flags.file_config(rules)
    if config.calculator and not (rules.config or rules.calculator):
        known = config.knowing(rules.local).local
        both = (config.defined(config.calculator), Entry.of(calculator))
        if len({type(load_entry(entry, "calculator", local=known).plugin) for entry in both}) > 1:
            _output.warn(f"note: {rules.path} is for {config.calculator.name}, so it is not used")
            return of_game, None
    return of_game.then(config), rules.path


def _nearest_config_digest() -> str | None:
    try:
        path = find_config(Path.cwd())
        return config_digest(read_config(path)) if path else None
    except ConfigError:  # Only a config that is in use must be valid.
        return None


class _Terminal(Table):
    """With --json, a game speaks only if it has something to ask, and then on standard error."""

    def __init__(
        self,
        rules: _flags.RuleFlags,
        config: Config,
        config_path: Path | None,
        seed: int | None,
        quiet: bool,
        mend: bool,
    ) -> None:
        self.mend = mend
        self._save: SaveFile | None = None
        self._rules, self._config, self.config_path = rules, config, config_path
        self._seed = checked_seed(seed)
        self.is_random = self._told_seed = False
        self._unshown = io.StringIO() if quiet else None

    @functools.cached_property
    def engine(self) -> Engine:  # type: ignore[override]
        """Built at its first use, since a saved game may bring other rules before that."""
        return _flags.engine_over(self._rules, self._config, in_round=True)

    @property
    def local(self) -> dict[str, Any]:
        """The plugins of --plugins, and of --with for a file, without building the engine."""
        listed = map(_flags.entry_in, self._rules.with_)
        from_files = {e.name: e.target for e in listed if not isinstance(e.target, str)}
        return from_files | self._rules.local

    @property
    def seed(self) -> int:
        self.is_random = True
        return self._seed

    def say(self, *parts: str | Sequence[Card]) -> None:
        notation = self.engine.rules.notation
        with self._speaking():
            _output.say(*(p if isinstance(p, str) else _output.cards(notation, p) for p in parts))

    def explain(self, result: Result) -> None:
        with self._speaking():
            explain(result, with_rules=self._rules_changed(result))

    def open_save(self, path: str | os.PathLike[str]) -> SaveFile:
        if self.mend and not (self._has_rule_flags or self.config_path or self._rules.no_config):
            raise InputError(
                "--mend found no config. Give all the game's rules, or --no-config for none"
            )
        self._save = super().open_save(path)
        return self._save

    @contextlib.contextmanager
    def advising(self) -> Iterator[None]:
        """If the rules of a saved game fail, let the error say how to go on."""
        try:
            yield
        except (InputError, PluginError) as error:
            is_about_the_file = type(error) is SessionError
            if self._save and os.path.exists(self._save.path) and not is_about_the_file:
                _recording.on_error_say(HOW_TO_MEND)
            raise

    @property
    def _has_rule_flags(self) -> bool:
        rules = self._rules
        return bool(rules.with_ or rules.without or rules.calculator or rules.config)

    def _ruleset_for(
        self, path: str | os.PathLike[str], saved: SavedRuleset | None, advice: str = ""
    ) -> SavedRuleset:
        """A saved game brings its own rules, unless flags or a changed config ask for some."""
        rules, nearest = self._rules, _nearest_config_digest()
        if saved:
            has_new_config = self.config_path and nearest != saved.nearest_config
            if not (self._has_rule_flags or has_new_config):
                self.engine, self.config_path = self._saved_engine(path, saved), None
            flags = f"--no-config {saved.plugin_flags()}".strip()
            advice = (
                f" To go on under its own rules, give {flags} and no other rule flags."
                " To go on under these, add --mend."
            )
            if self.config_path:
                advice = f" The config is {self.config_path}.{advice}"
        ruleset = super()._ruleset_for(path, saved, advice)
        ruleset.nearest_config = saved.nearest_config if saved and rules.no_config else nearest
        return ruleset

    def _saved_engine(self, path: str | os.PathLike[str], saved: SavedRuleset) -> Engine:
        if missing := [name for name in saved.files if name not in self._rules.local]:
            raise SessionError(
                f"{path} needs the local plugin {', '.join(missing)}, and a save never loads "
                f"code. If you trust it, give {saved.plugin_flags()} or the game's first flags."
            )
        try:
            return _flags.engine_over(self._rules, saved.config(), in_round=True)
        except (ConfigError, PluginError) as error:
            _recording.on_error_say(HOW_TO_MEND)
            raise SessionError.of(error).at(f"can't build the rules that {path} records") from error

    def _warn(self, text: str) -> None:
        _output.warn(text)

    def ask(self, prompt: str) -> str | None:
        if self._unshown is None:
            if sys.stdin.isatty():
                with contextlib.suppress(ImportError):
                    import readline  # noqa: F401 - Gives `input` line editing.
            answer = super().ask(prompt)
        else:
            click.echo(self._unshown.getvalue() + prompt, nl=False, err=True)
            self._unshown = io.StringIO()
            answer = super().ask("")
        if answer is None or not sys.stdin.isatty():
            self.say(answer or "")
        return answer

    @contextlib.contextmanager
    def _speaking(self) -> Iterator[None]:
        """Send output where it belongs, after the seed if the game has used it."""
        with contextlib.redirect_stdout(sys.stdout if self._unshown is None else self._unshown):
            if self.is_random and not self._told_seed:
                self._told_seed = True
                _output.say(f"Seed: {self._seed}")
            yield
