from fractions import Fraction

import pytest

from cardscore import Adjust, Chance, Engine, Mult, OneOf, Points, Repeat, Tally, Times
from cardscore.analysis import best_plays, odds
from cardscore.testing import score
from helpers import cli, cli_json, plugin

TENFOLD = plugin(postprocess_hand=lambda: Chance(0.5, Times(10)))


@pytest.mark.parametrize(
    ("effects", "mean"),
    [
        (Times(1.5), Fraction(45, 2)),
        (Chance(0.2, Mult(20)), 75),
        ([Chance(0.5, Points(10)), Chance(0.5, Times(3))], 20 * 2),
        (Chance(0.5, [Points(15), Times(3)]), (15 + 90) / 2),
        (OneOf([Points(30), Mult(1), None]), (45 + 30 + 15) / 3),
        ([Chance(0.5, Times(2)), Repeat(1)], 25 * Fraction(9, 4)),
        (Chance(0.5, Mult(1), otherwise=Chance(0.5, Points(5))), 15 + (20 + 15) / 4),
    ],
)
@pytest.mark.parametrize("luck", ["worst", "best", "roll"])
def test_the_mean_over_chance(effects, mean, luck):
    result = score("KH", plugin(postprocess_card=lambda: effects), luck=luck)
    assert (result.mean, result.mean_is_exact) == (mean, True)


def test_a_hook_that_reads_what_chance_feeds_makes_it_an_estimate():
    feeds = plugin(postprocess_card=lambda: Chance(0.5, [Tally("hit"), Adjust("money", 1)]))
    reads = score("KH KD", feeds, plugin(postprocess_hand=lambda tally: Times(tally["hit"] ** 2)))
    assert (reads.mean, reads.mean_is_exact) == (40 * Fraction(3, 2), False)
    assert score(
        "KH KD", feeds, plugin(postprocess_hand=lambda tally: Points(tally["other"]))
    ).mean_is_exact


def test_a_won_chance_of_a_tally_has_a_step():
    result = score("KH", plugin(postprocess_card=lambda: Chance(0.5, Tally("hit"))), luck="best")
    assert (result.steps[-1].kind, result.steps[-1].text) == ("chance", "KH: by chance, counts hit")


def test_the_intervals_of_rolled_odds_cover_the_truth():
    engine = Engine([plugin(postprocess_card=lambda: Chance(0.2, Mult(20)))])
    found = [odds(engine, keep="KH", size=1, luck="roll", samples=300, seed=n) for n in range(100)]
    assert 88 <= sum(low <= 75 <= high for low, high in (f.mean_interval() for f in found)) <= 99


def test_a_deal_chooses_its_play_before_the_roll():
    deck = {"ranks": [2, 3, 4, 13]}
    plain = odds(Engine(deck=deck), deal=6).mean
    low, high = odds(
        Engine([TENFOLD], deck=deck), deal=6, luck="roll", samples=1500, seed=1
    ).mean_interval()
    assert low < 5.5 * plain < high


def test_best_breaks_ties_by_the_mean_and_may_go_by_it():
    engine = Engine(
        [
            plugin(
                postprocess_card=lambda card: (
                    Chance(0.2, Mult(20)) if card.rank == 12 and "diamonds" in card.suits else None
                )
            )
        ]
    )
    assert engine.format(best_plays(engine, "8C 9D 10S JH QC QD")[0].cards) == "8C 9D 10S JH QD"
    cards = "8C 9D 10S JH 7C QD QS"
    for options in ({"by": "mean"}, {"luck": "roll"}):
        assert "QD" in engine.format(best_plays(engine, cards, **options)[0].cards)


def test_answers_say_which_luck_they_assume():
    rule = "--with=custom:id=rare,chance=0.5,times=10"
    assert "assumes the worst luck" in cli("score", "KH", rule).stdout
    assert "assumes the worst luck" in cli("odds", "--size=2", "--each", rule).stderr
    assert cli_json("score", "KH", rule)["mean"] == 82.5
    assert cli("odds", "--size=2").stderr == ""
