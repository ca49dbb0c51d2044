"""`cases`: the search for plays that show each hand and each rule."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import Any

from cardscore import Engine, Result
from cardscore.numbers import check_whole, checked_seed

from .._config.arguments import Config
from .._config.game import Game, game_of
from .situations import Situation, Situations
from .slips import numbers_in, slips_of
from .subject import Case, Subject

MOST_SAMPLES = 100_000
_TRIES_FOR_A_HAND, _TRIES_FOR_A_RULE, _TRIES_FOR_A_SLIP = 10_000, 4_000, 400
_MOST_COMPANIONS, _COMPANY, _TRIES_IN_COMPANY = 42, 6, 30
_MOST_SLIPS, _PLAYS_OF_A_BUILD = 60, 4


@dataclass(frozen=True)
class Cases:
    cases: list[Case]
    """Each as `cardscore check` reads it."""
    untriggered: list[str]
    """The rules that acted in no play."""
    unseen_hands: list[str]
    seed: int


def cases(
    config: Config,
    *,
    samples: int = 100,
    seed: int | None = None,
    plugins: Mapping[str, Any] | None = None,
    progress: Callable[[int, int], object] | None = None,
) -> Cases:
    """Cases for each hand and each rule, and then `samples` random ones: for a run, of builds."""
    check_whole("samples", samples, 0, MOST_SAMPLES)
    engine = config if isinstance(config, Engine) else Engine.from_config(config, plugins=plugins)
    game = game_of(engine) if "run" in engine.to_config() else None
    seed = checked_seed(seed)
    search = _Search(game.base if game else engine, game, random.Random(seed))
    unseen, untriggered, rules = search.for_hands(), [], list(search.rules())
    for done, (subject, place) in enumerate(rules, 1):
        if not search.for_a_rule(subject, place):
            untriggered.append(subject.engine.plugins[1 + place].id)
        if progress:
            progress(done, len(rules))
    search.at_random(samples)
    return Cases(search.found, untriggered, unseen, seed)


class _Search:
    def __init__(self, engine: Engine, game: Game | None, rng: random.Random) -> None:
        self._game, self._rng, self.found = game, rng, list[Case]()
        self._config, self._local = _with_names(engine)
        # A case has only the named rules that it lists, and those may name the others' hands.
        absent = engine.rules.locked_hands - {hand.name for hand in engine.rules.hands}
        if absent:
            self._config["hands"] = dict.fromkeys(sorted(absent), "locked") | self._config.get(
                "hands", {}
            )
        self._own = Subject(self._config, self._local)
        self._facts: dict[str, Any] = {}
        if game:
            self._facts = game.first_facts | game.facts_of_round(1, 4, 1, boss=False)

    def _with(self, names: list[str]) -> Subject:
        assert self._game
        game, more = self._game, list[Any]()
        for held in game.lineup_of(names):
            is_boss = any(held.name in bosses for bosses in game.settings.bosses.values())
            if is_boss and held.name not in game.settings.wares:
                held = held._replace(role="boss")
            if game.has_arrangers:  # No other plugin can see a role.
                more.append(held.entry)
            else:
                more.append(
                    held.name if held.name == held.id else {"name": held.name, "id": held.id}
                )
        return Subject(
            self._config | {"classifiers": self._config["classifiers"] + more}, self._local
        )

    def _situations(self, subject: Subject) -> Situations:
        rules = [subject.config["classifiers"], subject.config.get("rules", {})]
        return Situations(subject.engine, self._facts, numbers_in(rules), self._rng)

    def _add(self, label: str, subject: Subject, situation: Situation, *others: Subject) -> None:
        """With both kinds of luck, where they differ."""
        lucks = [situation._replace(luck=luck) for luck in ("worst", "best")]
        for each in lucks if subject.outcome(lucks[0]) != subject.outcome(lucks[1]) else lucks[:1]:
            if subject.outcome(each):
                self.found.append(subject.case(f"{len(self.found) + 1}: {label}", each, others))

    def rules(self) -> Iterator[tuple[Subject, int]]:
        """Each with its place among the classifiers."""
        own = len(self._config["classifiers"])
        yield from ((self._own, place) for place in range(own))
        for name in sorted(self._game.names if self._game else ()):
            if self._game and self._game.acts_in_a_round(name):
                yield self._with([name]), own

    def for_hands(self) -> list[str]:
        """Returns the hands that were not found."""
        wanted, situations = (
            [h.name for h in self._own.engine.rules.hands],
            self._situations(self._own),
        )
        for _ in range(_TRIES_FOR_A_HAND):
            situation = situations.next()
            result = situation.scored(self._own.engine)
            for hand in [hand for hand in _hands_in(result) if hand in wanted] if result else ():
                wanted.remove(hand)
                self._add(hand, self._own, situation)
            if not wanted:
                break
        return wanted

    def for_a_rule(self, subject: Subject, place: int) -> bool:
        """Cases in which it acts and doesn't, and that a slip would fail. Returns if it acted."""
        listed, id = subject.config["classifiers"], subject.engine.plugins[1 + place].id
        without = subject.changed(classifiers=listed[:place] + listed[place + 1 :])
        situations, slips = (
            self._situations(subject),
            list(islice(_slips(subject, place), _MOST_SLIPS)),
        )
        wanted = {True: f"{id} acts", False: f"{id} doesn't act"}
        for tries in range(_TRIES_FOR_A_RULE):
            if True not in wanted and (tries >= _TRIES_FOR_A_SLIP or not (slips or wanted)):
                break
            situation = situations.next()._replace(luck=self._rng.choice(["worst", "best"]))
            if (outcome := subject.outcome(situation)) is None:
                continue
            result = situation.scored(subject.engine)
            situations.remember(result.state if result else {})
            others_state = {key: part for key, part in situation.state.items() if key != id}
            acts = without is None or _differ(subject, without, situation, others_state)
            tried = slips if acts or tries < _TRIES_FOR_A_SLIP else []
            caught = [slip for slip in tried if slip.outcome(situation) != outcome]
            if caught or acts in wanted:
                label = wanted.pop(acts, f"{id} at a limit")
                self._add(label, subject, situation, *caught, *filter(None, [without]))
                slips = [slip for slip in slips if slip not in caught]
        if self._game and slips:
            self._in_company(self._game, subject, slips, id)
        return True not in wanted

    def _in_company(self, game: Game, alone: Subject, slips: list[Subject], id: str) -> None:
        """A slip may show only beside another item, as one in repeating held cards does."""
        own = len(self._config["classifiers"])
        names = [
            entry if isinstance(entry, str) else entry["name"]
            for entry in alone.config["classifiers"][own:]
        ]
        others = sorted(game.settings.wares.keys() - set(names))[:_MOST_COMPANIONS]
        for start in range(0, len(others), _COMPANY):
            build = [*names, *others[start : start + _COMPANY]]
            if not (slips and game.go_together(game.lineup_of(build))):
                continue
            subject = self._with(build)
            more = subject.config["classifiers"][len(alone.config["classifiers"]) :]
            beside = {
                slip: slip.changed(
                    classifiers=slip.config["classifiers"] + more,
                    rules=subject.config.get("rules", {}) | slip.config.get("rules", {}),
                )
                for slip in slips
            }
            situations = self._situations(subject)
            for _ in range(_TRIES_IN_COMPANY):
                situation = situations.next()
                outcome = subject.outcome(situation)
                caught = {
                    slip: other
                    for slip in slips
                    if (other := beside[slip]) and other.outcome(situation) != outcome
                }
                if outcome and caught:
                    self._add(f"{id} beside others", subject, situation, *caught.values())
                    slips = [slip for slip in slips if slip not in caught]

    def at_random(self, samples: int) -> None:
        wanted, subject = len(self.found) + samples, self._own
        situations = self._situations(subject)
        for number in range(20 * samples):
            if len(self.found) >= wanted:
                break
            if self._game and self._game.names and number % _PLAYS_OF_A_BUILD == 0:
                subject = self._with(self._build(self._game))
                situations = self._situations(subject)
            self._add(
                "a build" if subject is not self._own else "at random", subject, situations.next()
            )
        del self.found[wanted:]

    def _build(self, game: Game) -> list[str]:
        """Upgrades, items and perhaps a boss, which go together."""
        rng, settings = self._rng, game.settings
        wares = sorted(filter(game.acts_in_a_round, {*settings.wares, *settings.start}))
        names = rng.sample(
            wares, min(rng.randint(2, min(max(settings.slots, 1) + 1, 8)), len(wares))
        )
        names.sort(key=lambda name: settings.ware(name).slot)
        bosses = sorted({name for some in settings.bosses.values() for name in some})
        names += [rng.choice(bosses)] if bosses and rng.random() < 0.4 else []
        while not game.go_together(game.lineup_of(names)):
            names.pop(rng.randrange(len(names)))
        return names


def _hands_in(result: Result) -> list[str]:
    """The play's own hand, and those that add a part to it."""
    adding = (part.label.partition(" ")[0] for part in result.calculation.parts)
    return list(dict.fromkeys([result.hand, *adding]))


def _differ(
    subject: Subject, without: Subject, situation: Situation, state: dict[str, Any]
) -> bool:
    """Whether a rule changes the score, leaves a change, or changes its own state."""
    with_it, other = (
        situation.scored(subject.engine),
        situation._replace(state=state).scored(without.engine),
    )
    if not (with_it and other):
        return True
    alike = with_it == other and with_it.changes == other.changes
    return not (alike and with_it.state == situation.state | other.state)


def _slips(subject: Subject, place: int) -> Iterator[Subject]:
    listed, rules = subject.config["classifiers"], subject.config.get("rules", {})
    entry = listed[place]
    name = entry if isinstance(entry, str) else entry["name"]
    changes: list[dict[str, Any]] = [
        {"rules": rules | {name: slip}} for slip in slips_of(rules.get(name))
    ]
    if not isinstance(entry, str):
        changes += [
            {"classifiers": [*listed[:place], s, *listed[place + 1 :]]} for s in slips_of(entry)
        ]
    return filter(None, (subject.changed(**change) for change in changes))


def _with_names(engine: Engine) -> tuple[dict[str, Any], dict[str, Any]]:
    """Its config without `run`, with a name for each plugin; and the local plugins by name."""
    config, local = engine.to_config(), engine.local
    config.pop("run", None)
    entries = [config["calculator"], *config["classifiers"]]
    for place, listed in enumerate(engine.plugins):
        table = entries[place] if isinstance(entries[place], Mapping) else {"name": entries[place]}
        if not isinstance(table["name"], str):
            local[listed.name] = table["name"]
            entries[place] = {**table, "name": listed.name}
    return config | {"calculator": entries[0], "classifiers": entries[1:]}, local
