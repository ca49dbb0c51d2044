"""Using a consumable, in a round or in a shop."""

import dataclasses
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from cardscore import PlayError, Step
from cardscore.rounds import Moment
from cardscore_core.words import either

from .._config.records import Held
from .consequences import consequences
from .inventory import Inventory
from .standing import Standing, checked_position


def uses(inventory: Inventory, cards_in_hand: int) -> Iterator[tuple[Any, ...]]:
    for place, held in enumerate(inventory.pocket):
        fewest, most = inventory.game.choose_of(held.name)
        for count in range(fewest, most + 1):
            yield from (
                ("use", place, cards) for cards in combinations(range(cards_in_hand), count)
            )


def use(now: Standing, place: object, cards: Any) -> None:
    used, moment = _moment(now, place, cards)
    now.catch_up()
    cards = [now.round.hand[position] for position in moment.chosen or ()]
    now.note("use", used.id, cards=now.round.engine.rules.notation.format_all(cards))
    now.give_up(used)  # First, so that what it brings may have its pocket.
    with consequences(now):
        now.round.ask(moment)


def preview_use(now: Standing, place: object, cards: Any) -> tuple[Step, ...]:
    now = dataclasses.replace(now, round=now.round.copy())
    _, moment = _moment(now, place, cards)
    now.catch_up()
    return now.round.preview_moment(moment)


def _moment(now: Standing, place: object, cards: Any) -> tuple[Held, Moment]:
    pocket = now.inventory().pocket
    used = pocket[checked_position("consumable", place, len(pocket))]
    (fewest, most), chosen = now.game.choose_of(used.name), now.round.positions_of(cards)
    if now.shop and (fewest or chosen):
        raise PlayError(f'a shop has no hand, so "{used.id}" can take cards only in a round')
    if not fewest <= len(chosen) <= most:
        counts = either(range(fewest, most + 1)) if most else "no"
        wanted = f"{counts} card{'' if counts == '1' else 's'}"
        raise PlayError(f'"{used.id}" takes {wanted}, not {len(chosen)}')
    luck, facts = str(len(now.log)), now.facts_in_a_shop()
    return used, Moment("on_use", {used.id}, chosen=chosen, occasion=luck, facts=facts)
