"""Every joker, against points and mult worked out from its formula."""

from importlib.metadata import distribution

import pytest

from cardscore import Engine
from cardscore.testing import check_plugin
from cardscore_balatro import Joker

POINTS = {point.name: point for point in distribution("cardscore-balatro").entry_points}
PIECES = {name[8:]: point.load() for name, point in POINTS.items() if name.startswith("balatro.")}
JOKERS = {name: piece for name, piece in PIECES.items() if issubclass(piece, Joker)}
# From the rules: these have no formula for points or mult of their own.
WITHOUT_EFFECT = {
    "8-ball",
    "astronomer",
    "burglar",
    "burnt-joker",
    "business-card",
    "cartomancer",
    "certificate",
    "chaos-the-clown",
    "chicot",
    "cloud-9",
    "credit-card",
    "delayed-gratification",
    "diet-cola",
    "drunkard",
    "egg",
    "faceless-joker",
    "gift-card",
    "golden-joker",
    "golden-ticket",
    "hallucination",
    "invisible-joker",
    "juggler",
    "luchador",
    "mail-in-rebate",
    "marble-joker",
    "matador",
    "merry-andy",
    "mr-bones",
    "perkeo",
    "reserved-parking",
    "riff-raff",
    "rocket",
    "rough-gem",
    "satellite",
    "seance",
    "showman",
    "sixth-sense",
    "superposition",
    "to-do-list",
    "to-the-moon",
    "trading-card",
    "troubadour",
    "turtle-bean",
    "vagabond",
}
ALTER_CARDS = {"hiker", "dna", "midas-mask", "vampire"}  # test_changes.py has these.
FACTS = {
    "hands_left": 1,
    "discards_left": 2,
    "money": 23,
    "joker_slots": 5,
    "played_this_round": True,
}

# Without jokers: ACE is 16 × 1, KINGS 30 × 2, TWO_PAIR 44 × 2, THREE 51 × 3, STRAIGHT 55 × 4,
# FLUSH 71 × 4 and FOUR 96 × 7.
ACE, KINGS, TWO_PAIR, THREE = "AS", "KH KD 2S", "10H 10C 2S 2D", "7H 7D 7S"
STRAIGHT, FLUSH, FOUR = "AH 2D 3S 4C 5H", "2H 5H 9H JH KH", "9H 9D 9S 9C"

# The joker, its options, the play, what else differs, and the points and mult.
CASES = [
    ("joker", {}, ACE, {}, 16, 1 + 4),
    ("gros-michel", {}, ACE, {}, 16, 1 + 15),
    ("cavendish", {}, KINGS, {}, 30, 2 * 3),
    ("stuntman", {}, ACE, {}, 16 + 250, 1),
    ("greedy-joker", {}, STRAIGHT, {}, 55, 4 + 3),
    ("lusty-joker", {}, STRAIGHT, {}, 55, 4 + 2 * 3),
    ("wrathful-joker", {}, ACE, {}, 16, 1 + 3),
    ("gluttonous-joker", {}, TWO_PAIR, {}, 44, 2 + 3),
    ("arrowhead", {}, THREE, {}, 51 + 50, 3),
    ("onyx-agate", {}, FOUR, {}, 96, 7 + 7),
    ("fibonacci", {}, STRAIGHT, {}, 55, 4 + 4 * 8),
    ("even-steven", {}, TWO_PAIR, {}, 44, 2 + 4 * 4),
    ("odd-todd", {}, STRAIGHT, {}, 55 + 3 * 31, 4),
    ("odd-todd", {}, KINGS, {}, 30, 2),
    ("scholar", {}, STRAIGHT, {}, 55 + 20, 4 + 4),
    ("walkie-talkie", {}, TWO_PAIR, {}, 44 + 2 * 10, 2 + 2 * 4),
    ("triboulet", {}, KINGS, {}, 30, 2 * 2 * 2),
    ("scary-face", {}, FLUSH, {}, 71 + 2 * 30, 4),
    ("smiley-face", {}, FLUSH, {}, 71, 4 + 2 * 5),
    ("photograph", {}, "QS KH:red-seal KD", {}, 40, 2 * 2 * 2),
    ("ancient-joker", {"suit": "hearts"}, STRAIGHT, {}, 55, 4 * 1.5 * 1.5),
    ("the-idol", {"suit": "hearts", "rank": "king"}, KINGS, {}, 30, 2 * 2),
    ("the-idol", {"suit": "clubs", "rank": 13}, KINGS, {}, 30, 2),
    ("jolly-joker", {}, THREE, {}, 51, 3 + 8),
    ("jolly-joker", {}, "2H 2H 9H JH KH", {}, 68, 4 + 8),
    ("jolly-joker", {}, FLUSH, {}, 71, 4),
    ("zany-joker", {}, FOUR, {}, 96, 7 + 12),
    ("mad-joker", {}, "7H 7D 7S 2C 2D", {}, 65, 4 + 10),
    ("crazy-joker", {}, STRAIGHT, {}, 55, 4 + 12),
    ("droll-joker", {}, FLUSH, {}, 71, 4 + 10),
    ("sly-joker", {}, KINGS, {}, 30 + 50, 2),
    ("wily-joker", {}, THREE, {}, 51 + 100, 3),
    ("clever-joker", {}, TWO_PAIR, {}, 44 + 80, 2),
    ("devious-joker", {}, STRAIGHT, {}, 55 + 100, 4),
    ("crafty-joker", {}, FLUSH, {}, 71 + 80, 4),
    ("the-duo", {}, KINGS, {}, 30, 2 * 2),
    ("the-trio", {}, THREE, {}, 51, 3 * 3),
    ("the-family", {}, FOUR, {}, 96, 7 * 4),
    ("the-order", {}, STRAIGHT, {}, 55, 4 * 3),
    ("the-tribe", {}, FLUSH, {}, 71, 4 * 2),
    ("half-joker", {}, KINGS, {}, 30, 2 + 20),
    ("half-joker", {}, "KH KD 2S 3S", {}, 30, 2),
    ("supernova", {}, KINGS, {"history": {"pair": 4, "flush": 9}}, 30, 2 + 5),
    ("flower-pot", {}, FOUR, {}, 96, 7 * 3),
    ("flower-pot", {}, "9H 9H:wild 9S 9C", {}, 96, 7 * 3),
    ("flower-pot", {}, "9H 9H:wild 9S 9S", {}, 96, 7),
    ("seeing-double", {}, TWO_PAIR, {}, 44, 2 * 2),
    ("seeing-double", {}, "AS:wild", {}, 16, 1),
    ("drivers-license", {"active": True}, ACE, {}, 16, 3),
    ("drivers-license", {}, ACE, {}, 16, 1),
    ("loyalty-card", {"active": True}, ACE, {}, 16, 4),
    ("banner", {}, ACE, {}, 16 + 2 * 30, 1),
    ("mystic-summit", {}, ACE, {"facts": {"discards_left": 0}}, 16, 1 + 15),
    ("mystic-summit", {}, ACE, {}, 16, 1),
    ("acrobat", {}, ACE, {}, 16, 3),
    ("acrobat", {}, ACE, {"facts": {"hands_left": 2}}, 16, 1),
    ("card-sharp", {}, ACE, {}, 16, 3),
    ("bull", {}, ACE, {}, 16 + 2 * 23, 1),
    ("bull", {}, ACE, {"facts": {"money": -5}}, 16, 1),
    ("bootstraps", {}, ACE, {}, 16, 1 + 2 * 4),
    ("baron", {}, ACE, {"held": "KH QH KD"}, 16, 1.5 * 1.5),
    ("shoot-the-moon", {}, ACE, {"held": "KH QH"}, 16, 1 + 13),
    ("raised-fist", {}, ACE, {"held": "AH 2C:stone 5D:steel 5S"}, 16, 1.5 + 10),
    ("raised-fist", {}, ACE, {"held": "AH"}, 16, 1 + 22),
    ("blackboard", {}, ACE, {"held": "2S 3C 4H:wild"}, 16, 3),
    ("blackboard", {}, ACE, {}, 16, 3),
    ("blackboard", {}, ACE, {"held": "2S:stone"}, 16, 1),
    ("mime", {}, ACE, {"held": "2S:steel:red-seal"}, 16, 1.5**3),
    ("hack", {}, STRAIGHT, {}, 55 + 2 + 3 + 4 + 5, 4),
    ("sock-and-buskin", {}, FLUSH, {}, 71 + 20, 4),
    ("hanging-chad", {}, "2S KH:mult KD", {}, 30 + 20, 2 + 3 * 4),
    ("dusk", {}, KINGS, {}, 30 + 20, 2),
    ("seltzer", {}, KINGS, {}, 30 + 20, 2),
    ("four-fingers", {}, "2H 5H 9H KH", {}, 35 + 26, 4),
    ("shortcut", {}, "2H 4D 6S 8C 10H", {}, 30 + 30, 4),
    ("smeared-joker", {}, "2H 5D 9H JD KH", {}, 71, 4),
    ("splash", {}, KINGS, {}, 30 + 2, 2),
    ("pareidolia", {}, "2H:stone", {"with": ["scary-face"]}, 55 + 30, 1),
    ("green-joker", {"counter": 3}, ACE, {}, 16, 1 + 4),
    ("ride-the-bus", {"counter": 3}, "AS KH", {}, 16, 1 + 4),
    ("ride-the-bus", {"counter": 3}, KINGS, {}, 30, 2),
    ("runner", {"counter": 30}, STRAIGHT, {}, 55 + 45, 4),
    ("runner", {"counter": 30}, ACE, {}, 16 + 30, 1),
    ("square-joker", {}, FOUR, {}, 96 + 4, 7),
    ("spare-trousers", {"counter": 2}, TWO_PAIR, {}, 44, 2 + 4),
    ("obelisk", {"counter": 1.3}, KINGS, {"history": {"pair": 2, "flush": 3}}, 30, 2 * 1.5),
    ("obelisk", {"counter": 1.3}, KINGS, {"history": {"pair": 3, "flush": 3}}, 30, 2),
    ("wee-joker", {"counter": 8}, "2S:red-seal 2D", {}, 16 + 8 + 3 * 8, 2),
    ("lucky-cat", {}, "AS:lucky:red-seal", {"luck": "best"}, 27, (1 + 2 * 20) * 1.5),
    ("lucky-cat", {"counter": 2}, "AS:lucky", {}, 16, 2),
    ("ice-cream", {}, ACE, {}, 16 + 100, 1),
    ("popcorn", {}, ACE, {}, 16, 1 + 20),
    ("ramen", {}, ACE, {}, 16, 2),
    ("misprint", {}, ACE, {"luck": "best"}, 16, 1 + 23),
    ("misprint", {}, ACE, {}, 16, 1),
    ("bloodstone", {}, STRAIGHT, {"luck": "best"}, 55, 4 * 1.5 * 1.5),
    ("space-joker", {}, "KH:glass KD", {"luck": "best"}, 30 + 15, (2 + 1) * 2),
    ("oops-all-6s", {}, KINGS, {"with": ["bloodstone"]}, 30, 2 * 1.5),
    ("abstract-joker", {}, ACE, {"with": ["egg"]}, 16, 1 + 2 * 3),
    ("joker-stencil", {}, ACE, {"with": ["egg", "joker-stencil"]}, 16, (2 + 2) ** 2),
    ("baseball-card", {}, ACE, {"with": ["joker", "hack", "joker"]}, 16, (1 + 4) * 1.5 + 4),
    ("blueprint", {}, ACE, {"with": ["joker", "cavendish"]}, 16, (1 + 4 + 4) * 3),
    ("brainstorm", {}, ACE, {"after": ["joker", "cavendish"]}, 16, (1 + 4) * 3 + 4),
]
CASES += [
    (name, {"counter": 50}, ACE, {}, 16 + 50, 1) for name in ("blue-joker", "stone-joker", "castle")
]
CASES += [
    (name, {"counter": 12}, KINGS, {}, 30, 2 + 12)
    for name in [
        "ceremonial-dagger", "red-card", "erosion", "fortune-teller", "flash-card", "popcorn",
        "swashbuckler",
    ]
]  # fmt: skip
CASES += [
    (name, options, KINGS, {}, 30, mult)
    for options, mult in (({"counter": 2.25}, 2 * 2.25), ({}, 2))
    for name in [
        "steel-joker", "constellation", "madness", "hologram", "campfire", "throwback",
        "glass-joker", "hit-the-road", "canio", "yorick",
    ]
]  # fmt: skip


@pytest.mark.parametrize(("name", "options", "play", "situation", "points", "mult"), CASES)
def test_its_formula(name, options, play, situation, points, mult):
    context = {"facts": FACTS} | situation
    left, right = ([f"balatro.{n}" for n in context.pop(side, ())] for side in ("after", "with"))
    engine = Engine([*left, {"name": f"balatro.{name}", **options}, *right], calculator="balatro")
    result = engine.score(play, **context)
    assert (result.points, result.mult) == (result.steps[-1].points, result.steps[-1].mult)
    assert (result.points, result.mult) == (points, mult)


def test_every_one_of_the_150_is_tested_or_accounted_for():
    tested = {case[0] for case in CASES}
    assert len(JOKERS) == 150 == len(tested) + len(WITHOUT_EFFECT) + len(ALTER_CARDS)
    assert tested | WITHOUT_EFFECT | ALTER_CARDS == JOKERS.keys()


@pytest.mark.parametrize("name", sorted(WITHOUT_EFFECT))
def test_one_without_effect_still_has_an_edition_and_counts(name):
    jokers = [{"name": f"balatro.{name}", "edition": "foil"}, "balatro.abstract-joker"]
    assert Engine(jokers, calculator="balatro").score(ACE).score == (16 + 50) * (1 + 6)


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=pytest.mark.exhaustive if place % 5 else ())
        for place, name in enumerate(sorted(PIECES))
    ],
)
def test_it_conforms(name):
    options = next((case[1] for case in CASES if case[0] == name), {})
    piece = PIECES[name](**options)
    assert check_plugin(piece, calculator="balatro", facts=FACTS, plays=20, rare_plays=200) is None
