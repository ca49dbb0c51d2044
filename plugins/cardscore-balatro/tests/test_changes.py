"""Money, the jokers that alter cards, and those that act between plays."""

from fractions import Fraction

import pytest

from cardscore import Engine, Session
from cardscore.analysis import best_order, best_plays
from cardscore.testing import make_round


def listed(names):
    return [
        f"balatro.{n}" if isinstance(n, str) else {"name": f"balatro.{n[0]}", **n[1]} for n in names
    ]


def engine(*names, deck=None):
    return Engine(listed(names), calculator="balatro", deck=deck)


def game_of(hand, *names, **settings):
    return make_round(hand, *listed(names), calculator="balatro", facts={"money": 0}, **settings)


@pytest.mark.parametrize(
    ("names", "play", "context", "score"),
    [
        (["bull"], "KH:gold-seal KS", {"facts": {"money": 10}}, 112),
        (["rough-gem", "bootstraps"], "KD KD", {"facts": {"money": 3}}, 120),
        (["smeared-joker", "seeing-double"], "KC", {}, 30),
        (["smeared-joker", "seeing-double"], "KS", {}, 30),
        (["smeared-joker", "seeing-double"], "KH", {}, 15),
        (["smeared-joker", "seeing-double"], "KH:wild", {}, 15),
        (["smeared-joker", "seeing-double"], "KC:wild", {}, 15),
        (["smeared-joker", "seeing-double"], "KH:wild KD", {}, 30 * 4),
        (["smeared-joker", "seeing-double"], "KH:wild KD:wild", {}, 30 * 4),
        (
            ["business-card", "reserved-parking", "bull"],
            "KH",
            {"facts": {"money": 0}, "held": "QH", "luck": "best"},
            21,
        ),
        ([("to-do-list", {"hand": "pair"}), "bull"], "KH KS", {"facts": {"money": 0}}, 38 * 2),
        (
            ["bull", "lucky-cat"],
            "KH:lucky",
            {"facts": {"money": 0}, "luck": "best"},
            55 * 21 * 5 // 4,
        ),
        (["hiker", "hanging-chad"], "KH:+1", {}, 5 + 11 + 16 + 21),
        (
            ["dna", "baron", "hologram"],
            "KH:steel",
            {"facts": {"hands_played": 0}},
            int(15 * 1.5**2 * 1.25),
        ),
        (["blueprint", "dna", "baron"], "KH", {"facts": {"hands_played": 0}}, int(15 * 1.5**2)),
        (["dna", "baron"], "KH", {"facts": {"hands_played": 1}}, 15),
        (["midas-mask", "golden-ticket", "bull"], "KH:glass:foil", {"facts": {"money": 0}}, 65 + 8),
        (["midas-mask", "vampire"], "KH KS", {}, 60 * 12 // 10),
        (["vampire", "midas-mask"], "KH:mult KS", {}, 66),
        (["blueprint", "vampire"], "9H:stone", {}, int(14 * 1.21)),
        (["vampire"], "2H 5H 9H JH KS:wild", {}, int(71 * 4 * 1.1)),
        ([("ice-cream", {"counter": 0, "edition": "foil"}), "abstract-joker"], "AS", {}, 16 * 4),
    ],
)
def test_a_score(names, play, context, score):
    result = engine(*names).score(play, **context)
    assert result.score == score == int(result.steps[-1].points * result.steps[-1].mult)


def test_card_sharp_reads_the_rounds_hands():
    (best,) = best_plays(
        engine("gros-michel", "card-sharp"),
        "AH KH 9H 5H 2H AS 3C 8D",
        facts={"round_hands": ["pair"]},
    )
    assert (best.hand, best.score) == ("pair", 1632)


def test_lucky_cat_grows_nineteen_times_in_seventy_five():
    miss, money_only, hit = Fraction(56, 75), Fraction(4, 75), Fraction(1, 5)
    assert engine("lucky-cat").score("KH:lucky").mean == 15 * (
        miss + (money_only + 21 * hit) * Fraction(5, 4)
    )


def test_a_melted_ice_cream_frees_its_slot():
    ice = ("ice-cream", {"counter": 5, "edition": "foil"})
    run = Session(engine(ice, "abstract-joker", "joker-stencil"))
    assert [run.play("AS", facts={"joker_slots": 5}).score for _ in range(2)] == [
        71 * 10 * 3,
        16 * 7 * 4,
    ]
    for neighbour, later in (("green-joker", 16 * 5), ("scholar", 56 * 9)):
        run = Session(engine("blueprint", ice, neighbour))
        assert [run.play("AS").score for _ in range(2)][1] == later


def test_jokers_read_the_deck_where_it_is_known():
    deck = {"cards": "AS " + "KH:steel " * 10 + "2C:stone " * 9}
    scores = {
        "steel-joker": 16 * 3,
        "erosion": 16 * 129,
        "stone-joker": 241,
        "blue-joker": 40,
        "drivers-license": 48,
    }
    assert {name: engine(name, deck=deck).score("AS").score for name in scores} == scores
    assert game_of("AS 2C:steel", "blue-joker", "steel-joker").play("AS").score == 208


@pytest.mark.parametrize(
    ("joker", "discard", "money", "score"),
    [
        (("green-joker", {"counter": 3}), "JH JD", 0, 16 * 4),
        ("ramen", "JH JD", 0, int(16 * 1.98)),
        (("yorick", {"discarded": 21}), "JH JD", 0, 32),
        (("castle", {"suit": "hearts"}), "JH JD 2C:wild", 0, 22),
        ("hit-the-road", "JH JD JS:debuffed", 0, 32),
        (("mail-in-rebate", {"rank": "J"}), "JH JD", 10, 16),
        ("mail-in-rebate", "JH JD", 0, 16),
        ("faceless-joker", "JH JD QC", 5, 16),
        ("faceless-joker", "JH JD JS:debuffed", 0, 16),
        ("trading-card", "JH", 3, 16),
        ("burnt-joker", "JH", 0, 26 * 2),
    ],
)
def test_a_discard(joker, discard, money, score):
    game = game_of("AS JH JD JS:debuffed QC 2C:wild", joker)
    game.discard(discard)
    assert (game.facts["money"], game.play("AS").score) == (money, score)
    assert len(game.deck) == 52 - (joker == "trading-card")


@pytest.mark.parametrize(
    ("names", "money", "score"),
    [
        (["golden-joker"], 4, 16),
        (["cloud-9"], 4, 16),
        (["rocket"], 1, 16),
        (["rocket", "the-wall"], 3, 16),
        ([("satellite", {"counter": 2})], 2, 16),
        (["delayed-gratification"], 6, 16),
        (["mime"], 3, 16),
        (["blueprint", "golden-joker"], 4, 16),
        (["popcorn"], 0, 16 * 17),
        (["marble-joker", "hologram"], 0, 24),
        ([("hit-the-road", {"counter": 3})], 0, 16),
        ([("campfire", {"counter": 3})], 0, 48),
        ([("campfire", {"counter": 3}), "the-wall"], 0, 16),
        (["gros-michel", *["oops-all-6s"] * 3], 0, 16),
        ([("ancient-joker", {"suit": "spades"})], 0, 16),
        (["popcorn", "popcorn"], 0, 16 * 33),
    ],
)
def test_the_end_of_a_round(names, money, score):
    game = game_of("AS 2C:gold:red-seal", *names, target=1)
    game.play("AS")
    assert game.facts["money"] == 6 + money
    assert game.next(deck="AS").play("AS").score == score


def test_cards_change_for_good():
    game = game_of("KH:mult 6C 7D:bonus", "dna", "hiker", "vampire", pile="")
    game.play("KH")
    assert list(map(str, game.deck)) == ["KH:+5", "6C", "7D:bonus", "KH:mult"]
    game = game_of("6C 7D", "sixth-sense", "turtle-bean", pile="", plays=1)
    game.play("6C")
    assert (list(map(str, game.deck)), game.next().facts["hand_size"]) == (["7D"], 2 + 4)


def test_glass_breaks_one_time_in_four_and_is_mourned_afterwards():
    later = []
    for seed in range(200):
        game = game_of("KH:glass:red-seal AS", "glass-joker", "canio", pile="", seed=seed)
        assert game.play("KH").score == 100
        later.append((len(game.deck), game.play("AS").score))
    assert set(later) == {(2, 16), (1, 56)}
    assert 30 < later.count((1, 56)) < 70


def test_held_cards_are_ordered_too():
    rules = engine("shoot-the-moon")
    assert best_plays(rules, "AH AS KS:steel QD", reorder=True)[0].score == 32 * 16
    assert best_order(rules, "AH AS KS:steel QD", reorder=True).result.score == 720


def test_wild_cards_combine_with_the_calculator():
    rules = Engine(["jokers", "balatro.greedy-joker"], calculator="balatro")
    result = rules.score("KH KH KH KH JOKER")
    assert (result.hand, result.score, result.steps[-1].mult) == ("flush-five", 210 * 19, 19)
