"""The default shopper, on small games in which one way of shopping is plainly right."""

import dataclasses

import pytest

from cardscore import Engine
from cardscore_runs import Run
from cardscore_runs._bots import Bot, go_shopping, play_round
from small_games import buy, game, in_shop

PLAYER, SHOPPER = Bot.player("default"), Bot.shopper("default")
HARD_NEXT = [1, 1500]
RULES = {
    "dud": {"points": 0},
    "curse": {"times": 0.5},
    "pebble": {"points": 5},
    "crown": {"times": 10},
    "piggy": {"on": "round-end", "adjust": {"money": 10}},
    "hearth": {"suits": ["hearts"], "points": 100},
    "spadework": {"suits": ["spades"], "points": 60},
    "sapling": {
        "times": "1 + counter",
        "also": [{"on": "round-end", "set_counter": "counter + 1"}],
    },
    "miser": {"mult": "money / 5"},
}


def shopped(run):
    list(go_shopping(run, SHOPPER))
    return [item.name for item in run.items]


def after_shopping(**settings):
    return shopped(in_shop(rules=RULES, **settings))


def runs(shopper=SHOPPER, count=10, **settings):
    engine = Engine.from_config(game(RULES, **settings))
    for seed in range(count):
        run = Run(engine, seed=seed)
        while run.phase != "over":
            list(go_shopping(run, shopper)) if run.phase == "shop" else play_round(run, PLAYER)
        yield run


def first_purchases(finished):
    return {next(event.name for event in run.log if event.kind == "buy") for run in finished}


def test_it_leaves_what_is_harmful_or_useless_even_if_it_is_free():
    items = {"curse": 0, "dud": 0, "whetstone": 4}
    assert after_shopping(targets=HARD_NEXT, items=items) == ["whetstone"]


def test_it_sells_a_harmful_item():
    assert after_shopping(targets=HARD_NEXT, start=["curse", "pebble"]) == ["pebble"]


def test_it_replaces_its_weakest():
    held = ["whetstone", "pebble", "booster"]
    found = after_shopping(targets=HARD_NEXT, start=held, slots=3, items={"crown": 5})
    assert sorted(found) == ["booster", "crown", "whetstone"]


def test_it_adds_before_it_multiplies():
    assert after_shopping(start=["doubler", "booster"]) == ["booster", "doubler"]


def test_it_puts_blueprint_before_the_joker_that_is_best_to_copy():
    held = ["balatro.cavendish", "balatro.joker", "balatro.blueprint"]
    run = in_shop(top={"calculator": "balatro"}, start=held)
    assert shopped(run) == ["balatro.joker", "balatro.blueprint", "balatro.cavendish"]


def test_it_minds_the_coming_boss():
    settings = {"targets": HARD_NEXT, "slots": 1, "items": {"hearth": 4, "spadework": 4}}
    assert after_shopping(**settings) == ["hearth"]
    assert after_shopping(bosses={2: ["drought"]}, **settings) == ["spadework"]


def test_it_buys_two_items_that_are_useless_apart():
    rules = {
        "battery": {"on": "round-start", "adjust": {"charge": 1}},
        "lamp": {"times": "1 + 3 * min(charge, 1)"},
    }
    run = in_shop(rules=rules, targets=HARD_NEXT, items={"battery": 4, "lamp": 4})
    assert sorted(shopped(run)) == ["battery", "lamp"]


def test_it_values_an_item_that_changes_which_hands_there_are():
    items = {"merged-suits": 4, "pebble": 4}
    assert after_shopping(targets=[1, 700], slots=1, items=items) == ["merged-suits"]


def test_it_values_an_item_for_a_hand_that_is_seldom_made_without_it():
    rules = RULES | {"ladder": {"hands": ["straight"], "times": 5}}
    run = in_shop(rules=rules, targets=HARD_NEXT, slots=1, items={"ladder": 4, "whetstone": 4})
    assert shopped(run) == ["ladder"]


def test_it_buys_growth_early_where_nothing_else_wins():
    items = {"sapling": 4, "doubler": 4}
    finished = list(runs(targets=[100] * 5 + [1900], slots=1, items=items))
    assert first_purchases(finished) == {"sapling"}
    assert sum(run.won for run in finished) >= 8


def test_it_leaves_growth_for_which_there_is_no_time():
    items = {"sapling": 4, "doubler": 4}
    assert after_shopping(targets=[1, 900], slots=1, items=items) == ["doubler"]


def test_it_buys_an_income_where_nothing_else_affords_the_win():
    items = {"piggy": 4, "whetstone": 4, "crown": 30}
    finished = list(runs(targets=[100] * 4 + [3000], money=4, payout=0, items=items))
    assert first_purchases(finished) == {"piggy"}
    assert all(run.won for run in finished)


def test_it_saves_for_the_dear_item_that_it_needs():
    items = {"pebble": {"price": 4, "copies": 5}, "crown": 16}
    assert all(run.won for run in runs(targets=[100] * 4 + [3000], money=0, payout=4, items=items))


def test_it_saves_where_money_earns():
    items = {"whetstone": 8, "crown": 40}
    settings = {"targets": [100] * 5 + [3000], "money": 8, "payout": "money // 2"}
    assert all(run.won for run in runs(items=items, **settings))


def test_it_keeps_money_that_scores():
    assert after_shopping(targets=HARD_NEXT, money=20, start=["miser"], items={"pebble": 10}) == [
        "miser"
    ]


@pytest.mark.exhaustive
def test_it_rerolls_for_what_it_needs_and_not_for_nothing():
    duds = {f"dud-{number}": {"points": 0} for number in range(4)}
    settings = {"targets": [1, 3000], "shop": {"offers": 1, "reroll": 1}}
    for seed in range(5):
        items = dict.fromkeys([*duds, "crown"], 4)
        run = in_shop(seed=seed, rules=RULES | duds, items=items, **settings)
        assert shopped(run) == ["crown"]
        assert [event.kind for event in run.log if event.money < 0][-1] == "buy"


@pytest.mark.exhaustive
def test_it_rerolls_for_free_before_it_fills_its_last_slot():
    settings = {"targets": [1, 3000], "slots": 1, "shop": {"offers": 1, "reroll": 0}}
    for seed in range(4):
        run = in_shop(seed=seed, rules=RULES, items={"whetstone": 0, "crown": 9}, **settings)
        assert shopped(run) == ["crown"]


def test_it_takes_a_sure_profit():
    assert after_shopping(items={"piggy": 3}) == ["piggy"]


def test_it_goes_by_what_a_held_item_has_grown_to():
    rules = {
        "hoard": {"mult": "counter", "also": [{"on": "discard", "set_counter": "counter + 1"}]}
    }
    run = in_shop(rules=rules, targets=HARD_NEXT, slots=1, start=["hoard"], items={"doubler": 1})
    grown, fresh = (
        dataclasses.replace(run.shop_view(), state={"hoard": counter}) for counter in (20, 0)
    )
    assert (SHOPPER.ask(grown), SHOPPER.ask(fresh)) == (("leave",), ("sell", 0))


def test_a_shopper_sees_nothing_of_the_luck_to_come():
    views = [in_shop(seed=seed, items={"whetstone": 4}).shop_view() for seed in (1, 2)]
    assert "seed" not in repr(views[0])
    assert views[0].deck == views[1].deck
    assert not any(isinstance(value, Run) for value in vars(views[0]).values())


def test_the_random_shopper_buys_until_it_cannot():
    run = in_shop(slots=2, items={"whetstone": 4, "doubler": 4, "booster": 4})
    buy(run, "booster")
    list(go_shopping(run, Bot.shopper("random")))
    assert len(run.items) == 2


@pytest.mark.parametrize("calculator", ["colour-points", "suit-rank", "video-poker"])
def test_it_shops_under_any_calculator(calculator):
    top = {"calculator": calculator}
    finished = runs(count=2, top=top, targets=[1, 1, 5], items={"curse": 1, "whetstone": 1})
    assert all("curse" not in {event.name for event in run.log} for run in finished)
