"""An error has its place, reason and hint as fields, and each front end words the hint."""

import pickle
from pathlib import Path

import pytest

from cardscore import ConfigError, Engine, FactError, Hint
from cardscore_core.words import nearest
from helpers import refusal


def error_in(text, path="cardscore.toml"):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text)
    with pytest.raises(ConfigError) as caught:
        Engine.from_config(path)
    return caught.value


def test_the_fields_of_a_mistyped_key():
    error = error_in("clasifiers = []", "classifiers/game.toml")
    assert error.place == (str(Path("classifiers/game.toml")),)
    assert error.reason == 'no config key "clasifiers"'
    assert error.hint == Hint('Did you mean "classifiers"?')


def test_the_place_goes_from_the_file_down_to_the_piece_of_a_formula():
    error = error_in('rules.odd = { points = 1, also = [{ mult = "2 * cuont(held)" }] }')
    *outer, formula = error.place
    assert outer == ["cardscore.toml", 'rule "odd"', "clause 1 of also"]
    assert (formula.start, formula.piece) == (4, "cuont")
    assert (error.reason, error.hint.text) == ('no function "cuont"', 'Did you mean "count"?')


def test_the_fields_survive_the_way_from_a_worker():
    error = error_in('rules.odd.points = "1 +"').with_remark("It was late.")
    copy = pickle.loads(pickle.dumps(error))
    assert (type(copy), vars(copy), str(copy)) == (ConfigError, vars(error), str(error))
    assert copy.place[-1].piece == "+"


def test_python_and_the_command_line_each_get_their_own_hint():
    with pytest.raises(FactError) as caught:
        Engine([{"name": "custom", "id": "miser", "points": "money"}]).score("KH")
    reason = '"miser" needs the fact "money"'
    assert str(caught.value) == f'{reason}. Give it with facts={{"money": ...}}.'
    assert caught.value.message({"missing-fact": "Ask for {subject}."}).endswith("Ask for money.")
    message = refusal("score", "KH", "--with=custom:id=miser,points=money")
    assert message == f"error: {reason}. Give it with --fact money=VALUE."


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("palys", "plays"), ("play", "plays"), ("copy", "copies"), ("Money", "money"), ("packs", "")],
)
def test_a_slip_is_offered_its_name_and_another_word_is_not(typed, meant):
    assert nearest(typed, ["plays", "copies", "money"]) == (meant and f'Did you mean "{meant}"?')
