"""Questions under rules that go by rank, have dice, or have no pay for wild cards."""

from collections import Counter
from itertools import combinations

import pytest

from cardscore import Calculation, Card, CardscoreError, Engine, Rules, hookimpl
from cardscore.analysis import best_plays, draw, equity, odds, simulate
from cardscore.analysis._shared import search
from cardscore.analysis._shared.assumptions import NOT_PUT_BACK, is_like_dice

TINY = {"ranks": [1, 2, 3, 4, 5, 13], "suits": ["spades", "hearts"]}


def ace_to_five(cards):
    """The lower the better: first the sets, then the ranks from the largest set down."""
    groups = sorted(((n, rank) for rank, n in Counter(c.rank for c in cards).items()), reverse=True)
    return [n for n, _ in groups], [rank for _, rank in groups]


def share_beaten(cards, lows):
    own = ace_to_five(cards)
    return sum((own < low) + (own == low) / 2 for low in lows) / len(lows)


def test_lowball_throws_the_king():
    engine = Engine(["lowball"])
    best = draw(engine, "AC 2D 3H 4S KD").choices[0]
    assert (best.discard, best.exact) == (engine.parse("KD"), True)
    # Five to nine high, 15 cards worth ten, and three of each pair.
    scores = 4 * (10 + 11 + 12 + 13 + 14) + 15 * 15 + 3 * (42 + 24 + 26 + 28)
    assert best.mean == pytest.approx(scores / 47)


def test_every_lowball_draw_beats_what_brute_force_says():
    engine = Engine(["lowball"], deck=TINY)
    hand = engine.parse("AS 2S 2H 4S KS")
    lows = [ace_to_five(play) for play in combinations(engine.deck, 5)]
    unseen = [card for card in engine.deck if card not in hand]
    choices = draw(engine, hand, top=None).choices
    for choice in choices:
        drawn = combinations(unseen, len(choice.discard))
        shares = [share_beaten(choice.keep + more, lows) for more in drawn]
        assert choice.beats == pytest.approx(sum(shares) / len(shares))
    assert [c.beats for c in choices] == sorted((c.beats for c in choices), reverse=True)


def test_the_odds_of_a_lowball_draw_follow_the_best_holds():
    engine = Engine(["lowball"], deck={"cards": "AS 2S 3S 4S 6S KS AH 2H"})
    lows = [ace_to_five(play) for play in combinations(engine.deck, 5)]
    shares = {frozenset(play): share_beaten(play, lows) for play in combinations(engine.deck, 5)}
    unpaired = []
    for deal in combinations(engine.deck, 5):
        unseen = [card for card in engine.deck if card not in deal]
        holds = [
            [frozenset(kept + more) for more in combinations(unseen, 5 - size)]
            for size in (5, 4, 3, 2)
            for kept in combinations(deal, size)
        ]
        means = [round(sum(map(shares.get, finals)) / len(finals), 9) for finals in holds]
        finals = holds[means.index(max(means))]
        unpaired.append(sum(len({c.rank for c in final}) == 5 for final in finals) / len(finals))
    found = odds(engine, draw=True).probability("high-card")
    assert found == pytest.approx(sum(unpaired) / len(unpaired))


@pytest.mark.parametrize("table_from", [0, 10**9])
@pytest.mark.parametrize("rule", ["lowball", "hi-lo"])
def test_a_deal_counts_the_play_of_best_plays(rule, table_from, monkeypatch):
    monkeypatch.setattr(search, "TABLE_BEATS_ONE_BY_ONE", table_from)
    engine = Engine([rule], deck={"cards": "AS 2S 3S 4S 5H 6S KS AH 2H KH"})
    best = [best_plays(engine, deal)[0] for deal in combinations(engine.deck, 7)]
    found = odds(engine, deal=7)
    assert found.hands == Counter(result.hand for result in best)
    assert found.scores == Counter(result.score for result in best)
    assert any("split the pot" in note for note in found.notes) == (rule == "hi-lo")


@pytest.mark.parametrize(("rule", "reason"), [("omaha", "no board"), ("hi-lo", "split the pot")])
def test_a_draw_is_refused_with_a_board_or_a_split_pot(rule, reason):
    with pytest.raises(CardscoreError, match=reason):
        draw(Engine([rule]), "AC 2D 3H 4S KD")
    with pytest.raises(CardscoreError, match=reason):
        odds(Engine([rule]), draw=True)


def test_a_deal_is_refused_with_a_board():
    with pytest.raises(CardscoreError, match="no board"):
        odds(Engine(["omaha"]), deal=7)


class Dice:
    def __init__(self, compare_by="score"):
        self.compare_by = compare_by

    @hookimpl
    def base_rules(self):
        deck = [Card(rank, "spades") for rank in range(1, 7)]
        return Rules(deck=deck, any_copies=True, sizes=[2], compare_by=self.compare_by)

    @hookimpl
    def calculate(self, cards):
        return Calculation(hand="roll", points=sum(card.rank for card in cards))


def test_dice_get_a_note_from_every_question_that_deals():
    engine = Engine(calculator=Dice())
    pot = equity(engine, ["2S", "3S"], board_size=1)
    for answer in (odds(engine), draw(engine, "2S 3S"), pot):
        assert NOT_PUT_BACK in answer.notes


def test_a_simulation_with_dice_gets_that_note_too():
    engine = Engine(calculator=Dice("score"))
    assert NOT_PUT_BACK in simulate(engine, 10, hand_size=3, samples=5).notes


def test_a_real_deck_that_allows_copies_is_not_like_dice():
    assert not is_like_dice(Rules(any_copies=True))


def test_a_draw_by_a_rank_that_has_no_table_needs_a_target():
    engine = Engine(calculator=Dice("rank"))
    with pytest.raises(CardscoreError, match="Give a target"):
        draw(engine, "2S 6S")
    assert draw(engine, "2S 6S", target=11).choices[0].chance == 1 / 4


@pytest.mark.parametrize("wild", ["jokers", "wild-cards"])
def test_only_a_pay_table_for_wild_cards_takes_them(wild):
    with pytest.raises(CardscoreError, match="wild cards"):
        Engine([wild], calculator="video-poker")
    deuces = Engine([wild], calculator={"name": "video-poker", "game": "deuces-wild"})
    assert deuces.score("AS KS QS JS " + ("JOKER" if wild == "jokers" else "2H")).score == 25
