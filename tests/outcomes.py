"""Random rulesets that are full of chance, and every way in which a play's chances can fall."""

import random
from collections import Counter

import rulesets
from cardscore import Adjust, Chance, Engine, Mult, OneOf, Points, Times
from cardscore._engine.internals import context_for, ruleset_of
from cardscore._moves.trace import trace_play
from cardscore_core.pipeline import Ledger

EFFECTS = [
    Points(-30), Mult(4), Mult(-2), Times(3), Times(-1), Chance(0.5, Points(5)),
    Chance(0.1, Mult(3)), Chance(0.9, Times(10)), Chance(0.5, [Points(-20), Times(1.1)]),
    OneOf([Points(30), Mult(1)]), OneOf([Times(0.5), Times(1.5)]), Chance(0.25, Adjust("n", 2)),
    Chance(0.5, Mult(1), otherwise=Chance(0.5, Points(-25))), (Chance(0.5, Mult(2)), Times(2)),
    Chance(1, Times(1.5)),
]  # fmt: skip
USUAL = [
    rulesets.PerCard, rulesets.PerCard, rulesets.PerCard, rulesets.AtStart, rulesets.PerHand,
    rulesets.Repeats, rulesets.ReadsFactsNow,
]  # fmt: skip
OTHERS = [
    rulesets.PerPosition, rulesets.PerHeld, rulesets.ReadsTheScore, rulesets.SeesThePlay,
    rulesets.Breaks, rulesets.Alters, rulesets.Voids,
]  # fmt: skip


def chancy_ruleset(seed, **deck):
    """An engine, and a context to score in, with no luck."""
    rng = random.Random(seed)
    kinds = rng.sample(USUAL, rng.randint(2, 4)) + rng.sample(OTHERS, rng.choice([0, 0, 1, 2]))
    listed = [
        {"name": kind(rng.choice(EFFECTS), rng.randrange(3)), "id": f"own-{number}"}
        for number, kind in enumerate(kinds)
    ]
    listed += rng.sample(["all-cards-score", "spade-bonus", "four-card-hands"], rng.randrange(3))
    return Engine(listed, deck=deck), {"facts": {"n": rng.randrange(2)}}


def every_outcome(engine, cards, most=300, **context):
    """The probability of each score, or None if the chances can fall in over `most` ways."""
    ruleset, checked = ruleset_of(engine), context_for(engine, **context)
    scores, pending = Counter(), [()]
    for _ in range(most):
        given, taken, odds = pending.pop(), [], [1]

        def decide(gamble, given=given, taken=taken, odds=odds):
            if len(taken) < len(given):
                choice = given[len(taken)]
            else:
                choice = 0
                pending.extend((*taken, other) for other in range(1, len(gamble.outcomes)))
            taken.append(choice)
            odds[0] *= gamble.odds[choice]
            return gamble.outcomes[choice]

        ledger = Ledger(ruleset.rules, checked.facts, decide, explains=False)
        trace_play(ruleset, engine.parse(cards), checked, ledger)
        scores[ledger.score] += odds[0]
        if not pending:
            return dict(scores)
    return None
