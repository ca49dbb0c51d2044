import math
import random
from fractions import Fraction

import pytest

from cardscore import Adjust, Chance, ChangeCard, Engine, Mult, OneOf, Points, Repeat, Tally, Times
from cardscore.analysis import best_plays, odds
from cardscore.testing import score
from helpers import cli, cli_json, plugin, replayed, seeds
from outcomes import chancy_ruleset, every_outcome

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


@pytest.mark.parametrize(
    ("effects", "at_end", "worst", "best"),
    [
        (OneOf([Points(500), Mult(1)]), lambda: None, 15 * 2, 515),
        (OneOf([Points(500), Mult(1), Points(5)]), lambda: None, 20, 515),
        (Chance(0.5, Times(3)), lambda: Points(-25), -30, -10),
        (Chance(0.5, Points(5)), lambda: Mult(-3), -40, -30),
        (Chance(0.5, Tally("hit")), lambda tally: Points(-10 * tally["hit"]), 5, 15),
        (Chance(0.5, Points(5)), lambda points: Times(10) if points < 20 else None, 20, 150),
    ],
)
@pytest.mark.parametrize("luck", ["worst", "best", "roll"])
def test_the_range_is_right_where_rank_misleads(effects, at_end, worst, best, luck):
    rule = plugin(postprocess_card=lambda: effects, postprocess_hand=at_end)
    result = score("KH", rule, luck=luck)
    assert (result.worst, result.best) == (worst, best)
    assert result.score == {"worst": worst, "best": best}.get(luck, result.score)
    assert math.prod(replayed(result)) == result.score


def test_a_chance_that_costs_more_than_it_gives_is_the_worst_luck():
    rule = "--with=custom:id=deal,chance=1/2,points=-20,times=1.1"
    worst, best = cli_json("score", "KH KD", rule), cli_json("score", "KH KD", rule, "--luck=best")
    assert (worst["score"], worst["worst"], worst["steps"][-1]["points"]) == (22, 22, 20)
    assert (best["score"], best["best"], best["steps"][-1]["points"]) == (40, 40, 40)


def test_the_best_luck_may_mix_the_outcomes_of_like_chances():
    # Each of four triggers adds 10 points, and then 40 more or 1 mult: (45 + 40n) * (5 - n).
    rule = plugin(postprocess_card=lambda: [OneOf([Points(40), Mult(1)]), Repeat(3)])
    assert [score("KH", rule, luck=luck).score for luck in ("worst", "best")] == [205, 125 * 3]


def test_a_hook_sees_what_a_sure_chance_gave():
    deal = Chance(0.5, [Points(-10), Times(1.1)])
    rule = plugin(
        postprocess_card=lambda: Chance(1, Times(2)),
        postprocess_hand=lambda mult: deal if mult == 2 else None,
    )
    result = score("KH", rule)
    assert (result.score, result.worst, result.best) == (11, 11, 30)


def test_past_the_bound_on_paths_each_chance_is_still_turned_while_that_helps():
    rule = plugin(
        postprocess_card=lambda: [Chance(0.5, Tally("hit")), Repeat(11)],
        postprocess_hand=lambda tally: Points(-((tally["hit"] - 3) ** 2)),
    )
    result = score("KH", rule, luck="best")
    assert (result.score, result.best, result.worst) == (125, 125, 125 - 9**2)


@pytest.mark.parametrize(("luck", "points"), [("worst", 5 + 11), ("best", 5 + 19)])
def test_luck_tries_each_outcome_that_changes_a_card_before_it_scores(luck, points):
    changes = OneOf(ChangeCard(extra=extra, index=0) for extra in (4, 9, 1, 5))
    result = score("KH", plugin(postprocess_start=lambda: changes), luck=luck)
    assert (result.score, replayed(result)) == (points, (points, 1))
    assert [change.effect.extra for change in result.changes] == [points - 15]


def test_a_search_through_very_many_chances_ends_with_the_range_in_order():
    rule = plugin(
        postprocess_card=lambda: [Chance(0.5, Points(1)), Repeat(999)],
        postprocess_hand=lambda: Times(-1),
    )
    result = score("KH", rule)
    assert (result.worst, result.best) == (-(5 + 11 * 1000), -(5 + 10 * 1000))


@pytest.mark.parametrize("seed", seeds(200, always=50))
def test_the_worst_and_the_best_luck_give_the_extremes_of_every_outcome(seed):
    engine, context = chancy_ruleset(seed)
    dealt = random.Random(seed).sample(engine.deck, 5)
    for size in (1, 2, 3):
        cards, context["held"] = dealt[:size], dealt[3:]
        worst, best = (engine.score(cards, **context, luck=luck) for luck in ("worst", "best"))
        assert (worst.score, best.score) == (worst.worst, worst.best) == (best.worst, best.best)
        assert [math.floor(math.prod(replayed(r))) for r in (worst, best)] == [
            worst.score,
            best.score,
        ]
        if scores := every_outcome(engine, cards, most=64, **context):
            assert (worst.score, best.score) == (min(scores), max(scores))


def test_a_won_chance_of_a_tally_has_a_step():
    result = score("KH", plugin(postprocess_card=lambda: Chance(0.5, Tally("hit"))), luck="best")
    assert (result.steps[-1].kind, result.steps[-1].text) == ("chance", "KH: by chance, counts hit")


@pytest.mark.exhaustive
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
    assert "assumes the worst luck" in cli("odds", "--size=2", "--luck=worst", rule).stderr
    assert "counts as its mean" in cli("odds", "--size=2", "--each", rule).stderr
    assert cli_json("score", "KH", rule)["mean"] == 82.5
    assert cli("odds", "--size=2").stderr == ""
