"""A run as JSON data. docs/runs.md describes the format; every version stays readable."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from typing import Any

from cardscore import CardscoreError, Engine, Hint, InputError, SessionError
from cardscore.rounds import Round

from . import _limits
from ._game import Game, game_of
from ._records import Event, Held
from ._standing import Shop, Standing
from ._table import shown

FORMAT, VERSION = "cardscore-run", 1

_last_games = deque[tuple[str, dict[str, Any], Game]](maxlen=4)
"""A front end may load a save for every move, and checking a game takes a while."""


@dataclasses.dataclass
class Saved:
    config: dict[str, Any]
    local: list[str]
    round: dict[str, Any]
    lineup: tuple[Held, ...]
    held: tuple[Held, ...]
    boss: Held | None
    shop: Shop | None
    forgotten: tuple[str, ...]
    log: tuple[Event, ...]


def encode(game: Game, standing: Standing) -> dict[str, Any]:
    import msgspec

    config, local = with_names(game)
    parts = {name: value for name, value in vars(standing).items() if name != "round"}
    try:
        data = msgspec.to_builtins({"config": config, **parts}, str_keys=True)
    except TypeError as error:
        raise SessionError.of(error).at("can't save the run, as its config is not data") from None
    head = {"format": FORMAT, "version": VERSION, "local": sorted(local)}
    body: dict[str, Any] = _with_lists(data)
    return head | body | {"round": standing.round.to_dict()}


def _with_lists(data: Any) -> Any:
    if isinstance(data, dict):
        return {key: _with_lists(value) for key, value in data.items()}
    return list(map(_with_lists, data)) if isinstance(data, list | tuple) else data


def with_names(game: Game) -> tuple[dict[str, Any], dict[str, Any]]:
    """The config with a name for each plugin, and those of its plugins that are not installed."""
    defined, known = game.config.get("rules", {}), game.base.local
    local = {name: known[name] for name in game.names if name in known and name not in defined}

    def named(entry: Any, own_name: str, may_be_defined: bool = True) -> Any:
        plugin = entry.get("name", "custom") if isinstance(entry, Mapping) else entry
        if isinstance(plugin, str):
            if plugin in known and not (may_be_defined and plugin in defined):
                local[plugin] = known[plugin]
            return entry
        local[own_name] = plugin
        return {**entry, "name": own_name} if isinstance(entry, Mapping) else own_name

    entries = [game.config["calculator"], *game.config["classifiers"]]
    calculator, *classifiers = map(named, entries, [listed.name for listed in game.base.plugins])
    rules = {name: named(rule, name, may_be_defined=False) for name, rule in defined.items()}
    named_parts = {"calculator": calculator, "classifiers": classifiers, "rules": rules}
    return game.config | named_parts, local


def check_format(data: object) -> None:
    if not isinstance(data, Mapping) or data.get("format") != FORMAT:
        raise SessionError(f'not a cardscore run, as it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise SessionError(f"the run is corrupt: there is no version {shown(version)}")
    if version > VERSION:
        raise SessionError(
            f"the run is of version {shown(version)}, from a newer cardscore than this one, "
            f"which reads up to version {VERSION}. Upgrade cardscore."
        )


def parsed(data: Mapping[str, Any]) -> Saved:
    import msgspec

    check_format(data)
    try:
        return msgspec.convert(data, Saved)
    except msgspec.ValidationError as error:
        raise SessionError.of(error).at("the run is corrupt") from None


def decode(data: Mapping[str, Any], plugins: Mapping[str, Any] | None) -> tuple[Game, Standing]:
    saved = parsed(data)
    game = _game_in(saved, plugins or {})
    try:
        return game, standing_of(game, saved)
    except InputError as error:
        raise SessionError.of(error).at("the run is corrupt") from None


def standing_of(game: Game, saved: Saved) -> Standing:
    _check_names(game, saved)
    played = Round.from_dict(saved.round, game.engine_with(saved.lineup))
    standing = Standing(
        played, saved.lineup, saved.held, saved.boss, saved.shop, saved.forgotten, saved.log
    )
    _check_phase(game, standing)
    return standing


def how_to_mend(error: CardscoreError) -> Hint:
    """The way out of an error that comes from a run's config, after the error's own hint."""
    own = f"{error.hint.text} " if error.hint else ""
    way_out = "To go on, mend the config, and open the saved run under it with config=."
    return Hint(own + way_out, "mend-run", own)


def _game_in(saved: Saved, plugins: Mapping[str, Any]) -> Game:
    if missing := [name for name in saved.local if name not in plugins]:
        raise SessionError(
            f"the run needs the local plugin {', '.join(missing)}, and a save never loads code. "
            "If you trust its file, give that to --plugins, or the plugin to plugins="
        )
    if "extends" in saved.config:
        raise SessionError("the run is corrupt: its config extends a file")
    try:
        own = {name: plugins[name] for name in saved.local}
        known = next(
            (game for *key, game in [*_last_games] if key == [repr(saved.config), own]), None
        )
        if known is None:
            known = game_of(Engine.from_config(saved.config, plugins=own))
            _last_games.append((repr(saved.config), own, known))
        return known
    except CardscoreError as error:
        error.hint = how_to_mend(error)
        raise SessionError.of(error).at("can't build the rules that the run records") from error


def _check_names(game: Game, saved: Saved) -> None:
    held = [*saved.held, *([saved.boss] if saved.boss else [])]
    for lineup in saved.lineup, tuple(held):
        ids = [*game.own_ids, *(each.id for each in lineup)]
        if len(set(ids)) < len(ids):
            raise InputError("two of its rules have one id")
    offers = saved.shop.offers if saved.shop else ()
    if strange := {*offers, *(each.name for each in [*saved.lineup, *held])} - game.names:
        raise InputError(f"its game has no item {shown(min(strange))}")
    if len(offers) > _limits.OFFERS or len(saved.held) > _limits.HELD:
        raise InputError("it has more items than a run can")


def _check_phase(game: Game, standing: Standing) -> None:
    played, rounds = standing.round, len(game.settings.targets)
    if played.number > rounds or played.target is None:
        raise InputError(f"its game has no round {played.number}")
    if standing.shop and played.number == rounds:
        raise InputError(f"its game has no round {rounds + 1}")
    is_shop_due = played.won and played.number < rounds and not standing.is_payout_due
    if (standing.shop is not None) != is_shop_due:
        raise InputError("a shop follows each won round but the last, and no other")
    if missing := {"money", "slots", "offers", "reroll_price"} - played.facts.keys():
        raise InputError(f'it lacks the fact "{min(missing)}"')
    game.engine_with(game.in_order(standing.held, standing.boss))
