"""A saved run, fitted to another config than its own. The save's own config is never loaded."""

import dataclasses
from collections.abc import Iterable, Mapping
from typing import Any

from cardscore import InputError, SessionError
from cardscore.rounds import Round

from .._config.game import Game
from .._config.records import Held
from .._shop.draws import draw_boss
from .._state.standing import OpenPack, Shop, Standing
from .format import Saved, parsed, standing_of


def standing_under(game: Game, data: Mapping[str, Any]) -> Standing:
    saved = parsed(data)
    try:
        return standing_of(game, _fitted(game, saved))
    except InputError as error:
        raise SessionError.of(error).at("the run can't go on under this config") from error


def _fitted(game: Game, saved: Saved) -> Saved:
    """The items, offers and boss that the game no longer has are left out."""
    held = _still_in(game, saved.held)
    bosses = _still_in(game, filter(None, [saved.boss]))
    boss = bosses[0]._replace(role="boss") if bosses else None
    lineup = _still_in(game, saved.lineup) if saved.shop else game.in_order(held, boss)
    items = sum(map(game.takes_a_slot, held))
    first_facts = game.first_facts | game.facts_of_round(1, 0, items, boss is not None)
    played = Round.from_dict(saved.round, game.engine_with(lineup), mend=True, facts=first_facts)

    round_data, shop = played.to_dict(), saved.shop
    for id in {each.id for each in saved.lineup} - {each.id for each in lineup}:
        round_data["state"].pop(id, None)
    if shop is None:
        round_data["facts"] |= {"item_count": items, "is_boss": boss is not None}
    else:
        offers = (_name_in(game.settings.stock, name) for name in shop.offers)
        shop = Shop(tuple(filter(None, offers)), shop.rerolls, _pack_in(game, shop.pack))
        coming = played.number + 1
        if saved.boss and not (boss and boss.name in game.settings.bosses.get(coming, ())):
            boss = draw_boss(game, played.seed, coming, held)
    return dataclasses.replace(
        saved, round=round_data, lineup=lineup, held=held, boss=boss, shop=shop
    )


def _still_in(game: Game, rules: Iterable[Held]) -> tuple[Held, ...]:
    names = game.names
    renamed = ((_name_in(names, old.name), old.id) for old in rules)
    return tuple(Held(name, id, game.role_of(name)) for name, id in renamed if name)


def _pack_in(game: Game, pack: OpenPack | None) -> OpenPack | None:
    """An open pack, with the choices that the game still has."""
    if pack is None or pack.name not in game.settings.packs:
        return None
    if game.settings.packs[pack.name].source == "cards":
        return pack
    choices = tuple(filter(None, (_name_in(game.names, name) for name in pack.choices)))
    return OpenPack(pack.name, choices, pack.picks) if choices else None


def _name_in(names: Iterable[str], old: str) -> str | None:
    """What a config calls a rule now. It may have added, changed or dropped the `@package`."""
    namesakes = sorted(name for name in names if name.partition("@")[0] == old.partition("@")[0])
    if old in namesakes:
        return old
    if len(namesakes) > 1:
        raise InputError(f'its "{old}" could be {" or ".join(namesakes)}. Leave one of them out')
    return namesakes[0] if namesakes else None
