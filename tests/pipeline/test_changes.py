"""The cards' own fields, and what a play leaves behind."""

import pytest

from cardscore import (
    AddCard,
    Adjust,
    Card,
    CardError,
    Chance,
    ChangeCard,
    DiscardCard,
    Engine,
    FactError,
    Mult,
    PlayError,
    PluginError,
    Points,
    Remember,
    RemoveCard,
    Repeat,
    Void,
)
from cardscore.testing import score
from helpers import plugin, replayed


def changes(result):
    return [(change.kind, change.zone, change.index) for change in result.changes]


@pytest.mark.parametrize("text", ["KH:+15", "KH:-3", "KH:+1/3", "KH:disabled", "KH:+2:disabled"])
def test_a_card_reads_back(text):
    assert Engine().format(text) == text == str(Engine().parse(text)[0])


def test_extra_counts_on_each_trigger_of_a_scoring_card():
    again = plugin(postprocess_card=lambda: Repeat(1))
    assert score("KH:+15 KD 2C:+50", again, held="3C:+9").score == 20 + 2 * 25 + 2 * 10


def test_a_disabled_card_makes_the_hand_and_nothing_more():
    held = plugin(postprocess_held=lambda: Points(1000))
    result = score(
        "KH:disabled:+5 KD 2C:disabled", "face-bonus", "all-cards-score", held, held="3C:disabled"
    )
    assert (result.hand, result.score, replayed(result)) == ("pair", 60, (60, 1))


def test_a_declared_tag_or_suit_wins_over_the_new_words():
    engine = Engine(deck={"tags": ["disabled"], "suits": ["hearts", "joker"]})
    assert engine.parse("KH:disabled, joker 7") == (
        Card(13, "hearts", "disabled"),
        Card(7, "joker"),
    )


def test_changes_repeat_with_their_card_and_extra_counts_from_the_next_trigger():
    hiker = plugin(postprocess_card=lambda: [ChangeCard(extra=5), Adjust("money", 1), Repeat(2)])
    result = score("2C KH", hiker)
    assert result.score == 5 + 10 + 15 + 20
    assert changes(result) == [("change-card", "played", 1), ("adjust", None, None)] * 3
    assert result.to_dict()["changes"][1] == {
        "plugin": "inline",
        "kind": "adjust",
        "zone": None,
        "index": None,
        "fact": "money",
        "amount": 1,
    }


def test_the_chance_of_a_removal_is_rolled_once_for_a_card():
    engine = Engine([plugin(postprocess_card=lambda: [Chance(0.25, RemoveCard()), Repeat(9)])])
    removed = [len(engine.score("KH", luck="roll", seed=seed).changes) for seed in range(400)]
    assert (set(removed), 70 < sum(removed) < 130) == ({0, 1}, True)
    assert [len(engine.score("KH", luck=luck).changes) for luck in ("worst", "best")] == [1, 0]


def test_a_chance_of_a_change_leaves_the_other_rolls_as_they_were():
    lucky, pays = Chance(0.5, Points(100)), Chance(0.5, Adjust("money", 1))
    plain = Engine([plugin(postprocess_card=lambda: lucky)])
    paying = Engine([plugin(postprocess_card=lambda: [pays, lucky])])
    for seed in range(30):
        assert (
            plain.score("KH KD", luck="roll", seed=seed).score
            == paying.score("KH KD", luck="roll", seed=seed).score
        )


def test_changes_at_the_start_act_at_once_but_the_hand_stays():
    first = plugin(
        postprocess_start=lambda: [
            ChangeCard(rank=2, index=0),
            AddCard("AS", to="hand"),
            DiscardCard(index=0),
        ]
    )
    seen = []
    second = plugin(
        postprocess_start=lambda play: seen.append((play.cards[0].rank, play.held)),
        postprocess_held=lambda card: Points(100 * card.rank),
        on_discard=lambda cards, forced: Adjust("money", cards[0].rank * forced),
    )
    result = score("KH KD", first, second, held="7C")
    assert (result.hand, result.score) == ("pair", 20 + 2 + 10 + 100)
    assert set(seen) == {(2, (Card(1, "spades"),))}
    assert result.changes[-1].effect == Adjust("money", 7)


def test_facts_stand_still_and_facts_now_moves():
    pays = plugin(postprocess_card=lambda: Adjust("money", 3))
    reads = plugin(
        postprocess_hand=lambda facts, facts_now: [Points(facts["money"]), Mult(facts_now["money"])]
    )
    assert score("KH KD", pays, reads, facts={"money": 1}).score == 41 * 8


def test_a_fact_may_come_about_during_the_play():
    pays = plugin(postprocess_card=lambda: Adjust("coins", 3))
    assert (
        score(
            "KH", pays, plugin(postprocess_hand=lambda facts_now: Points(facts_now["coins"]))
        ).score
        == 18
    )


def test_the_running_points_and_mult():
    swaps = plugin(
        postprocess_start=lambda points: Mult(points), postprocess_hand=lambda mult: Points(mult)
    )
    assert score("KH KD", swaps).score == (40 + 21) * 21


def test_the_next_phase_sees_what_was_remembered():
    grows = plugin(
        postprocess_start=lambda state: [Points(state), Remember(state + 1)],
        postprocess_hand=lambda state: Mult(state),
    )
    result = score("KH", grows, state={"inline": 4})
    assert (result.score, result.state) == (19 * 6, {"inline": 5})


@pytest.mark.parametrize(
    "voids", [lambda: Void("no"), lambda play: Void("no"), lambda facts: Void("no")]
)
def test_no_hook_is_asked_after_a_void(voids):
    broken = plugin(
        **dict.fromkeys(
            ["postprocess_start", "postprocess_card", "postprocess_hand"], lambda: 1 / 0
        )
    )
    result = score("KH KD", plugin(postprocess_start=voids), broken)
    assert (result.hand, result.score, result.scoring, result.mean) == ("pair", 0, (), 0)
    assert "void: no" in result.explain()


@pytest.mark.parametrize(
    ("hook", "effect", "error", "words"),
    [
        ("postprocess_hand", Void(), PluginError, "Move that to postprocess_start"),
        ("postprocess_hand", Chance(0.5, Void()), PluginError, "Move that to postprocess_start"),
        ("postprocess_hand", RemoveCard(), PluginError, "names no card"),
        ("postprocess_hand", RemoveCard(index=5), PluginError, "sees 1 played card"),
        ("postprocess_card", RemoveCard(index=0), PluginError, "its own card"),
        ("postprocess_card", DiscardCard(), PluginError, "for a held card"),
        ("postprocess_card", ChangeCard(add_tags="gold"), CardError, 'no tag "gold"'),
        ("postprocess_card", ChangeCard(rank=14), CardError, "no rank 14"),
        ("postprocess_hand", AddCard(Card(2, "stars")), CardError, 'no suit "stars"'),
        ("postprocess_hand", Adjust("name", 1), FactError, "not a number"),
        ("postprocess_card", [Adjust("n", 1), Repeat(10_000)], PlayError, "10,000 changes"),
    ],
)
def test_a_change_that_cannot_be(hook, effect, error, words):
    with pytest.raises(error, match=words):
        score("KH", plugin(**{hook: lambda: effect}), facts={"name": "Ann"})
