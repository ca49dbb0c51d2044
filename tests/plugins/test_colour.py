from collections import Counter

import pytest

from cardscore import Engine, Mult
from cardscore_plugins import color
from cardscore_plugins.colour import Card, CardDeck, CardList, Game, Hand
from helpers import cli, cli_json, plugin, refusal


@pytest.fixture(autouse=True)
def usual_order():
    yield
    Card.set_color_order(Card.color_list)


def cards(*pairs):
    return [Card(*pair) for pair in pairs]


@pytest.mark.parametrize("name", ["colour-points", "color-points"])
def test_the_calculator(name):
    data = cli_json("score", "--calculator", name, "(red, 3), (green, 5)")
    assert (data["hand"], data["score"], data["cards"]) == ("total", 14, ["red 3", "green 5"])


def test_a_play_is_any_number_of_cards():
    engine = Engine(calculator={"name": "colour-points", "points": {"green": 10}})
    assert [engine.score(play).score for play in ("", "yellow 2 " * 500, "green 1")] == [
        0,
        2000,
        10,
    ]


def test_another_colour_needs_a_place_in_the_deck_and_points():
    blue = {"name": "colour-points", "points": {"blue": 4}}
    assert Engine(calculator=blue, deck={"suits": ["red", "blue"]}).score("blue 2").score == 8
    with pytest.raises(ValueError, match='no suit "blue"'):
        Engine(calculator=blue)
    with pytest.raises(ValueError, match="worth nothing"):
        Engine(calculator="colour-points", deck={"suits": ["red", "blue"]})


@pytest.mark.parametrize(
    ("classifier", "expected"),
    [
        ("short-play-bonus", 34),
        ("repeat-bonus", 16),
        ("spade-bonus:suit=red", 24),
        ("merged-suits:groups=red,green", 24),
        ("custom:id=mine,ranks=5,times=2", 28),
    ],
)
def test_classifiers_that_make_sense(classifier, expected):
    flags = ["--calculator=colour-points", f"--with={classifier}"]
    assert cli_json("score", "red 3 green 5", *flags)["score"] == expected


@pytest.mark.parametrize(
    "name",
    [
        "face-spades",
        "merged-suits",
        "four-card-hands",
        "straight-gaps",
        "face-bonus",
        "spade-bonus",
        "card-hand-bonus",
    ],
)
def test_the_others_are_refused_by_name(name):
    assert f'"{name}" doesn\'t fit' in refusal("play", "colour", "--with", name)


@pytest.mark.parametrize(
    "pair", [("blue", 1), ("red", 11), ("red", -1), ("red", True), ("red", "1"), (None, 1)]
)
def test_an_illegal_card(pair):
    with pytest.raises(ValueError, match=r"colour|number"):
        Card(*pair)


def test_the_full_deck():
    assert len(set(Card.full_deck())) == 33
    assert (Card("red", 0).color, Card("red", 0).number) == ("red", 0)
    assert color.Card is Card


def test_the_colour_order_changes_comparison_but_not_worth():
    assert Card("green", 9) < Card("yellow", 0) < Card("yellow", 1) < Card("red", 0)
    Card.set_color_order(["red"])
    assert Card("yellow", 0) > Card("green", 9) > Card("red", 9)
    assert CardList(cards(("red", 2))).value() == 6
    with pytest.raises(ValueError, match="blue"):
        Card.set_color_order(["blue"])


def test_sorting_by_colours_leaves_the_classes_order_alone():
    pile = CardList(cards(("red", 1), ("green", 5), ("red", 0), ("yellow", 3), ("green", 2)))
    assert pile.sort(["yellow", "green", "red"]) is pile
    assert pile._cards == cards(("yellow", 3), ("green", 2), ("green", 5), ("red", 0), ("red", 1))
    assert str(pile.sort()) == "green 2, green 5, yellow 3, red 0, red 1"


def test_a_list_has_a_length_a_truth_and_a_value():
    empty, one = CardList(), CardList(cards(("red", 1)))
    assert (len(empty), bool(empty), empty.is_empty(), empty.value()) == (0, False, True, 0)
    assert empty < one < CardList(cards(("green", 4)))
    assert one > empty
    assert list(eval(repr(one))) == cards(("red", 1))


def test_a_pile():
    assert (len(CardDeck()), len(CardDeck(decks=2)), len(CardDeck([]))) == (33, 66, 0)
    given = cards(("red", 1), ("red", 2))
    pile = CardDeck(given)
    pile.receive_card(Card("green", 0))
    assert pile.top() == Card("green", 0)
    assert [pile.draw() for _ in range(3)] == [Card("green", 0), *given]
    assert pile.top() is None
    with pytest.raises(IndexError):
        pile.draw()
    assert sorted(CardDeck().shuffle()) == Card.full_deck()


def test_a_hand_has_a_name_and_stays_sorted():
    first, second = Hand(), Hand()
    assert second.name == f"Player_{int(first.name.removeprefix('Player_')) + 1}"
    for card in cards(("red", 1), ("green", 7)):
        first.receive_card(card)
    assert list(first) == cards(("green", 7), ("red", 1))


def test_whole_games_lose_no_card_and_name_the_highest_totals():
    worth, ties = {"red": 3, "yellow": 2, "green": 1}, 0
    for seed in range(150):
        game = Game(3, initial_hand_size=1, seed=seed)
        winners = game.play(2)
        piles = [game.draw_pile, game.discard_pile, *game.players]
        assert Counter(card for pile in piles for card in pile) == Counter(Card.full_deck())
        totals = [sum(worth[card.color] * card.number for card in hand) for hand in game.players]
        assert winners == [
            h for h, total in zip(game.players, totals, strict=True) if total == max(totals)
        ]
        ties += len(winners) > 1
    assert ties


def test_the_log():
    game = Game(["Ann", "Ben"])
    game.draw_pile = CardDeck(cards(("red", 1), ("green", 3)))
    game.play(1)
    assert game.game_log[0] == (1, "Ann", "draws", Card("red", 1), None)
    assert game.display_log.splitlines() == [
        "Round 1: Ann draws red 1",
        "Round 1: Ben draws green 3",
        "Ann wins with 3",
        "Ben wins with 3",
    ]


def test_too_long_a_game_is_refused_before_any_card_moves():
    game = Game(2)
    with pytest.raises(ValueError, match="need 34 cards"):
        game.play(17)
    assert (len(game.draw_pile), game.game_log) == (33, [])


def test_each_player_and_each_game_has_its_own_rules_and_history():
    plain, repeats = Game(seed=1), Game(seed=1, classifiers=["repeat-bonus"])
    doubled = Game(seed=1, classifiers=[plugin(postprocess_hand=lambda: Mult(1))])
    for bonus in (2, 4):
        for game in (repeats, doubled, plain):
            game.play(2)
        values = [hand.value() for hand in plain.players]
        assert [hand.value() for hand in repeats.players] == [value + bonus for value in values]
        assert [hand.value() for hand in doubled.players] == [value * 2 for value in values]


def test_the_printed_seed_gives_the_same_game():
    first = cli("play", "colour", "--players", "Ann, Ben,Cy").stdout
    seed = first.splitlines()[0].removeprefix("Seed: ")
    assert cli("play", "color", "--players", "Ann,Ben,Cy", "--seed", seed).stdout == first
    data = cli_json("play", "colour", "--players", "Ann,Ben,Cy", "--seed", seed)
    assert len(data["rounds"]) == 3
    assert first.endswith(f": {', '.join(data['winners'])}\n")
