"""Ranges, against published answers and against brute force with treys."""

from itertools import combinations, product
from math import prod
from pathlib import Path

import pytest
import treys

from cardscore import CardError, Engine, InputError
from cardscore.analysis import equity
from helpers import cli, cli_json

ENGINE, EVALUATOR = Engine(), treys.Evaluator()


def hands_of(text):
    return {pair: w for pair, w in ENGINE.rules.ranges.read(text).items() if pair[0] != pair[1]}


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("AA", 6), ("AK", 16), ("aks", 4), ("KAo", 12), ("AsKs, 22", 7), ("TT+", 30), ("22-55", 24),
        ("55 - 22", 24), ("ATs+", 16), ("T9s+", 4), ("A2s-A5s", 16), ("65s-T9s", 20), ("A10s", 4),
        ("QQ+,KK+", 18), ("QQ+ KK+", 18), ("AQs:0.5", 4), ("AsKs:.5", 1), ("K9+", 64),
        ("AQs: 5e-1", 4), ("[50]AQs[/50]", 4), ("{ JJ+, AKs }", 28), ("22–55", 24),
        ("QQ, As Ks", 7), ("[QQ+, AKs]", 22),
    ],
)  # fmt: skip
def test_the_forms(text, count):
    assert len(hands_of(text)) == count


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\u2028"])
def test_a_pasted_range_may_have_any_line_ends(end):
    text = end.join(["\ufeff{", "\tJJ+,", "", "AKs", "[50]", "AQs", "[/50]", "}", ""])
    found = equity(ENGINE, ["2C 2D", text], board="3C 4D 7H 8S 9S")
    assert found.players[1].hands == 24 + 4 + 4


@pytest.mark.parametrize(
    "text",
    [
        "AA, KK:0.5, AQs:.5",
        "AA:1.0,KK: 5e-1,AQs : 50E-2",
        "AA,[50]KK, AQs[/50]",
        "[50.0]KK[/50][50]AQs[/50.0]AA",
        "[50]KK AsQs,AhQh,AdQd,AcQc[/50], [100]AA[/100]",
    ],
)
def test_each_way_to_write_a_weight(text):
    assert sorted(hands_of(text).values()) == [0.5] * 10 + [1] * 6


@pytest.mark.parametrize(
    "text",
    [
        "AhKh, Th9h, 7d7c",
        "AhKh,Th9h,7d7c,",
        "AhKh Th9h 7d7c",
        "AhKh\r\nTh9h\r\n7d7c\r\n",
        "Ah Kh, 10h 9h; 7d 7c",
        "[AhKh, Th9h, 7d7c]",
        "{A♥K♥, T♥9♥, 7♦7♣}",
    ],
)
def test_a_list_of_two_card_hands_is_a_range(text):
    found = equity(ENGINE, ["QsQd", text], board="Qh 7h 2c")
    assert (found.players[1].hands, found.total) == (3, 3 * 990)
    assert found.players[0].equity == pytest.approx(0.8091, abs=5e-5)


@pytest.mark.parametrize(
    ("listed", "text"),
    [
        ([], "As Ks Qh Qd"),
        ([], "As, Ks, Qh, Qd"),
        ([], "AsKsQhQd"),
        (["omaha"], "AsKs,QhQd"),
    ],
)
def test_four_cards_that_are_one_hand(listed, text):
    found = equity(Engine(listed), [text, "2C 2D 3C 3D"], board="5H 8S 9D JC 4H")
    assert ENGINE.format(found.players[0].cards) == "AS KS QH QD"


def test_the_table_has_a_long_range_on_one_short_line():
    text = ",\r\n".join(f"A{low}s:0.5" for low in "23456789TJQK")
    arguments = "equity", "QH QD", text, "--board=2H 7D 9C 3C 4D"
    # The known cards block seven of its 48 hands.
    assert " A2s:0.5, A3s:0.5, A4s:0.5 … (41 hands) " in cli(*arguments).stdout
    assert cli_json(*arguments)["players"][1]["range"] == text


def test_a_hand_has_its_last_weight():
    assert sorted(hands_of("KK+:0.5, AA").values()) == [0.5] * 6 + [1] * 6


@pytest.mark.parametrize(
    ("hands", "percent"),
    [
        (["AsAd", "AA,A3o,32s"], 85.3365),
        pytest.param(["QQ", "87s"], 78.2594, marks=pytest.mark.exhaustive),
        pytest.param(["AA", "KK"], 81.9461, marks=pytest.mark.exhaustive),
    ],
)
def test_published_answers(hands, percent):
    found = equity(ENGINE, hands)
    assert found.exact
    assert 100 * found.players[0].equity == pytest.approx(percent, abs=5e-5)


def by_brute_force(texts, board, dead=""):
    def code(card):
        text = ENGINE.format([card]).replace("10", "T")
        return treys.Card.new(text[0] + text[1].lower())

    known, gone = list(map(code, ENGINE.parse(board))), set(map(code, ENGINE.parse(dead)))
    ranges = [
        [([*map(code, pair)], weight) for pair, weight in hands_of(text).items()] for text in texts
    ]
    sums, total = [0] * len(texts), 0
    for deal in product(*ranges):
        used = [card for hand, _ in deal for card in hand] + known + list(gone)
        if len(set(used)) < len(used):
            continue
        weight, left = prod(w for _, w in deal), set(map(code, ENGINE.deck)) - set(used)
        for more in combinations(left, 5 - len(known)):
            ranks = [EVALUATOR.evaluate(hand, known + list(more)) for hand, _ in deal]
            total += weight
            for player, rank in enumerate(ranks):
                sums[player] += weight * (rank == min(ranks)) / ranks.count(rank)
    return [each / total for each in sums]


OVERLAPPING = ["AKs, QQ:0.3", "AA:0.2, AKs, KQs:0.7", "AsQs:1, KK:0.5"]


@pytest.mark.parametrize("board", ["2H 7S JS 10D", "2H 7S JS 10D 3C"])
def test_weights_and_overlaps_count_as_by_brute_force(board):
    found = equity(ENGINE, OVERLAPPING, board=board, dead="KC")
    expected = by_brute_force(OVERLAPPING, board, "KC")
    assert found.exact
    assert [player.equity for player in found.players] == pytest.approx(expected, abs=1e-12)


def test_a_note_says_where_wins_do_not_add_up_to_the_equity():
    weighted, plain = (
        equity(ENGINE, [hands, "KQs"], board="2H 7S JS 10D 3C")
        for hands in ("AA, 55:0.5", "AA, 55")
    )
    assert "count each deal alike" in weighted.notes[0]
    assert not plain.notes


@pytest.mark.exhaustive
def test_an_estimate_has_no_bias_and_is_the_same_on_any_workers():
    question = {"board": "2H 7S JS 10D", "samples": 200_000, "seed": 1}
    found, exact = (
        equity(ENGINE, OVERLAPPING, **question),
        by_brute_force(OVERLAPPING, question["board"]),
    )
    for player, share in zip(found.players, exact, strict=True):
        assert abs(player.equity - share) < 1.5 * player.margin < 0.004
    assert equity(ENGINE, OVERLAPPING, workers=2, **question) == found


@pytest.mark.parametrize(
    "options",
    [
        {"deck": {"ranks": [1, *range(6, 14)]}},
        {"classifiers": ["jokers"]},
        {"classifiers": ["hi-lo"]},
        {"deck": {"copies": 2, "ranks": [1, 7, 8, 11, 12, 13]}},
    ],
)
@pytest.mark.exhaustive
def test_under_other_rules_an_estimate_agrees_with_the_exact_answer(options):
    engine, hands = Engine(**options), ["AKs, 88:0.5", "random", "AH QH"]
    exact, sampled = (
        equity(engine, hands, board="7H 8S JD 7C", samples=n, seed=1) for n in (None, 4000)
    )
    assert (exact.exact, sampled.exact) == (True, False)
    for one, other in zip(exact.players, sampled.players, strict=True):
        assert abs(one.equity - other.equity) < 2 * other.margin


def test_each_hand_has_the_equity_that_it_would_have_alone():
    found = equity(ENGINE, ["9C 9D", "AQs+, 77:0.5", "KK, AKo"], board="2H 7H JC", each=True)
    alone = {
        n: equity(ENGINE, ["9C 9D", n, "KK, AKo"], board="2H 7H JC") for n in ("AKs", "AQs", "77")
    }
    assert found.each == pytest.approx({n: each.players[1].equity for n, each in alone.items()})
    assert [player.hands for player in found.players] == [None, 11, 18]
    assert found._repr_html_().count("<br>") == 3


@pytest.mark.parametrize(
    ("hands", "error", "words"),
    [
        (["AA", "15%"], CardError, "player 2: .* percentage"),
        (["AA", "TT+, AKx"], CardError, 'can\'t read "AKx" in a range'),
        (["AA", "AAs"], CardError, "a pair takes no"),
        (["AA", "A2s-K5s"], CardError, "don't match"),
        (["AA", "KK:2"], CardError, "a weight is from 0 to 1"),
        (["AA", "KH KX"], CardError, 'can\'t read "KX"'),
        (["AA", "KK:5e1"], CardError, "a weight is from 0 to 1"),
        (["AA", "[150]KK[/150]"], CardError, "a weight is from 0 to 100"),
        (["AA", "[50]KK"], CardError, r"\[50\] lacks its other end"),
        (["AA", "[50]KK[/25]"], CardError, "lacks its other end"),
        (["AA", "KK[/50]"], CardError, "lacks its other end"),
        (["AA", "[50]KK:0.5[/50]"], CardError, "has a weight, and so has"),
        (["AA", "{ KK, QQ"], CardError, "needs its }"),
        (["AA", "{ }"], CardError, "1 to 2,000 forms, not 0"),
        (["AA", "KhKd, Th9h, 7d"], CardError, 'can\'t read "7d" in a range'),
        (["AA", "KhKd, Th9h, 7d7x"], CardError, 'can\'t read "7d7x" in a range'),
        (["AA", "KhKh, Th9h"], CardError, "has a card twice"),
        (["AA", "KK:0"], InputError, "weights are 0"),
        (["AH AD AS", "AA"], InputError, "block all its hands"),
        (["AA", "AA", "AA"], InputError, "can't all be dealt"),
    ],
)
def test_a_faulty_range_is_named(hands, error, words):
    with pytest.raises(error, match=words):
        equity(ENGINE, hands)


def test_the_command_shows_the_grid_and_plots_it():
    flags = "equity", "QH QS", "TT+, AKs", "--board=2H 7D 9C", "--each"
    lines = cli(*flags, "--plot=grid.svg").stdout.splitlines()
    assert sum(len(line.split()) == 14 for line in lines if line[1:2] == " ") == 13
    assert Path("grid.svg").stat().st_size
    data = cli_json(*flags)
    assert (data["players"][1]["hands"], len(data["each"])) == (29, 6)
