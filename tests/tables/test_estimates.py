"""The estimates that the default player plans with, against the plain pipeline."""

import random
import threading
from fractions import Fraction

import numpy as np
import pytest

from cardscore import Adjust, Chance, Engine, Mult, PlayError, Points, Times
from cardscore._engine.internals import context_for
from cardscore._tables import sets
from cardscore.analysis._shared.setting import Setting
from helpers import TEN, plugin, replayed, seeds
from rulesets import AtStart, PerCard, Repeats


@pytest.mark.parametrize("seed", seeds(40, always=10))
def test_an_estimate_is_the_mean_score_where_the_order_of_the_cards_does_not_matter(seed):
    dice = random.Random(seed)
    on_cards = dice.choice([[Mult(2), Mult(-0.25)], [Times(1.5), Times(0.5)]])
    on_cards += [Points(7), Points(Fraction(1, 3))]
    anywhere = [Points(9), Mult(3), Times(1.15)]
    held, at_end = dice.choice(on_cards), dice.choice([*anywhere, Chance(0.25, Mult(4))])
    own = [
        *(PerCard(dice.choice(on_cards), number) for number in range(2)),
        Repeats(None, dice.randrange(3)),
        AtStart(dice.choice(anywhere), 0),
        plugin(postprocess_held=lambda card: held if card.rank > 10 else None),
        plugin(postprocess_hand=lambda hand: at_end if "f" in hand else None),
    ]
    built_in = [name for name in dice.sample(TEN, 4) if name != "short-play-bonus"]
    engine = Engine([{"name": rule, "id": str(n)} for n, rule in enumerate(own)] + built_in)
    setting = Setting(engine, context_for(engine)._replace(luck="mean"))
    indexes = dice.sample(range(52), 8)
    hand = [engine.deck[index] for index in indexes]
    found, _, _ = setting.bulk.estimator(engine.deck, 5).each_of(np.array(indexes))
    compared = 0
    for number, subset in enumerate(sets.subsets(8, 5).T.tolist()):
        whole = engine.score([hand[place] for place in subset])
        scoring = [subset[index] for index in whole.scoring]
        assert np.flatnonzero(found.scoring[:, number]).tolist() == scoring
        others = [card for place, card in enumerate(hand) if place not in scoring]
        result = engine.score([hand[place] for place in scoring], held=others)
        assert replayed(result) == (result.points, result.mult)
        if result.calculation.contains == whole.calculation.contains:
            assert found.scores[number] == pytest.approx(float(result.mean))
            compared += 1
    assert (compared > 20, found.is_rough.any()) == (True, False)


def best_estimate(engine, **facts):
    """Of a hand with a pair of twos and a straight."""
    hand = np.array([engine.deck.index(card) for card in engine.parse("2S 2H 3C 4D 5S 6H KC 9D")])
    setting = Setting(engine, context_for(engine, facts=facts)._replace(luck="mean"))
    return setting.bulk.estimator(engine.deck, 5).each_of(hand)[0].scores.max()


def test_estimates_follow_a_fact_that_a_hook_reads_only_now_and_then():
    def bonus(hand, facts):
        return Points(facts["bonus"]) if facts["is_open"] and hand == "straight" else None

    engine = Engine([plugin(postprocess_hand=bonus)])
    cases = [(False, 100), (False, 200), (True, 200), (True, 300), (False, 300), (True, 200)]
    found = [best_estimate(engine, is_open=is_open, bonus=bonus) for is_open, bonus in cases]
    assert found == [140 + is_open * bonus for is_open, bonus in cases]


@pytest.mark.parametrize("hook", ["postprocess_start", "postprocess_card", "postprocess_hand"])
@pytest.mark.parametrize("failing", [{}, {"is_banned": True}])
def test_a_hook_that_fails_in_one_context_counts_in_the_next(hook, failing):
    def bonus(facts):
        if facts["is_banned"]:
            raise PlayError("not now")
        return Points(100)

    cold, warm = (Engine([plugin(**{hook: bonus})]) for _ in range(2))
    best_estimate(warm, **failing)
    assert best_estimate(warm, is_banned=False) == best_estimate(cold, is_banned=False) > 200


def test_a_fact_that_cannot_be_adjusted_in_one_context_spoils_no_other():
    pays = plugin(postprocess_hand=lambda: Adjust("money", 1))
    reads = plugin(postprocess_hand=lambda facts_now: Points(facts_now["bonus"]))
    engine = Engine([{"name": pays, "id": "pays"}, {"name": reads, "id": "reads"}])
    best_estimate(engine, money="none", bonus=100)
    assert best_estimate(engine, money=0, bonus=100) == 240


def test_a_slow_thread_does_not_undo_what_is_known_of_the_facts_read():
    has_read, may_go_on = threading.Event(), threading.Event()

    def bonus(hand, facts):
        if hand != "pair":
            return Times(facts["factor"]) if hand == "straight" else None
        points = facts["points"]
        if threading.current_thread() is slow:
            has_read.set()
            may_go_on.wait()
        return Points(points)

    engine = Engine([plugin(postprocess_hand=bonus)])
    slow = threading.Thread(target=lambda: engine.score("2S 2H", facts={"points": 7}))
    slow.start()
    has_read.wait()
    try:
        engine.score("2S 2H", facts={"points": 1})
        assert best_estimate(engine, points=1, factor=1) == 140
    finally:
        may_go_on.set()
        slow.join()
    assert best_estimate(engine, points=1, factor=50) == 7000
