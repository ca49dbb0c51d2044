import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardscore import Card, CardError, Engine

POKER = Engine(deck={"tags": ["glass", "red-seal"]})
COLOUR = Engine(calculator="colour-points")
STARS = Engine(deck={"suits": ["hearts", "spades", "stars"], "tags": ["glass"]})


@pytest.mark.parametrize(
    ("text", "printed"),
    [
        ("10H Th As", "10H 10H AS"),
        ("AsKdQh", "AS KD QH"),
        ("A♠ A♠\ufe0f ♠A 10♡", "AS AS AS 10H"),
        ("8 club, J heart", "8C JH"),
        ("Queen of Hearts ten of spades", "QH 10S"),
        ("H2 H10 H10S2", "2H 10H 10H 2S"),
        ("D Ace, C Queen; D 1. C 12.", "AD QC AD QC"),
        ("2 hearts 3 clubs", "2H 3C"),
        ("[KH, null, KD]", "KH KD"),
        ("[KH] [KD] 2S", "KH KD 2S"),
        ("kh:RED-SEAL:glass king of clubs:glass", "KH:glass:red-seal KC:glass"),
        ("\ufeff KH\u00a0KD\t2s\n", "KH KD 2S"),
    ],
)
def test_every_way_of_writing_cards(text, printed):
    assert POKER.format(text) == printed


@pytest.mark.parametrize(
    ("text", "quoted"),
    [
        ("2 hearts 3", "3"),
        ("Aces Kings", "Aces"),
        ("H12S", "H12S"),
        ("H2.5S", "H2.5S"),
        ("KH.KD", "KH.KD"),
        ("JOKER", "JOKER"),
        ("2, hearts", "2"),
        ("AsH2", "AsH2"),
        ("14H", "14H"),
        ("0H", "0H"),
        ("K KH", "K KH"),
        ("queen of", "queen of"),
        ("K null H", "K null"),
        ("AsKd:glass", "AsKd:glass"),
        ("KH:", "KH:"),
        ("[KH KD", "[KH"),
        ("(KH KD)", "(KH KD)"),
        ("\u0662H", "\u0662H"),
        ("KH\x1b[2J", r"KH\x1b[2J"),
    ],
)
def test_anything_else_is_refused_and_quoted(text, quoted):
    with pytest.raises(CardError) as caught:
        POKER.parse(text)
    assert f'"{quoted}"' in str(caught.value)


def test_colours():
    assert COLOUR.parse("(red, 1), (GREEN, 0) yellow 10") == (
        Card(1, "red"),
        Card(0, "green"),
        Card(10, "yellow"),
    )
    assert [str(card) for card in COLOUR.parse("red 1, 5 green")] == ["red 1", "green 5"]


@pytest.mark.parametrize(
    "text", ["blue 3", "red 11", "red -1", "red 1.5", "red, 1", "KH", "(red, 1"]
)
def test_bad_colours(text):
    with pytest.raises(CardError):
        COLOUR.parse(text)


def test_a_tag_must_be_declared():
    with pytest.raises(CardError, match='Did you mean "glass"'):
        POKER.parse("KH:glas")
    with pytest.raises(CardError, match="No active plugin declares"):
        Engine().score([Card(13, "hearts", ["glass"])])


@pytest.mark.parametrize("given", [5, None, b"KH", [13], [["KH"]], {"KH": 1}])
def test_other_types_are_no_cards(given):
    with pytest.raises(CardError):
        POKER.score(given)


def test_text_past_the_limit_is_refused():
    with pytest.raises(CardError, match="at most 100,000 characters"):
        POKER.parse("KH " * 40_000)


@pytest.mark.parametrize("engine", [POKER, COLOUR, STARS])
@given(data=st.data())
def test_cards_print_and_read_back(engine, data):
    tags = st.sets(st.sampled_from(sorted(engine.rules.tags))) if engine.rules.tags else st.just(())
    card = st.builds(lambda c, t: c.replace(tags=t), st.sampled_from(engine.deck), tags)
    cards = tuple(data.draw(st.lists(card, max_size=8)))
    assert engine.parse(engine.format(cards)) == cards
    assert engine.parse(" ".join(map(str, cards)).upper()) == cards


def test_a_card_is_an_immutable_value():
    king = Card(13, ["hearts"], ["glass"])
    assert king == eval(repr(king)) == pickle.loads(pickle.dumps(king))
    with pytest.raises(AttributeError, match="immutable"):
        king.rank = 2


def test_is_face_follows_the_rank_unless_it_is_set():
    assert not Card(13, "hearts").replace(rank=2).is_face
    assert Card(2, "hearts").replace(is_face=True).replace(rank=3).is_face
