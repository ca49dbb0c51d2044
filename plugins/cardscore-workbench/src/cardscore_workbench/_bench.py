"""What the workbench was started with, and the engines that requests describe."""

import contextlib
import functools
import inspect
import json
from typing import Any

from cardscore import CardscoreError, ConfigError, Engine, catalogue
from cardscore_runs import version_of

from ._requests import Body, Refusal, blaming

_ENGINES_KEPT = 8


def check_config(config: object) -> None:
    if not isinstance(config, dict):
        raise ConfigError("a config is an object with the keys of a cardscore.toml")
    if "extends" in config:
        raise ConfigError("the workbench opens no file, so a config can't have `extends`")


class Bench:
    def __init__(self, config: Body, local: dict[str, Any], version: str | None = None) -> None:
        self.config, self.version, self.local = config, version, local
        """The plugins that were given by flag, which requests may name too."""
        self.context: Body = {}
        self.source: str | None = None
        self.project: str | None = None
        """Tells the config, or else the folder, from others that were served on this port."""
        self.code: str | None = None
        """A digest of the plugin files, as they were loaded."""
        self.error: CardscoreError | None = None
        """Why the files can't be loaded any more, so that `config` is out of date."""
        self._engine_of = functools.lru_cache(_ENGINES_KEPT)(self._build)

    @classmethod
    def of(cls, engine: Engine) -> "Bench":
        config, local, version = engine.to_config(), engine.local, None
        config["calculator"] = _named(config["calculator"], engine, local)
        config["classifiers"] = [_named(entry, engine, local) for entry in config["classifiers"]]
        with contextlib.suppress(ConfigError):  # It has no game, or the page will show the fault.
            version = version_of(engine)
        return cls(config, local, version)

    @functools.cached_property
    def plugins(self) -> list[dict[str, Any]]:
        return [about.to_dict() for about in catalogue.plugins(self.local)]

    @property
    def files(self) -> list[str]:
        """The files of the local plugins, in an order that gives their modules the same names."""
        modules = {inspect.getmodule(plugin) for plugin in self.local.values()}
        names = {module.__name__: inspect.getfile(module) for module in modules if module}
        return [names[name] for name in sorted(names)]

    def engine(self, config: object, field: str = "config") -> Engine:
        """The engine of a request's config, or without one, that of the files."""
        with blaming(field):
            if config is None and self.error:
                raise ConfigError.of(self.error)
            if config is None:
                config = self.config
            check_config(config)
            return self._engine_of(json.dumps(config))

    def engine_for(self, body: Body) -> Engine:
        return self.engine(body.get("config"))

    def version_of(self, engine: Engine) -> str:
        """That of the files' own game stays as it was worked out where those lie."""
        is_own = self.version and self.engine(self.config).to_config() == engine.to_config()
        return self.version if self.version and is_own else version_of(engine)

    def check_code(self, body: Body) -> None:
        """Refuse a move that was chosen under other plugin files."""
        if body.get("code") not in (None, self.code):
            problem = "A plugin file has just changed, so the move was not made. Look again first."
            raise Refusal(problem, "code", 409)

    def _build(self, config: str) -> Engine:
        return Engine.from_config(json.loads(config), plugins=self.local)


def _named(entry: Any, engine: Engine, local: dict[str, Any]) -> dict[str, Any]:
    """An entry as a table of JSON data. A plugin from a file becomes known by its name."""
    table = dict(entry) if isinstance(entry, dict) else {"name": entry}
    source = table["name"]
    if not isinstance(source, str):
        own = (p for p in engine.plugins if p.plugin is source or type(p.plugin) is source)
        table["name"] = next((listed.name for listed in own), None) or source.__name__.lower()
        local[table["name"]] = source
    return table
