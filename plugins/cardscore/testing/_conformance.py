"""Checking, on seeded random plays, that a plugin keeps the promises that the engine relies on."""

import contextlib
import pickle
import random
from collections.abc import Callable, Iterator, Mapping
from itertools import chain, islice
from typing import Any

from cardscore_core import Card, CardError, CardscoreError, Listed, PlayError, PluginError
from cardscore_core.host import Hook, PluginManager

from .._base.descriptions import description_of
from .._base.json import json_text, json_value
from .._config.config import Entry
from .._config.loading import load_entry
from .._engine.engine import Engine
from .._engine.internals import ruleset_of
from .._engine.result import Result
from .._engine.session import Session
from ..rounds import ROUND_FACTS, Round
from ._attributes import broken_attribute
from ._rare_plays import NarrowPlays, sizes_to_try
from ._sides import SideCheck

_SETUP_HOOKS = ("arrange_plugins", "base_rules", "preprocess_rules", "views")


class ConformanceError(CardscoreError, AssertionError):
    """A plugin breaks one of the promises."""


def check_plugin(
    plugin: Any,
    *,
    calculator: Any = None,
    deck: Mapping[str, Any] | None = None,
    facts: Mapping[str, Any] | None = None,
    plays: int = 200,
    rare_plays: int = 20_000,
    seed: int = 0,
) -> None:
    """Raise a ConformanceError unless a plugin, given as `Engine` takes it, conforms.

    Its hooks must be pure and return the right types, its state must survive JSON, it must
    pickle, and it must have a description. One that makes changes or has a round's hooks is
    tried in whole rounds too. A calculator is checked on its own game. Promises that speed the
    engine up, such as a hand's `reads` or a pot's `sees`, are tried on up to `rare_plays` more.
    """
    try:
        listed = load_entry(Entry.of(plugin), "plugin")
        is_calculator = bool(PluginManager([listed]).hooks["base_rules"])

        def build() -> Engine:
            if is_calculator:
                return Engine(calculator=plugin, deck=deck)
            return Engine([plugin], calculator=calculator, deck=deck)

        problem = _problem_of_sides(build(), is_calculator, plays, rare_plays, random.Random(seed))
        problem = problem or _first_problem(listed, build, facts, plays, random.Random(seed))
    except (PluginError, CardError) as error:
        raise ConformanceError.of(error) from error
    if problem:
        raise ConformanceError(f'plugin "{listed.id}" (package {listed.package}) {problem}')


def _problem_of_sides(
    engine: Engine, is_calculator: bool, plays: int, rare_plays: int, rng: random.Random
) -> str | None:
    """Promises are checked first, since a wrong one spoils the tables and looks like impurity."""
    without = None if is_calculator else ruleset_of(engine.replace(remove=[engine.plugins[1].id]))
    rare = NarrowPlays(engine.rules).up_to(rare_plays, rng)
    usual = (cards for cards, _ in islice(_deals(engine, rng, plays), plays))
    return SideCheck(ruleset_of(engine), without).first_problem(chain(rare, usual), rng)


def _first_problem(
    listed: Listed, build: Callable[[], Engine], facts: Any, plays: int, rng: random.Random
) -> str | None:
    engine = build()
    for hooks in ruleset_of(engine).hooks.values():
        for hook in hooks:
            if hook.name not in _SETUP_HOOKS and not hook.wraps:
                hook.function = _watched(hook, hook.function)
                # pluggy calls `calculate` itself.
                hook.impl.function = hook.function  # type: ignore[misc]
    session = Session(engine)
    record: list[tuple[tuple[Card, ...], dict[str, Any], Result]] = []
    for cards, held in _deals(engine, rng, plays):
        context = {
            "held": held,
            "facts": _with_round_facts(engine, facts, rng),
            "luck": rng.choice(["worst", "best"]),
        }
        before = session.context()
        try:
            record.append((cards, context | before, session.play(cards, **context)))
        except PlayError:
            continue
        record[-1][2].steps  # noqa: B018 - Reading them checks the cached score against the hooks.
        if problem := broken_attribute(engine, record[-1][2], context | before):
            return problem
        session = Session.from_dict(json_value(json_text(session.to_dict())), engine)
        if len(record) == plays:
            break
    if not record:
        return "allows none of the random plays, so nothing could be checked"
    hooks_by_name = ruleset_of(engine).hooks
    has_round_hooks = any(hooks for name, hooks in hooks_by_name.items() if name.startswith("on_"))
    if has_round_hooks or any(result.changes for *_, result in record):
        rounds = plays // 20 + 1
        if problem := _problem_in_rounds(engine, build(), facts or {}, rounds, rng):
            return problem
    if difference := _difference(build(), record):
        return f"is not pure: another engine, given the plays in another order, {difference}"
    try:
        clone = pickle.loads(pickle.dumps(build()))
    except Exception as error:
        advice = "Define it at the top level of a module, without lambdas."
        return f"does not pickle ({error}). {advice}"
    if difference := _difference(clone, record):
        return f"does not survive pickling: the copy {difference}"
    return None if description_of(listed.plugin) else "has no description. Give it a docstring."


def _with_round_facts(engine: Engine, facts: Any, rng: random.Random) -> dict[str, Any]:
    """The given facts, over some numbers that a round might have."""
    weakest_hands = [hand.name for hand in engine.rules.hands[-rng.randint(1, 3) :]]
    earlier = weakest_hands[: rng.randrange(3)]
    made_up = {
        "target": 300,
        "hand_size": 8,
        "hands_left": rng.randint(1, 4),
        "discards_left": rng.randrange(4),
        "discards_used": rng.randrange(2),
        "hands_played": len(earlier),
        "round_hands": earlier,
    }
    types = engine.rules.facts  # A plugin may have declared one of these with another type.
    fitting = {k: v for k, v in made_up.items() if types.get(k, type(v)) is type(v)}
    return fitting | dict(facts or {})


def _problem_in_rounds(
    engine: Engine, other: Engine, facts: Mapping[str, Any], rounds: int, rng: random.Random
) -> str | None:
    """Play random moves, and each again on another engine, from a save of the position before."""
    sizes = [size for size in engine.rules.sizes if 0 < size <= 8]
    if not sizes:
        return None
    given = {name: value for name, value in facts.items() if name not in ROUND_FACTS}
    game = Round(engine, target=300, facts=given, seed=rng.randrange(10**9))
    for number in range(rounds):
        for _ in range(50):
            if game.is_over:
                break
            restored = Round.from_dict(json_value(json_text(game.to_dict())), other)
            positions = rng.sample(range(len(game.hand)), min(rng.choice(sizes), len(game.hand)))
            action = rng.choice([Round.play, Round.discard])
            for each in (game, restored):
                with contextlib.suppress(PlayError):
                    action(each, positions)
            if game.to_dict() != restored.to_dict():
                return "is not pure: a saved round went on otherwise than the unbroken one"
        target = rng.choice([1, 300, 10**9])
        if number % 4:
            game = game.next(target=target)
        else:
            game = Round(engine, target=target, facts=given, seed=number)
    return None


def _watched(hook: Hook, function: Callable[..., Any]) -> Callable[..., Any]:
    """The same hook, but it fails if it changes its state or gives two answers to one question."""
    answers: dict[str, Any] = {}

    def watched(*arguments: Any, **keywords: Any) -> Any:
        question = repr((arguments, keywords))
        for _ in range(2):
            answer = function(*arguments, **keywords)
            answer = list(answer) if isinstance(answer, Iterator) else answer
            if repr((arguments, keywords)) != question:
                raise hook.broken("it is not pure: it changed its argument. Change a copy.")
            first = answers.setdefault(question, answer)
            if first != answer and repr(first) != repr(answer):
                raise hook.broken(
                    f"it is not pure: the same arguments gave {first!r} and then {answer!r}. "
                    "Keep what changes in `state`, and leave randomness to Chance."
                )
        return answer

    return watched


def _deals(
    engine: Engine, rng: random.Random, plays: int
) -> Iterator[tuple[tuple[Card, ...], tuple[Card, ...]]]:
    """Plays with held cards. Most come from a few ranks or one suit, so that rare hands occur."""
    deck, tags = engine.deck, sorted(engine.rules.tags)
    sizes = sizes_to_try(engine.rules)
    for _ in range(50 * plays):
        size = rng.choice([rng.choice(sizes), sizes[-1]])
        cards = _similar_cards_first(deck, rng)[: size + rng.randrange(4)]
        if tags:
            cards = [c.replace(tags=rng.choice(tags)) if rng.random() < 0.3 else c for c in cards]
        yield tuple(cards[:size]), tuple(cards[size:])


def _similar_cards_first(deck: tuple[Card, ...], rng: random.Random) -> list[Card]:
    """A shuffled deck that starts with the cards near a random one in rank, and maybe in suit."""
    model = rng.choice(deck)
    most_ranks_apart, any_suit = rng.choice([1, 2, 99]), rng.random() < 0.7

    def is_similar(card: Card) -> bool:
        is_near = abs((card.rank or 0) - (model.rank or 0)) <= most_ranks_apart
        return is_near and (any_suit or card.suits == model.suits)

    return sorted(rng.sample(deck, len(deck)), key=is_similar, reverse=True)


def _difference(engine: Engine, record: list[tuple[Any, dict[str, Any], Result]]) -> str | None:
    for cards, context, first in reversed(record):
        try:
            again = engine.score(cards, **context)
        except PlayError as error:
            return f"refused {engine.format(cards)} ({error})"
        if (again, again.state, again.changes) != (first, first.state, first.changes):
            return f"gave {again!r} with state {again.state} for {first!r} with {first.state}"
    return None
