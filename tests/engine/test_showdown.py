import json
import random
from itertools import combinations, combinations_with_replacement, pairwise
from pathlib import Path

import pytest
import treys

from cardscore import Card, Engine, Points
from cardscore.analysis import best_plays, draw
from helpers import cli, cli_json, plugin, refusal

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


def rule(**options):
    return {"name": "custom", "id": "mine", **options}


def changing_rules(change):
    return plugin(preprocess_rules=change)


def five_red(cards):
    return cards if sum(bool(card.suits & {"hearts", "diamonds"}) for card in cards) == 5 else None


# Kings and queens both score 20 + 10 + 10, so only the rank tells them apart.
KINGS_AND_QUEENS = ["KH KD", "QS QC"]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"classifiers": ["face-spades", "merged-suits", "four-card-hands", "straight-gaps"]},
        {"classifiers": ["jokers", "wild-cards"]},
        {"classifiers": [rule(hands=["pair"], adjust={"money": 1})]},
        {"classifiers": [rule(on="discard", extra=5)]},
        {"classifiers": [changing_rules(lambda rules: rules.remove_hand("flush"))]},
        {
            "classifiers": [
                changing_rules(
                    lambda rules: rules.add_hand(
                        "red", points=130, above="straight", match=five_red
                    )
                )
            ]
        },
        {"calculator": {"name": "poker", "points": {"pair": 20}}},
        {"deck": {"copies": 2, "ranks": [1, *range(6, 14)]}},
    ],
)
def test_poker_goes_by_rank_where_nothing_changes_the_points(options):
    engine = Engine(**options)
    assert engine.compare(KINGS_AND_QUEENS).by == "rank"
    assert engine.winners(KINGS_AND_QUEENS) == [0]
    assert engine.winners(KINGS_AND_QUEENS, by="score") == [0, 1]


@pytest.mark.parametrize(
    "options",
    [
        {"classifiers": ["face-bonus"]},
        {"classifiers": ["all-cards-score"]},
        {"classifiers": [rule(ranks=[2], times=2)]},
        {"classifiers": [rule(ranks=[2], repeat=1)]},
        {"classifiers": [rule(ranks=[2], disable=True)]},
        {"classifiers": [rule(adjust={"money": 1}, also=[{"on": "held", "mult": 1}])]},
        {"classifiers": [plugin(postprocess_start=lambda: Points(1))]},
        {"classifiers": [plugin(preprocess_card=lambda card: card.replace(extra=1))]},
        {"classifiers": [plugin(calculate=lambda cards: None)]},
        {"classifiers": [changing_rules(lambda rules: rules.change_hand("flush", mult=2))]},
        {"classifiers": [changing_rules(lambda rules: rules.replace(card_value=lambda card: 1))]},
        {"classifiers": [changing_rules(lambda rules: rules.replace(compare_by="score"))]},
        {"calculator": {"name": "poker", "points": {"flush": 1}}},
        {"calculator": "balatro"},
        {"deck": {"cards": "KH KD QS QC 2C:+5"}},
    ],
)
def test_it_goes_by_score_where_something_changes_the_points_or_the_multiplier(options):
    engine = Engine(**options)
    assert engine.compare(KINGS_AND_QUEENS).by == "score"
    assert engine.winners(KINGS_AND_QUEENS) == [0, 1]


def test_a_card_with_extra_points_makes_its_showdown_go_by_score():
    assert ENGINE.winners(["KH KD", "QS:+5 QC"]) == [1]
    assert ENGINE.winners(["KH KD", "QS QC"]) == [0]


def test_a_pay_table_goes_by_its_pays():
    pairs = ["KH KD 2C 3C 7D", "QS QC 2D 3D 7H"]
    assert Engine(calculator="video-poker").winners(pairs) == [0, 1]


def test_omaha_goes_by_rank_beside_a_bonus():
    hands, board = ["KH KD 2C 3D", "QS QC 2D 3H"], "5S 8D 9H"
    assert Engine(["omaha", "spade-bonus"]).winners(hands, board=board) == [0]


def test_best_and_draw_still_go_by_score_in_plain_poker():
    # The wheel scores 120 + 25, and the higher straight 120 + 20.
    assert best_plays(ENGINE, "AH 2D 3S 4C 5H 6D")[0].score == 145
    small = Engine(deck={"ranks": [1, 2, 3]})
    assert draw(small, "AH AD 2C 2D 3S").choices[0].beats is None


def test_a_file_goes_by_rank_and_says_where_the_score_differs():
    Path("deals").write_text("AH AD 2C 3D\nKH KD QS QC\nJH JD QS QC\n")
    result = cli("compare", "--file=deals", "--players=2", "--json")
    assert [json.loads(line)["winners"] for line in result.stdout.splitlines()] == [[0], [0], [1]]
    assert "in 2 showdowns, first on line 2. By score, players 1 and 2 tie" in result.stderr


def test_a_difference_in_one_half_is_named_though_the_same_players_win():
    # Both have the same low. The wheel scores 145, and the higher straight 140.
    found = Engine(["hi-lo"]).compare(["AH KD", "AD 6S"], board="2C 3D 4S 5H QC", both_ways=True)
    assert found.winners == found.other.winners == (0, 1)
    assert found.differences == (
        "By score, players 1 and 2 tie for the high instead: each has 145 (straight).",
    )


def test_the_output_says_why_and_names_the_other_winner():
    text = cli("compare", "AH 2D 3S 4C 5H", "2H 3D 4S 5C 6H", "--by=score").stdout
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
