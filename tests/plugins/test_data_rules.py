"""Clauses, counters and descriptions of rules that are written as data."""

import json
import re
from fractions import Fraction

import pytest

from cardscore import ConfigError, Engine, RuleError, Session, SessionError
from cardscore.analysis import odds
from cardscore.files import config_from_toml
from cardscore.rounds import Round
from cardscore.testing import check_plugin, make_round
from cardscore_plugins.custom import Custom
from helpers import ROOT, plugin

PAGE = (ROOT / "docs" / "formulas.md").read_text("utf-8")
COOKBOOK = config_from_toml(re.search(r"# cookbook.toml\n(.*?)```", PAGE, re.S)[1])
DECLARES_GOLD = plugin(preprocess_rules=lambda rules: rules.replace(tags={"gold"}))


def rule(**options):
    return {"name": "custom", "id": "rule", **options}


def recipe(name):
    return {"name": "custom", "id": name, **COOKBOOK["rules"][name]}


def played(name, moves, hand="KH KD 7C 7S 2H 3C QS AS", **settings):
    """The scores of some moves, and the round after them."""
    settings = {"facts": {"money": 12}, "plays": 4} | settings
    game, scores = make_round(hand, DECLARES_GOLD, recipe(name), **settings), []
    for move in moves.split(", "):
        if move.startswith("discard "):
            game.discard(move.removeprefix("discard "))
        else:
            scores.append(game.play(move).score)
    return scores, game


# A pair of kings is 40, and of sevens 34. A lone ace is 16, a queen 15, a three 8 and a two 7.
SCORES = {
    "hearth": ("KH KD", [80]),
    "twins": ("KH KD, AS", [80, 16]),
    "evens": ("2H, 3C", [13, 8]),
    "purse": ("AS", [48]),
    "last-stand": ("2H, 3C, QS, AS", [7, 8, 15, 48]),
    "habit": ("KH KD, 7C 7S, AS", [40, 84, 16]),
    "rainbow": ("KH KD 2H", [80]),
    "encore": ("7C 7S", [48]),
    "regent": ("7C 7S", [114]),
    "underdog": ("2H", [28]),
    "safety-net": ("2H, KH KD 7C 7S", [100, 100]),
    "snowball": ("KH KD, 7C 7S", [44, 40]),
    "commoner": ("2H, 3C, QS, AS", [14, 24, 15, 32]),
    "candle": ("2H, 3C", [107, 88]),
    "compost": ("discard 7C 3C 2H, AS", [22]),
    "drought": ("KH KD", [30]),
    "eye": ("KH KD, 7C 7S, AS", [40, 0, 16]),
}


@pytest.mark.parametrize("name", SCORES)
def test_the_cookbooks_scores(name):
    moves, scores = SCORES[name]
    assert played(name, moves)[0] == scores


def test_the_cookbooks_changes():
    assert len(played("furnace", "discard 2H 3C 7C")[1].deck) == 50
    assert len(played("mirror", "2H, 3C")[1].deck) == 53
    assert played("interest", "AS", target=1)[1].facts["money"] == 14
    assert played("interest", "AS", target=999, plays=1)[1].facts["money"] == 12
    _, game = played("gilder", "KH KD:gold", hand="KH KD:gold")
    assert (game.facts["money"], sum("gold" in card.tags for card in game.deck)) == (13, 2)
    fuse = Engine([recipe("fuse")])
    removed = [fuse.score("AS", luck=luck).changes for luck in ("worst", "best")]
    assert (fuse.score("AS").score, list(map(len, removed))) == (32, [1, 0])


def test_each_recipe_is_tried():
    others = {"furnace", "mirror", "interest", "gilder", "fuse"}
    assert set(COOKBOOK["rules"]) == set(SCORES) | others


@pytest.mark.parametrize("name", COOKBOOK["rules"])
def test_each_recipe_conforms(name):
    options = COOKBOOK["rules"][name]
    facts = {"money": 7, "hands_left": 1, "hands_played": 0}
    check_plugin(Custom(name, **options), deck=COOKBOOK["deck"], facts=facts, plays=30)


def test_a_retired_rule_says_so_once_and_does_nothing_more():
    game = make_round("2H", recipe("candle") | {"counter": 20}, plays=1)
    assert game.play("2H").score == 27
    assert [change.kind for change in game.log[-1].changes] == ["retire"]
    assert game.engine.describe(game.state)["candle"] == "Used up"
    loaded = Round.from_dict(json.loads(json.dumps(game.to_dict())), game.engine)
    assert loaded.log[-1].describe(game.engine.rules.notation) == ["candle: is used up"]
    later = loaded.next()
    later.play([0])
    assert [entry.changes for entry in later.log] == [()]


def test_a_retiring_clause_acts_for_each_of_its_cards_and_then_never_again():
    dye = rule(on="discard", change={"suits": ["hearts"]}, retire=True)
    game = make_round("2C 3C 4C 5C 6C", dye, pile="")
    game.discard("2C 3C 4C")
    assert [change.kind for change in game.log[-1].changes] == ["change-card"] * 3 + ["retire"]
    game.discard("5C")
    assert list(map(str, game.deck)) == ["2H", "3H", "4H", "5C", "6C"]


@pytest.mark.parametrize("moment", ["round-start", "discard"])
def test_a_retiring_clause_acts_for_each_matching_card_and_stops_the_later_clauses(moment):
    later = [{"on": moment, "adjust": {"money": 100}}]
    pay = rule(on=moment, faces=True, adjust={"money": 1}, retire=True, also=later)
    game = make_round("2C KH QH 3C JH", pay, pile="")
    game.discard("2C KH QH JH")
    assert game.facts["money"] == 3


def test_a_voiding_clause_acts_for_each_of_its_cards_and_voids_once():
    burn = rule(on="start", faces=True, remove=True, void="no faces")
    game = make_round("KH KD 2C", burn, pile="")
    result = game.play("KH KD")
    assert [change.kind for change in result.changes] == ["remove-card", "remove-card", "void"]
    assert (result.score, list(map(str, game.deck))) == (0, ["2C"])


def test_clauses_of_one_moment_see_the_new_counter_and_money_but_the_same_points():
    also = [{"points": "counter * 100 + money * 10 + (points == 40)"}]
    engine = Engine([rule(points=1000, set_counter=3, adjust={"money": 2}, also=also)])
    assert engine.score("KH KD").score == 40 + 1000 + 321


def test_a_counter_that_is_set_by_chance_shows_from_the_next_moment():
    also = [
        {"on": "start", "chance": "1/2", "set_counter": "counter + 1", "points": 1},
        {"on": "start", "points": "counter", "set_counter": "counter + 10"},
    ]
    engine = Engine([rule(points="counter * 100", also=also)])
    results = [engine.score("KH KD", luck=luck) for luck in ("worst", "best")]
    assert [(r.score, r.state["rule"]) for r in results] == [(1040, 10), (1141, 11)]
    assert results[0].mean == Fraction(1040 + 1141, 2)


def test_a_counter_stays_exact_across_saves():
    engine = Engine([rule(points="counter * 3", set_counter="counter + 1 / 3")])
    game, points = Session(engine), []
    for _ in range(4):
        points.append(game.play("KH KD").points)
        game = Session.from_dict(json.loads(json.dumps(game.to_dict())), engine)
    assert points == [40, 41, 42, 43]


@pytest.mark.parametrize("state", ["many", [1], {"a": 1}])
def test_a_damaged_counter_is_named(state):
    with pytest.raises(SessionError, match='the state of "snowball"'):
        Engine([recipe("snowball")]).score("KH", state={"snowball": state})


def test_amounts_round_down_and_stay_within_bounds():
    game = make_round("KH", rule(on="round-start", adjust={"hand_size": "5 / 2"}))
    assert len(game.hand) == 3
    assert Engine([rule(repeat="size * 1.9 - 2")]).score("KH").score == 15
    assert Engine([rule(repeat="size * 1.9")]).score("KH").score == 25
    assert Engine([rule(chance="size * 5", points=1)]).score("KH").worst == 16
    assert Engine([rule(chance="-size", points=1)]).score("KH").best == 15


def test_changes_of_cards():
    change = {"rank": "rank % 13 + 1", "suits": "H"}
    also = [{"on": "held", "ranks": [2], "discard": True}, {"ranks": [9], "change": {"rank": "K"}}]
    game = make_round("KS 2C 9C", rule(on="start", faces=True, change=change, also=also), pile="")
    assert game.play("KS").score == 16
    game.play("9C")
    assert list(map(str, game.deck)) == ["AH", "2C", "KC"]


def test_a_rank_that_the_game_lacks_is_the_formulas_fault():
    with pytest.raises(RuleError, match=r"no rank 14.*rank % 13 \+ 1. The play was KS"):
        Engine([rule(change={"rank": "rank + 1"})]).score("KS")


def test_a_division_by_zero_in_a_round_names_the_moment():
    game = make_round("2C 3C", rule(on="discard", adjust={"money": "10 / (size - 2)"}))
    with pytest.raises(RuleError, match="The discard was 2C 3C"):
        game.discard("2C 3C")
    with pytest.raises(RuleError, match="The round was starting"):
        make_round("2C", rule(on="round-start", adjust={"money": "1 / hands_played"}))


def test_likely_slips_that_may_never_matter_get_a_note():
    options = {"numbers": {"rate": 1}, "adjust": {"mony": 1, "money": 0.5}}
    (note,) = Engine([rule(**options)], calculator="balatro").notes()
    assert all(words in note for words in ("numbers.rate", 'Did you mean "money"', "by 0.5"))


def test_once_if_any_card_matches():
    engine = Engine([rule(on="held", per="hand", when="is_face", points=5, set_counter=1)])
    assert [engine.score("2C", held=held).score for held in ("KH QH", "3H")] == [12, 7]


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"per": "hand", "points": "rank"}, "there is no card here"),
        ({"on": "round-start", "adjust": {"money": "count(held)"}}, "there is no held"),
        ({"on": "discard", "when": "hand == 'pair'", "remove": True}, "there is no hand"),
        ({"faces": True, "set_counter": "counter + 1"}, r"counter \+ count\(scoring"),
        ({"on": "held", "set_counter": "counter + 1"}, r"count\(held"),
        ({"points": "counter", "adjust": {"counter": 1}}, "Write set_counter"),
        ({"points": 1, "chance": "25"}, "from 0 to 1"),
        ({"points": 1, "chance": "1 in 4"}, "such as 0.25 or 1/4"),
        ({"points": 1, "chance": "25%"}, "0.25 or 1/4"),
        ({"void": "no"}, 'Write on = "start"'),
        ({"discard": True}, 'Write on = "held"'),
        ({"disable": True, "when": "money > 1"}, "by the card alone"),
        ({"points": 1, "also": [{"pionts": 1}]}, 'clause 1 of also.*Did you mean "points"'),
        ({"points": 1, "also": [{"points": [1]}]}, "must be a number or a formula"),
        ({"points": 1, "also": [{"counter": 1}]}, "belongs to the whole rule"),
        ({"points": 1, "also": [{"points": 1}] * 100}, "at most 100 clauses"),
        ({"change": {"suit": "H"}}, 'Did you mean "suits"'),
        ({"change": {"add_tags": ["gold"]}}, 'no tag "gold"'),
        ({"change": {"rank": "Z"}}, 'no rank "Z"'),
        ({"points": 1, "numbers": {"rank": 1}}, "use this name already"),
        ({"points": 1, "text": "{money}"}, "but not money"),
    ],
)
def test_a_clause_that_cannot_be(options, words):
    with pytest.raises(ConfigError, match=words):
        Engine([rule(**options)])


@pytest.mark.parametrize("name", ["hearth", "twins", "evens", "purse", "snowball", "candle"])
def test_a_rule_of_a_card_the_hand_facts_and_its_counter_stays_in_the_tables(name, monkeypatch):
    monkeypatch.delattr("cardscore._tables.scorer.by_pipeline")
    assert odds(Engine([recipe(name)]), size=2, facts={"money": 10}).notes == ()


@pytest.mark.parametrize(
    ("options", "text"),
    [
        ({"suits": ["H"], "points": 5}, "Each scoring heart: +5 points"),
        (COOKBOOK["rules"]["regent"], "Each held face card: ×1.5 mult"),
        (COOKBOOK["rules"]["furnace"], "Each discarded 2 to 5: it leaves the deck"),
        (COOKBOOK["rules"]["compost"], "+7 points, and 3 more for each discarded club"),
        ({"when": "rank in [ace, king] and 'spades' in suits", "chance": 0.25, "mult": 4},
         "Each scoring ace or king of spades, 1 time in 4: +4 mult"),
        ({"hands": ["pair", "two-pair"], "times": 2},
         "If the hand is a pair or two pair: ×2 mult"),
        ({"points": "2 * count(held, is_face)"},
         "Each play: +(2 × the number of held face cards) points"),
        ({"mult": "counter", "set_counter": "counter + 1"},
         "Each play: +7 mult for now and that grows by 1"),
        ({"points": "2 * min(money, 5)"}, "Each play: +(2 × (money, at most 5)) points"),
        ({"when": "rank >= jack", "repeat": "1.9"},
         "Each scoring card, if its rank is at least jack: it acts once more"),
        ({"text": "{1 / (counter - 7)} mult", "mult": 1}, "? mult"),
        ({"text": " ", "mult": 1}, "Each play: +1 mult"),
        ({"on": "round-start", "adjust": {"discards_left": -1}}, "As a round starts: -1 discard"),
    ],
)  # fmt: skip
def test_a_rule_describes_itself(options, text):
    assert Engine([rule(**options)]).describe({"rule": 7})["rule"] == text
