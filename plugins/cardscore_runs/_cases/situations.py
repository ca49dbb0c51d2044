"""Random plays with all that surrounds them. They lean towards what is rare."""

import random
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from cardscore import Card, Engine, FactError, InputError, Result
from cardscore.rounds import Round

_NUMBERS = (0, 0, 1, 1, 2, 3, 4, 5, 8, 13, 25, 60)
_ROUNDS, _MOST_REMEMBERED, _MOST_HELD = 12, 200, 6
_POSITIVE = ("target", "hand_size", "hands_left", "round_number")


class Situation(NamedTuple):
    play: tuple[Card, ...]
    held: tuple[Card, ...]
    history: dict[str, int]
    facts: dict[str, Any]
    state: dict[str, Any]
    luck: str = "worst"

    def scored(self, engine: Engine) -> Result | None:
        """None if the rules refuse it."""
        try:
            context: Any = self._asdict()
            return engine.score(context.pop("play"), **context)
        except InputError:
            return None


class Situations:
    def __init__(
        self, engine: Engine, facts: Mapping[str, Any], numbers: Iterable[int], rng: random.Random
    ) -> None:
        """`numbers` are those that the rules mention, at and beside which a fact may matter."""
        self._engine, self._rng, self._deck = engine, rng, engine.deck
        self._numbers = [n + step for n in numbers for step in (-1, 0, 1) if n + step >= 0] or [0]
        self._hands = [hand.name for hand in engine.rules.hands]
        self._facts: list[dict[str, Any]] = [dict(facts)]
        self._states: list[dict[str, Any]] = [{}]
        self._more_facts: dict[str, Any] = {}
        for _ in range(4):
            with suppress(InputError):
                self._play_some_rounds(dict(facts) | self._more_facts)
                break
            self.next()  # It finds out which facts the rules lack.

    def _play_some_rounds(self, facts: Mapping[str, Any]) -> None:
        """For the states and facts that a game comes to."""
        rng, sizes = self._rng, sorted(self._engine.rules.sizes)
        game = Round(self._engine, facts=facts, seed=rng.getrandbits(32), hand_size=max(8, *sizes))
        for _ in range(_ROUNDS):
            for _ in range(20):
                if game.is_over:
                    break
                self._facts.append(game.facts)
                self.remember(game.state)
                cards = rng.sample(range(len(game.hand)), min(rng.choice(sizes), len(game.hand)))
                is_a_discard = game.discards_left and rng.random() < 0.4
                game.discard(cards) if is_a_discard else game.play(cards)
            game = game.next()

    def remember(self, state: dict[str, Any]) -> None:
        if len(self._states) < _MOST_REMEMBERED and state not in self._states:
            self._states.append(state)

    def next(self) -> Situation:
        rng, sizes = self._rng, sorted(self._engine.rules.sizes)
        size = max(sizes) if rng.random() < 0.6 else rng.choice(sizes)
        cards = self._cards(size + rng.randint(0, _MOST_HELD), size)
        hands = rng.sample(self._hands, rng.randint(0, len(self._hands)))
        history = {hand: max(self._number(), 1) for hand in hands}
        state = {} if rng.random() < 0.2 else rng.choice(self._states)
        situation = Situation(cards[:size], cards[size:], history, {}, state)
        for _ in range(20):
            situation = situation._replace(facts=self._some_facts())
            if not self._learns_a_fact(situation):
                break
        return situation

    def _learns_a_fact(self, situation: Situation) -> bool:
        """A plugin need not declare the facts that it reads, so its error must tell."""
        try:
            self._engine.score(situation.play, held=situation.held, facts=situation.facts)
        except FactError as error:
            fact = error.hint.subject if error.hint and error.hint.kind == "missing-fact" else ""
            if fact and fact not in situation.facts:
                kind = self._engine.rules.facts.get(fact, int)
                self._more_facts[fact] = kind() if kind in (bool, str, list, dict) else 0
                return True
        except InputError:
            pass
        return False

    def _number(self) -> int:
        return self._rng.choice(self._numbers if self._rng.random() < 0.4 else _NUMBERS)

    def _some_facts(self) -> dict[str, Any]:
        rng = self._rng
        facts = self._more_facts | rng.choice(self._facts)
        for name, value in facts.items():
            if name == "round_hands":
                facts[name] = rng.choices(self._hands, k=rng.randint(0, 3)) if self._hands else []
            elif type(value) is bool:
                facts[name] = rng.random() < 0.5
            elif type(value) in (int, float) and rng.random() < 0.6:
                facts[name] = max(self._number(), int(name in _POSITIVE))
        if "money" in facts and rng.random() < 0.05:
            facts["money"] = -rng.randint(1, 3)
        return facts

    def _cards(self, count: int, size: int) -> tuple[Card, ...]:
        """The first `size` are often of a suit, of few ranks, or in a row."""
        rng, rules = self._rng, self._engine.rules
        stack = rng.sample(self._deck, min(len(self._deck), 300))
        if rules.dice:
            stack = rng.choices(self._deck, k=max(count, 60))
        if rules.any_copies and rng.random() < 0.3:
            stack = rng.choices(stack[: rng.randint(1, 20)], k=count) + stack
        stack = _alike_first(stack, size, rng)
        cards = [*rng.sample(stack[:size], min(size, len(stack))), *stack[size:count]]
        if rules.tags and rng.random() < 0.5:
            tags = sorted(rules.tags)
            cards = [
                card.replace(tags=[rng.choice(tags)])
                if rng.random() < 0.4 and not card.tags
                else card
                for card in cards
            ]
        return tuple(cards)


def _alike_first(stack: Sequence[Card], size: int, rng: random.Random) -> list[Card]:
    model, top = stack[0], max(card.rank or 0 for card in stack) or 1
    pool = [card for card in stack if card.suits == model.suits] if rng.random() < 0.35 else stack
    way = rng.choice(["any", "any", "sets", "sets", "row"])
    if way == "sets":
        ranks = [card.rank for card in stack[: rng.randint(1, 3)]]
        pool = [card for card in stack if card.rank in ranks]
    elif way == "row":
        by_step = {((card.rank or 0) - (model.rank or 0)) % top: card for card in pool}
        steps = sorted(by_step)[: size + (rng.random() < 0.3)]
        pool = [by_step[step] for step in rng.sample(steps, len(steps))]
    wilds = [card for card in stack if card.is_wild and rng.random() < 0.3]
    chosen, rest = list(dict.fromkeys(wilds) if wilds else []), list(stack)
    chosen += [card for card in pool if not (wilds and card in wilds)]
    chosen = chosen[: size - (rng.random() < 0.3)]
    for card in chosen:
        rest.remove(card)
    return chosen + rest
