"""The answers about rulesets."""

import json
from pathlib import Path

from cardscore import CardscoreError, ConfigError, Engine
from cardscore.catalogue import GROUPS
from cardscore.files import config_from_toml, config_to_toml
from cardscore_runs import EXAMPLE, Run

from ._bench import Bench, check_config
from ._editable import editable_plugins
from ._faces import faces
from ._hints import worded
from ._requests import Body, blaming, required


def start(bench: Bench, with_plugins: bool = True) -> Body:
    return {
        "config": bench.config,
        "source": bench.source,
        "project": bench.project,
        "context": bench.context,
        "version": bench.version,
        "local": sorted(bench.local),
        "editable": sorted(editable_plugins()),
        "code": bench.code,
        "plugins": bench.plugins if with_plugins else [],
        "round": usual_round(bench, bench.config),
        "groups": GROUPS,
        "example": config_from_toml(EXAMPLE),
    }


def describe(bench: Bench, body: Body) -> Body:
    engine = bench.engine_for(body)
    with blaming("config"):
        config = bench.config if body.get("config") is None else body["config"]
        return {"toml": toml_of(config), **about_rules(engine)}


def about_rules(engine: Engine) -> Body:
    rules = engine.rules
    return {
        "deck": faces(engine, dict.fromkeys(engine.deck)),
        "any_copies": rules.any_copies or len(set(engine.deck)) < len(engine.deck),
        "hands": list(dict.fromkeys([*(h.name for h in rules.hands), *sorted(rules.locked_hands)])),
        "hand_texts": engine.describe_hands(),
        "sizes": list(rules.sizes),
        "tags": sorted(rules.tags),
        "facts": list(rules.facts),
        "notes": list(engine.notes()),
    }


def usual_round(bench: Bench, config: Body) -> Body:
    """The numbers with which to play a ruleset that has no game of its own.

    A calculator that takes only whole hands, as video poker does, gets one deal and one draw.
    """
    alone = {"calculator": config["calculator"]} if "calculator" in config else {}
    sizes = bench.engine(alone).rules.sizes
    if len(sizes) == 1 and max(sizes) > 1:
        return {"target": None, "plays": 1, "discards": 1, "hand_size": max(sizes), "money": 4}
    return {"target": 300, "plays": 4, "discards": 3, "hand_size": 8, "money": 4}


def toml_of(config: Body) -> str:
    return config_to_toml(_shortened(config))


def as_a_file(bench: Bench, body: Body) -> Body:
    """The config's text, and why it would not load, or what it needs for that."""
    config = required(body, "config", dict)
    with blaming("config"):
        check_config(config)
        toml = toml_of(config)

    def fault_with(plugins: Body) -> str | None:
        try:
            engine = Engine.from_config(config_from_toml(toml), plugins=plugins)
            if "run" in config:
                Run(engine, seed=0)
        except CardscoreError as error:
            return worded(error)
        return None

    if fault := fault_with(bench.local):
        return {"toml": toml, "warning": f"It won't load as it is: {fault}"}
    files = " ".join(f"--plugins {Path(file).name}" for file in bench.files)
    needs_files = bench.local and fault_with({})
    return {"toml": toml, "warning": f"It loads only with {files}." if needs_files else None}


def from_toml(bench: Bench, body: Body) -> Body:
    with blaming("toml"):
        config = config_from_toml(required(body, "toml", str))
        try:
            json.dumps(config, allow_nan=False)
        except (TypeError, ValueError):
            raise ConfigError("no option takes a date, a time, inf or nan") from None
    bench.engine(config, "toml")
    return {"config": config}


def _shortened(config: Body) -> Body:
    """An entry without options is just its name."""

    def short(entry: object) -> object:
        return entry["name"] if isinstance(entry, dict) and entry.keys() == {"name"} else entry

    shown = {key: short(value) for key, value in config.items() if value}
    listed = config.get("classifiers") or []
    return shown | {"classifiers": list(map(short, listed)) if isinstance(listed, list) else listed}
