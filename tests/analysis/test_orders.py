"""The best play includes its order."""

import pytest

from cardscore import Engine, Mult, Points, Times
from cardscore._tables.scorer import Scorer
from cardscore.analysis import best_order, best_plays, draw, odds
from helpers import TEN, cli_json, plugin

HEARTS = {"name": "custom", "id": "hearts", "suits": ["hearts"], "mult": 4}
SPADES = {"name": "custom", "id": "spades", "suits": ["spades"], "times": 3}
FLAGS = "--with=custom:id=h,suits=hearts,mult=4", "--with=custom:id=s,suits=spades,times=3"
HEART_FIRST = {
    "by the multiplier": [HEARTS, SPADES],
    "by index": [
        plugin(
            postprocess_card=lambda card, index: (
                Times(15) if index == 0 and "hearts" in card.suits else None
            )
        )
    ],
    "by the play": [
        plugin(postprocess_hand=lambda play: Times(15) if "hearts" in play.cards[0].suits else None)
    ],
}


@pytest.mark.parametrize("rules", HEART_FIRST)
@pytest.mark.parametrize("cards", ["KS KH 2C", "KH KS 2C"])
def test_every_question_plays_the_heart_first(rules, cards):
    engine = Engine(HEART_FIRST[rules])
    best = best_plays(engine, cards)[0]
    assert (engine.format(best.cards), best.score) == ("KH KS", 40 * 15)
    assert (
        best_plays(engine, cards, top=3)[0].score == best_order(engine, cards).result.score == 600
    )
    assert odds(engine, deal=3, keep=cards).mean == 600
    assert engine.compare([cards[:5], "3D 4D"], board="2C", by="score").results[0].score == 600
    dead = [card for card in engine.deck if card not in engine.parse(cards + " 3D")]
    assert draw(engine, cards, dead=dead).choices[0].mean == 600


def test_the_cards_can_be_left_as_they_are_given():
    assert cli_json("best", "KS KH 2C", *FLAGS)["plays"][0]["score"] == 600
    assert cli_json("best", "KS KH 2C", *FLAGS, "--no-reorder")["plays"][0]["score"] == 40 * 7
    choices = cli_json("draw", "KS KH", "--top=4", *FLAGS, "--no-reorder")["choices"]
    assert [choice["mean"] for choice in choices if not choice["discard"]] == [280]


def test_a_showdown_of_whole_plays_takes_them_as_they_are_given():
    showdown = Engine([HEARTS, SPADES]).compare(["KS KH", "QH QS"], by="score")
    assert [result.score for result in showdown.results] == [280, 600]


def test_no_other_order_is_scored_where_none_can_matter(monkeypatch):
    plays, total = [], Scorer.total
    monkeypatch.setattr(Scorer, "total", lambda *given: plays.append(given[1]) or total(*given))
    engine = Engine([*TEN[4:], HEARTS])
    best_plays(engine, "AS KS KH 9S 7D 4S 3H 2C")
    assert len(plays) == 218 + 1  # And the result.


def test_a_hand_with_too_many_orders_to_try_is_still_answered(monkeypatch):
    monkeypatch.setattr("cardscore.analysis._best.plays.orders_for.__defaults__", (2_000,))
    last_ace = plugin(postprocess_hand=lambda play: Points(1) if play.cards[-1].rank == 1 else None)
    cards = "AS KS QS JS 10S 2H 2D 2C 3H 3D 3C 4H 4D 4C 7H 7D 7C 8H"
    assert best_plays(Engine([last_ace]), cards)[0].score == 800 + 51 + 1


def test_a_large_question_reorders_only_the_likeliest_plays_where_each_has_many_orders():
    heart_first = HEART_FIRST["by the play"]
    found = odds(Engine(heart_first), deal=8, keep="AS AD AC AH 8C", samples=120, seed=1)
    assert found.mean == (420 + 4 * 11) * 15
    assert any("likeliest few" in note for note in found.notes)


def test_a_play_with_too_many_orders_is_improved_one_shift_at_a_time():
    def by_rank(card):
        return Mult(card.rank) if card.rank % 2 else Times(card.rank)

    long_plays = plugin(preprocess_rules=lambda rules: rules.replace(sizes=(10,)))
    engine = Engine([long_plays, "all-cards-score", plugin(postprocess_card=by_rank)])
    best = best_plays(engine, "10H 8S 6H 4S 2D 9D 7C 5D 3C AD")[0]
    assert best.mult == (1 + 9 + 7 + 5 + 3 + 1) * 10 * 8 * 6 * 4 * 2
