"""Seeded rounds under data rules, through the API that release 9b28af5 had."""

import hashlib
import random

from cardscore import Engine
from cardscore.rounds import Round


def played(classifiers, seed):
    """The scores of two rounds of random moves, the facts, and a digest of the steps and deck."""
    plain = [f"{card}:gold" if place % 3 else str(card) for place, card in enumerate(Engine().deck)]
    engine = Engine(classifiers, deck={"tags": ["gold"], "cards": plain})
    game, dice, scores, words = Round(engine, seed=seed), random.Random(seed), [], []
    for _ in range(2):
        while not game.is_over:
            cards = dice.sample(range(len(game.hand)), dice.randint(1, 5))
            if game.discards_left and dice.random() < 0.3:
                game.discard(cards)
                continue
            result = game.play(cards)
            scores.append(result.score)
            words += [f"{step.plugin} {step.text}" for step in result.steps]
        game = game.next()
    digest = hashlib.sha256(repr([words, list(map(str, game.deck))]).encode()).hexdigest()[:12]
    return [scores, game.facts.get("money"), game.facts.get("heat"), digest]
