"""Every way in which the chances of a play can fall, through the plain pipeline."""

from collections import Counter

from cardscore._engine.internals import context_for, ruleset_of
from cardscore._pipeline.ledger import Ledger
from cardscore._pipeline.score import trace_play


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
