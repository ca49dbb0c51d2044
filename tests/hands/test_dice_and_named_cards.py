"""Bare numbers, dice, named cards and shared cards."""

from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from cardscore import CardError, ConfigError, Engine, InputError, PlayError
from cardscore.analysis import draw, equity, odds, sensible, simulate
from cardscore.files import config_to_toml
from cardscore.rounds import Round
from cardscore_runs import Run, balance
from helpers import ROOT, cli, config_refusal, first_always, known_game, refusal
from small_games import write_game

D6 = {"ranks": [1, 2, 3, 4, 5, 6], "suits": []}
SUM = {"name": "blank", "value": "rank"}
ANY = {"roll": {"when": True}}


def text_of(*arguments, lines=()):
    result = cli(*arguments, input="".join(f"{line}\n" for line in lines))
    assert result.exit_code == 0, result.output
    return " ".join(result.output.split())


def test_bare_numbers_may_be_of_any_size_and_are_no_faces():
    deck = {"suits": [], "cards": [-2, 0, 12, 12, 100]}
    engine = Engine(
        [{"name": "custom", "id": "court", "faces": True, "points": 1}],
        calculator=SUM,
        deck=deck,
        hands=ANY,
    )
    assert engine.score("100, 12 -2").score == 110
    assert engine.format(engine.deck) == "-2 0 12 12 100"
    with pytest.raises(CardError, match="Write numbers with spaces between"):
        engine.score("KH")


def test_suits_of_a_games_own_may_have_high_numbers():
    engine = Engine(calculator=SUM, deck={"suits": ["red"], "ranks": [1, 15]}, hands=ANY)
    assert engine.format("15 of red, red 1") == "red 15, red 1"


def test_the_odds_of_five_dice_are_the_known_counts():
    found = odds(known_game("dice"))
    assert (found.total, found.exact, found.notes) == (7776, True, ())
    assert list(found.hands.values()) == [6, 150, 300, 240, 960, 1200, 1800, 2880, 240]


def test_the_odds_of_dice_allow_for_kept_ones_a_repeated_face_and_samples():
    engine = Engine(calculator=SUM, deck={"dice": True, "suits": [], "cards": "1 1 4"}, hands=ANY)
    assert odds(engine, size=3, keep="4").scores == {6: 4, 9: 4, 12: 1}
    low, high = odds(engine, size=5, samples=2000, seed=1).mean_interval()
    assert low < 10 < high
    with pytest.raises(InputError, match="none is dead"):
        odds(engine, dead="4")
    with pytest.raises(InputError, match="these are dice"):
        equity(engine, ["1 1", "random"])


def test_draw_gives_the_exact_chances_of_a_reroll():
    engine = known_game("dice")
    choices = draw(engine, "6 6 6 2 3", target=100, top=None).choices
    assert all(choice.exact for choice in choices)
    for choice in choices[:6]:
        rolls = list(product(engine.deck, repeat=len(choice.discard)))
        scores = [engine.score([*choice.keep, *roll]).score for roll in rolls]
        assert choice.mean == pytest.approx(sum(scores) / len(rolls))
        assert choice.chance == pytest.approx(sum(s >= 100 for s in scores) / len(rolls))
    assert (engine.format(choices[0].keep), choices[0].chance) == ("6 6 6", pytest.approx(1 / 36))


def test_the_odds_after_a_reroll_are_those_of_the_best_holds():
    engine = Engine(calculator=SUM | {"sizes": [2]}, deck=D6 | {"dice": True}, hands=ANY)
    assert odds(engine, draw=True).mean == 2 * Fraction(17, 4)  # Each die is rerolled below 4.
    alike = {"alike": {"when": "same(cards, rank)", "points": 1}}
    yahtzee = Engine(
        calculator={"name": "blank", "sizes": 5}, deck=D6 | {"dice": True}, hands=alike
    )
    assert odds(yahtzee, draw=True).mean == pytest.approx(0.012631, abs=1e-6)


@pytest.mark.parametrize("deck", [{"copies": "any"}, {"copies": 50}, {}])
def test_a_deck_that_only_looks_like_dice_is_pointed_to_the_key(deck):
    (note,) = odds(Engine(calculator=SUM, deck=D6 | deck, hands=ANY), samples=100, seed=1).notes
    assert "dice = true" in note


def test_a_repeated_number_is_pointed_to_the_key():
    with pytest.raises(PlayError, match="If these are dice, set dice = true"):
        Engine(calculator=SUM, deck=D6).score("1 1")


def test_a_round_rolls_each_die_anew_and_keeps_the_others():
    game = Round(known_game("dice"), hand_size=5, plays=1, discards=600, seed=1)
    kept, faces = game.hand[3:], Counter()
    for _ in range(600):
        game.discard([2, 3, 4] if faces else [0, 1, 2])
        assert game.hand[:2] == kept
        faces.update(card.rank for card in game.hand[2:])
    assert all(250 < faces[face] < 350 for face in range(1, 7))
    assert game.view().unseen == game.deck == game.engine.deck


def test_a_change_of_a_die_is_one_of_its_face():
    rule = {"name": "custom", "id": "file", "on": "discard", "ranks": [1], "remove": True}
    game = Round(known_game("dice").replace(add=[rule]), hand_size=30, seed=1)
    game.discard("1")
    assert (game.engine.format(game.deck), len(game.hand)) == ("2 3 4 5 6", 30)
    assert 1 not in [card.rank for card in game.hand]


@pytest.mark.parametrize(("name", "settings"), [("dice", {}), ("cribbage", {"shared": 1})])
def test_a_saved_round_goes_on_as_the_unbroken_one(name, settings):
    engine, play = known_game(name), range(5 - len(settings))
    game = Round(engine, hand_size=6, seed=3, **settings)
    game.discard([0, 2])
    game.play(play)
    twins = Round.from_dict(game.to_dict(), engine), game
    assert [twin.play(play).score for twin in twins] == [game.log[-1].score] * 2
    assert twins[0].to_dict() == game.to_dict()
    assert game.to_dict()["version"] == 3
    imagined = Round.from_view(game.view(), seed=1)
    assert (imagined.hand, imagined.shared) == (game.hand, game.shared)


def test_shared_cards_join_each_play_on_the_right_and_are_dealt_anew():
    game = Round(Engine(), shared=2, seed=1)
    own, shared = game.hand[:3], game.shared
    assert [card.tags for card in shared] == [{"shared"}] * 2
    game.discard([7])
    assert game.shared == shared
    with pytest.raises(PlayError, match="1 to 3 of your cards and the 2 shared cards, not 4"):
        game.play(range(4))
    assert game.preview(range(3)).cards == game.play(range(3)).cards == own + shared
    assert not set(game.shared) & set(shared)
    assert (len(game.view().unseen), game.deck) == (52 - 10 - 1 - 5, game.engine.deck)
    with pytest.raises(ConfigError, match="at most 5 cards, so 5 can't be shared"):
        Round(Engine(), shared=5)


@pytest.mark.parametrize("player", ["default", "greedy"])
def test_the_bots_count_the_shared_card(player):
    found = simulate(
        known_game("cribbage"), hand_size=6, shared=1, samples=8, seed=1, player=player
    )
    assert found.mean > 4 * 7  # Four cards at random make under 5 a play.


def test_named_cards_are_read_and_printed_by_their_names():
    engine = known_game("koi-koi").replace(
        deck={"tags": [*known_game("koi-koi").rules.tags, "gold"]}
    )
    assert len(engine.deck) == 48
    assert engine.format("Crane, 2 of pine:red:ribbon moon:gold:+5") == "crane pine-2 moon:gold:+5"
    assert engine.parse("moon:gold")[0].tags == {"bright", "sight", "gold"}
    with pytest.raises(CardError, match='Did you mean "curtain"'):
        engine.parse("curtin")


def test_names_merge_under_extends_and_can_list_the_deck():
    names = {"guard": "1", "king": "6"}
    Path("base.toml").write_text(config_to_toml({"deck": {"suits": [], "names": names}}))
    deck = {"names": {"priest": "2"}, "cards": "guard guard priest king"}
    engine = Engine.from_config({"extends": "base.toml", "deck": deck})
    assert (engine.format("1 2 6"), engine.score("guard 1").hand) == ("guard priest king", "pair")


@pytest.mark.parametrize(
    ("deck", "words"),
    [
        ({"names": {"a": "KH", "b": "KH"}}, "names.a: this name already means something else"),
        ({"names": {"rex": "KH", "roi": "KH"}}, 'names.roi: this card is already named "rex"'),
        ({"names": {"rex": "KH", "Rex": "KS"}}, "names.Rex: this name already means"),
        ({"names": {"rex": "KH KS"}}, "is not exactly one card"),
        ({"names": {"the king": "KH"}}, "a card's name is one word"),
        ({"names": {"rex": "K of stars"}}, "names.rex: can't read"),
        ({"names": {"rex": "KH"}, "ranks": [2]}, "names.rex: the deck has no such card"),
        ({"names": {"rex": "KH:gold"}}, 'no tag "gold"'),
        ({"dice": "yes"}, '"dice" must be true or false'),
    ],
)
def test_a_mistake_in_the_deck_is_refused_with_its_key(deck, words):
    message = config_refusal({"deck": deck})
    assert message.startswith("deck: ")
    assert words in message


def dice_run(**top):
    run = {"targets": [1000], "hand_size": 5, "plays": 2, "discards": 2}
    return known_game("dice").to_config() | {"run": run} | top


def test_in_the_terminal_numbers_are_faces_and_letters_are_positions():
    write_game(dice_run())
    highest = max(card.rank for card in Run.from_config(dice_run(), seed=1).round.hand)
    lines = "d e", f"reroll {highest}", "discard e", "a b c d f", "hint", "a b c d e"
    text = text_of("play", "run", "--seed", 1, lines=lines)
    assert 'd is a position too. Write "play d e" or "discard e"' in text
    assert "lettered from a to e" in text
    assert "(play a b c d e)" in text
    assert "Plays 1 | Rerolls 0" in text


def test_a_run_shows_its_shared_cards_its_own_facts_and_its_hands():
    config = known_game("cribbage").to_config() | {"facts": {"pegged": "boolean"}}
    config["classifiers"] = [{"name": "custom", "id": "stove", "adjust": {"heat": 1.5}}]
    config["run"] = {"targets": [1000], "hand_size": 6, "shared": 1}
    write_game(config)
    (shared,) = Run.from_config(config, seed=1).round.shared
    text = text_of("play", "run", "--seed", 1, lines=["1 2 3 4", "hands"])
    assert f"Shared: {str(shared).removesuffix(':shared')}" in text
    assert text.index("Heat: 0") < text.index("Heat: 1.5")
    assert "Pegged: no" in text
    assert "pair Any 2 cards, if the cards have one rank" in text


@pytest.mark.parametrize(
    ("name", "play", "other"),
    [
        ("dice", "1 2 3 3 4", "6 6 6 6 6"),
        ("three-card", "AH KH QH", "2S 2C 9D"),
        ("cribbage", "5H 5D 5S JC 5C:shared", "2H 4H 8H 10S QH"),
        ("koi-koi", "crane curtain moon", "cup phoenix"),
    ],
)
def test_every_command_works_with_the_known_games(name, play, other):
    write_game(known_game(name).to_config())
    facts = ["--fact", "calls=0"] * (name == "koi-koi")
    hand = known_game(name).score(play, facts={"calls": 0}).hand
    for command in (
        ["score", play],
        ["best", play],
        ["compare", play, other],
        ["odds", "--samples", 200, "--seed", 1],
        ["draw", play, "--samples", 20, "--seed", 1],
        ["simulate", "--samples", 1, "--seed", 1, "--plays", 1],
    ):
        text = text_of(*command, *facts)
        assert command[0] in ("odds", "draw", "simulate") or hand.replace("-", " ") in text
    assert hand in text_of("plugins", hand)


@pytest.mark.parametrize("name", first_always(["dice", "cribbage", "three-card", "koi-koi"]))
def test_the_cases_of_the_known_games_check(name):
    write_game(known_game(name).to_config())
    Path("cases.jsonl").write_text(cli("cases", "--samples", 3, "--seed", 1).stdout)
    assert " 0 failed" in text_of("check", "cases.jsonl")


@pytest.mark.parametrize("name", ["dice", "cribbage"])
def test_the_example_runs_can_be_played_past_their_first_shop(name):
    run = Run.from_config(ROOT / "docs" / "examples" / f"{name}.toml", seed=1)
    while run.phase == "round":
        verb, positions = sensible(run.player_view())
        getattr(run, verb)(positions)
    assert len(run.offers) == 3


def test_a_game_of_dice_can_be_balanced():
    config = dice_run(rules={"double": {"times": 2}})
    config["run"] |= {"targets": [20, 60], "items": {"double": 1}}
    assert balance(config, samples=6, seed=1).win_rate > 0.5


def test_a_formula_of_the_value_is_checked():
    Path("cardscore.toml").write_text('calculator = { name = "blank", value = "money" }')
    assert "has no money" in refusal("score", "KH")
