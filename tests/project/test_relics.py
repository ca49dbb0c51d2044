"""The example package of docs/deck-builder.md."""

import pytest

from cardscore import Engine, catalogue
from cardscore.testing import make_round
from helpers import ROOT

FOLDER = ROOT / "docs" / "examples" / "relics"
RELICS = catalogue.local_plugins(FOLDER / "cardscore_relics.py")


def game_of(hand, *names, **settings):
    return make_round(hand, *(RELICS[name]() for name in names), **settings)


def test_money_earned_in_a_play_counts_in_it():
    game = game_of("KD KS 3C", "toll", "gilded-scale", facts={"money": 4})
    assert (game.play("KD KS").score, game.facts["money"]) == (50, 5)


def test_the_mirror_copies_and_the_chisel_carves():
    game = game_of("7H 3C", "mirror", "chisel")
    game.play("7H")
    assert sorted(c.extra for c in game.deck if (c.rank, c.suits) == (7, {"hearts"})) == [0, 5]


def test_the_sieve_feeds_the_compost_twice():
    game = game_of("KH 2C 9S 8S", "sieve", "compost", pile="3C 4C 5C 6C")
    game.discard("9S")
    assert game.play("KH").score == 15 + 1 + 2


def test_dynamite_and_the_bodyguard():
    engine = Engine([RELICS["dynamite"](), RELICS["bodyguard"]()])
    assert [engine.score(play).score for play in ("AS", "AS AH")] == [48, 168]
    assert [change.kind for change in engine.score("AS").changes] == ["remove-card"]


def test_the_start_and_the_end_of_a_round():
    game = game_of("AS KH QD", "spare-pocket", "piggy-bank", target=10)
    game.play("AS")
    assert (game.discards_left, game.facts["money"]) == (4, 2)


@pytest.mark.parametrize(("play", "score"), [("KH KS", 0), ("KH KS 2C", 30)])
def test_the_warden(play, score):
    assert Engine([RELICS["warden"]()]).score(play).score == score
