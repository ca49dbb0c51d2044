"""Side pots, against the rules' example and against pokerkit."""

import random
from fractions import Fraction

import pokerkit
import pytest

from cardscore import Engine, InputError
from helpers import cli, cli_json

HANDS, BOARD = ["AH AD", "KH KD", "KS KC"], "2C 7D 9S JH 3C"


def winnings(stakes, folded=None, hands=HANDS):
    return Engine().compare(hands, board=BOARD, by="rank", stakes=stakes, folded=folded).winnings


def test_the_example():
    data = cli_json("compare", *HANDS, "--board", BOARD, "--by=rank", "--stakes=10,50,50")
    assert data["winnings"] == [30, 40, 40]
    assert [(pot["amount"], pot["winners"]) for pot in data["side_pots"]] == [
        (30, [0]),
        (80, [1, 2]),
    ]


@pytest.mark.parametrize(
    ("stakes", "folded", "expected"),
    [
        ([10, 50, 80], None, (30, 40, 70)),
        ([10, 50, 50], [5, 21], (45, Fraction(91, 2), Fraction(91, 2))),
        ([10, 20, 20], [100], (40, 55, 55)),
        ([0, 0.1, 0.2], None, (0, Fraction(1, 10), Fraction(1, 5))),
        ([0, 0, 0], [7], (7, 0, 0)),
    ],
)
def test_unmatched_and_folded_money(stakes, folded, expected):
    assert winnings(stakes, folded) == expected


def test_kings_take_the_side_pot_from_queens_and_the_output_says_that_scores_would_tie():
    arguments = "compare", "AH AD", "KH KD", "QS QC", "--board", BOARD, "--stakes=10,50,50"
    data = cli_json(*arguments)
    assert (data["winnings"], data["other"]["winnings"]) == ([30, 80, 0], [30, 40, 40])
    difference = "By score, players 2 and 3 tie for side 1 instead: each has 40 (pair)."
    assert data["other"]["differences"] == [difference]
    assert difference in cli(*arguments).stdout
    assert "By rank, player 2 wins side 1 instead" in cli(*arguments, "--by=score").stdout


@pytest.mark.parametrize(
    ("flags", "pots"),
    [
        ("--stakes=100,300", [("main", 200), ("unmatched", 200)]),
        ("--stakes=100,300 --folded=500,500", [("main", 400), ("side 1", 1000)]),
        ("--stakes=100,300 --folded=300", [("main", 300), ("side 1", 400)]),
        ("--stakes=100,300 --folded=200", [("main", 300), ("side 1", 200), ("unmatched", 100)]),
        ("--stakes=100,300 --folded=50", [("main", 250), ("unmatched", 200)]),
        ("--stakes=0,300", [("unmatched", 300)]),
        ("--stakes=0,300 --folded=20", [("main", 40), ("unmatched", 280)]),
    ],
)
def test_only_a_stake_that_nobody_met_is_called_unmatched(flags, pots):
    arguments = "compare", *HANDS[:2], "--board", BOARD, *flags.split()
    assert [(pot["name"], pot["amount"]) for pot in cli_json(*arguments)["side_pots"]] == pots
    text = " ".join(cli(*arguments).stdout.split())
    assert all(f" {name} {amount} " in text for name, amount in pots)


def test_a_low_that_only_a_short_stack_has_takes_half_of_the_main_pot_alone():
    found = Engine(["hi-lo"]).compare(
        ["AH 4D", "KH KD", "QS QC"], board=BOARD, by="rank", stakes=[10, 50, 50]
    )
    assert found.winnings == (15, 95, 0)


@pytest.mark.parametrize("stakes", [[1, 2], [1, 2, -3], [1, 2, float("nan")], "1,2,3", [1, 2, "3"]])
def test_faulty_stakes_are_refused(stakes):
    with pytest.raises(InputError, match="stake"):
        winnings(stakes)


def test_the_flags_are_checked():
    assert "such as 10,50,50" in cli("compare", *HANDS, "--stakes=1,x,3").stderr
    assert "goes with the stakes" in cli("compare", *HANDS, "--folded=1").stderr


@pytest.mark.parametrize("seed", range(40))
def test_all_in_players_win_what_pokerkit_gives_them(seed):
    dice, engine = random.Random(seed), Engine()
    stacks = [720 * dice.randint(1, 4) for _ in range(dice.randint(2, 6))]
    deck = [rank + suit for rank in "6789TJQ" for suit in "cdhs"]
    dice.shuffle(deck)
    hands, board = [deck.pop() + deck.pop() for _ in stacks], deck[:5]
    by_hand = (
        pokerkit.Automation.HOLE_DEALING,
        pokerkit.Automation.BOARD_DEALING,
        pokerkit.Automation.CARD_BURNING,
    )
    automations = tuple(each for each in pokerkit.Automation if each not in by_hand)
    table = pokerkit.NoLimitTexasHoldem.create_state(
        automations, True, 0, (1, 2), 2, stacks, len(stacks)
    )
    for hand in hands:
        table.deal_hole(hand)
    while table.actor_index is not None:
        most = table.max_completion_betting_or_raising_to_amount
        table.complete_bet_or_raise_to(most) if most else table.check_or_call()
    for cards in "".join(board[:3]), *board[3:]:
        table.burn_card("??")
        table.deal_board(cards)
    found = engine.compare(hands, board=" ".join(board), by="rank", stakes=stacks)
    assert list(found.winnings) == table.stacks
