"""The advice agrees with the rounds that follow it."""

import copy
import json
from pathlib import Path

import pytest

from cardscore.analysis import best_plays
from cardscore.rounds import Round
from cardscore_balatro import advise

STATE = json.loads(Path(__file__).with_name("state.json").read_text())
GREEN_JOKER = {"key": "j_green_joker", "value": {"effect": "(Currently +1 Mult)"}}
JOKERS = """
    misprint space bloodstone business reserved_parking lucky_cat oops 8_ball glass green_joker
    ramen banner mystic_summit burnt castle yorick hit_the_road mail faceless trading blue_joker
"""
BOSSES = ("The Serpent", "The Hook", "The Wheel", "The Fish")


def cards(text):
    def card(word):
        face, *tags = word.split(":")
        modifier = {"enhancement": tags[0].upper()} if tags else []
        return {"value": {"rank": face[0], "suit": face[1]}, "modifier": modifier}

    return [card(word) for word in text.split()]


def last_hand(jokers, target, boss=None, hand="AH KH 9H 5H 2S", pile="3H 4H 7H 8H JH QH"):
    state = copy.deepcopy(STATE) | {"hands": {}, "deck": "YELLOW"}
    state["jokers"]["cards"] = [{"key": f"j_{j}"} if isinstance(j, str) else j for j in jokers]
    state["hand"] = {"limit": len(hand.split()), "cards": cards(hand)}
    state["cards"] = {"cards": cards(pile)}
    blind = {"status": "CURRENT", "score": target}
    state["blinds"] = {"boss": blind | {"name": boss}} if boss else {"big": blind}
    state["round"] |= {"hands_left": 1, "discards_left": 1}
    return state


def scores_after(advice, rounds):
    """Make the advised discard and then the best play, in rounds with other seeds."""
    start, scores = advice.position.view, []
    for seed in range(rounds):
        game = Round.from_view(start, seed=seed)
        game.discard(advice.positions(advice.discard.discard))
        view = game.view()
        (best,) = best_plays(view.engine, view.hand, top=1, **view.context())
        scores.append(game.play([view.hand.index(card) for card in best.cards]).score)
    return scores


@pytest.mark.parametrize(
    ("joker", "target", "chance"), [("misprint", 500, 0.86), (GREEN_JOKER, 420, 1 / 15)]
)
def test_the_chance_counts_luck_and_what_a_discard_costs(joker, target, chance):
    advice = advise(last_hand([joker], target), seed=1)
    wins = sum(score >= target for score in scores_after(advice, 300))
    assert not advice.discard.exact
    assert advice.discard.chance == pytest.approx(wins / 300, abs=0.08)
    assert advice.discard.chance == pytest.approx(chance, abs=0.08)
    low, high = advice.outlook.interval
    assert high - low <= 0.105


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("jokers", "boss"),
    [*(([joker], None) for joker in JOKERS.split()), *(([], boss) for boss in BOSSES)],
)
def test_the_mean_is_that_of_played_rounds(jokers, boss):
    hand, pile = "AH:lucky KH 9H:glass 5H JS", "3H 4H 7H 8H JH QH KC"
    advice = advise(last_hand(jokers, 500, boss, hand, pile), samples=100, seed=1)
    scores = scores_after(advice, 100)
    mean = sum(scores) / len(scores)
    margin = 1.96 * (sum((score - mean) ** 2 for score in scores) / 99 / 100) ** 0.5
    assert abs(advice.discard.mean - mean) <= 1.5 * (margin + advice.discard.margin)


def test_the_serpent_draws_three_cards():
    """A flush then needs one heart among three cards of four, where it was one card of four."""
    states = [last_hand([], 280, boss, pile="3H 4C 7D 8S") for boss in (None, "The Serpent")]
    plain, serpent = (advise(state, seed=1).discard.chance for state in states)
    assert (plain, serpent) == pytest.approx((0.25, 0.75), abs=0.08)


@pytest.mark.exhaustive
def test_seeds_agree_on_the_discard_or_call_it_close():
    advices = [advise(last_hand(["misprint"], 500), seed=seed) for seed in range(4)]
    for advice in advices:
        named = [choice.discard for choice in (advice.discard, *advice.too_close)]
        assert advices[0].discard.discard in named


def test_samples_reach_the_discard():
    advice = advise(last_hand(["misprint"], 500), samples=30, seed=1)
    assert (advice.discard.samples, advice.outlook.samples) == (30, 30)


def test_progress_never_goes_back_or_beyond_its_total():
    shares = []
    advise(last_hand(["misprint"], 500), seed=1, progress=lambda n, of: shares.append(n / of))
    assert shares == sorted(shares)
    assert shares[0] < shares[-1] <= 1
