"""The flags that commands share: those that choose the rules, and those about the situation."""

import functools
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias

import click

from .._base.errors import ConfigError, InputError
from .._engine.engine import Engine, checked_seed, engine_of
from .._engine.session import Session
from .._host.config import Config, Entry
from .._host.config_files import find_config, read_config
from ._values import assignments, options_of

Command: TypeAlias = Callable[..., None]

_FILE = re.compile(r"(.*?\.py)(?:@(\w+))?(?::(.*))?", re.DOTALL)


@dataclass(frozen=True)
class RuleFlags:
    with_: tuple[str, ...]
    without: tuple[str, ...]
    calculator: str | None
    config: Path | None
    no_config: bool

    @functools.cached_property
    def path(self) -> Path | None:
        """The config file in use."""
        if self.config and self.no_config:
            raise InputError("give either --config or --no-config, not both")
        return None if self.no_config else self.config or find_config(Path.cwd())

    @property
    def files(self) -> tuple[str, ...]:
        named = (_FILE.fullmatch(spec) for spec in (self.calculator or "", *self.with_))
        return tuple(found[1] for found in named if found)

    def from_file(self) -> Config:
        return read_config(self.path) if self.path else Config()

    def over(self, config: Config) -> Config:
        """These flags, laid over a config."""
        for id in self.without:
            config = config.without(id, "--without: ")
        calculator = None if self.calculator is None else _entry(self.calculator)
        return config.then(Config.of(calculator, map(_entry, self.with_), None))

    def engine(self) -> Engine:
        return engine_of(self.over(self.from_file()))


def _entry(spec: str) -> Entry:
    target: object
    if file := _FILE.fullmatch(spec):
        from .._host.plugin_files import plugin_in

        target, text = plugin_in(file[1], file[2]), file[3] or ""
    else:
        target, _, text = spec.strip().partition(":")
    options = options_of(text)
    if "name" in options:
        raise ConfigError('"name" is not an option: the name comes before the colon')
    return Entry.of({"name": target, **options})


@dataclass(frozen=True)
class SituationFlags:
    fact: tuple[str, ...]
    history: tuple[str, ...]
    session: Path | None
    luck: str
    seed: int | None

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


def _gathering(name: str, cls: Any, *options: Callable[[Any], Any]) -> Callable[[Command], Command]:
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
rule_flags = _gathering(
    "rules", RuleFlags,
    click.option("--with", "with_", multiple=True, metavar="NAME[:key=value,…]",
                 help="Add a classifier, or a .py file that has one. Repeatable."),
    click.option("--without", multiple=True, metavar="ID",
                 help="Leave out a classifier that the config lists. Repeatable."),
    click.option("--calculator", metavar="NAME[:key=value,…]", help="The game's base rules."),
    click.option("--config", type=FILE, help="Use this config, rather than the nearest one."),
    click.option("--no-config", is_flag=True, help="Use no config."),
)
fact_flag = click.option("--fact", multiple=True, metavar="KEY=VALUE",
                         help="Tell the plugins about the game around the play. Repeatable.")
seed_flag = click.option("--seed", type=click.IntRange(0), metavar="N",
                         help="Make everything random repeatable.")
situation_flags = _gathering(
    "situation", SituationFlags,
    fact_flag,
    click.option("--history", multiple=True, metavar="HAND=COUNT",
                 help="How often a hand was played before. Repeatable."),
    click.option("--session", type=FILE, help="A saved game, with its history and state."),
    click.option("--luck", type=click.Choice(["worst", "best", "roll"]), default="worst",
                 show_default=True, help="How chance turns out."),
    seed_flag,
)
held_flag = click.option("--held", metavar="CARDS", multiple=True,
                         callback=lambda context, option, values: values or None,
                         help="Cards that are held back.")
json_flag = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
# fmt: on
