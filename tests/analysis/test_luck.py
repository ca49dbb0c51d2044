"""With no luck given, questions go by the mean and by the real outcomes."""

import functools
import random
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from cardscore import Chance, Engine, Points, Remember, Times
from cardscore.analysis import best_order, best_plays, compare_rulesets, draw, equity, odds
from helpers import cli_json, plugin, seeds
from outcomes import chancy_ruleset, every_outcome

CLUBS = {"name": "custom", "id": "clubs", "suits": ["clubs"], "chance": "9/10", "times": 10}
CLUBS_FLAG = "--with=custom:id=clubs,suits=clubs,chance=9/10,times=10"
GAIN = Fraction(91, 10)  # The mean of that rule's multiplier.
BONUS = {"name": "custom", "id": "bonus", "sizes": [1], "chance": "1/10", "times": 100}
SEES_THE_PLAY = plugin(postprocess_hand=lambda play: None)


@pytest.mark.parametrize(("luck", "card"), [(None, "9C"), ("worst", "AH"), ("best", "9C")])
def test_the_best_play_goes_by_the_mean_unless_a_luck_is_given(luck, card):
    engine, flags = Engine([CLUBS]), ["--luck", luck] if luck else []
    assert engine.format(best_plays(engine, "AH 9C", luck=luck)[0].cards) == card
    assert engine.format(best_order(engine, "AH 9C", luck=luck).result.cards) == card
    assert cli_json("best", "AH 9C", CLUBS_FLAG, *flags)["plays"][0]["cards"] == [card]


def test_the_best_play_of_each_row_of_a_file_goes_by_the_mean():
    assert cli_json("best", "--file=-", CLUBS_FLAG, input="AH 9C\n")["cards"] == ["9C"]


def test_a_draw_keeps_the_card_with_the_best_mean():
    best = cli_json("draw", "AH 9C", CLUBS_FLAG)["choices"][0]
    assert "9C" in best["keep"]
    assert cli_json("draw", "AH 9C", CLUBS_FLAG, "--luck=worst")["choices"][0]["keep"] == ["AH"]


def test_each_and_sweeps_show_what_a_chance_adds_to_the_mean():
    # A card alone scores 5 and its value, and the 13 values of a suit add up to 95.
    adds = Fraction(13 * 5 + 95, 52) * (GAIN - 1)
    assert cli_json("odds", "--size=1", "--each", CLUBS_FLAG)["each"][0]["adds"] == pytest.approx(
        adds
    )
    swept = compare_rulesets(odds, Engine([CLUBS]), size=1, sweep={"clubs.chance": [0, 1]})
    assert [v.answer.mean for v in swept.variants] == pytest.approx([160 / 13, 160 / 13 * 13 / 4])


def test_a_chance_of_less_than_a_point_is_not_rounded_away():
    found = odds(Engine([plugin(postprocess_hand=lambda: Chance(0.1, Points(5)))]), size=1)
    assert (found.mean, found.luck) == (pytest.approx(160 / 13 + 0.5), "mean")
    assert "in the histogram" in found.notes[-1]


def test_odds_without_chance_are_the_same_under_any_default():
    engine = Engine([plugin(postprocess_hand=lambda: Times(1.5))])
    assert odds(engine, size=2) == odds(engine, size=2, luck="worst")


@pytest.mark.parametrize("others", [[], [SEES_THE_PLAY]])
@pytest.mark.parametrize(("target", "chance"), [(16, 1), (17, 0.1), (1600, 0.1), (1601, 0)])
def test_the_chance_of_a_target_comes_from_the_outcomes_and_not_the_mean(others, target, chance):
    choices = draw(Engine([BONUS, *others]), "AH", target=target, top=None).choices
    kept = next(choice for choice in choices if not choice.discard)
    assert (kept.chance, kept.mean) == pytest.approx((chance, 16 * 10.9))


@pytest.mark.parametrize("others", [[], [SEES_THE_PLAY]])
def test_a_sure_win_beats_a_play_with_a_higher_mean(others):
    engine = Engine([BONUS, *others], deck={"ranks": [2, 3, 4, 13]})
    # The pair is sure to score 40. A king alone scores 163.5 on average, but mostly 15.
    best = draw(engine, "KH KD 2C", target=40).choices[0]
    assert (best.keep[:2], best.chance) == (engine.parse("KH KD"), 1)


def test_equity_by_score_rolls_the_chances_unless_a_luck_is_given():
    ask = functools.partial(equity, Engine([CLUBS]), ["AH", "9C"], board_size=0, by="score", seed=1)
    assert ask(samples=1000).players[1].equity == pytest.approx(0.9, abs=0.03)
    assert ask(luck="worst").players[1].equity == 0
    assert equity(Engine(), ["AH", "9C"], board_size=0, by="score").exact


def test_slow_chance_makes_a_large_question_an_estimate():
    rule = plugin(
        postprocess_start=lambda: Chance(0.5, Remember(1)),
        postprocess_hand=lambda state: Times(3) if state else None,
    )
    deck = {"ranks": [2, 3, 4, 13]}
    found = odds(Engine([rule], deck=deck), deal=8, samples=100, seed=1)
    assert found.mean == pytest.approx(
        2 * odds(Engine(deck=deck), deal=8, samples=100, seed=1).mean
    )
    assert any("likeliest few" in note for note in found.notes)


class Truth:
    """Each hand's best, from every outcome of every order of every play."""

    def __init__(self, engine, context, target):
        self.engine, self.context, self.target = engine, context, target

    def of_hand(self, hand):
        found = [
            self.of_play(play, [card for card in hand if card not in play])
            for size in range(1, len(hand) + 1)
            for play in permutations(hand, size)
        ]
        return [max(column) for column in zip(*found, strict=True)]

    def of_play(self, play, held):
        result = self.engine.score(play, held=held, **self.context)
        scores = every_outcome(self.engine, play, most=200, held=held, **self.context)
        if scores is None:
            pytest.skip("the chances can fall in too many ways to try")
        chance = sum(odds for score, odds in scores.items() if score >= self.target)
        return result.mean, chance, min(scores), max(scores)


@pytest.mark.parametrize("seed", seeds(16, always=4))
def test_a_draw_is_that_of_trying_every_order_and_outcome(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr("cardscore.analysis._shared.search.TABLE_BEATS_ARRAYS", 0)
    engine, context = chancy_ruleset(seed, cards="3H 3S 4H 4C 5D 3D")
    cards = random.Random(seed).sample(engine.deck, 6)
    hand, pool = cards[:3], sorted(cards[3:5], key=engine.deck.index)
    ask = functools.partial(draw, engine, hand, dead=cards[5:], top=None, target=60, **context)
    of_hand = functools.cache(Truth(engine, context, 60).of_hand)
    for column, luck in enumerate([None, None, "worst", "best"]):
        for choice in ask(luck=luck).choices:
            finals = [(*choice.keep, *more) for more in combinations(pool, len(choice.discard))]
            truth = float(sum(of_hand(final)[column] for final in finals) / len(finals))
            if column == 0:  # A play that chance has no say in is rounded down.
                assert truth - 1 < choice.mean <= truth + 1e-9 * abs(truth)
            else:
                assert (choice.chance if column == 1 else choice.mean) == pytest.approx(truth)


@pytest.mark.parametrize("seed", seeds(20, always=4))
@pytest.mark.parametrize("luck", [None, "worst", "best"])
def test_the_odds_by_arrays_are_those_of_scoring_each_play(seed, luck):
    engine, context = chancy_ruleset(seed, cards="3H 3S 4H 4C 5D 3D 5H KS")
    results = [
        engine.score(p, luck=luck or "worst", **context) for p in combinations(engine.deck, 4)
    ]
    means = [result.score if luck else result.mean for result in results]
    truth, found = sum(means) / len(means), odds(engine, size=4, luck=luck, **context).mean
    rounding = 0 if luck else sum(mean % 1 for mean in means) / len(means)
    assert truth - rounding - 1e-6 <= found <= truth + 1e-6
