"""A run as JSON data. docs/runs.md describes the format; every version stays readable."""

import dataclasses
from collections import deque
from collections.abc import Mapping
from typing import Any

from cardscore import CardscoreError, Engine, Hint, InputError, SessionError
from cardscore.games import check_format
from cardscore.rounds import Round

from .._config import limits
from .._config.game import Game, game_of
from .._config.records import Event, Held
from .._config.table import shown
from .._state.standing import Shop, Standing

FORMAT, VERSION = "cardscore-run", 2
_KINDS_OF_VERSION_2 = ("use", "gain", "pick", "remove")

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


def encode(standing: Standing) -> dict[str, Any]:
    import msgspec

    config, local = with_names(standing.game)
    shop, boss = standing.shop, standing.boss
    parts = {
        "lineup": [held[:2] for held in standing.lineup],
        "held": [held[:2] for held in standing.held],
        "boss": boss and boss[:2],
        "shop": shop and {key: part for key, part in vars(shop).items() if part is not None},
        "forgotten": standing.forgotten,
        "log": standing.log,
    }
    try:
        data = msgspec.to_builtins({"config": config, **parts}, str_keys=True)
    except TypeError as error:
        raise SessionError.of(error).at("can't save the run, as its config is not data") from None
    is_new = (shop and shop.pack) or any(e.kind in _KINDS_OF_VERSION_2 for e in standing.log)
    head = {"format": FORMAT, "version": VERSION if is_new else 1, "local": sorted(local)}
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


def parsed(data: Mapping[str, Any]) -> Saved:
    import msgspec

    check_format(data, "run", VERSION)
    try:
        return msgspec.convert(data, Saved)
    except msgspec.ValidationError as error:
        raise SessionError.of(error).at("the run is corrupt") from None


def decode(data: Mapping[str, Any], plugins: Mapping[str, Any] | None) -> Standing:
    saved = parsed(data)
    game = _game_in(saved, plugins or {})
    try:
        return standing_of(game, saved)
    except InputError as error:
        raise SessionError.of(error).at("the run is corrupt") from None


def standing_of(game: Game, saved: Saved) -> Standing:
    _check_names(game, saved)
    saved = with_roles(game, saved)
    played = Round.from_dict(saved.round, game.engine_with(saved.lineup))
    rules = saved.lineup, saved.held, saved.boss
    standing = Standing(game, played, *rules, saved.shop, saved.forgotten, saved.log)
    _check_phase(game, standing)
    return standing


def with_roles(game: Game, saved: Saved) -> Saved:
    """A save has only the name and the id of each rule. Its game and its log tell the rest."""
    held = tuple(each._replace(role=game.role_of(each.name)) for each in saved.held)
    boss = saved.boss and saved.boss._replace(role="boss")
    lineup = [each._replace(role=game.role_of(each.name)) for each in saved.lineup]
    bosses = [event.name for event in saved.log if event.kind == "round"][-1:]
    if lineup and (lineup[-1][:2] == (boss or ())[:2] or [lineup[-1].name] == bosses):
        lineup[-1] = lineup[-1]._replace(role="boss")
    return dataclasses.replace(saved, lineup=tuple(lineup), held=held, boss=boss)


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
    packs, pack = game.settings.packs, saved.shop and saved.shop.pack
    offers = [name for name in saved.shop.offers if name not in packs] if saved.shop else []
    if pack and not (
        pack.name in packs and pack.picks > 0 and 0 < len(pack.choices) <= limits.OFFERS
    ):
        raise InputError(f"its game has no such pack as {shown(pack.name)}")
    if pack and packs[pack.name].source == "cards":
        if any(len(game.base.rules.parse_any(text)) != 1 for text in pack.choices):
            raise InputError("a choice in its pack is not one card")
    elif pack:
        offers += pack.choices
    if strange := {*offers, *(each.name for each in [*saved.lineup, *held])} - game.names:
        raise InputError(f"its game has no item {shown(min(strange))}")
    if len(offers) > 2 * limits.OFFERS or len(saved.held) > limits.HELD:
        raise InputError("it has more items than a run can")


def _check_phase(game: Game, standing: Standing) -> None:
    played, rounds = standing.round, len(game.settings.targets)
    if played.number > rounds or played.target is None:
        raise InputError(f"its game has no round {played.number}")
    if standing.shop and played.number == rounds:
        raise InputError(f"its game has no round {rounds + 1}")
    is_paid = any(e.kind == "payout" and e.round == played.number for e in standing.log)
    is_shop_due = played.won and played.number < rounds and is_paid
    if (standing.shop is not None) != is_shop_due:
        raise InputError("a shop follows each won round but the last, and no other")
    if missing := {"money", "slots", "offers", "reroll_price"} - played.facts.keys():
        raise InputError(f'it lacks the fact "{min(missing)}"')
    game.engine_with(game.in_order(standing.held, standing.boss))
