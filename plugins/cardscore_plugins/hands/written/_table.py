"""Carrying out a table of hands: `[hands]`, or a rule's `set_hands`."""

import contextlib
import dataclasses
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from cardscore_core import ConfigError
from cardscore_core.words import nearest, quote

from .._patterns import NOTHING, PokerHand
from ._definition import Definition
from ._keys import DEFINING, Keys, keys_in, table_of

Tables: TypeAlias = dict[str, dict[str, Any]]
"""The keys of each hand, by its name."""

MOST_HANDS = 200
_PLACING = frozenset({"above", "refines"})


def tables_in(table: Mapping[str, Any], key: str) -> Tables:
    """With all that can be checked before the rules are known."""
    if len(table) > MOST_HANDS:
        raise ConfigError(f"a game has at most {MOST_HANDS} hands").at(key)
    tables = {}
    for name, given in table.items():
        with _at(f"{key}.{name}"):
            is_word = isinstance(name, str) and name.replace("-", "").replace("_", "").isalnum()
            if not is_word or name.isdigit():
                reason = f"a hand's name is words joined by hyphens, unlike {quote(name)}"
                raise ConfigError(reason, hint='Write it like "full-house" or "twenty-one".')
            tables[name] = table_of(given)
        Definition(f"{key}.{name}", keys_in(tables[name]), (0, 1), ())
    return tables


class Ladder:
    """Some hands, as a table changes them."""

    def __init__(
        self, hands: Sequence[PokerHand], locked: Collection[str], in_written_order: bool, key: str
    ) -> None:
        self.hands = list(hands)
        self.waiting: Tables = {}
        """What concerns a locked hand, and so can't be done yet."""
        self.changes_scores = False
        """Whether the ladder may no longer say which play scores more."""
        self._locked, self._in_written_order, self._key = locked, in_written_order, key
        self._to_do: Tables = {}

    def apply(self, table: Mapping[str, Any], waiting: Mapping[str, Any]) -> None:
        tables = dict(waiting)
        for name, keys in tables_in(table, self._key).items():
            # A change that came before the hand itself goes over the hand's own amounts.
            earlier = tables.get(name, {})
            tables[name] = earlier | keys if DEFINING & earlier.keys() else keys | earlier
        self._to_do = dict(tables)
        for name in sorted(tables, key=lambda name: bool(_PLACING & tables[name].keys())):
            self._do(name, ())
        for name, keys in tables.items():
            if keys.get("removed") and name not in self.waiting:
                self.hands.remove(self._hand(name))
        if "high-card" in tables and not (self._find("high-card") or self._find(NOTHING.name)):
            self.hands.append(NOTHING)
        if len(self.hands) > MOST_HANDS + 1:
            raise ConfigError(f"a game has at most {MOST_HANDS} hands").at(self._key)

    def _do(self, name: str, behind: tuple[str, ...]) -> None:
        """Carry out one hand's keys, after those of the hands that they name."""
        place = f"{self._key}.{name}"
        if name in behind:
            loop = " → ".join([*behind[behind.index(name) :], name])
            raise ConfigError(f"the places of these hands make a loop: {loop}").at(place)
        if name not in self._to_do:
            return
        given, old = self._to_do[name], self._find(name)
        others = {key: given[key] for key in ("refines", "above") if key in given}
        for other in others.values():
            self._do(other, (*behind, name))
        del self._to_do[name]
        needed = [*others.values(), *([] if old or DEFINING & given.keys() else [name])]
        if any(self._is_locked(other) for other in needed):
            self.waiting[name] = given
            return
        for key, other in others.items():
            with _at(f"{place}.{key}"):
                if self._hand(other).adds:
                    raise ConfigError(f'"{other}" adds, and so is not on the ladder')
        with _at(place):
            if old is None:
                self._check_new(name, given)
            table = {**((old and old.written) or {}), **given}
            keys = keys_in(table)
            _check_change(old, keys)
        hand = self._made(old or PokerHand(name), keys, given.keys(), place)
        above = given.get("above") or given.get("refines")
        self._put(dataclasses.replace(hand, written=table), old, above)

    def _check_new(self, name: str, given: Mapping[str, Any]) -> None:
        has_place = bool(given.keys() & {*_PLACING, "adds"})
        if not DEFINING & given.keys():  # Then every play would be this hand, or it is a slip.
            known = [*(hand.name for hand in self.hands), *self._to_do, *self._locked]
            may_be_new = has_place or (self._in_written_order and self._key == "hands")
            near, is_removed = nearest(name, known), given.get("removed")
            if near or is_removed or not may_be_new:
                hint = near or f"Choose from: {', '.join(known)}."
                hint += "" if is_removed else " A new hand needs a `when`, if only when = true."
                raise ConfigError(f"no hand {quote(name)}", hint=hint)
        if not (has_place or self._in_written_order):
            hint = 'Give it above = "HAND" or refines = "HAND", or else adds = "once".'
            raise ConfigError("a new hand needs a place on the ladder", hint=hint)

    def _made(self, old: PokerHand, keys: Keys, given: Collection[str], place: str) -> PokerHand:
        """An amount that is a formula leaves the hand's own at 0 points, or at 1 mult."""
        amounts: dict[str, Any] = {
            key: neutral if isinstance(value := getattr(keys, key), str) else value
            for key, neutral in (("points", 0), ("mult", 1))
            if key in given
        }
        hand = dataclasses.replace(old, **amounts)
        self.changes_scores |= bool(keys.adds or (old.patterns and amounts and hand != old))
        is_written = keys.when is not None or not _is_the_calculators(old)
        others = tuple(
            p for p in old.patterns if not p.definition or p.definition is not old.definition
        )
        if is_written and ("refines" in given or not keys.refines):
            others = ()
        if "refines" in given:
            others = *self._hand(str(keys.refines)).patterns, *others
        has_formulas = isinstance(keys.points, str) or isinstance(keys.mult, str)
        if not (is_written or has_formulas):
            return dataclasses.replace(hand, patterns=others, definition=None)
        self.changes_scores |= not is_written
        definition = Definition(place, keys, (hand.points, hand.mult), () if is_written else others)
        patterns = *others, definition.pattern
        return dataclasses.replace(hand, patterns=patterns, definition=definition)

    def _put(self, hand: PokerHand, old: PokerHand | None, above: str | None) -> None:
        place = self.hands.index(old) if old else len(self.hands)
        if old:
            del self.hands[place]
        else:  # No play would ever reach a hand below one that takes them all.
            takers = (n for n, other in enumerate(self.hands) if _takes_any_play(other))
            place = next(takers, place)
            if _takes_any_play(hand) or hand.adds:
                place = len(self.hands) - bool(self._find(NOTHING.name))
        self.hands.insert(self.hands.index(self._hand(above)) if above else place, hand)

    def _find(self, name: str) -> PokerHand | None:
        return next((hand for hand in self.hands if hand.name == name), None)

    def _hand(self, name: str) -> PokerHand:
        if hand := self._find(name):
            return hand
        raise ConfigError.unknown("hand", name, [hand.name for hand in self.hands])

    def _is_locked(self, name: str) -> bool:
        return (name in self._locked or name in self.waiting) and not self._find(name)


def _is_the_calculators(hand: PokerHand) -> bool:
    """Whether it is found by code, though a table may have set its amounts."""
    return bool(hand.patterns and (hand.definition is None or hand.definition.within))


def _takes_any_play(hand: PokerHand) -> bool:
    narrows = (hand.written or {}).keys() & {"size", "adds", "refines"}
    is_open = not (_is_the_calculators(hand) or narrows or hand.definition.when)
    return is_open or hand.name == NOTHING.name


def _check_change(old: PokerHand | None, keys: Keys) -> None:
    if old and _is_the_calculators(old) and keys.when is None and (keys.sizes or keys.adds):
        hint = "Give it a `when` too, which then says what makes the hand."
        raise ConfigError("size and adds can't go with the calculator's way to find it", hint=hint)


@contextlib.contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise ConfigError.of(error).at(place) from None
