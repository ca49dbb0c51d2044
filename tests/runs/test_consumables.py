"""Consumables, and the moments and effects that came with them."""

import pytest

from cardscore import ChangeCard, ConfigError, Gain, InputError, hookimpl
from cardscore.files import config_from_toml
from cardscore_runs import Run, balance
from small_games import buy, finish_round, game, in_shop, started

ARCANA = """
calculator = "balatro"
deck.cards = "AS KH 9D 5C 2C"

[rules]
the-magician = { on = "use", choose = [1, 2], change.add_tags = ["lucky"] }
the-empress = { on = "use", choose = [1, 2], change.add_tags = ["mult"] }
the-hierophant = { on = "use", choose = [1, 2], change.add_tags = ["bonus"] }
the-chariot = { on = "use", choose = 1, change.add_tags = ["steel"] }
the-tower = { on = "use", choose = 1, change.add_tags = ["stone"] }
strength = { on = "use", choose = [1, 2], change.rank = "rank % 13 + 1" }
the-hanged-man = { on = "use", choose = [1, 2], remove = true }
the-sun = { on = "use", choose = [1, 3], change.suits = ["hearts"] }
the-hermit = { on = "use", adjust.money = "min(max(money, 0), 20)" }
judgement = { on = "use", gain = "balatro.joker" }
the-high-priestess = { on = "use", gain = "pluto", also = [{ on = "use", gain = "mercury" }] }
pluto = { on = "use", gain = "high-card-level" }
mercury = { on = "use", gain = "pair-level" }
black-hole = { on = "use", gain = "high-card-level", also = [{ on = "use", gain = "pair-level" }] }
deja-vu = { on = "use", choose = 1, change.add_tags = ["red-seal"] }
talisman = { on = "use", choose = 1, change.add_tags = ["gold-seal"] }
cryptid = { on = "use", choose = 1, copy = true, also = [{ on = "use", copy = true }] }
wraith = { on = "use", gain = "balatro.baron", adjust.money = "-money" }
high-card-level = { on = "start", hands = ["high-card"], points = 10, mult = 1 }
pair-level = { on = "start", hands = ["pair"], points = 15, mult = 1 }

[run]
targets = [9999]
hand_size = 5
money = 7
items.high-card-level = { price = 3, slot = false, copies = 9 }
items.pair-level = { price = 3, slot = false, copies = 9 }
"""
PLAIN = "AS KH 9D 5C 2C"


# A high card is 5 chips times 1, and a pair 10 times 2. An ace adds 11, and a king 10.
@pytest.mark.parametrize(
    ("name", "chosen", "deck", "money", "play", "score"),
    [
        ("the-magician", "AS KH", "AS:lucky KH:lucky 9D 5C 2C", 7, "9D", 5 + 9),
        ("the-empress", "AS", "AS:mult KH 9D 5C 2C", 7, "AS:mult", (5 + 11) * (1 + 4)),
        ("the-hierophant", "KH", "AS KH:bonus 9D 5C 2C", 7, "KH:bonus", 5 + 10 + 30),
        ("the-chariot", "2C", "AS KH 9D 5C 2C:steel", 7, "AS", (5 + 11) * 1.5),
        ("the-tower", "2C", "AS KH 9D 5C 2C:stone", 7, "AS 2C:stone", 5 + 11 + 50),
        ("strength", "KH 9D", "AS AH 10D 5C 2C", 7, "AS AH", (10 + 11 + 11) * 2),
        ("the-hanged-man", "5C 2C", "AS KH 9D", 7, "AS", 5 + 11),
        ("the-sun", "AS 9D 5C", "AH KH 9H 5H 2C", 7, "AH", 5 + 11),
        ("the-hermit", "", PLAIN, 14, "AS", 5 + 11),
        ("judgement", "", PLAIN, 7, "AS", (5 + 11) * (1 + 4)),
        ("pluto", "", PLAIN, 7, "AS", (15 + 11) * 2),
        ("black-hole", "", PLAIN, 7, "KH", (15 + 10) * 2),
        ("deja-vu", "AS", "AS:red-seal KH 9D 5C 2C", 7, "AS:red-seal", 5 + 11 + 11),
        ("talisman", "AS", "AS:gold-seal KH 9D 5C 2C", 7 + 3, "AS:gold-seal", 5 + 11),
        ("cryptid", "KH", "AS KH 9D 5C 2C KH KH", 7, "AS", 5 + 11),
        ("wraith", "", PLAIN, 0, "AS", (5 + 11) * 1.5),
    ],
)
def test_balatros_consumables_as_data(name, chosen, deck, money, play, score):
    run = holding(name)
    run.apply(("use", 0, chosen))
    assert (run.pocket, run.engine.format(run.deck), run.round.hands_left) == ((), deck, 4)
    assert (run.play(play).score, run.money) == (score, money)


def holding(*names):
    config = config_from_toml(ARCANA)
    config["run"]["start"] = list(names)
    return Run.from_config(config, seed=0)


def test_what_a_consumable_brings_may_have_its_pocket_and_no_more():
    run = holding("the-high-priestess")
    run.apply(("use", 0, ()))
    assert [item.name for item in run.pocket] == ["pluto", "mercury"]
    run = holding("the-high-priestess", "strength")
    run.apply(("use", 0, ()))
    assert [item.name for item in run.pocket] == ["strength", "pluto"]


def test_each_copy_is_used_by_itself_and_a_preview_changes_nothing():
    run = holding("the-hermit", "the-hermit")
    before = run.to_dict()
    assert [step.text for step in run.preview_use(1)] == ["+7 money"]
    assert run.to_dict() == before
    run.apply(("use", 1, ()))
    assert ([item.id for item in run.pocket], run.money) == (["the-hermit"], 14)


class Promotion:
    choose = 1
    gains = ("whetstone",)

    @hookimpl
    def on_use(self, cards):
        return ChangeCard(rank=1, index=0), Gain("whetstone")


def test_a_consumable_in_python():
    run = started(plugins={"promotion": Promotion}, start=["promotion"], targets=[999])
    assert run.pocket[0].choose == (1, 1)
    run.apply(("use", 0, [3]))
    assert (run.round.hand[3].rank, run.play([3]).score) == (1, 5 + 11 + 60)


def test_in_a_shop_it_takes_no_cards_and_what_it_adds_to_a_round_is_for_the_next():
    rules = {
        "breath": {"on": "use", "adjust": {"hands_left": 1, "hand_size": 1}},
        "dye": {"on": "use", "choose": 1, "change": {"suits": ["hearts"]}},
    }
    run = in_shop(rules=rules, start=["dye", "breath"])
    with pytest.raises(InputError, match="only in a round"):
        run.apply(("use", 0, [0]))
    run.apply(("use", 1, ()))
    run = Run.from_dict(run.to_dict())
    run.next_round()
    assert (run.round.hands_left, len(run.round.hand)) == (5, 9)
    finish_round(run).next_round()
    assert (run.round.hands_left, len(run.round.hand)) == (4, 8)


@pytest.mark.parametrize(
    ("moment", "move"), [("buy", ("buy", 0)), ("sell", ("sell", 1)), ("reroll", ("reroll",))]
)
def test_the_moments_of_a_shop(moment, move):
    rules = {"clerk": {"on": moment, "adjust": {"visits": 1}}}
    run = in_shop(rules=rules, start=["clerk", "doubler"], items={"booster": 1})
    run.apply(move)
    assert run.own_facts == {"visits": 1}


def test_a_rule_does_not_hear_of_its_own_purchase_or_sale():
    rules = {
        "clerk": {"on": "buy", "adjust": {"n": 1}, "also": [{"on": "sell", "adjust": {"n": 1}}]}
    }
    run = in_shop(rules=rules, items={"clerk": 1})
    buy(run, "clerk")
    run.sell(0)
    assert run.own_facts == {"n": 0}


def test_a_card_that_joins_or_leaves_is_told_once_and_sets_off_nothing_more():
    rules = {
        "forge": {"on": "round-start", "add": "KC"},
        "twin": {"on": "add", "copy": True},
        "mourner": {"on": "remove", "add": "2D", "adjust": {"losses": 1}},
    }
    run = in_shop(rules=rules, start=list(rules), shop={"remove": 1})
    assert run.engine.format(run.deck[52:]) == "KC KC"
    run.apply(("remove", 0))
    assert (run.engine.format(run.deck[51:]), run.own_facts) == ("KC KC 2D", {"losses": 1})


class Copier:
    @hookimpl
    def arrange_plugins(self, plugins):
        after = plugins[[listed.plugin for listed in plugins].index(self) + 1 :]
        return [*plugins, *(each.replace(id="copy") for each in after[:1] if each.role == "item")]


@pytest.mark.parametrize(("start", "copies"), [(["copier"], 0), (["copier", "doubler"], 1)])
def test_a_plugin_that_arranges_others_can_tell_an_item_from_a_boss(start, copies):
    run = started(plugins={"copier": Copier}, start=start, bosses={"1": ["booster"]})
    for each in run, Run.from_dict(run.to_dict(), plugins={"copier": Copier}):
        assert [step.plugin for step in each.round.preview([0]).steps].count("copy") == copies


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        (
            {"a": {"on": "use", "choose": [1, 9], "remove": True}},
            "rules.a.choose: it chooses 9 cards",
        ),
        ({"a": {"on": "use", "gain": "b"}, "b": {"on": "buy", "gain": "a"}}, "gain makes a loop"),
        ({"a": {"on": "use", "gain": "dubler"}}, 'rules.a.gain.*Did you mean "doubler"'),
        ({"a": {"choose": 1, "points": 1}}, "choose"),
        ({"a": {"on": "use", "remove": True}}, "choose"),
    ],
)
def test_a_faulty_consumable_is_refused_on_loading(rules, words):
    with pytest.raises(ConfigError, match=words):
        Run.from_config(game(rules, items={"a": 1}))


DICE = {
    "calculator": {"name": "blank", "sizes": [3], "value": "rank"},
    "deck": {"dice": True, "ranks": [1, 2], "suits": []},
    "hands": {"any": {"points": 1}},
}
QUICKLY = {"samples": 5, "seed": 1, "skill": False, "worth": False}


@pytest.mark.parametrize("moment", ["buy", "sell", "reroll"])
def test_a_rule_changes_the_deck_from_a_shop(moment):
    rules = {"burner": {"on": moment, "ranks": [2], "remove": True}}
    run = in_shop(rules=rules, start=["whetstone", "burner"], items={"doubler": 1})
    run.apply((moment,) if moment == "reroll" else (moment, 0))
    assert len(run.deck) == 48
    assert all(card.rank != 2 for card in run.deck)


def test_from_a_shop_a_rule_reads_and_adjusts_the_coming_round():
    adjust = {"target": "-(target // 2)", "hand_size": -1}
    rules = {"bribe": {"on": "use", "adjust": adjust}}
    run = in_shop(rules=rules, start=["bribe", "bribe"], targets=[1, 1000])
    run.apply(("use", 0, ()))
    run.apply(("use", 0, ()))
    assert run.targets == run.shop_view().targets == (1, 250)
    assert run.round.target == 1
    run = Run.from_dict(run.to_dict())
    run.next_round()
    assert (run.round.target, len(run.round.hand)) == (250, 6)


def test_a_rule_sees_what_a_reroll_costs_now():
    rules = {"refund": {"on": "reroll", "adjust": {"money": "reroll_price"}}}
    run = in_shop(rules=rules, start=["refund"], shop={"reroll": "2 + rerolls"})
    before = run.money
    for _ in range(3):
        run.reroll()
    assert (run.money, run.reroll_price) == (before, 5)


@pytest.mark.parametrize("moment", ["round-end", "reroll"])
def test_a_rule_that_retires_makes_room_for_what_it_brings(moment):
    rules = {"egg": {"on": moment, "retire": True, "gain": "doubler"}}
    run = in_shop(rules=rules, start=["egg"], slots=1)
    run.reroll()
    assert [item.name for item in run.items] == ["doubler"]


def test_a_new_copy_does_not_retire_with_an_earlier_one():
    purse = {"on": "use", "adjust": {"money": 1}, "retire": True}
    rules = {"purse": purse, "patron": {"on": "round-end", "gain": "purse"}}
    run = started(rules=rules, start=["purse", "patron"])
    run.apply(("use", 0, ()))
    assert [each.name for each in finish_round(run).pocket] == ["purse"]


def test_two_dice_take_their_face_off_once():
    rules = {
        "chisel": {"on": "use", "choose": 2, "remove": True},
        "mourner": {"on": "remove", "adjust": {"money": 1}},
    }
    run = started(rules=rules, top=DICE, hand_size=3, start=["chisel", "mourner"])
    hand = run.round.hand
    alike = [place for place, die in enumerate(hand) if hand.count(die) > 1][:2]
    run.apply(("use", 0, alike))
    assert (len(run.deck), run.money) == (1, 101)


def test_the_player_passes_over_a_use_that_would_leave_no_play():
    rules = {"chisel": {"on": "use", "choose": [1, 3], "remove": True}}
    config = game(rules=rules, top=DICE, hand_size=3, start=["chisel"], targets=[1, 1])
    assert not any("no move" in note for note in balance(config, **QUICKLY).notes)


def test_the_shopper_weighs_a_pack_for_an_empty_deck():
    packs = {"faces": {"price": 1, "from": "cards"}}
    rules = {"acid": {"on": "round-end", "per": "card", "remove": True}, "rust": {"remove": True}}
    config = game(rules, DICE, hand_size=3, start=list(rules), packs=packs, targets=[1, 1])
    assert balance(config, **QUICKLY).wins == 5


def test_a_consumable_is_no_boss():
    with pytest.raises(ConfigError, match=r'run.bosses.2: "purse" is a consumable'):
        started(rules={"purse": {"on": "use", "adjust": {"money": 1}}}, bosses={"2": ["purse"]})
