"""A game: a config with `[run]`, checked, and the engines that its runs need."""

import copy
import dataclasses
import functools
import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from cardscore import ConfigError, Engine, Hint, Rules
from cardscore.rounds import ROUND_FACTS

from . import _facts
from ._records import Held
from ._settings import settings_in

_ENGINES_CACHED = 24
_games = WeakKeyDictionary[Engine, "Game"]()


def game_of(engine: Engine, file: object = None) -> "Game":
    """Checking a game builds an engine for each item, so all the runs of one engine share that.

    An error begins with the config's file, if that is given.
    """
    if not isinstance(engine, Engine):
        raise ConfigError("a run needs an Engine. For a config, use Run.from_config")
    if engine not in _games:
        try:
            _games[engine] = Game(engine)
        except ConfigError as error:
            if file is None:
                raise
            error.place = tuple(place for place in error.place if place != str(file))
            raise error.at(str(file)) from error
    return _games[engine]


class Game:
    def __init__(self, engine: Engine) -> None:
        self.config = config = engine.to_config()
        if "run" not in config:
            hint = Hint("Give it one, with `targets`.", "no-run")
            raise ConfigError("the config has no [run]", hint=hint)
        self.settings = settings_in(config["run"], config.get("rules", ()))
        self.own_ids = frozenset(listed.id for listed in engine.plugins)
        self.engine_with = functools.lru_cache(_ENGINES_CACHED)(self._built)
        """The engine with the config's own classifiers, and then these."""

        self._alone = functools.lru_cache(16)(lambda held: self._built([held]))
        self._text_in = functools.lru_cache(1024)(self._described)
        self.shared: dict[str, Any] = {}
        """What the bots have found out about it. Its variants have the same."""
        self.withheld = frozenset[str]()
        self._gifts: dict[Held, bool] = {}

        made_up = _facts.adjusted_by_data_rules(config)
        self._always_shown = {*made_up, *config.get("facts", ())}
        self.base = engine.replace(facts=made_up | _facts.RUN_FACTS | _facts.DECK_FACTS)
        if self.settings.shared:
            tags = [*config.get("deck", {}).get("tags", ()), "shared"]
            self.base = self.base.replace(deck={"tags": tags})
        self._texts: dict[str, str] = {}
        self._changing_rules: set[str] = set()
        declared = _facts.declared_by(self._try_each())
        self.base = self.base.replace(facts=declared)
        self.first_facts = _facts.first_values(declared, config.get("facts", ()))
        self.has_joker_slots = self.first_facts.pop("joker_slots", None) is not None
        self._check_facts()
        with _under("run.start"):
            self.engine_with(self.in_order(self.held_at_first))

    def _rules_named(self) -> Iterator[tuple[str, str]]:
        """Each rule that the run names, with the key that names it."""
        yield from ((f"run.items.{name}", name) for name in self.settings.wares)
        yield from (("run.start", name) for name in self.settings.start)
        for number, names in self.settings.bosses.items():
            yield from ((f"run.bosses.{number}", name) for name in names)

    @property
    def names(self) -> set[str]:
        return {name for _, name in self._rules_named()}

    def _try_each(self) -> list[Rules]:
        """The game's rules, and those with each item or boss. One may name another's hand."""
        while True:
            found, errors = [self.base.rules], []
            for key, name in self._rules_named():
                try:
                    found.append(self._try(key, name))
                except ConfigError as error:
                    errors.append(error)
            own = self.base.rules
            known = {*own.locked_hands, *(hand.name for hand in own.hands)}
            brought = {hand.name for rules in found for hand in rules.hands} - known
            if not (brought and errors):
                break
            self.base = self.base.replace(hands=dict.fromkeys(sorted(brought), "locked"))
        if errors:
            raise errors[0]
        return found

    def _try(self, key: str, name: str) -> Rules:
        """Each must fit the config's own rules."""
        with _under(key):
            engine = self._built([held := self.new(name, ())])
            self._texts[name] = engine.describe()[held.id]
        if engine.rules is not self.base.rules:
            self._changing_rules.add(name)
        return engine.rules

    def _check_facts(self) -> None:
        names = {*self.first_facts, *_facts.RUN_FACTS, *_facts.DECK_FACTS, "deck_tags"}
        names |= {"joker_slots"} if self.has_joker_slots else set()
        strict = self.base.replace(add=[_facts.OnlyTheseFacts(frozenset(names))])
        for key, name in self._rules_named():
            if self._is_data(name):
                with _under(key):
                    strict.replace(add=[self.new(name, ())._asdict()])
        supplied = {**ROUND_FACTS, **strict.rules.facts}
        self.settings.payout.check_facts(supplied)
        self.settings.sell.check_facts({"price": int, **supplied})

    def _built(self, lineup: Sequence[Held]) -> Engine:
        return self.base.replace(add=[held._asdict() for held in lineup])

    def with_targets(self, targets: Sequence[int]) -> "Game":
        """A variant with as many rounds."""
        variant = copy.copy(self)
        variant.settings = dataclasses.replace(self.settings, targets=tuple(targets))
        return variant

    def with_gifts(self, withheld: Iterable[str], gifts: Mapping[str, bool]) -> "Game":
        """A variant whose shop lacks some items, and whose player holds some throughout.

        A gift takes no slot. It acts after the items if its value is true, and else before them.
        """
        variant = copy.copy(self)
        variant.withheld = frozenset(withheld)
        given = self.lineup_of([*self.settings.start, *gifts])[len(self.settings.start) :]
        variant._gifts = dict(zip(given, gifts.values(), strict=True))  # noqa: SLF001
        return variant

    @property
    def held_at_first(self) -> tuple[Held, ...]:
        return *self.lineup_of(self.settings.start), *self._gifts

    def lineup_of(self, names: Iterable[str]) -> tuple[Held, ...]:
        held: list[Held] = []
        for name in names:
            held.append(self.new(name, held))
        return tuple(held)

    def facts_of_round(self, number: int, money: float, items: int, boss: bool) -> dict[str, Any]:
        """The facts that a run sets as each round starts."""
        settings = self.settings
        facts = {
            "money": money,
            "slots": settings.slots,
            "offers": settings.offers,
            "reroll_price": settings.reroll,
            "round_number": number,
            "item_count": items,
            "is_boss": boss,
        }
        return facts | {"joker_slots": settings.slots} if self.has_joker_slots else facts

    def own_facts_in(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """A fact that only a plugin declares counts once it has changed."""
        usual = {*ROUND_FACTS, *_facts.RUN_FACTS, *_facts.DECK_FACTS, "deck_tags", "joker_slots"}
        return {
            name: value
            for name, value in facts.items()
            if name not in usual
            and (name in self._always_shown or value != self.first_facts.get(name))
        }

    def new(self, name: str, beside: Iterable[Held | None]) -> Held:
        """One more of a rule, under an id that none of the others has."""
        taken = self.own_ids.union(held.id for held in beside if held)
        id, count = name.partition("@")[0], 1
        while id in taken:
            count += 1
            id = f"{name.partition('@')[0]}#{count}"
        return Held(name, id)

    def takes_a_slot(self, held: Held) -> bool:
        return self.settings.ware(held.name).slot and held not in self._gifts

    def in_order(self, held: Iterable[Held], boss: Held | None = None) -> tuple[Held, ...]:
        """The upgrades, the items from left to right, and the boss."""
        in_order = sorted(held, key=lambda h: (self._gifts.get(h, False), self.takes_a_slot(h)))
        return *in_order, *([boss] if boss else [])

    def may_change_rules(self, lineup: Iterable[Held]) -> bool:
        return any(held.name in self._changing_rules for held in lineup)

    def check(self, lineup: tuple[Held, ...]) -> None:
        """Each fits the game's own rules, so only one that changes those can be in the way."""
        if self.may_change_rules(lineup):
            self.engine_with(lineup)

    def go_together(self, lineup: tuple[Held, ...]) -> bool:
        try:
            self.check(lineup)
        except ConfigError:
            return False
        return True

    def texts(
        self, lineup: tuple[Held, ...], wanted: Sequence[Held], state: Mapping[str, Any]
    ) -> dict[str, str]:
        """What some of a lineup do now. Data rules tell that without an engine for the lineup."""
        if self.may_change_rules(lineup) or not all(self._is_data(held.name) for held in wanted):
            return self.engine_with(lineup).describe(state)
        return {
            held.id: self._text_in(held.name, json.dumps(state[held.id]))
            if held.id in state
            else self.text_of(held.name)
            for held in wanted
        }

    def _described(self, name: str, state: str) -> str:
        held = self.new(name, ())
        return self._alone(held).describe({held.id: json.loads(state)})[held.id]

    def _is_data(self, name: str) -> bool:
        rule = self.config.get("rules", {}).get(name)
        return rule is not None and rule.get("name", "custom") == "custom"

    def text_of(self, name: str) -> str:
        """What a rule does when it is new."""
        return self._texts[name]


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError.of(error).at(key) from error
