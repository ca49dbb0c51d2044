import json
import pickle
from pathlib import Path

import pytest

from cardscore import (
    AddCard,
    Adjust,
    ChangeCard,
    DiscardCard,
    Engine,
    FactError,
    InputError,
    PlayError,
    PluginError,
    Points,
    RemoveCard,
    SessionError,
)  # fmt: skip
from cardscore.rounds import Round
from cardscore.testing import make_round
from helpers import DATA, plugin

SAVED_RULES = [
    {"name": "custom", "id": "sevens", "ranks": [7], "extra": 5},
    {"name": "custom", "id": "faces", "on": "discard", "faces": True, "adjust": {"money": 1}},
    "repeat-bonus",
]


def test_a_round_from_start_to_end():
    game = make_round("KH KD 2C 7D", pile="AS AD 3C 4C", target=80, plays=2, facts={"money": 4})
    game.discard("2C 7D")
    assert (game.engine.format(game.hand), game.discards_left) == ("KH KD AS AD", 2)
    assert game.play([0, 1]).held == game.engine.parse("AS AD")
    assert (game.total, game.is_over, game.won) == (40, False, False)
    game.play("AS AD")
    assert (game.total, game.is_over, game.won) == (82, True, True)
    assert [(entry.kind, entry.score) for entry in game.log] == [
        ("discard", 0),
        ("play", 40),
        ("play", 42),
    ]
    assert game.facts == {
        "money": 4, "target": 80, "hand_size": 4, "hands_left": 0, "discards_left": 2,
        "hands_played": 2, "discards_used": 1, "round_hands": ["pair", "pair"],
    }  # fmt: skip


def test_the_next_round_carries_on_with_new_numbers():
    game = make_round("7H 7D 2C", *SAVED_RULES, pile="", plays=1, discards=1, facts={"money": 4})
    game.play("7H 7D")
    later = game.next(target=900, engine=Engine(["repeat-bonus"]))
    assert sorted(map(str, later.hand)) == ["2C", "7D:+5", "7H:+5"]
    assert (later.total, later.target, later.hands_left, later.facts["money"]) == (0, 900, 1, 4)
    assert later.play("7H 7D").score == 20 + 24 + 4


def test_a_twin_is_untouched_and_a_copy_is_playable():
    game = make_round(
        "7H 7H 2C", plugin(postprocess_card=lambda: [ChangeCard(extra=5), AddCard()]), pile=""
    )
    game.play([1])
    assert list(map(str, game.deck)) == ["7H", "7H:+5", "2C", "7H:+5"]
    assert game.view().engine.score(game.hand).hand == game.play("7H 7H").hand == "pair"


def test_a_change_is_to_the_card_as_it_lies_in_the_deck():
    game = make_round(
        "KH", "face-spades", plugin(postprocess_card=lambda: ChangeCard(extra=1)), pile=""
    )
    game.play("KH")
    assert str(game.deck[0]) == "KH:+1"


def test_a_forced_discard_spends_none():
    sheds = plugin(
        postprocess_start=lambda: DiscardCard(index=0),
        on_discard=lambda cards: Adjust("money", len(cards)),
    )
    game = make_round("KH 2C 3C", sheds, pile="4C 5C 6C")
    game.play("KH")
    assert (game.engine.format(game.hand), game.discards_left, game.facts["money"]) == (
        "3C 4C 5C",
        3,
        1,
    )


@pytest.mark.parametrize(
    ("move", "cards", "words"),
    [
        (Round.play, "AS", "don't hold AS"),
        (Round.play, "KH KH", "another KH"),
        (Round.play, [6], "no position 6"),
        (Round.play, [-1], "no position -1"),
        (Round.play, [1, 1], "given twice"),
        (Round.play, [], "empty"),
        (Round.play, range(6), "has 6 cards"),
        (Round.play, "ZZ", "can't read"),
        (Round.play, "3C", "not a number"),
        (Round.play, "4C", "the deck, which has"),
        (Round.discard, range(6), "1 to 5 cards"),
        (Round.discard, "", "1 to 5 cards"),
    ],
)
def test_an_illegal_move_changes_nothing(move, cards, words):
    bad = {3: [ChangeCard(extra=1), Adjust("name", 1)]}
    rule = plugin(
        postprocess_card=lambda card: bad.get(card.rank),
        postprocess_hand=lambda play: (
            RemoveCard(index=999, zone="deck") if play.cards[0].rank == 4 else None
        ),
    )
    game = make_round("KH KD 2C 3C 4C 5C", rule, facts={"name": "Ann"})
    before = game.to_dict()
    with pytest.raises(InputError, match=words):
        move(game, cards)
    assert game.to_dict() == before


def test_no_move_without_discards_or_after_the_end():
    game = Round(Engine(), plays=1, discards=0)
    with pytest.raises(PlayError, match="no discards"):
        game.discard([0])
    game.play([0])
    with pytest.raises(PlayError, match="over"):
        game.play([0])


@pytest.mark.parametrize(
    "settings",
    [
        {"plays": 0},
        {"hand_size": 101},
        {"target": 1.5},
        {"discards": -1},
        {"seed": "x"},
        {"facts": {"hands_left": 2}},
    ],
)
def test_bad_settings(settings):
    with pytest.raises(InputError, match=next(iter(settings)).rstrip("s")):
        Round(Engine(), **settings)


def test_a_plugin_cannot_pass_the_limits_or_score_in_a_round_hook():
    with pytest.raises(FactError, match="at most 100 cards"):
        Round(Engine([plugin(on_round_start=lambda: Adjust("hand_size", 500))]))
    with pytest.raises(PluginError, match="Move that to"):
        Round(Engine([plugin(on_round_start=lambda: Points(1))]))


def test_a_deck_that_runs_out_or_vanishes_ends_the_round():
    game = make_round("KH KD", pile="", target=999)
    game.play("KH KD")
    assert (game.is_over, game.won, game.hands_left) == (True, False, 3)
    game = make_round("KH", plugin(postprocess_card=lambda: RemoveCard()), pile="", reshuffle=True)
    game.play("KH")
    assert (game.deck, game.is_over, game.next().is_over) == ((), True, True)


@pytest.mark.parametrize("calculator", ["colour-points", "suit-rank", "video-poker"])
def test_any_calculator(calculator):
    game = Round(Engine(calculator=calculator), seed=1)
    size = min(max(game.engine.rules.sizes), 5)
    assert sum(game.play(range(size)).score for _ in range(4)) == game.total
    assert game.won


def test_a_view_tells_nothing_of_the_pile():
    game = Round(Engine(), seed=5)
    assert game.view().unseen == tuple(card for card in game.engine.deck if card not in game.hand)
    assert game.deck == game.engine.deck


@pytest.mark.parametrize("file", ["round-v1.json", "round-v2.json"])
def test_each_format_opens_and_goes_on(file):
    game = Round.load(DATA / file, Engine(SAVED_RULES))
    assert game.to_dict() == json.loads((DATA / "round-v2.json").read_text())
    assert (game.total, game.facts["money"], game.log[1].result.score) == (36, 6, 36)
    assert game.engine.format(game.hand) == "2C AS AD 3C"
    assert pickle.loads(pickle.dumps(game)).play("AS AD").score == 20 + 22 + 4


def test_a_round_saved_by_9b28af5_goes_on_as_it_did_there():
    names = ["green-joker", "hiker", "dna", "bloodstone", "rough-gem", "the-hook"]
    engine = Engine([f"balatro.{name}" for name in names], calculator="balatro")
    game = Round.load(DATA / "round-9b28af5.json", engine)
    assert (game.number, game.total, game.facts["money"], len(game.deck)) == (2, 60, 5, 54)
    assert game.extra == {"mine": {"note": "kept"}}
    assert [entry.result.score for entry in game.log if entry.kind == "play"] == [
        entry.score for entry in game.log if entry.kind == "play"
    ]
    assert engine.format(game.hand) == "10S 4C 5S KH 2H 7S JS JC"
    assert game.play(range(5)).score == 37
    assert engine.format(game.hand) == "7S 6D 7C 9C 2C QS 9D 9S"


@pytest.mark.parametrize("file", ["round-v1.json", "round-v2.json"])
def test_a_damaged_foreign_or_newer_save_is_refused_and_kept(file):
    good, engine = json.loads((DATA / file).read_text()), Engine(SAVED_RULES)
    damaged = [{k: v for k, v in good.items() if k != key} for key in good]
    damaged += [good | {key: value} for key in good for value in ("x", [[1]], -1.5)]
    damaged += [good | {"version": 4}, good | {"hand": [0, 0]}, {"format": "cardscore-session"}]
    for data in damaged:
        Path("save.json").write_text(json.dumps(data))
        for action in (
            lambda: Round.load("save.json", engine),
            lambda: Round(engine).save("save.json"),
        ):
            with pytest.raises(SessionError, match="left untouched"):
                action()
        assert json.loads(Path("save.json").read_text()) == data
