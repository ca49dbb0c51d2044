"""The default player values what a move leaves behind, under rules that it has never met."""

import pytest

from cardscore import Engine, hookimpl
from cardscore.analysis import sensible
from cardscore.rounds import PlayerView

FLUSH_AND_JUNK = "AH KH 9H 5H 3H QS 7C 2D"


def move(rule, hand=FLUSH_AND_JUNK, payout=None, **facts):
    engine = Engine([{"name": "custom", "id": "rule", **rule} if type(rule) is dict else rule])
    cards = engine.parse(hand)
    unseen = tuple(card for card in engine.deck if card not in cards)
    usual = {"target": 150, "hands_left": 4, "discards_left": 3, "money": 0}
    usual |= {"hands_played": 0, "discards_used": 0, "round_hands": [], "hand_size": 8}
    verb, places = sensible(PlayerView(engine, cards, unseen, facts=usual | facts, payout=payout))
    return verb, engine.format([cards[place] for place in places])


def grows(on, by=0.25):
    return {"mult": "counter", "also": [{"on": on, "set_counter": f"counter + {by}"}]}


def test_without_a_reason_to_wait_it_wins_at_once():
    assert move({"points": 1}) == ("play", "AH KH 9H 5H 3H")


@pytest.mark.parametrize(("on", "verb"), [("start", "play"), ("discard", "discard")])
def test_it_spends_spare_moves_on_a_rule_that_grows_and_keeps_its_win(on, verb):
    made, cards = move(grows(on))
    assert made == verb
    assert "H" not in cards


def test_it_spends_none_on_a_rule_that_shrinks():
    assert move(grows("discard", by=-0.1)) == ("play", "AH KH 9H 5H 3H")


def test_the_last_play_is_never_a_spare_one():
    assert move(grows("start"), hands_left=1) == ("play", "AH KH 9H 5H 3H")


def test_a_payout_for_plays_left_outweighs_a_slight_growth():
    rule = grows("start", by=0.02)
    assert "H" not in move(rule)[1]
    assert move(rule, payout=lambda facts: 5 * facts["hands_left"]) == ("play", "AH KH 9H 5H 3H")


def test_of_two_winning_plays_it_takes_the_one_that_pays():
    rule = {"hands": ["pair"], "adjust": {"money": 5}}
    assert move(rule, "AH KH 9H 5H 3H 3S 7C 2D", target=20, hands_left=1)[1].count("3") == 2


def test_it_sees_what_a_calculation_makes_of_the_facts():
    class Thrift:
        @hookimpl(wrapper=True)
        def calculate(self, play):
            found = yield
            return found.replace(mult=1 + 3 * play.facts["discards_used"])

    assert move(Thrift(), target=600)[0] == "discard"


def test_it_discards_first_where_having_no_discard_multiplies():
    assert move({"when": "discards_left == 0", "times": 4}, target=1600)[0] == "discard"
