"""What a move sets off: events, the hooks for cards that come and go, and gains."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any

from cardscore import AddCard, Card, Gain, RemoveCard, RuleError
from cardscore.rounds import LogEntry, Moment

from .._config.records import Held
from .log import events_of, retired_in
from .standing import Standing


@contextlib.contextmanager
def consequences(now: Standing) -> Iterator[None]:
    """Carry out all that follows from what is done to the round inside this block."""
    since, was_over = len(now.round.log), now.round.is_over
    yield
    carry_out(now, since, was_over)


def carry_out(now: Standing, since: int = 0, was_over: bool = False) -> None:
    """What follows from the round's log, from this entry on."""
    played = now.round
    for number, (hook, card) in enumerate(_cards_moved(played.log[since:])):
        if hook in now.game.hooks:
            played.ask(moment_of(now, hook, card=card, occasion=number))
    entries = played.log[since:]
    now.log += tuple(events_of(played, entries, has_ended=played.is_over and not was_over))
    for change in (change for entry in entries for change in entry.changes):
        if isinstance(change.effect, Gain):
            retire(now, {change.plugin} & retired_in(entries))  # What it leaves may have its place.
            _gain(now, change.plugin, change.effect.name)
        elif change.kind == "retire" and now.shop:
            retire(now, {change.plugin})
    if not played.is_over and (now.forgotten or now.coming_lineup != now.lineup):
        now.catch_up()


def ask_rules(now: Standing, hook: str, but: Held | None = None, **arguments: Any) -> None:
    """Ask a hook of the shop, of every rule `but` one, and carry out its changes."""
    if hook in now.game.hooks:
        now.catch_up()
        with consequences(now):
            now.round.ask(moment_of(now, hook, arguments, but=but))


def moment_of(
    now: Standing,
    hook: str,
    arguments: dict[str, Any] | None = None,
    card: Card | None = None,
    but: Held | None = None,
    occasion: int = 0,
) -> Moment:
    """For every rule in play. A boss that is still to come is not."""
    left_out = {held.id for held in (but, now.boss if now.shop else None) if held}
    ids = {listed.id for listed in now.round.engine.plugins} - left_out
    luck, facts = f"{len(now.log)}|{occasion}", now.facts_in_a_shop()
    return Moment(hook, ids, arguments or {}, card=card, occasion=luck, facts=facts)


def retire(now: Standing, ids: set[str]) -> None:
    for held in [held for held in now.held if held.id in ids]:
        now.give_up(held)
        now.note("retire", held.id)


def _cards_moved(entries: Sequence[LogEntry]) -> Iterator[tuple[str, Card]]:
    """Each card that joined or left the deck, after the name of its hook."""
    for entry in entries:
        for change, subject in zip(entry.changes, entry.subjects, strict=True):
            if isinstance(effect := change.effect, AddCard):
                yield "on_add", effect.card if isinstance(effect.card, Card) else subject
            elif isinstance(effect, RemoveCard) and subject:
                yield "on_remove", subject


def _gain(now: Standing, giver: str, name: str) -> None:
    game = now.game
    if name not in game.names:
        hint = "List it under run.items, or name it in the plugin's `gains`."
        raise RuleError(f'it gives "{name}", which this game lacks', hint=hint).at(f'"{giver}"')
    inventory, ware = now.inventory(), game.settings.ware(name)
    # Only a written `copies` limits the gains of an upgrade or a consumable.
    is_capped = ware.has_own_copies or game.role_of(name) == "item"
    if is_capped and inventory.copies_of(name) >= ware.copies:
        return
    if inventory.has_room(name):
        now.note("gain", now.take(name).id)
