"""`[hands]` and `set_hands`."""

import json
import pickle
from pathlib import Path

import pytest

from cardscore import ConfigError, Engine, PlayError, RuleError
from cardscore.analysis import odds
from cardscore.files import config_from_toml, config_to_toml, update_config
from cardscore.games import Table
from cardscore_runs import Run, cases, version_of
from helpers import TEXTBOOK, cli, config_refusal, known_game, plugin
from small_games import buy, game, in_shop

BLAZE = {"when": "count(cards, is_face) == 5", "points": 150, "mult": 2, "above": "flush"}
ROYAL = {"refines": "straight-flush", "when": "lowest(cards, high_rank) == 10", "points": 2000}
LOW = {"when": "total(cards, rank) < 9", "points": 1}
FIVE_SUITS = {"suits": ["clubs", "diamonds", "hearts", "spades", "stars"]}
SPECTRA = {
    "spectrum": {"when": "distinct(cards, suits) == 5", "points": 130, "above": "straight"},
    "straight-spectrum": {
        "refines": "straight",
        "when": "distinct(cards, suits) == 5",
        "points": 700,
        "above": "four-of-a-kind",
    },
}


def ladder(engine):
    return [hand.name for hand in engine.rules.hands]


def scored(engine, play):
    result = engine.score(play)
    assert result.steps  # These come from the pipeline, which must agree with the tables.
    return result.hand, result.score


def test_a_table_adds_changes_moves_and_removes_hands():
    hands = {"blaze": BLAZE, "royal-flush": ROYAL, "straight": {"points": 150, "above": "flush"}}
    engine = Engine(hands=hands | {"two-pair": False})
    assert ladder(engine)[1:9] == [
        "royal-flush", "straight-flush", "four-of-a-kind", "full-house", "blaze", "straight",
        "flush", "three-of-a-kind",
    ]  # fmt: skip
    assert scored(engine, "KH KD QS QC JH") == ("blaze", (150 + 50) * 2)
    assert scored(engine, "AS KS QS JS 10S") == ("royal-flush", 2051)
    assert scored(engine, "2H 3S 4D 5C 6H") == ("straight", 170)
    assert scored(engine, "2H 2S 9D 9C 6H") == ("pair", 38)
    assert engine.score("KH KD QS QC JH").calculation.contains == {"blaze", "pair", "high-card"}


def test_the_odds_of_written_hands_are_those_of_counting():
    rainbow = {"size": 4, "when": "distinct(cards, suits) == 4", "above": "high-card"}
    found = odds(Engine(hands={"blaze": BLAZE, "royal-flush": ROYAL, "rainbow": rainbow})).hands
    # Of the 792 plays of face cards, 24 are four of a kind and 144 are full houses.
    assert (found["royal-flush"], found["straight-flush"], found["blaze"]) == (4, 36, 624)
    assert found["rainbow"] == (1287 - 10) * 240  # Five ranks that are no straight, in four suits.
    assert found["pair"] == TEXTBOOK["pair"]


def test_a_spectrum_and_a_straight_spectrum():
    engine = Engine(deck=FIVE_SUITS, hands=SPECTRA)
    assert scored(engine, "2C 2D 9H KS, 4 of stars") == ("spectrum", 157)
    assert scored(engine, "2C 3D 5H 6S, 4 of stars") == ("straight-spectrum", 720)
    assert scored(engine, "2C 3D 5H 6S 4S") == ("straight", 140)
    assert scored(engine.replace(add=["jokers"]), "2C 3D 5H 6S JOKER")[0] == "straight-spectrum"
    assert scored(engine.replace(add=["merged-suits"]), "2C 2D 9H KS, 4 of stars")[0] == "pair"


def test_five_stone_cards():
    bulwark = {"when": "count(cards, 'stone' in tags) == 5", "points": 100, "mult": 10}
    engine = Engine(calculator="balatro", hands={"bulwark": bulwark | {"above": "full-house"}})
    assert scored(engine, "2H:stone " * 5) == ("bulwark", (100 + 5 * 50) * 10)
    assert scored(engine, "2H:stone " * 4 + "KS") == ("high-card", 5 + 10 + 4 * 50)


def test_a_hand_of_six_cards():
    three_pair = {"when": "groups(cards, rank) == [2, 2, 2]", "points": 200, "above": "full-house"}
    rule = {"set_rules": {"sizes": [1, 2, 3, 4, 5, 6]}, "set_hands": {"three-pair": three_pair}}
    engine = Engine([{"name": "custom", "id": "wide", **rule}])
    assert scored(engine, "2H 2S 9D 9C KH KS") == ("three-pair", 242)
    assert scored(engine, "2H 2S 9D 9C KH QS") == ("two-pair", 62)


def test_balatros_levels_go_on_top_of_a_written_base():
    levels = {"name": "balatro", "levels": {"flush": 3, "blaze": 2}}
    engine = Engine(calculator=levels, hands={"flush": {"points": 50}, "blaze": BLAZE})
    assert scored(engine, "2H 3H 4H 5H 9H") == ("flush", (50 + 2 * 15 + 23) * (4 + 2 * 2))
    assert scored(engine, "KH KD QS QC JH") == ("blaze", (150 + 15 + 50) * (2 + 2))  # As a flush.


def test_a_wild_card_takes_the_rank_of_the_best_hand():
    engine = Engine(["jokers"], hands={"blaze": BLAZE})
    assert scored(engine, "KH KD QS JH JOKER") == ("blaze", 400)
    assert scored(engine, "KH KD QS QH JOKER")[0] == "full-house"
    assert (
        scored(known_game("cribbage").replace(add=["jokers"]), "5H 5D JOKER JC 5C:shared")[1] == 29
    )


def test_a_showdown_goes_by_the_ladder_then_the_scoring_cards_then_the_kickers():
    twins = {"size": 2, "when": "same(cards, suits)", "above": "pair"}
    engine = Engine(hands={"twins": twins})
    assert engine.compare(["2H 3H 4S", "AC AD KS"]).by == "rank"
    assert engine.winners(["2H 3H 4S", "AC AD KS"]) == [0]
    assert engine.winners(["2H 9H AS", "2C 10C 3D"]) == [1]
    assert engine.winners(["2H 9H AS", "2C 9C 3D"]) == [0]
    assert Engine(hands={"flush": {"points": 1}}).compare(["2H", "3C"]).by == "score"


@pytest.mark.parametrize(
    ("hand", "deck", "play", "scoring"),
    [
        ({"size": [1, 2], "when": "same(cards, rank)"}, {}, "KH 2S 2C", (1, 2)),
        ({"size": 1, "points": "14 - total(cards, rank)"}, {}, "KH 2S 9C", (1,)),
        ({"size": 1}, {}, "KH AS 9C", (1,)),
        ({"size": 1}, {"ranks": [1, 2, 9]}, "2H AS 9C", (2,)),
        ({"size": 1}, {"ranks": [9, "K", "A"]}, "KH AS 9C", (1,)),
        ({"size": 1}, {"suits": []}, "1 13 9", (1,)),
        ({"size": 1}, {}, "9H KS KC", (1,)),
    ],
)
def test_the_largest_choice_counts_then_the_dearest_the_highest_and_the_leftmost(
    hand, deck, play, scoring
):
    assert Engine(calculator="blank", deck=deck, hands={"it": hand}).score(play).scoring == scoring


def test_a_disabled_card_makes_hands_like_any_other():
    assert scored(Engine(hands={"blaze": BLAZE}), "KH:disabled KD QS QC JH") == ("blaze", 380)


def test_a_calculators_own_hand_can_pay_by_a_formula():
    engine = Engine(hands={"pair": {"points": "10 * highest(cards, rank)", "mult": "size"}})
    assert scored(engine, "7H 7S KD") == ("pair", (70 + 14) * 2)


def test_hands_that_add_come_on_top_with_a_step_each():
    sevens = {"size": 1, "when": "total(cards, rank) == 7", "points": 7, "adds": "each"}
    result = Engine(hands={"seven": sevens, "pair": {"mult": 2}}).score("7H KS 7C KD 2D")
    assert (result.hand, result.score) == ("two-pair", 40 + 14 + 34)
    steps = [(step.text, step.indexes) for step in result.steps if step.text.startswith("seven")]
    assert steps == [("seven (7H): +7 points", (0,)), ("seven (7C): +7 points", (2,))]
    assert scored(Engine(hands={"seven": sevens, "high-card": False}), "7H 2S") == ("seven", 14)
    assert scored(Engine(hands={"high-card": False}), "7H 2S") == ("nothing", 0)


def test_the_known_games_give_their_known_answers():
    cribbage = known_game("cribbage")
    assert scored(cribbage, "5H 5D 5S JC 5C:shared") == ("pair", 29)
    assert scored(cribbage, "4H 4D 5S 6C 6H:shared") == ("run", 24)
    assert scored(cribbage, "2H 4H 8H 10H QS:shared") == ("flush", 4)
    assert scored(cribbage, "2H 4H 8H 10S QH:shared") == ("nothing", 0)
    assert list(odds(known_game("three-card")).hands.values()) == [52, 48, 720, 1096, 3744, 16440]


def test_hands_describe_themselves():
    texts = Engine(hands={"blaze": BLAZE, "royal-flush": ROYAL}).describe_hands()
    assert texts["blaze"] == "The whole play, if the number of face cards is 5: 150 points × 2"
    assert texts["flush"] == "140 points"
    assert known_game("cribbage").describe_hands()["pair"] == (
        "Any 2 cards, if the cards have one rank: adds 2 points for each such choice"
    )
    assert known_game("dice").describe_hands()["full-house"] == (
        "The whole play, if the grouping of the cards by rank is 3 and 2: 40 points"
    )


@pytest.mark.parametrize(
    ("hands", "words"),
    [
        ({"fulsh": {"points": 1}}, 'hands.fulsh: no hand "fulsh". Did you mean "flush"?'),
        ({"strait": {"above": "flush"}}, 'hands.strait: no hand "strait"'),
        ({"blaze": False}, 'hands.blaze: no hand "blaze"'),
        ({"blaze": BLAZE | {"above": "flsh"}}, 'hands.blaze.above: no hand "flsh"'),
        ({"blaze": {"when": "true"}}, "hands.blaze: a new hand needs a place on the ladder"),
        ({"pair": {"above": "flush"}, "flush": {"above": "pair"}}, "loop: pair → flush → pair"),
        ({"pair": {"above": "pair"}}, "hands.pair: the places of these hands make a loop"),
        ({"blaze": BLAZE | {"wen": "1"}}, 'hands.blaze: no key "wen". Did you mean "when"?'),
        ({"blaze": BLAZE | {"when": "money > 1"}}, "by the cards alone, and has no money"),
        ({"blaze": BLAZE | {"when": "is_face"}}, "hands.blaze.when = "),
        ({"blaze": BLAZE | {"when": "count(cards, 'gold' in tags)"}}, 'no tag "gold"'),
        ({"blaze": BLAZE | {"when": "groups(cards, rank) == [2, 3]"}}, "the largest first"),
        ({"blaze": BLAZE | {"size": 0}}, "hands.blaze: size: a hand is made of at least 1 card"),
        ({"blaze": BLAZE | {"adds": "once"}}, "is not on the ladder, and has no mult"),
        ({"blaze": {"adds": "twice"}}, '"adds" must be one of once, each'),
        ({"flush": {"size": 4}}, "hands.flush: size and adds can't go with"),
        ({"flush": True}, "hands.flush: it can't be true"),
        ({"21": BLAZE}, "hands.21: a hand's name is words"),
        ({f"h{n}": BLAZE for n in range(201)}, "at most 200 hands"),
        (3, "hands must be a table"),
    ],
)
def test_a_mistake_is_refused_on_loading_with_its_key(hands, words):
    assert words in config_refusal({"hands": hands})


def test_a_calculator_without_a_ladder_refuses_the_table():
    config = {"calculator": "suit-rank", "hands": {"blaze": BLAZE}}
    assert "hands: this game's hands can't be written as data" in config_refusal(config)


def test_a_play_with_too_many_choices_is_refused_at_once():
    hands = {"half": {"size": 15, "when": "same(cards, suits)"}}
    engine = Engine(calculator={"name": "blank", "sizes": [16, 30]}, hands=hands)
    assert engine.score(engine.deck[:16]).hand == "nothing"
    with pytest.raises(PlayError, match="over 200,000 choices among 30 cards"):
        engine.score(engine.deck[:30])
    koi_koi = known_game("koi-koi")
    assert koi_koi.score(koi_koi.deck[:30], facts={"calls": 0}).score > 0


def test_a_division_by_zero_names_the_hand_and_spares_other_plays():
    when = "same(cards, suits) and 1 / (lowest(cards, rank) - 2) > 0"
    engine = Engine(hands={"odd": {"when": when, "above": "flush"}})
    assert engine.score("2H 3S").hand == "high-card"
    with pytest.raises(RuleError, match=r"hands.odd.when.*divides by zero.*The play was 2H 3H"):
        engine.score("2H 3H")


def test_new_names_are_special_only_in_their_own_places():
    rule = {"points": "cards + run + same(played, rank) + run(played, rank)", "numbers": {"run": 5}}
    engine = Engine([{"name": "custom", "id": "old", **rule}])
    assert engine.score("2H 3H", facts={"cards": 100}).score == 8 + 100 + 5 + 0 + 2


def test_a_card_with_several_suits_joins_the_largest_group():
    rule = {"name": "custom", "id": "it", "when": "groups(played, suits) == [3, 2]", "points": 1000}
    engine = Engine([rule], calculator="balatro")
    assert engine.score("2H 4H 6S 8S KC:wild").score > 1000
    assert engine.score("2H 4H 6H 8S KC:wild").score < 1000


UNLOCKING = {
    "torch": {"set_hands": {"blaze": BLAZE}},
    "bellows": {"set_hands": {"blaze": {"points": 500}}},
    "fan": {"hands": ["blaze"], "times": 3},
    "gale": {"set_hands": {"flush": False}},
    "suitor": {"when": "'flush' in contains", "points": 1},
}


@pytest.mark.parametrize("order", [["torch", "bellows"], ["bellows", "torch"]])
def test_a_rule_raises_a_hand_that_another_unlocks_in_either_order(order):
    engine = Engine.from_config({"rules": UNLOCKING, "classifiers": ["fan", *order]})
    assert scored(engine, "KH KD QS QC JH") == ("blaze", 550 * 2 * 3)
    assert scored(engine.replace(remove=["torch"]), "KH KD QS QC JH") == ("two-pair", 80)


def test_a_rule_may_name_a_hand_that_a_boss_removes():
    engine = Engine.from_config({"rules": UNLOCKING, "classifiers": ["suitor", "gale"]})
    assert scored(engine, "2H 4H 6H 8H KH") == ("high-card", 15)


def test_a_slip_in_set_hands_is_no_new_hand():
    config = known_game("cribbage").to_config()
    config |= {"rules": {"long": {"set_hands": {"fiften": {"points": 3}}}}, "classifiers": ["long"]}
    assert 'set_hands.fiften: no hand "fiften". Did you mean "fifteen"?' in config_refusal(config)


def test_an_item_may_name_a_hand_that_a_plugin_in_python_unlocks():
    adds = plugin(
        preprocess_rules=lambda rules: rules.add_hand(
            "blaze", points=1, above="flush", match=lambda cards: cards
        )
    )
    rules = {name: UNLOCKING[name] for name in ("fan", "bellows")}
    items = {"bellows": 1, "fan": 1, "magic": 1}
    run = in_shop(rules=rules, items=items, plugins={"magic": adds})
    buy(run, "bellows", "fan", "magic")
    assert run.engine.score("2H").score == (500 + 2) * 3


def test_extends_merges_hands_by_name_and_key():
    Path("base.toml").write_text(
        config_to_toml({"hands": {"blaze": BLAZE, "spark": BLAZE | {"above": "blaze"}}})
    )
    changed = Engine.from_config({"extends": "base.toml", "hands": {"spark": {"points": 1}}})
    assert scored(changed, "KH KD QS QC JH") == ("spark", 102)
    removed = Engine.from_config({"extends": "base.toml", "hands": {"blaze": False}})
    assert ladder(removed)[3:6] == ["full-house", "spark", "flush"]
    assert ladder(Engine.from_config(removed.to_config())) == ladder(removed)


def test_the_written_order_survives_every_copy_and_counts_in_the_version():
    config = known_game("dice").to_config() | {"run": {"targets": [60], "hand_size": 5}}
    engine = Engine.from_config(config)
    Run(engine, seed=1).save("run.json")
    Table(engine).open_save("game.json").write({})
    copies = [
        Engine.from_config(config_from_toml(config_to_toml(config))),
        pickle.loads(pickle.dumps(engine)),
        Run.load("run.json").engine,
    ]
    assert [ladder(copy) for copy in copies] == [ladder(engine)] * 3
    turned = Engine.from_config(config | {"hands": dict(reversed(config["hands"].items()))})
    assert version_of(turned) != version_of(engine)
    with pytest.raises(ValueError, match="its hands are in another order"):
        Table(turned).open_save("game.json")


def test_a_command_can_change_a_hand_in_the_file():
    Path("game.toml").write_text("[hands]\npair = { points = 1 } # cheap\n")
    old = Engine.from_config("game.toml").to_config()
    update_config("game.toml", old, old | {"hands": {"pair": {"points": 2}}})
    assert Path("game.toml").read_text() == "[hands]\npair = { points = 2 } # cheap\n"


def test_the_cases_of_a_game_with_unlocked_hands_check():
    top = {"calculator": {"name": "blank", "sizes": [1]}, "hands": {"card": LOW}}
    rules = {"torch": {"set_hands": {"ace": {"when": "total(cards, rank) == 1", "above": "card"}}}}
    rules["fan"] = {"when": "'ace' not in contains", "times": 3}
    found = cases(game(rules, top, items={"torch": 1, "fan": 1}), samples=10, seed=1)
    Path("cases.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in found.cases))
    assert cli("check", "cases.jsonl").exit_code == 0


BY_RANK = {"name": "blank", "value": "rank"}


def test_a_new_hand_goes_above_one_that_takes_every_play():
    four = {"four": {"size": 4, "when": "same(cards, rank)", "points": 35}}
    config = {"calculator": "blank", "hands": {"chance": {"points": 1}}}
    for more in (
        {"hands": config["hands"] | four},
        {"classifiers": [{"name": "custom", "id": "x", "set_hands": four}]},
    ):
        engine = Engine.from_config(config | more)
        assert [engine.score(play).hand for play in ("2S 2H 2D 2C 3S", "2S")] == ["four", "chance"]


def test_a_wild_card_takes_the_rank_that_scores_most_in_a_game_from_nothing():
    pair = {"size": 2, "when": "same(cards, rank)", "points": 1}
    wild = {"name": "custom", "id": "x", "ranks": [2], "counts_as": {"wild": True}}
    engine = Engine.from_config(
        {"calculator": BY_RANK, "classifiers": [wild], "hands": {"a": pair}}
    )
    assert engine.score("2S AS KD").score == 1 + 13 + 13


@pytest.mark.parametrize("amount", [float("inf"), float("nan")])
def test_an_amount_that_is_no_number_is_refused_with_its_key(amount):
    with pytest.raises(ConfigError, match=r"hands\.p.*points: it must be a finite number"):
        Engine.from_config({"calculator": "blank", "hands": {"p": {"size": 1, "points": amount}}})


def test_errors_call_a_card_by_its_name():
    deck = {"suits": ["pine"], "tags": ["bright"], "names": {"crane": "1 of pine:bright"}}
    with pytest.raises(PlayError, match='"crane" appears twice'):
        Engine.from_config({"calculator": "blank", "deck": deck}).score("crane crane")


def test_a_bare_number_can_be_named():
    deck = {"suits": [], "ranks": [1, 2], "names": {"skull": 1}}
    assert Engine.from_config({"calculator": "blank", "deck": deck}).format("1 2") == "skull 2"
