"""Beginning a round, and paying for one that is won."""

import dataclasses
import math
from typing import Any

from cardscore.rounds import Round

from .._config.game import Game
from .._config.records import Event, Held
from .._state.consequences import carry_out, retire
from .._state.log import retired_in
from .._state.standing import Standing


def first_round(game: Game, seed: int, boss: Held | None) -> Standing:
    settings, held = game.settings, game.held_at_first
    lineup = game.in_order(held, boss)
    facts = game.first_facts | _facts_for(game, 1, settings.money, lineup)
    engine, target = game.engine_with(lineup), settings.targets[0]
    first = Round(engine, target=target, facts=facts, seed=seed, **settings.of_a_round)
    now = Standing(game, first, lineup, held, boss, log=(Event("start", 1, "", settings.money),))
    _begin(now)
    return now


def next_round(now: Standing) -> None:
    game, number, lineup = now.game, now.round.number + 1, now.coming_lineup
    now.round = now.round.next(
        engine=game.engine_with(lineup),
        target=game.settings.targets[number - 1],
        facts=_facts_for(game, number, now.money, lineup),
        deck=now.deck,
        forget=now.forgotten,
        **game.settings.of_a_round,
    )
    now.lineup, now.shop, now.forgotten = lineup, None, ()
    _begin(now)


def pay_out(now: Standing) -> None:
    """The formula sees no boss and no retired item. If a shop follows, those go."""
    retired = retired_in(now.round.log)
    staying = tuple(held for held in now.held if held.id not in retired)
    facts = dataclasses.replace(now, held=staying, boss=None).inventory().facts
    now.note("payout", money=math.floor(now.game.settings.payout.value(facts)))
    if now.round.number < len(now.game.settings.targets):
        retire(now, retired)
        now.forgotten += (now.boss.id,) if now.boss else ()


def _begin(now: Standing) -> None:
    boss, played = now.boss, now.round
    now.log += (Event("round", played.number, boss.name if boss else "", 0, played.target or 0),)
    carry_out(now)


def _facts_for(game: Game, number: int, money: float, lineup: tuple[Held, ...]) -> dict[str, Any]:
    has_boss = any(held.role == "boss" for held in lineup)
    return game.facts_of_round(number, money, sum(map(game.takes_a_slot, lineup)), has_boss)
