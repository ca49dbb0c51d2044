"""The estimates that the default player plans with, against the plain pipeline."""

import random
from fractions import Fraction

import numpy as np
import pytest

from cardscore import Chance, Engine, Mult, Points, Times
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


def test_estimates_follow_a_fact_that_a_hook_reads_only_now_and_then():
    def bonus(hand, facts):
        return Points(facts["bonus"]) if facts["is_open"] and hand == "pair" else None

    engine, pair = Engine([plugin(postprocess_hand=bonus)]), "2S 2H 5C 7D 9S JH KC 4D"
    hand = np.array([engine.deck.index(card) for card in engine.parse(pair)])

    def best(**facts):
        setting = Setting(engine, context_for(engine, facts=facts)._replace(luck="mean"))
        return setting.bulk.estimator(engine.deck, 5).each_of(hand)[0].scores.max()

    plain = Engine().score("2S 2H").score
    cases = [(False, 100), (False, 200), (True, 200), (True, 300), (False, 300), (True, 200)]
    found = [best(is_open=is_open, bonus=bonus) for is_open, bonus in cases]
    assert found == [plain + is_open * bonus for is_open, bonus in cases]
