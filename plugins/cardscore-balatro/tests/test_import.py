"""What a balatrobot state says in a roundabout way, or gets wrong."""

import json
from pathlib import Path

import pytest

from cardscore_balatro import import_state

CHICOT = {"key": "j_chicot"}


def position(*jokers, boss=None, target=600, small=300, ace=None):
    """The first card of the hand is the ace of hearts, and `ace` changes it."""
    state = json.loads(Path(__file__).with_name("state.json").read_text())
    state["jokers"]["cards"] = list(jokers)
    state["hand"]["cards"][0] |= ace or {}
    if boss:
        state["blinds"] = {
            "small": {"status": "DEFEATED", "score": small},
            "boss": {"status": "CURRENT", "name": boss, "score": target},
        }
    return import_state(state)


@pytest.mark.parametrize(
    ("boss", "reported", "small", "target"),
    [
        ("The Wall", 1200, 300, 600),
        ("Violet Vessel", 1800, 300, 600),
        ("The Wall", 2400, 600, 1200),  # Under the Plasma Deck.
        ("The Wall", 600, 300, 600),  # It has dropped already.
        ("The Needle", 300, 300, 300),
        ("The Head", 600, 300, 600),
        ("The Ox", 600, 300, 600),
    ],
)
def test_chicot_lowers_a_raised_target(boss, reported, small, target):
    found = position(CHICOT, boss=boss, target=reported, small=small)
    assert (found.view.facts["target"], found.unknown) == (target, ())


@pytest.mark.parametrize("jokers", [[], [CHICOT | {"state": {"debuff": True}}]])
def test_without_chicot_the_target_stands_and_a_note_names_luchador(jokers):
    found = position(*jokers, boss="The Wall", target=1200)
    assert found.view.facts["target"] == 1200
    assert (
        "Luchador has turned the-wall off, so the target is 1,200 and not 600" in found.unknown[0]
    )


def test_under_chicot_cerulean_bell_forces_no_card():
    ace = {"state": {"highlight": True}}
    assert position(boss="Cerulean Bell", ace=ace).forced is not None
    assert position(CHICOT, boss="Cerulean Bell", ace=ace).forced is None


@pytest.mark.parametrize(
    ("value", "enhancement", "points"),
    [
        ({"effect": "+11 chips"}, None, 11),
        ({"effect": "+11 chips +15 extra chips"}, None, 11 + 15),
        ({"effect": "+11  Chips\n+1,005  Extra Chips"}, None, 11 + 1005),
        ({"effect": "+11 chips +15 extra chips", "perma_bonus": 15}, None, 11 + 15),
        ({"effect": "+11 chips +30 extra chips"}, "BONUS", 11 + 30),
        ({"effect": "+11 chips +45 extra chips"}, "m_bonus", 11 + 30 + 15),
        ({"effect": "+50 Chips no rank or suit"}, "STONE", 50),
        ({"effect": "+65 Chips no rank or suit"}, "STONE", 50 + 15),
    ],
)
def test_hikers_points_are_read_from_a_cards_text(value, enhancement, points):
    ace = {"value": value, "modifier": {"enhancement": enhancement}}
    found = position({"key": "j_hiker"}, ace=ace)
    assert (found.engine.score(found.view.hand[:1]).score, found.unknown) == (5 + points, ())


def test_a_joker_without_a_counter_gets_no_note_about_one():
    found = position({"key": "j_dna"}, {"key": "j_hiker"}, {"key": "j_midas_mask"})
    assert not any("counter" in note for note in found.unknown)
