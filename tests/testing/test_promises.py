"""check_plugin on the promises that speed the engine up."""

import random
from itertools import combinations

import pytest

from cardscore import Calculation, Engine, HandType, Points, Pot, Rules, View, hookimpl
from cardscore.testing import ConformanceError, check_plugin, make_cards
from cardscore.testing._rare_plays import NarrowPlays
from cardscore_plugins.poker import Pattern, PokerHand
from helpers import plugin

# With fewer ranks, every narrow play is tried in a moment.
SMALL = {"ranks": [1, 8, 11, 12, 13]}


def is_red(card):
    return bool(card.suits & {"hearts", "diamonds"})


def five_red_faces(cards):
    return cards if sum(is_red(card) and card.is_face for card in cards) == 5 else None


def pinochle(cards):
    return cards if set(make_cards("QS JD")) <= set(cards) else None


def rising(cards):
    ranks = [card.rank for card in cards]
    return cards if len(ranks) == 5 and ranks == sorted(set(ranks)) else None


def all_gold(cards):
    return cards if len(cards) > 3 and all("gold" in card.tags for card in cards) else None


class AddsAHand:
    """It adds a hand above the flush."""

    def __init__(self, match, reads):
        self.match, self.reads = match, reads

    @hookimpl
    def preprocess_rules(self, rules):
        rules = rules.replace(tags={"gold"})
        return rules.add_hand("mine", points=150, above="flush", match=self.match, reads=self.reads)


def complaint(subject, **options):
    with pytest.raises(ConformanceError) as caught:
        check_plugin(subject, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    ("match", "reads"),
    [
        (five_red_faces, "ranks"),
        (five_red_faces, "suits"),
        (pinochle, "ranks"),
        (rising, "ranks"),
        (all_gold, "suits"),
    ],
)
def test_a_wrong_reads_is_named_and_purity_is_not_blamed(match, reads):
    text = complaint(AddsAHand(match, reads), deck=SMALL)
    assert 'the hand "mine"' in text
    assert "`reads`" in text
    assert "pure" not in text


@pytest.mark.exhaustive
def test_five_red_faces_are_found_among_all_plays_of_the_whole_deck():
    assert "Correct the hand's `reads`" in complaint(AddsAHand(five_red_faces, "ranks"))


def test_each_three_ranks_in_two_suits_come_up_as_a_play():
    plays = NarrowPlays(Engine().rules).up_to(20_000, random.Random(0))
    found = {
        (frozenset(card.rank for card in play), frozenset().union(*(card.suits for card in play)))
        for play in plays
        if len(play) == 5
    }
    for ranks in combinations(range(1, 14), 3):
        for suits in combinations(Engine().rules.suits, 2):
            assert (frozenset(ranks), frozenset(suits)) in found


def all_faces(cards):
    return cards if all(card.is_face for card in cards) else None


@pytest.mark.parametrize(("match", "reads"), [(all_faces, "ranks"), (five_red_faces, None)])
def test_a_hand_that_keeps_its_promise_or_makes_none_conforms(match, reads):
    assert check_plugin(AddsAHand(match, reads), deck=SMALL, plays=20) is None


def test_a_match_that_rolls_dice_is_called_impure():
    rng = random.Random(0)
    gambles = AddsAHand(lambda cards: cards if rng.random() < 0.5 else None, "ranks")
    assert "is not pure" in complaint(gambles, deck=SMALL)


def with_pattern(pattern):
    hand = PokerHand("mine", 2000, patterns=(pattern,))
    return plugin(preprocess_rules=lambda rules: rules.replace(hands=[hand, *rules.hands]))


@pytest.mark.parametrize(
    ("pattern", "words"),
    [
        (Pattern(lambda cards, rules: five_red_faces(cards), "ranks"), "the hand's `reads`"),
        (
            Pattern(
                lambda cards, rules: all_faces(cards),
                "ranks",
                ties=lambda cards, rules: [sum(map(is_red, cards))],
            ),
            "another strength",
        ),
        (
            Pattern(
                lambda cards, rules: all_faces(cards) if "hearts" in rules.suits else None,
                "ranks",
                plain_rules=True,
            ),
            "`plain_rules`",
        ),
    ],
)
def test_each_promise_of_a_pattern_is_checked(pattern, words):
    assert words in complaint(with_pattern(pattern), deck=SMALL)


def calculator(calculate):
    """Its one view says that all the cards of any play score."""
    return plugin(
        base_rules=lambda: Rules(hands=[HandType("any")], card_value=lambda card: 1),
        calculate=calculate,
        views=lambda: [View(lambda card: card.rank, lambda cards: {"any": cards})],
    )


def pays_for_red_faces(cards):
    points = 100 if five_red_faces(cards) else 0
    return Calculation("any", dict.fromkeys(range(len(cards)), 1), points)


def skips_red_faces(cards):
    return Calculation("any", {} if five_red_faces(cards) else dict.fromkeys(range(len(cards)), 1))


@pytest.mark.parametrize(
    ("calculate", "words"),
    [(pays_for_red_faces, "different number of base points"), (skips_red_faces, "scoring cards")],
)
def test_a_rare_play_that_a_calculators_views_miss_is_found(calculate, words):
    assert words in complaint(calculator(calculate), deck=SMALL)


def test_a_pot_that_looks_at_more_than_it_sees_is_found():
    pot = Pot("red", strength=lambda cards: five_red_faces(cards) and 1, sees=lambda c: c.rank)
    adds_it = plugin(preprocess_rules=lambda rules: rules.replace(pots=[*rules.pots, pot]))
    assert 'the strength in the pot "red" differs' in complaint(adds_it)


@pytest.mark.parametrize(
    ("attribute", "value"), [("ignores_idle_order", True), ("changes_score", False)]
)
def test_a_promise_by_an_attribute_is_checked(attribute, value):
    by_place = plugin(postprocess_card=lambda index: Points(index + 1))
    setattr(by_place, attribute, value)
    assert f"it has `{attribute} = {value}`, but" in complaint(by_place)
