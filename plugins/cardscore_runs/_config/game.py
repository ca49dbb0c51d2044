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

from . import run_facts
from .checks import check_settings, first_prices
from .records import Held, Role
from .settings import settings_in
from .traits import Traits, check_no_loop, gains_of, traits_of
from .wares import Pack

_ENGINES_CACHED = 24
_OUTSIDE_A_ROUND = {
    "on_use", "on_buy", "on_sell", "on_reroll", "on_add", "on_remove", "describe", "caveats",
    "validate_rules",
}  # fmt: skip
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
        made_up = run_facts.adjusted_by_data_rules(config)
        self._always_shown = {*made_up, *config.get("facts", ())}
        self.settings = settings_in(config["run"], config.get("rules", ()), self._always_shown)
        self.own_ids = frozenset(listed.id for listed in engine.plugins)
        self.engine_with = functools.lru_cache(_ENGINES_CACHED)(self._built)
        """The engine with the config's own classifiers, and then these."""

        self._alone = functools.lru_cache(16)(lambda held: self._built([held]))
        self._builds = functools.lru_cache(4096)(self._can_be_built)
        self._text_in = functools.lru_cache(1024)(self._described)
        self.original = self
        """The game of which this may be a variant."""
        self.shared: dict[str, Any] = {}
        """What the bots have found out about it. Its variants have the same."""
        self.withheld = frozenset[str]()
        self.gifts: dict[Held, bool] = {}

        self.base = engine.replace(facts=made_up | run_facts.RUN_FACTS | run_facts.DECK_FACTS)
        if self.settings.shared:
            tags = [*config.get("deck", {}).get("tags", ()), "shared"]
            self.base = self.base.replace(deck={"tags": tags})
        self._traits: dict[str, Traits] = {}
        declared = run_facts.declared_by(self._try_each())
        self.base = self.base.replace(facts=declared)
        self.first_facts = run_facts.first_values(declared, config.get("facts", ()))
        self.has_joker_slots = self.first_facts.pop("joker_slots", None) is not None
        self.hooks = frozenset(vars(self.base.plugin_manager.hook)).union(
            *(traits.hooks for traits in self._traits.values())
        )
        """The names of the hooks that any of its rules may have."""
        self.changes_rules = any(traits.changes_rules for traits in self._traits.values())
        """Whether any item or boss does."""
        self.has_gains = any(key.endswith(".gain") for key, _ in self._rules_named())
        check_no_loop(self._traits)
        supplied = self._check_facts()
        check_settings(self.settings, self.base.rules, supplied, self._traits, self.has_gains)
        self.first_reroll_price = 0
        first = self.first_facts | self.facts_of_round(1, self.settings.money, 0, boss=False)
        self.settings, self.first_reroll_price = first_prices(self.settings, first)
        for name in self.settings.packs:
            if self.settings.packs[name].source != "cards" and not self.contents_of(name):
                raise ConfigError("it has nothing to show").at(f"run.packs.{name}.from")
        with _under("run.start"):
            self.engine_with(self.in_order(self.held_at_first))

    def _rules_named(self) -> Iterator[tuple[str, str]]:
        """Each rule that the run names, with the key that names it."""
        yield from ((f"run.items.{name}", name) for name in self.settings.wares)
        yield from (("run.start", name) for name in self.settings.start)
        for number, names in self.settings.bosses.items():
            yield from ((f"run.bosses.{number}", name) for name in names)
        for key, pack in self.settings.packs.items():
            names = () if isinstance(pack.source, str) else pack.source
            yield from ((f"run.packs.{key}.from", name) for name in names)
        for listed in self.base.plugins:
            yield from ((f"{listed.id}.gain", name) for name in gains_of(listed.plugin))
        done: set[str] = set()
        while left := sorted(self._traits.keys() - done):  # Trying a rule shows what it gains.
            done.update(left)
            yield from ((f"rules.{n}.gain", name) for n in left for name in self._traits[n].gains)

    @property
    def names(self) -> set[str]:
        """Of every rule that a run may come to hold or meet."""
        return set(self._traits)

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
            held = self.new(name, ())
            engine = self._built([held])
            self._traits[name] = traits_of(engine, held.id, engine.rules is not self.base.rules)
        return engine.rules

    def _check_facts(self) -> dict[str, type]:
        """Returns the facts that a run supplies."""
        names = {*self.first_facts, *run_facts.RUN_FACTS, *run_facts.DECK_FACTS, "deck_tags"}
        names |= {"joker_slots"} if self.has_joker_slots else set()
        strict = self.base.replace(add=[run_facts.OnlyTheseFacts(frozenset(names))])
        for key, name in self._rules_named():
            if self._is_data(name):
                with _under(key):
                    strict.replace(add=[self.new(name, ()).entry])
        return {**ROUND_FACTS, **strict.rules.facts}

    def _built(self, lineup: Sequence[Held]) -> Engine:
        return self.base.replace(add=[held.entry for held in lineup])

    def variant(self, **settings: Any) -> "Game":
        """With the same rules, and other `Settings`."""
        variant = copy.copy(self)
        variant.settings = dataclasses.replace(self.settings, **settings)
        return variant

    def with_gifts(self, withheld: Iterable[str], gifts: Mapping[str, bool]) -> "Game":
        """A variant whose shop lacks some items, and whose player holds some throughout.

        A gift takes no room, and is none of the shop's copies. It acts after the items if its value
        is true, and else before them.
        """
        variant = copy.copy(self)
        variant.withheld = frozenset(withheld)
        given = self.lineup_of([*self.settings.start, *gifts])[len(self.settings.start) :]
        variant.gifts = dict(zip(given, gifts.values(), strict=True))
        return variant

    @property
    def held_at_first(self) -> tuple[Held, ...]:
        return *self.lineup_of(self.settings.start), *self.gifts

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
            "reroll_price": self.first_reroll_price,
            "round_number": number,
            "item_count": items,
            "is_boss": boss,
        }
        return facts | {"joker_slots": settings.slots} if self.has_joker_slots else facts

    def own_facts_in(self, facts: Mapping[str, Any]) -> dict[str, Any]:
        """A fact that only a plugin declares counts once it has changed."""
        usual = {
            *ROUND_FACTS,
            *run_facts.RUN_FACTS,
            *run_facts.DECK_FACTS,
            "deck_tags",
            "joker_slots",
        }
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
        return Held(name, id, self.role_of(name))

    def role_of(self, name: str) -> Role:
        if name in self._traits and self._traits[name].choose:
            return "consumable"
        return "item" if self.original.settings.ware(name).slot else "upgrade"

    def acts_in_a_round(self, name: str) -> bool:
        """False for a rule that acts only at the moments of a run, such as its use."""
        return bool(self._traits[name].hooks - _OUTSIDE_A_ROUND)

    @property
    def has_arrangers(self) -> bool:
        own = self.base.plugin_manager.hook.arrange_plugins.get_hookimpls()
        listed = any(impl.plugin_name != self.base.plugins[0].id for impl in own)
        return listed or any("arrange_plugins" in each.hooks for each in self._traits.values())

    def choose_of(self, name: str) -> tuple[int, int]:
        return self._traits[name].choose or (0, 0)

    def contents_of(self, pack: str) -> dict[str, float]:
        """The weight of each rule that a pack may show. One that it names is never left out."""
        settings, source = self.settings, self.settings.packs[pack].source
        if not isinstance(source, str):
            return {name: settings.ware(name).weight or 1 for name in source}
        return {
            name: ware.weight
            for name, ware in settings.wares.items()
            if ware.weight
            and source in (ware.rarity, "consumables" if self._traits[name].choose else "items")
        }

    def takes_a_slot(self, held: Held) -> bool:
        return held.role == "item" and held not in self.gifts

    def in_order(self, held: Iterable[Held], boss: Held | None = None) -> tuple[Held, ...]:
        """The upgrades, the items from left to right, the consumables, and the boss."""

        def place(each: Held) -> tuple[bool, ...]:
            return each.role == "consumable", self.gifts.get(each, False), self.takes_a_slot(each)

        return *sorted(held, key=place), *([boss] if boss else [])

    def may_change_rules(self, lineup: Iterable[Held]) -> bool:
        return any(self._traits[held.name].changes_rules for held in lineup)

    def go_together(self, lineup: tuple[Held, ...]) -> bool:
        """Each fits the game's own rules, so only those that change the rules can be in the way.

        The others are tried with those one by one, as a shop asks about many like lineups.
        """
        if not self.may_change_rules(lineup):
            return True
        hooks = {held: self._traits[held.name].hooks for held in lineup}
        base_arranges = self.base.plugin_manager.hook.arrange_plugins.get_hookimpls()
        if base_arranges or any("arrange_plugins" in each for each in hooks.values()):
            return self._builds(lineup)  # An arranger may go by all the others, and their order.
        changers = tuple(held for held in lineup if "preprocess_rules" in hooks[held])
        choosy = [h for h in lineup if "validate_rules" in hooks[h] and h not in changers]
        return self._builds(changers) and all(self._builds((*changers, held)) for held in choosy)

    def _can_be_built(self, lineup: tuple[Held, ...]) -> bool:
        try:
            self._built(lineup)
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
        """What a pack holds, or what a rule does when it is new."""
        pack = self.settings.packs.get(name)
        return self._pack_in_words(pack) if pack else self._traits[name].text

    def _pack_in_words(self, pack: Pack) -> str:
        if not isinstance(pack.source, str):
            titles = [self.settings.looks.get(n, ("",))[0] or n for n in pack.source]
            shown = min(pack.show, len(titles))
            return f"Pick {min(pack.pick, shown)} of {shown}, out of {', '.join(titles)}"
        things = f"{pack.source} things" if pack.source in self.settings.rarities else pack.source
        chances = [f"{odds:.0%} {tag}" for tag, odds in pack.tags.items()]
        return f"Pick {pack.pick} of {pack.show} {things}" + f" ({', '.join(chances)})" * bool(
            chances
        )


@contextmanager
def _under(key: str) -> Iterator[None]:
    try:
        yield
    except ConfigError as error:
        raise ConfigError.of(error).at(key) from error
