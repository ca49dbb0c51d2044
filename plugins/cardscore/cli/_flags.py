"""The flags that commands share: those that choose the rules, and those about the situation."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

import click

from cardscore_core import ConfigError, InputError
from cardscore_core.words import quote

from .._base import limits
from .._config.config import Config, Entry
from .._config.config_files import config_from, extended_files, find_config, read_config, table_in
from .._engine.engine import Engine, engine_of
from .._engine.session import Session
from ..numbers import checked_seed
from . import _output
from ._values import assignments, options_of

Command: TypeAlias = Callable[..., None]

_PLUGIN_FILE = re.compile(r"(.*?\.py)(?:@(\w+))?(?::(.*))?", re.DOTALL)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")
_THOUSANDS_IN_A_LIST = re.compile(r"\d{3}, ?[1-9]\d?,\d{3}\b")  # As in 800,1,200.


@dataclass(frozen=True)
class RuleFlags:
    """The flags that choose the rules."""

    with_: tuple[str, ...]
    without: tuple[str, ...]
    calculator: str | None
    config: Path | None
    no_config: bool
    plugins: tuple[Path, ...]

    @functools.cached_property
    def path(self) -> Path | None:
        """The config file in use."""
        if self.config and self.no_config:
            raise InputError("give either --config or --no-config, not both")
        return None if self.no_config else self.config or find_config(Path.cwd())

    @functools.cached_property
    def local(self) -> dict[str, Any]:
        """The plugins of --plugins, by name."""
        if not self.plugins:
            return {}
        from .._config.plugin_files import local_plugins

        return local_plugins(*self.plugins)

    @property
    def files(self) -> list[Path]:
        """The config, those that it extends, and the plugin files, even if they are broken."""
        found = extended_files(self.path) if self.path else []
        specs = (_PLUGIN_FILE.fullmatch(spec) for spec in (*self.with_, self.calculator or ""))
        for path in map(Path.expanduser, [*self.plugins, *(Path(s[1]) for s in specs if s)]):
            found += sorted(path.glob("*.py")) if path.is_dir() else [path]
        return found

    @property
    def has_run(self) -> bool:
        """Whether the config file has a `[run]`."""
        return bool(file_config(self).run)

    def engine(self, *, in_round: bool = False, example: str | None = None) -> Engine:
        """The ruleset. What the user should know of it goes to standard error.

        `example` is the text of a config, which stands in for one that has no `[run]`.
        """
        config = file_config(self) if example is None else game_config(self, example)[0]
        return engine_over(self, config, in_round)


def file_config(rules: RuleFlags) -> Config:
    """What the config file says, before any other flag."""
    return read_config(rules.path) if rules.path else Config()


def game_config(rules: RuleFlags, example: str) -> tuple[Config, Path | None]:
    """The config file and its path if it has a `[run]`, and else the example."""
    if (config := file_config(rules)).run:
        return config, rules.path
    if rules.path:
        _output.note(f"{rules.path} has no [run], so the example game takes its place")
    return config_from(table_in(example) or {}, Path()), None


def config_over(rules: RuleFlags, config: Config) -> Config:
    """A config, as the flags change it."""
    for id in rules.without:
        config = config.without(id, "--without")
    calculator = None if rules.calculator is None else entry_in(rules.calculator)
    return config.then(Config.of(calculator, map(entry_in, rules.with_), None)).knowing(rules.local)


def engine_over(rules: RuleFlags, config: Config, in_round: bool) -> Engine:
    """`RuleFlags.engine`, with this config in place of the file's."""
    engine = engine_of(config_over(rules, config))
    listed = {entry.id for entry in config.classifiers} - set(rules.without)
    for entry in map(entry_in, rules.with_):
        if entry.id in listed:
            _output.note(
                f'--with replaces the config\'s "{entry.id}", options and all. To add a '
                f"second one, give it an id of its own: --with {entry.name}:id=second"
            )
    _output.notes(engine.notes(in_round=in_round))
    return engine


def entry_in(spec: str) -> Entry:
    """Read `NAME[:options]` or `FILE.py[@Class][:options]`."""
    target: object
    if file := _PLUGIN_FILE.fullmatch(spec):
        from .._config.plugin_files import plugin_in

        target, text = plugin_in(file[1], file[2]), file[3] or ""
    else:
        target, _, text = spec.strip().partition(":")
    options = options_of(text)
    if "name" in options:
        raise ConfigError('"name" is not an option: the name comes before the colon')
    return Entry.of({"name": target, **options})


@dataclass(frozen=True)
class SituationFlags:
    """The flags about the game around a play."""

    fact: tuple[str, ...]
    history: tuple[str, ...]
    session: Path | None
    given_luck: str | None
    seed: int | None

    @property
    def luck(self) -> str:
        """The luck of a score."""
        return self.given_luck or "worst"

    def options(self) -> dict[str, Any]:
        """The arguments of `Session.play`."""
        if self.session and self.history:
            raise InputError("give either --history or --session, which has its own history")
        seed = checked_seed(self.seed) if self.luck == "roll" else self.seed
        return {"facts": assignments(self.fact, "--fact") or None, "luck": self.luck, "seed": seed}

    def context(self, engine: Engine) -> dict[str, Any]:
        """The arguments of `Engine.score`. A session is read, and not changed."""
        if self.session:
            return self.options() | Session.load(self.session, engine).context()
        return self.options() | {"history": assignments(self.history, "--history") or None}

    def question(self, engine: Engine) -> dict[str, Any]:
        """`context`, for a question. It has no luck unless one was given, to go by the mean."""
        context = self.context(engine)
        if self.given_luck is None:
            del context["luck"]
        return context


def note_thousands(flag: str, text: str) -> None:
    """Say so if a list of numbers looks like one number with thousands commas, as 1,500 does."""
    text = text.strip()
    words = text.split(",")
    is_rising_hundreds = {len(word) for word in words} == {3} and words == sorted(words)
    looks_like_one = _THOUSANDS.fullmatch(text) and not is_rising_hundreds  # Unlike 300,450.
    if looks_like_one or _THOUSANDS_IN_A_LIST.search(text):
        _output.note(
            f"{flag} reads {text} as a list: {' and '.join(words)}. "
            "Write a single number without thousands commas."
        )


def _targets(context: click.Context, option: object, given: tuple[str, ...]) -> list[int] | None:
    for text in given:
        note_thousands("--target", text)
    return [_target(word.strip()) for text in given for word in text.split(",")] or None


def _target(word: str) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,400}(e[0-9]{1,2})?", word):
        raise click.BadParameter(
            f"{quote(word)} is no target. Write whole numbers from 1 up, such as 300,1000, "
            "without thousands commas."
        )
    return int(Fraction(word))


def gathering(name: str, cls: Any, *options: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """A decorator that adds the options, and passes them to the command as one object."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def gathered(**values: Any) -> None:
            flags = cls(**{field: values.pop(field) for field in cls.__dataclass_fields__})
            command(**values, **{name: flags})

        for option in reversed(options):
            option(gathered)
        return gathered

    return decorate


FILE = click.Path(path_type=Path, readable=False)

# fmt: off
rule_flags = gathering(
    "rules", RuleFlags,
    click.option("--with", "with_", multiple=True, metavar="NAME[:key=value,…]",
                 help="Add a classifier, or a .py file that has one. Repeatable."),
    click.option("--without", multiple=True, metavar="ID",
                 help="Leave out a classifier that the config lists. Repeatable."),
    click.option("--calculator", metavar="NAME[:key=value,…]", help="The game's base rules."),
    click.option("--config", type=FILE, help="Use this config, rather than the nearest one."),
    click.option("--no-config", is_flag=True, help="Use no config."),
    click.option("--plugins", type=FILE, multiple=True, metavar="FILE_OR_FOLDER",
                 help="Make local plugins known by name, without listing them. Repeatable."),
)
fact_flag = click.option("--fact", multiple=True, metavar="KEY=VALUE",
                         help="Tell the plugins about the game around the play. Repeatable.")
seed_flag = click.option("--seed", type=click.IntRange(0), metavar="N",
                         help="Make everything random repeatable.")
situation_flags = gathering(
    "situation", SituationFlags,
    fact_flag,
    click.option("--history", multiple=True, metavar="HAND=COUNT",
                 help="How often a hand was played before. Repeatable."),
    click.option("--session", type=FILE, help="A saved game, with its history and state."),
    click.option("--luck", "given_luck", type=click.Choice(["worst", "best", "roll"]),
                 help="How chance turns out.  [default: worst for a score; a question weighs "
                      "every outcome]"),
    seed_flag,
)
held_flag = click.option("--held", metavar="CARDS", multiple=True,
                         callback=lambda context, option, values: values or None,
                         help="Cards that are held back.")
dead_flag = click.option("--dead", metavar="CARDS", multiple=True,
                         help="Cards that can't be drawn.")
reorder_flag = click.option("--reorder/--no-reorder", default=True, show_default=True,
                            help="Take the best play of a hand in its best order, or as it lies.")
workers_flag = click.option("--workers", type=click.IntRange(1, limits.WORKERS), default=1,
                            metavar="N", help="Split slow work over N processes.")
target_flag = click.option("--target", metavar="N[,N…]", multiple=True, callback=_targets,
                           help="The total to reach; a round for each.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
# fmt: on
