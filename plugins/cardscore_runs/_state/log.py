"""From a round's log to a run's."""

from collections.abc import Iterable, Iterator

from cardscore import Adjust
from cardscore.rounds import LogEntry, Round

from .._config.records import Event


def events_of(played: Round, entries: Iterable[LogEntry], has_ended: bool) -> Iterator[Event]:
    """These entries, which are the round's last, and its verdict if they have ended it."""
    number, notation, at_end = played.number, played.engine.rules.notation, []
    for entry in entries:
        if entry.kind == "end":
            at_end.append(entry)
            continue
        if entry.kind in ("play", "discard"):
            cards = notation.format_all(entry.cards)
            yield Event(entry.kind, number, entry.hand or "", 0, entry.score, cards)
        yield from _incomes(number, entry)
    if has_ended:
        yield Event("won" if played.won else "lost", number, score=played.total)
    for entry in at_end:
        yield from _incomes(number, entry)


def _incomes(number: int, entry: LogEntry) -> Iterator[Event]:
    """One for each rule that paid or charged."""
    sums: dict[str, float] = {}
    for change in entry.changes:
        if isinstance(effect := change.effect, Adjust) and effect.fact == "money":
            amount = effect.amount if isinstance(effect.amount, int) else float(effect.amount)
            sums[change.plugin] = sums.get(change.plugin, 0) + amount
    return (Event("income", number, id, amount) for id, amount in sums.items() if amount)


def retired_in(entries: Iterable[LogEntry]) -> set[str]:
    changes = (change for entry in entries for change in entry.changes)
    return {change.plugin for change in changes if change.kind == "retire"}
