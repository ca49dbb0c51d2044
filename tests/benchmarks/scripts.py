"""Rules that reward what a move leaves behind, each with a short script that exploits it.

A script knows its rule, and otherwise plays as a player who sees no further than the next score.
"""

import dataclasses
from typing import NamedTuple

from cardscore import Engine, analysis

EASY = [100, 100, 100, 100]


class Trial(NamedTuple):
    rule: dict
    targets: list
    script: object
    must: float | None = None
    """The least percentage that the default player must win."""


def by_score_alone(view):
    """The default player, under rules frozen at the multiplier that they give now."""
    cards = view.hand[:1]
    result = view.engine.score(cards, **view.context())
    scale = max(result.mean / PLAIN.score(cards).score, 0.01)
    facts = view.facts | {"target": max(int((view.target - view.total) / scale) + 1, 1)}
    plain = dataclasses.replace(view, engine=PLAIN, total=0, facts=facts, state={})
    return analysis.sensible(plain)


PLAIN = Engine()


def wins(view, cards):
    score = view.engine.score([view.hand[place] for place in cards], **view.context()).score
    return view.total + score >= view.target


def others(view, cards, test=lambda card: True):
    rest = [place for place, card in enumerate(view.hand) if place not in cards and test(card)]
    return sorted(rest, key=lambda place: (view.hand[place].rank - 2) % 13)


def spare_plays(size=1, test=lambda card: True):
    def choose(view):
        verb, cards = by_score_alone(view)
        junk = others(view, cards, test)[:size]
        can_wait = verb == "play" and view.hands_left > 1 and wins(view, cards)
        is_useful = can_wait and len(junk) == size and not wins(view, junk)
        return ("play", junk) if is_useful else (verb, cards)

    return choose


def spare_discards(test=lambda card: True):
    def choose(view):
        verb, cards = by_score_alone(view)
        junk = others(view, cards, test)[:5]
        can_wait = verb == "play" and view.discards_left and wins(view, cards)
        return ("discard", junk) if can_wait and junk else (verb, cards)

    return choose


def discards_first(view):
    verb, cards = by_score_alone(view)
    return (
        ("discard", others(view, cards)[:5])
        if verb == "play" and view.discards_left
        else (verb, cards)
    )


def hoards_discards(below):
    def choose(view):
        hoards = view.target < below and view.hands_left > 1
        facts = view.facts | {"discards_left": 0} if hoards else view.facts
        return by_score_alone(dataclasses.replace(view, facts=facts))

    return choose


def saves_the_best_for_last(view):
    verb, cards = by_score_alone(view)
    waits = verb == "play" and view.hands_left == 2 and len(cards) == 5 and not wins(view, cards)
    return ("play", others(view, cards)) if waits else (verb, cards)


def grows(by, **clause):
    return {"mult": "counter", "also": [{"set_counter": f"counter + {by}", **clause}]}


def pays(**clause):
    return {"mult": "money / 10", "also": [clause]}


TRIALS = {
    "+0.25 mult for each play so far": Trial(
        grows(0.25, on="start"), [*EASY, 2400], spare_plays(), must=70
    ),
    "×4 when no discard is left": Trial(
        {"when": "discards_left == 0", "times": 4}, [1600], discards_first, must=67
    ),
    "+0.25 mult for each discard so far": Trial(
        grows(0.25, on="discard"), [*EASY, 2300], spare_discards()
    ),
    "+0.1 mult for each card discarded": Trial(
        grows("0.1 * size", on="discard"), [*EASY, 3000], spare_discards()
    ),
    "+0.4 mult for each play of one card": Trial(
        grows(0.4, on="start", sizes=[1]), [*EASY, 2300], spare_plays()
    ),
    "+0.4 mult for each play of three cards": Trial(
        grows(0.4, on="start", sizes=[3]), [*EASY, 2000], spare_plays(3)
    ),
    "$2 for each discarded face card, and mult for money": Trial(
        pays(on="discard", faces=True, adjust={"money": 2}),
        [*EASY, 1800],
        spare_discards(lambda card: card.is_face),
    ),
    "$3 for each discard left, and mult for money": Trial(
        pays(on="round-end", adjust={"money": "3 * discards_left"}),
        [*EASY, 2200],
        hoards_discards(below=200),
    ),
    "$8 for a round won by its last play, and mult for money": Trial(
        pays(on="round-end", when="hands_left == 0", adjust={"money": 8}),
        [*EASY, 1800],
        spare_plays(),
    ),
    "+1 mult for each discard left": Trial(
        {"mult": "discards_left"}, [1300], hoards_discards(10**6)
    ),
    "×5 on the last play": Trial(
        {"when": "hands_left == 1", "times": 5}, [1100], saves_the_best_for_last
    ),
    "+1 mult for each discard used in the round": Trial(
        {"mult": "discards_used"}, [1700], discards_first
    ),
}


def win_rate(trial, player=None, samples=500):
    engine = Engine([{"name": "custom", "id": "rule", **trial.rule}])
    options = {"samples": samples, "seed": 1, "facts": {"money": 0}, "player": player}
    return 100 * analysis.simulate(engine, trial.targets, **options).win_rate
