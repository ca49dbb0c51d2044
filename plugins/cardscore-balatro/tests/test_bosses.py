"""Each boss and deck, worked out from its rule."""

import pytest

from cardscore import Engine, FactError, Session
from cardscore.analysis import best_plays, simulate
from cardscore.rounds import Round
from cardscore.testing import make_round
from cardscore_balatro import blind_target

FLUSH = "2H 5H 9H JH KH"  # 71 × 4
UNSEEN = [
    "the-house",
    "the-wheel",
    "the-fish",
    "the-mark",
    "the-wall",
    "violet-vessel",
    "amber-acorn",
]


def listed(names):
    return [
        f"balatro.{n}" if isinstance(n, str) else {"name": f"balatro.{n[0]}", **n[1]} for n in names
    ]


def engine(*names, **levels):
    return Engine(listed(names), calculator={"name": "balatro", "levels": levels})


@pytest.mark.parametrize(
    ("names", "play", "context", "score"),
    [
        (["the-club"], "KC KH", {}, 20 * 2),
        (["the-goad", "wrathful-joker"], "KS KH", {}, 20 * 2),
        (["the-head"], FLUSH, {}, 35 * 4),
        (["the-window", "smeared-joker"], "KD KH", {}, 10 * 2),
        (["the-club"], "2H 5H 9H JH KS:wild", {}, 5),
        (["the-club"], "KC:stone", {}, 55),
        (["the-plant", "photograph"], "KS KH 2C 2D", {}, 24 * 2),
        (["pareidolia", "the-plant"], "2S:stone 3C", {}, 5),
        (["the-pillar", "photograph"], "KS:debuffed:glass KH", {}, 20 * 4),
        (["the-pillar", "hanging-chad"], "KS:debuffed KH", {}, 20 * 2),
        (["the-pillar", "raised-fist"], "AS", {"held": "2C:debuffed 9C"}, 16),
        (["the-pillar", "chicot"], "KS:debuffed KH", {}, 30 * 2),
        (["verdant-leaf", "joker"], "KS:foil KH", {"held": "KD:steel"}, 10 * 6),
        (
            [
                "crimson-heart",
                "blueprint",
                ("joker", {"debuffed": True, "edition": "foil"}),
                "abstract-joker",
            ],
            "AS",
            {},
            16 * 10,
        ),
        ([("mime", {"debuffed": True}), "baseball-card"], "AS", {"held": "KD:steel"}, 36),
        ([("four-fingers", {"debuffed": True})], "2H 5H 9H JH", {}, 15),
        (["the-flint"], FLUSH, {}, (18 + 36) * 2),
        (["the-flint", "space-joker"], "AS", {"luck": "best"}, (8 + 11) * 1),
        (["the-flint", "chicot"], FLUSH, {}, 71 * 4),
        (
            ["bull", ("the-ox", {"hand": "pair"})],
            "KH:gold-seal KS",
            {"facts": {"money": 9}},
            36 * 2,
        ),
        (
            ["bull", "the-ox"],
            "KH KS",
            {"facts": {"money": 9}, "history": {"pair": 1, "flush": 2}},
            48 * 2,
        ),
        (
            ["bull", "the-ox"],
            "KH KS",
            {
                "facts": {"money": 9, "round_hands": ["flush"] * 2},
                "history": {"pair": 1, "flush": 2},
            },
            30 * 2,
        ),
        (["bull", "the-tooth"], "KH KS 2C", {"facts": {"money": 9}}, 42 * 2),
        (["baron", ("green-joker", {"counter": 5}), "the-hook"], "AS", {"held": "KH KD"}, 16 * 6),
        (["the-psychic"], "KH KS", {}, 0),
        (["the-psychic"], "KH KS 2C 3C 5D", {}, 60),
        (["the-eye"], "KH KS", {"facts": {"round_hands": ["flush", "pair"]}}, 0),
        (["the-eye"], "KH KS", {"facts": {"round_hands": ["flush"]}}, 60),
        (["the-mouth"], "KH KS", {"facts": {"round_hands": ["flush", "pair"]}}, 0),
        (["the-mouth"], "KH KS", {"facts": {"round_hands": []}}, 60),
        (["matador", "bull", "the-flint"], "AS", {"facts": {"money": 0}}, 30),
        (["plasma-deck"], "AS", {}, 64),
        (
            ["plasma-deck", ("observatory", {"planets": {"pair": 2, "flush": 9}}), "joker"],
            "KH KS",
            {},
            21 * 21,
        ),
        *(([name], "KH KS", {}, 60) for name in [*UNSEEN, "cerulean-bell"]),
    ],
)
def test_a_score(names, play, context, score):
    result = engine(*names).score(play, **context)
    assert result.score == score == int(result.steps[-1].points * result.steps[-1].mult)


def test_the_arms_loss_lasts_and_stops_at_level_one():
    run = Session(engine("the-arm", pair=3))
    assert [run.play("KH KS").score for _ in range(3)] == [45 * 3, 30 * 2, 30 * 2]
    run.engine = engine(pair=3)
    assert run.play("KH KS").score == 60


def test_the_hook_takes_two_at_random():
    result = engine("the-hook", "baron").score("AS", held="KH 2C 3C")
    assert (result.mean, len(result.changes)) == (pytest.approx(16 * (2 + 1.5) / 3), 2)


@pytest.mark.parametrize("held", ["2C 3C KD", "KD 3C 2C", "3C KD 2C", "3C 2C KD 9D 5H"])
@pytest.mark.parametrize("luck", ["worst", "best"])
def test_the_hooks_luck_goes_by_the_score(held, luck):
    # Raised Fist adds twice the lowest card that is left.
    lowest_at_best = 10 if len(held.split()) == 3 else 5
    scores = {"worst": 16 * (1 + 2 * 2), "best": 16 * (1 + 2 * lowest_at_best)}
    result = engine("raised-fist", "the-hook").score("AS", held=held, luck=luck)
    assert {"worst": result.worst, "best": result.best} == scores
    assert result.score == scores[luck] == result.steps[-1].points * result.steps[-1].mult


@pytest.mark.parametrize(
    ("names", "void", "mults"),
    [
        (["loyalty-card"], 2, [1, 0, 1, 1, 1, 4, 1]),
        (["loyalty-card"], 6, [1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 4]),
        (["blueprint", "loyalty-card"], 2, [1, 0, 1, 1, 1, 16]),
        (["supernova"], 2, [1 + 1, 0, 1 + 3]),
        (["card-sharp"], 1, [0, 3]),
        (["acrobat"], 1, [0, 3]),
        # These grow only in a play that scores.
        (["green-joker"], 2, [1 + 1, 0, 1 + 2]),
        (["ride-the-bus"], 2, [1 + 1, 0, 1 + 2]),
    ],
)
def test_a_void_play_counts_as_a_play(names, void, mults):
    rules = Engine(listed([*names, "the-psychic"]), calculator="balatro")
    run, scores = Session(rules), []
    for number in range(1, len(mults) + 1):
        facts = {"round_hands": ["high-card"] * (number - 1), "hands_left": len(mults) - number + 1}
        scores.append(run.play("AS" if number == void else "AS 9H 7D 4C 2S", facts=facts).score)
    assert scores == [16 * mult for mult in mults]


def test_a_void_play_pays_matador_and_melts_ice_cream():
    game = make_round(
        "KH KS 2C", *listed(["ice-cream", "matador", "the-psychic"]), calculator="balatro"
    )
    game.play("KH KS")
    assert (game.total, game.facts["money"], game.hands_left, game.history) == (
        0,
        8,
        3,
        {"pair": 1},
    )
    assert game.state["balatro.ice-cream"]["counter"] == 95


def test_a_boss_asks_for_its_fact_and_the_bell_forces_its_card():
    with pytest.raises(FactError, match="round_hands"):
        engine("the-eye").score("KH")
    rules = engine(("cerulean-bell", {"card": "2C"}))
    assert rules.format(best_plays(rules, "KH KS 2C")[0].cards) == "KH KS 2C"


@pytest.mark.parametrize(
    ("names", "plays", "discards", "hand", "deck"),
    [
        (["the-needle", "troubadour"], 1, 3, 10, 52),
        (["burglar", "the-needle"], 4, 0, 8, 52),
        (["the-water", "drunkard"], 4, 0, 8, 52),
        (["the-water", "chicot"], 4, 3, 8, 52),
        (["the-manacle"], 4, 3, 7, 52),
        (["red-deck", "merry-andy"], 4, 7, 7, 52),
        (["blue-deck", "blueprint", "juggler"], 5, 3, 9, 52),
        (["black-deck", "blueprint", "stuntman"], 3, 3, 6, 52),
        (["painted-deck", "turtle-bean"], 4, 3, 15, 52),
        (["abandoned-deck", "marble-joker"], 4, 3, 8, 41),
        (["checkered-deck", "certificate"], 4, 3, 9, 53),
        (["erratic-deck", ("juggler", {"debuffed": True})], 4, 3, 8, 52),
    ],
)
def test_the_size_of_a_round(names, plays, discards, hand, deck):
    game = Round(engine(*names), seed=1)
    assert (game.hands_left, game.discards_left, len(game.hand), len(game.deck)) == (
        plays,
        discards,
        hand,
        deck,
    )


def test_the_decks_cards():
    assert {min(card.suits) for card in engine("checkered-deck").deck} == {"hearts", "spades"}
    assert len(set(engine("erratic-deck").deck)) < 52
    assert engine("abandoned-deck", "erosion").score("KH").score == 15


def test_the_serpent_deals_three():
    game = Round(engine("the-serpent"), seed=1)
    sizes = [
        (move(game, range(count)), len(game.hand))[1]
        for move, count in ((Round.discard, 1), (Round.play, 5), (Round.play, 5))
    ]
    assert sizes == [10, 8, 6]


@pytest.mark.parametrize(
    "name", [*UNSEEN, "cerulean-bell", "crimson-heart", "the-pillar", "mr-bones", "madness"]
)
def test_what_is_left_out_is_said(name):
    rules = engine(name)
    assert "Partly modelled" in rules.plugins[1].plugin.__doc__
    assert name in simulate(rules, 1, samples=1, player=lambda view: ("play", [0])).notes[0]


@pytest.mark.exhaustive
def test_the_default_player_beats_six_hundred():
    assert simulate(engine(), 600, samples=500, seed=1).interval[0] > 0.78


def test_targets():
    assert [
        blind_target(1, "big"),
        blind_target(2, "the-wall"),
        blind_target(8, "boss", stake="gold", plasma=True),
    ] == [450, 3200, 800_000]
