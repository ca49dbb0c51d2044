from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from cardscore import Engine
from cardscore_plugins.lucky import deal, play_game, play_round, shuffle
from helpers import DATA, cli, cli_json, refusal

ENGINE = Engine(calculator="suit-rank")


def qualifies(cards):
    """The shuffle's conditions on suits, spelt out."""
    suits = [card.suits for card in cards]
    for length in range(1, len(suits) // 2 + 1):
        times = {1: 4, 2: 3, 3: 3}.get(length, 2)
        for start in range(len(suits) - length * times + 1):
            if suits[start : start + length * times] == suits[start : start + length] * times:
                return False
    return True


def test_cards_score_from_1_to_52():
    cards = [f"{suit} {rank}" for suit in "SCHD" for rank in range(1, 14)]
    assert [ENGINE.score(card).score for card in cards] == list(range(1, 53))
    assert ENGINE.score("AS").hand == "card"
    with pytest.raises(ValueError, match="a play is 1 card"):
        ENGINE.score("AS KS")


def test_the_shuffle_meets_its_conditions_and_favours_no_position():
    places, seeds = Counter(), 3000
    for seed in range(seeds):
        cards = shuffle(seed=seed)
        assert cards != list(ENGINE.deck)
        assert Counter(cards) == Counter(ENGINE.deck)
        assert qualifies(cards)
        places.update(enumerate(cards))
    expected = seeds / 52
    chi_squared = sum(
        (places[p, c] - expected) ** 2 / expected for p in range(52) for c in ENGINE.deck
    )
    # Its mean is 52 * 51 = 2,652, and its standard deviation about 74.
    assert 2652 - 4 * 74 < chi_squared < 2652 + 4 * 74


def test_every_order_that_qualifies_is_equally_likely():
    cards = ENGINE.parse("AH 2H 3H 4H AS")
    allowed = {order for order in permutations(cards) if qualifies(order)}
    seen = Counter(tuple(shuffle(cards, seed=seed)) for seed in range(100 * len(allowed)))
    assert seen.keys() == allowed
    assert sum((count - 100) ** 2 / 100 for count in seen.values()) < 71 + 4 * 12


@pytest.mark.parametrize("cards", ["AH 2H 3H 4H", "AH", "", "AH AH"])
def test_an_impossible_shuffle_gives_up(cards):
    with pytest.raises(ValueError, match="10,000 tries"):
        shuffle(cards)


def test_the_deal_goes_one_card_at_a_time():
    hands = deal(ENGINE.parse("AS 2S 3S 4S 5S"), ["Ann", "Ben"], each=2)
    assert {name: ENGINE.format(cards) for name, cards in hands.items()} == {
        "Ann": "AS 3S",
        "Ben": "2S 4S",
    }


@pytest.mark.parametrize(
    ("cards", "winner"), [("C 5, S 10, C Queen, D 2", 4), ("S 10, S 9, C 10, C 9", 3)]
)
def test_a_round(cards, winner):
    assert play_round(cards).winners == [f"Player {winner}"]
    Path("round.txt").write_text(cards.replace(", ", "\n"))
    assert cli_json("play", "lucky", "--deal", "round.txt")["winners"] == [f"Player {winner}"]


@pytest.mark.parametrize(("number", "winners"), [(1, ["Player 3"]), (2, ["Player 1", "Player 3"])])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_two_deals(number, winners, encoding):
    text = (DATA / f"lucky-deal-{number}.txt").read_text()
    Path("deal.txt").write_text(f"{text}\n# the end\n", encoding, newline="\r\n")
    data = cli_json("play", "lucky", "--deal", "deal.txt")
    assert (data["winners"], len(data["rounds"])) == (winners, 5)


def test_a_deal_saved_from_a_spreadsheet():
    Path("deal.csv").write_text('"Ann --> 2H","3H"\n,\n"Ben --> KS","QS"\n')
    assert cli_json("play", "lucky", "--deal", "deal.csv")["winners"] == ["Ann"]


def test_equal_cards_share_the_round():
    merged = Engine(["merged-suits"], calculator="suit-rank")
    assert play_round("5H 5D KS", merged).winners == ["Player 1", "Player 2"]


def test_each_player_has_a_history_and_each_game_starts_afresh():
    engine = Engine(["repeat-bonus"], calculator="suit-rank")
    for _ in range(2):
        rounds = play_game(["AS 2S", "3S 4S"], engine).rounds
        assert [[r.score for r in played.results.values()] for played in rounds] == [[3, 5], [6, 8]]


def test_a_full_game_plays_each_card_once_and_can_be_repeated():
    arguments = "play", "lucky", "--rounds", 13, "--seed", 5
    played = [card for entry in cli_json(*arguments)["rounds"] for card in entry["cards"].values()]
    assert sorted(played) == sorted(map(str, ENGINE.deck))
    assert cli(*arguments).stdout == cli(*arguments).stdout


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("A --> AS 2S\nB --> 3S", "A has 2, B has 1"),
        ("A --> AS\nB --> S 1", '"AS" is dealt more often'),
        ("A --> AS\nA --> 2S", "two players"),
        ("A --> AS", "at least 2 players"),
        ("A --> AS\nB --> ZZ", 'line 2: can\'t read "ZZ"'),
        ("A -->\nB -->", "empty"),
    ],
)
def test_a_bad_deal(text, words):
    Path("deal.txt").write_text(text)
    assert words in refusal("play", "lucky", "--deal", "deal.txt")
