"""Rules under which a round, or its player, could go wrong in silence."""

import pytest

from cardscore import CardscoreError, Engine
from cardscore.analysis import best_plays, likely_discards, sensible, simulate
from cardscore.rounds import Round


def test_under_lowball_the_player_still_goes_for_the_target():
    plain, lowball = (
        simulate(Engine(rules), 300, samples=20, seed=1).to_dict() for rules in ([], ["lowball"])
    )
    assert lowball["win_rate"] == pytest.approx(plain["win_rate"], abs=0.25)


def test_a_limit_is_an_error_and_no_lost_round():
    with pytest.raises(CardscoreError, match="43"):
        simulate(Engine(), 10, hand_size=43, samples=2)


def test_only_dice_get_the_note_about_putting_back():
    assert not any("putting" in note for note in simulate(Engine(), 10, samples=1).notes)


def test_likely_discards_are_distinct_and_begin_near_the_players_choice():
    views = (Round(Engine(), target=600, seed=seed).view() for seed in range(20))
    view = next(view for view in views if sensible(view)[0] == "discard")
    likely = likely_discards(view, top=20)
    _, thrown = sensible(view)
    assert len(set(likely)) == 20
    assert tuple(sorted(thrown)) in likely


def test_without_chance_the_estimate_finds_the_best_play():
    engine, hand = Engine(["face-bonus"]), "AH KH 9H 5H 2S KD 7C JC"
    by_estimate, by_default = best_plays(engine, hand, by="estimate"), best_plays(engine, hand)
    assert by_estimate[0].score == by_default[0].score
