"""Omaha, lowball and hi-lo against pokerkit, and a stranger's games by the same means."""

import random
from fractions import Fraction

import pokerkit
import pytest

from cardscore import Calculation, ConfigError, Engine, PlayError, Points, Rules
from cardscore.analysis import best_plays, draw, odds
from helpers import cli, cli_json, first_always, plugin, refusal

DEUCE_TO_SEVEN = {"name": "lowball", "kind": "deuce-to-seven"}
GAMES = {
    "holdem": ([], 2, 5, [pokerkit.StandardHighHand]),
    "omaha": (["omaha"], 4, 5, [pokerkit.OmahaHoldemHand]),
    "omaha-hi-lo": (
        ["omaha", "hi-lo"],
        5,
        5,
        [pokerkit.OmahaHoldemHand, pokerkit.OmahaEightOrBetterLowHand],
    ),
    "stud-hi-lo": (["hi-lo"], 7, 0, [pokerkit.StandardHighHand, pokerkit.EightOrBetterLowHand]),
    "razz": (["lowball"], 7, 0, [pokerkit.RegularLowHand]),
    "deuce-to-seven": ([DEUCE_TO_SEVEN], 5, 0, [pokerkit.StandardLowHand]),
}


@pytest.mark.parametrize("ranks", first_always(["A234579", "A23456789TJQK", "A23456"]))
@pytest.mark.parametrize("game", GAMES)
def test_against_pokerkit(game, ranks):
    listed, own, shared, kinds = GAMES[game]
    engine, dice = Engine(listed), random.Random(game + ranks)
    for _ in range(80):
        cards = dice.sample([rank + suit for rank in ranks for suit in "cdhs"], 3 * own + shared)
        hands, board = (
            ["".join(cards[n * own : (n + 1) * own]) for n in range(3)],
            "".join(cards[3 * own :]),
        )
        pots = [[kind.from_game_or_none(hand, board) for hand in hands] for kind in kinds]
        pots = [
            [n for n, h in enumerate(pot) if h is not None and h == max(filter(None, pot))]
            for pot in pots
        ]
        pots = list(filter(None, pots))
        expected = [sum(Fraction(n in pot, len(pot) * len(pots)) for pot in pots) for n in range(3)]
        assert list(engine.compare(hands, board=board, by="rank").shares) == expected


@pytest.mark.parametrize(
    ("arguments", "shares"),
    [
        (["AH KC 7D 2S", "9C 9D 4S 3C", "--board=9H 6H JH QH 2C", "--with=omaha"], [0, 1]),
        (
            [
                "AS 2D KH QC 9C",
                "8S 8D JC 10H 3C",
                "--board=8H 5C 4D KS 7S",
                "--with=omaha",
                "--with=hi-lo",
            ],
            [0.5, 0.5],
        ),
        (["AC 2D 3H 4S 7C KD QH", "AD 2H 3S 8C 8D 8H 9S", "--with=lowball"], [1, 0]),
        (["AC 5D 4H 3S 2C", "KD QH JS 9C 8D", "--with=lowball:kind=deuce-to-seven"], [0, 1]),
        (["JOKER 2D 3H 4S 5C", "AD 2H 3S 4C 5D", "--with=lowball", "--with=jokers"], [0.5, 0.5]),
        (["JOKER 2D 3H 4S 8C", "KD KH KS KC 5D", "--with=hi-lo", "--with=jokers"], [0.5, 0.5]),
    ],
)
def test_the_examples(arguments, shares):
    data = cli_json("compare", *arguments)
    assert (data["shares"], data["by"]) == (shares, "rank")


def test_the_text_names_each_pots_winner_and_cards():
    flags = "--board=8H 5C 4D KS 7S", "--with=omaha", "--with=hi-lo"
    text = cli("compare", "AS 2D KH QC 9C", "8S 8D JC 10H 3C", *flags).stdout
    assert "The high (1/2), player 2 wins" in text
    assert "The low (1/2), player 1 wins: 7 5 4 2 A" in text
    assert "player 1: AS 2D 5C 4D 7S" in text


def test_four_cards_with_a_board_get_a_note():
    assert "omaha" in cli("compare", "AH KC 7D 2S", "9C 9D 4S 3C", "--board=9H 6H JH QH 2C").stderr
    assert cli("compare", "AH KC", "9C 9D", "--board=9H 6H JH QH 2C").stderr == ""


def test_each_candidate_is_scored_once_for_both_ways():
    asked = []
    engine = Engine([plugin(postprocess_hand=lambda play: asked.append(play.cards))])
    counts = []
    for both_ways in False, True:
        engine.compare(["AH KC", "9C 9D"], board="9H 6H JH QH 2C", by="score", both_ways=both_ways)
        counts.append(len(asked))
        asked.clear()
    assert counts[0] == counts[1] >= 42


def test_bad_input():
    omaha = Engine(["omaha"])
    with pytest.raises(PlayError, match=r"player 2: .* 4 to 6 cards, not 2"):
        omaha.compare(["AH KC 7D 2S", "9C 9D"], board="9H 6H JH")
    with pytest.raises(PlayError, match="3 to 5 cards, not 2"):
        omaha.compare(["AH KC 7D 2S", "9C 9D 3C 4C"], board="9H 6H")
    with pytest.raises(ConfigError, match="can't combine"):
        Engine(["hi-lo", "lowball"])
    assert "ace-to-five" in refusal("score", "KH", "--with=lowball:kind=razz")
    assert "deuces-wild" in refusal("score", "KH", "--calculator=video-poker:game=deuces")
    assert 'no hand "pair"' in refusal("score", "KH", "--calculator=video-poker:pays.pair=1")
    assert "cardscore best" in refusal("score", "2C 3C 4C 5C 6C 7C 8C")


def test_gins_lowest_deadwood_wins():
    def deadwood(cards):
        ranks = [card.rank for card in cards]
        return Calculation(
            "deadwood", {i: min(r, 10) for i, r in enumerate(ranks) if ranks.count(r) < 3}
        )

    engine = Engine(
        calculator=plugin(base_rules=lambda: Rules(sizes=[4], lowest_wins=True), calculate=deadwood)
    )
    assert [r.score for r in best_plays(engine, "KH KD KS QC 2C", top=2)] == [2, 10]
    for by in ("score", "rank"):
        assert engine.winners(["KH KD KS 2C", "AH AD 2H 3C", "9H 9D 9S 2D"], by=by) == [0, 2]
    assert odds(engine.replace(deck={"cards": "KH KD KS QC 2C"}), deal=5).mean == 2


def test_big_twos_order_can_be_set():
    order = {
        "rank_order": [*range(3, 14), 1, 2],
        "suit_order": ["diamonds", "clubs", "hearts", "spades"],
    }
    engine = Engine(
        [plugin(preprocess_rules=lambda rules: rules.replace(compare_by="rank", **order))]
    )
    assert engine.winners(["AS", "2D", "KS"]) == [1]
    assert engine.winners(["9H 9C", "9S 9D", "3S 3H"]) == [1]
    assert engine.format(best_plays(engine, "3C 2D 2H AS AD 4C")[0].cards) == "2D 2H AS AD 4C"


@pytest.mark.parametrize(
    ("game", "mean"),
    [
        ("jacks-or-better", 0.99543904),
        pytest.param("deuces-wild", 1.00761961, marks=pytest.mark.exhaustive),
        pytest.param("bonus", 0.99165973, marks=pytest.mark.exhaustive),
        pytest.param("double-bonus", 1.00172522, marks=pytest.mark.exhaustive),
        pytest.param("double-double-bonus", 0.98980783, marks=pytest.mark.exhaustive),
        pytest.param("joker-poker", 1.00646297, marks=pytest.mark.exhaustive),
    ],
)
def test_video_pokers_published_returns(game, mean):
    found = odds(Engine(calculator={"name": "video-poker", "game": game}), draw=True)
    assert (round(found.mean, 8), found.exact) == (mean, True)


def test_video_pokers_hands_and_best_hold():
    jacks, deuces = (
        Engine(calculator={"name": "video-poker", "game": g, "pays": {"flush": 5}})
        for g in ("jacks-or-better", "deuces-wild")
    )
    assert [
        jacks.score(p).score for p in ("JH JD 2C 3C 9S", "10H 10D 2C 3C 9S", "2S 5S 7S 9S JS")
    ] == [1, 0, 5]
    assert [
        deuces.score(p).score for p in ("AS KS QS JS 10S", "AS KS 2H JS 10S", "2C 2D 2H 2S 9C")
    ] == [800, 25, 200]
    best = draw(Engine(calculator="video-poker"), "AS KS JS 10S 3S").choices[0]
    assert (jacks.format(best.keep), best.mean, best.exact) == ("AS KS JS 10S", 863 / 47, True)
    assert (
        jacks.replace(add=[plugin(postprocess_hand=lambda: Points(1))])
        .score("2C 4D 6H 8S 10C")
        .score
        == 1
    )
