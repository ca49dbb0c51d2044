import random
from itertools import combinations, combinations_with_replacement, pairwise

import pytest
import treys

from cardscore import Card, Engine
from helpers import cli, cli_json, refusal

ENGINE = Engine()
TREYS = treys.Evaluator()
SUITS = ["clubs", "diamonds", "hearts", "spades"]


def for_treys(cards):
    return [treys.Card.new(str(card).replace("10", "T").capitalize()) for card in cards]


def test_all_7462_strengths_are_in_treys_order():
    plays = [[Card(rank, "spades") for rank in ranks] for ranks in combinations(range(1, 14), 5)]
    for ranks in combinations_with_replacement(range(1, 14), 5):
        if len(set(ranks)) > 1:
            plays.append([Card(rank, SUITS[place % 4]) for place, rank in enumerate(ranks)])
    by_rank = {TREYS.evaluate(for_treys(play), []): play for play in plays}
    assert sorted(by_rank) == list(range(1, 7463))
    engine = Engine(deck={"copies": "any"})
    for better, worse in pairwise(by_rank[rank] for rank in range(1, 7463)):
        assert engine.winners([worse, better], by="rank") == [1]


def test_seven_card_deals_have_treys_winners():
    dice, ties = random.Random(7), 0
    for _ in range(400):
        cards = dice.sample(ENGINE.deck, 11)
        board, hands = cards[:5], [cards[5:7], cards[7:9], cards[9:]]
        ranks = [TREYS.evaluate(for_treys(hand), for_treys(board)) for hand in hands]
        expected = [player for player, rank in enumerate(ranks) if rank == min(ranks)]
        assert ENGINE.winners(hands, board=board, by="rank") == expected
        ties += len(expected) > 1
    assert ties


@pytest.mark.parametrize(
    ("plays", "board", "winners"),
    [
        (["AH 2D 3S 4C 5H", "2H 3D 4S 5C 6H"], "", [1]),
        (["10s Jd Qc 6d 5c 9h Ks", "8s 9d 10c Jh Qh"], "", [0]),
        (["Ah 8h", "As Qc"], "Jd 7h Jc Kh Ks", [0, 1]),
        (["7c 7h", "Jc 5h"], "9h Jh 7d 2s Kc", [0]),
        (["KH KD 2S", "KS KC"], "", [0]),
    ],
)
def test_the_known_traps(plays, board, winners):
    assert ENGINE.winners(plays, board=board, by="rank") == winners
    assert cli_json("compare", *plays, "--board", board, "--by=rank")["winners"] == winners


def test_rank_follows_the_ruleset():
    loose = Engine(["four-card-hands", "straight-gaps"])
    assert loose.winners(["10H JD QS KC", "2H 3D 4S 5C 6H"], by="rank") == [1]
    assert loose.winners(["AH 3D 5S 7C", "2H 4D 6S 7H"], by="rank") == [1]
    assert loose.winners(["2H 5H 9H QH", "2S 5S 9S QS 3D"], by="rank") == [1]


def test_other_calculators():
    assert Engine(calculator="suit-rank").winners(["C 5", "D 2", "S 10"], by="rank") == [1]
    colour = Engine([{"name": "spade-bonus", "suit": "red"}], calculator="colour-points")
    assert colour.winners(["red 1", "green 3"]) == [0]
    assert colour.winners(["red 1", "green 3"], by="rank") == [0, 1]


def test_the_output_says_why_and_names_the_other_winner():
    text = cli("compare", "AH 2D 3S 4C 5H", "2H 3D 4S 5C 6H").stdout
    assert "By score, player 1 wins: 145 (straight) beats 140 (straight)." in text
    assert (
        "By rank, player 2 wins instead: straight (6 5 4 3 2) beats straight (5 4 3 2 A)." in text
    )
    assert "instead" not in cli("compare", "AH AD", "2H").stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["AH KD", "AH 2C"], '"AH" appears twice'),
        (["AH KD", "QH 2C", "--board=2C 3C 4C"], '"2C" appears twice'),
        (["AH KD", ""], "player 2: the play is empty"),
        (["AH KD"], "at least two"),
    ],
)
def test_a_bad_showdown(arguments, words):
    assert words in refusal("compare", *arguments)
