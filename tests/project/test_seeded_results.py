"""A seed gives the deals, rolls, offers and bosses that it gave in 5d902ae, on every Python.

Saves and records hold only a seed, and Python doesn't promise to keep the results of `sample`,
`randint`, `choices` or `shuffle`. If one changes, write out its old algorithm where it is used.
Never record these values anew. `.ci/run` runs this file on the newest Python too.
"""

import random

import pytest

from cardscore import AddCard, Engine
from cardscore.rounds import Round
from cardscore_plugins.colour import Game
from cardscore_plugins.lucky import shuffle
from cardscore_runs import Run
from helpers import plugin
from small_games import game


@pytest.mark.parametrize(
    ("draw", "from_a_number", "from_text"),
    [
        (
            lambda rng: rng.sample(range(10), 10),
            [5, 2, 6, 9, 0, 7, 4, 1, 3, 8],
            [4, 6, 1, 8, 7, 3, 9, 0, 5, 2],
        ),
        (
            lambda rng: [rng.randint(0, 44) for _ in range(6)],
            [20, 9, 25, 41, 3, 4],
            [17, 24, 4, 10, 25, 34],
        ),
        (lambda rng: rng.choices(range(52), k=6), [16, 7, 33, 3, 27, 19], [14, 37, 3, 50, 39, 20]),
        (
            lambda rng: rng.choices(range(3), [0.5, 0.3, 0.2], k=10),
            [0, 0, 1, 0, 1, 0, 0, 1, 0, 0],
            [0, 1, 0, 2, 1, 0, 2, 0, 0, 1],
        ),
        (
            lambda rng: rng.shuffle(numbers := list(range(10))) or numbers,
            [8, 3, 1, 4, 7, 0, 9, 6, 2, 5],
            [2, 5, 0, 9, 3, 7, 8, 1, 6, 4],
        ),
    ],
    ids=["sample", "randint", "choices", "weighted choices", "shuffle"],
)
def test_python_draws_as_it_did(draw, from_a_number, from_text):
    assert draw(random.Random(7)) == from_a_number
    assert draw(random.Random("7|round 1")) == from_text


def text_of(cards):
    return " ".join(map(str, cards))


def deals():
    first = Round(Engine(), seed=7)
    return text_of(first.hand), text_of(first.next().hand)


def a_reshuffle():
    played = Round(Engine(), discards=None, reshuffle=True, seed=7)
    for _ in range(12):
        played.discard(range(5))
    return text_of(played.hand)


def the_places_of_added_cards():
    played = Round(Engine([plugin(on_discard=lambda cards: AddCard(cards[0]))]), seed=7)
    for _ in range(3):
        played.discard([0])
    return [played.to_dict()["pile"].index(number) for number in (52, 53, 54)]


def rolls():
    """A chance of points, and one of a change, which has a stream of its own."""
    each_card = {"name": "custom", "ranks": list(range(1, 14)), "chance": "1/2"}
    points = each_card | {"id": "points", "points": 1000}
    money = each_card | {"id": "money", "adjust": {"money": 1}}
    played = Round(Engine(["all-cards-score", points, money]), plays=8, seed=7)
    results = [played.play(range(5)) for _ in range(8)]
    return [result.score // 1000 for result in results], [len(each.changes) for each in results]


def rolls_between_plays():
    clauses = [
        {"on": moment, "chance": "1/2", "adjust": {"money": amount}}
        for moment, amount in {"round-start": 1, "discard": 10, "round-end": 100}.items()
    ]
    rule = {"name": "custom", "id": "luck", **clauses[0], "also": clauses[1:]}
    played, money = Round(Engine([rule]), plays=1, facts={"money": 0}, seed=7), []
    for _ in range(6):
        played.discard(range(5))
        played.play([0])
        money.append(played.facts["money"])
        played = played.next(facts={"money": 0})
    return money


def offers_and_bosses():
    items = {"doubler": {"price": 1, "weight": 3}, "booster": 1, "toll": 1, "snowball": 1}
    bosses = {number: ["drought", "candle", "whetstone"] for number in (2, 3, 4)}
    run, seen = Run.from_config(game(items=items, bosses=bosses, shop={"offers": 2}), seed=7), []
    for _ in range(3):
        run.play([0])
        first = run.offers
        run.reroll()
        seen.append(" ".join(item.name for item in (*first, *run.offers, run.boss)))
        run.next_round()
    return seen


def the_erratic_deck():
    deck = Engine([{"name": "balatro.erratic-deck", "seed": 7}], calculator="balatro").deck
    return text_of(deck[::4])


def a_deal_of_the_colour_game():
    return [str(entry.card) for entry in Game(2, 2, seed=7).game_log]


def a_shuffle_of_the_lucky_game():
    return text_of(shuffle(seed=7)[:12])


RECORDED = {
    deals: ("5D AS 6H JC 2S QC AC 7D", "2C QC 3D KH 8S QS 8D JS"),
    a_reshuffle: "5D AC 6D 5S QC KH 8C 9S",
    the_places_of_added_cards: [32, 34, 13],
    rolls: ([1, 4, 2, 3, 4, 3, 2, 2], [2, 1, 1, 4, 4, 4, 4, 2]),
    rolls_between_plays: [111, 111, 1, 101, 101, 100],
    offers_and_bosses: [
        "doubler toll snowball toll whetstone",
        "snowball doubler booster doubler candle",
        "snowball toll doubler booster whetstone",
    ],
    the_erratic_deck: "2C 4C 7C 8C KC 4D 7D 10D 2H 5H 8H 3S 7S",
    a_deal_of_the_colour_game: ["green 7", "red 1", "red 3", "red 9"],
    a_shuffle_of_the_lucky_game: "5D AS 6H JC 2S QC AC 7D 2D QS 4D 9C",
}


@pytest.mark.parametrize("outcome", RECORDED)
def test_a_seed_gives_what_it_gave(outcome):
    assert outcome() == RECORDED[outcome]
