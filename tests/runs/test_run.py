"""The rules of a run: its shop, its items, its bosses and its facts."""

import random
from collections import Counter

import pytest

from cardscore import ChangeCard, ConfigError, Engine, InputError, Points
from cardscore_runs import Run
from cardscore_runs._config.game import game_of
from helpers import plugin
from small_games import buy, finish_round, game, ids, in_shop, started


def test_a_shop_follows_each_won_round_but_the_last():
    run, phases = started(targets=[1, 1], money=4), []
    for step in (finish_round, Run.next_round, finish_round):
        step(run)
        phases.append((run.phase, run.money, run.won))
    assert phases == [("shop", 10, False), ("round", 10, False), ("over", 16, True)]


def test_a_player_is_told_which_round_is_the_last():
    run = started(targets=[1, 1])
    assert not run.player_view().is_last_round
    finish_round(run)
    run.next_round()
    assert run.player_view().is_last_round


def test_losing_a_round_ends_the_run_without_a_payout():
    run = in_shop(targets=[10**6, 1], money=4)
    assert (run.phase, run.won, run.money, run.offers) == ("over", False, 4, ())


def test_the_payout_comes_after_the_round_end_rules():
    assert in_shop(start=["toll"], money=8, payout="money / 4").money == 8 + 2 + 2


def test_a_sale_counts_the_items_that_are_held_at_that_moment():
    items = {"doubler": 0, "whetstone": 0, "booster": {"price": 0, "slot": False}}
    run = in_shop(start=["toll", "candle"], items=items, shop={"sell": "item_count"})
    assert [item.sells_for for item in run.items] == [1]  # The candle has burnt down.
    buy(run, "doubler", "whetstone", "booster")
    assert (run.items[0].sells_for, run.shop_view().facts["item_count"]) == (3, 3)
    for _ in range(3):
        run.sell(0)
    assert [event.money for event in run.log if event.kind == "sell"] == [3, 2, 1]


def test_a_sale_counts_the_deck_as_it_is_at_that_moment():
    run = in_shop(start=["toll"], items={"jokers": 0}, shop={"sell": "deck_size"})
    buy(run, "jokers")
    assert (run.items[0].sells_for, run.shop_view().facts["deck_size"]) == (54, 54)
    run.sell(1)
    assert run.items[0].sells_for == 52


def test_a_shop_counts_the_tags_that_are_left_on_the_cards():
    gilds = plugin(
        preprocess_rules=lambda rules: rules.replace(tags={"gold"}),
        postprocess_card=lambda: ChangeCard(add_tags="gold"),
    )
    counts = plugin(
        preprocess_rules=lambda rules: rules.replace(facts={**rules.facts, "deck_tags": dict})
    )
    plugins = {"gilds": gilds, "counts": counts}
    run = started(start=["gilds"], top={"classifiers": ["counts"]}, plugins=plugins)
    run.play([0])
    assert run.shop_view().facts["deck_tags"] == {"gold": 1}
    run.sell(0)
    assert run.shop_view().facts["deck_tags"] == {}


@pytest.mark.parametrize("targets", [[1], [1, 1]])
def test_by_the_payout_the_retired_items_and_the_boss_have_gone(targets):
    settings = {"start": ["toll", "candle"], "bosses": {1: "jokers"}}
    run = in_shop(targets=targets, payout="100 * item_count + deck_size", **settings)
    assert [event.money for event in run.log if event.kind == "payout"] == [152]


def test_the_order_is_own_rules_upgrades_items_and_the_boss():
    items = {"doubler": 1, "whetstone": 1, "booster": {"price": 1, "slot": False}}
    run = in_shop(items=items, bosses={"2": ["drought"]}, top={"classifiers": ["doubler"]})
    buy(run, "whetstone", "doubler", "booster")
    run.move(1, 0)
    assert (run.boss.name, [u.name for u in run.upgrades]) == ("drought", ["booster"])
    run.next_round()
    assert ids(run) == ["doubler", "booster", "doubler#2", "whetstone", "drought"]
    finish_round(run).next_round()
    assert (run.boss, len(ids(run))) == (None, 4)


def test_each_copy_has_its_own_state_and_a_sold_one_forgets_it():
    run = in_shop(start=["snowball"], items={"snowball": {"price": 7, "copies": 2}})
    buy(run, "snowball")
    run.next_round()
    assert finish_round(run).round.state == {"snowball": 2, "snowball#2": 1}
    assert run.offers == ()
    money = run.money
    run.sell(0)
    assert run.money == money + 3
    run.reroll()
    buy(run, "snowball")
    assert [item.text[:18] for item in run.items] == ["Each play: +1 mult", "Each play: +0 mult"]
    run.next_round()
    assert finish_round(run).round.state == {"snowball": 1, "snowball#2": 2}


def test_a_retired_item_goes_when_the_round_ends_and_comes_back_new():
    run = in_shop(start=["candle"], items={"candle": 1})
    assert (run.items, run.log[-1].kind) == ((), "retire")
    buy(run, "candle")
    run.next_round()
    assert run.play([0]).steps[-1].plugin == "candle"


def test_an_item_that_changes_the_deck_does_so_as_it_comes_and_goes():
    run = in_shop(items={"jokers": 1}, start=["grows"], rules={"grows": {"extra": 1}})
    grown = [card for card in run.deck if card.extra]
    buy(run, "jokers")
    run.next_round()
    assert Counter(card.is_wild for card in run.round.deck) == {False: 52, True: 2}
    finish_round(run).sell(1)
    run.next_round()
    assert len(run.round.deck) == 52
    assert {(c.rank, c.suits) for c in grown} <= {(c.rank, c.suits) for c in run.deck if c.extra}


def test_the_tags_of_a_sold_item_leave_the_cards():
    gilds = plugin(
        preprocess_rules=lambda rules: rules.replace(tags={"gold"}),
        postprocess_card=lambda: ChangeCard(add_tags="gold"),
    )
    run = in_shop(start=["gilds"], plugins={"gilds": gilds})
    assert any(card.tags for card in run.deck)
    run.sell(0)
    run.next_round()
    assert not any(card.tags for card in run.round.deck)


@pytest.mark.parametrize("seed", range(5))
def test_items_that_cannot_go_together_are_not_offered_together(seed):
    run = in_shop(seed=seed, items={"lowball": 1, "hi-lo": 1, "doubler": 1})
    (offered,) = {offer.name for offer in run.offers} - {"doubler"}
    buy(run, offered)
    run.reroll()
    assert [offer.name for offer in run.offers] == ["doubler"]


def test_items_go_together_where_their_engine_can_be_built():
    plugins = {
        "gilds": plugin(preprocess_rules=lambda rules: rules.replace(tags={"gold"})),
        "strips": plugin(preprocess_rules=lambda rules: rules.replace(tags=set())),
        "frugal": plugin(validate_rules=lambda rules: "no gold" if rules.tags else None),
    }
    names = ["lowball", "hi-lo", "four-card-hands", "doubler", "drought", *plugins]
    played = game_of(Engine.from_config(game(items=dict.fromkeys(names, 1)), plugins=plugins))
    rng, answers = random.Random(0), set()
    for _ in range(150):
        lineup = played.lineup_of(rng.sample(names, rng.randint(1, 5)))
        try:
            is_built = bool(played.engine_with(lineup))
        except ConfigError:
            is_built = False
        assert played.go_together(lineup) == is_built, lineup
        answers.add(is_built)
    assert answers == {True, False}


def test_listing_the_moves_of_a_shop_builds_no_engine_for_each_order(monkeypatch):
    run = in_shop(start=["four-card-hands", "doubler", "booster", "whetstone", "toll"])
    built, replace = [], Engine.replace
    monkeypatch.setattr(Engine, "replace", lambda *a, **k: built.append(k) or replace(*a, **k))
    assert sum(move[0] == "move" for move in run.legal_moves()) == 20
    assert len(built) <= 5


def test_a_boss_that_cannot_go_with_an_item_gives_way():
    assert in_shop(start=["lowball"], bosses={2: ["hi-lo", "drought"]}).boss.name == "drought"
    assert in_shop(start=["lowball"], bosses={2: ["hi-lo"]}).boss is None
    assert in_shop(items={"lowball": 1}, bosses={2: ["hi-lo"]}).offers == ()


def test_rules_adjust_the_shop_until_the_next_round_starts():
    wide = {"on": "round-end", "adjust": {"offers": -8, "slots": 1, "reroll_price": -5}}
    items = dict.fromkeys(["doubler", "booster", "whetstone"], 1)
    run = in_shop(start=["wide"], rules={"wide": wide}, items=items)
    assert (len(run.offers), run.slots, run.reroll_price) == (2, 6, 0)
    run.sell(0)
    run.next_round()
    assert (len(finish_round(run).offers), run.slots, run.reroll_price) == (3, 5, 2)


@pytest.mark.parametrize("calculator", ["poker", "balatro", "suit-rank"])
def test_the_facts_of_a_run_are_known_under_any_calculator(calculator):
    formula = "1000 * round_number + 100 * item_count + 10 * is_boss + heat"
    rules = {"reads": {"points": formula}, "heats": {"on": "round-start", "adjust": {"heat": 1}}}
    top = {"calculator": calculator}
    run = started(rules=rules, top=top, start=["reads", "heats"], bosses={1: ["toll"]})
    size = min(run.engine.rules.sizes)
    assert [s.amount for s in run.play(range(size)).steps if s.plugin == "reads"] == [1211]


def test_the_packs_jokers_see_their_neighbours_and_the_slots():
    items = {"balatro": {"blueprint": 8, "joker": {"price": 2}, "joker-stencil": 1}}
    bosses = {"2": ["balatro.the-psychic"]}
    run = in_shop(items=items, bosses=bosses, top={"calculator": "balatro"})
    buy(run, "balatro.joker", "balatro.blueprint", "balatro.joker-stencil")
    run.move(1, 0)
    run.next_round()
    result = run.play(range(5))
    own = [(s.plugin[8:], s.amount) for s in result.steps if s.plugin.startswith("balatro.")]
    assert own == [("blueprint", 4), ("joker", 4), ("joker-stencil", 3)]


def test_a_local_plugin_is_an_item():
    run = started(start=["mine"], plugins={"mine": plugin(postprocess_hand=lambda: Points(1000))})
    assert run.play([0]).score > 1000


def test_offers_come_by_weight():
    items = {"doubler": {"price": 1, "weight": 3}, "booster": 1, "toll": {"price": 1, "weight": 0}}
    run, firsts = in_shop(items=items, shop={"offers": 1, "reroll": 0}), Counter()
    for _ in range(4):
        for _ in range(100):
            run.reroll()
            firsts[run.offers[0].name] += 1
        with pytest.raises(InputError, match="at most 100 rerolls"):
            run.reroll()
        run.next_round()
        finish_round(run)
    assert set(firsts) == {"doubler", "booster"}
    assert 270 <= firsts["doubler"] <= 330


def test_two_variants_of_a_game_meet_the_same_luck():
    items, bosses = dict.fromkeys(["doubler", "booster", "toll"], 1), {3: ["drought", "candle"]}
    seen = []
    for more, rerolls in ({}, 0), ({"whetstone": 1}, 3):
        run = in_shop(seed=5, items=items | more, bosses=bosses)
        for _ in range(rerolls):
            run.reroll()
        run.next_round()
        hand = run.round.hand
        offers = [offer.name for offer in finish_round(run).offers if offer.name in items]
        seen.append((hand, offers, run.boss.name))
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("move", "words"),
    [
        (lambda run: run.play([0]), "leave the shop first"),
        (lambda run: run.buy(2), "no offer 2"),
        (lambda run: run.buy(-1), "no offer -1"),
        (lambda run: buy(run, "doubler"), r"costs \$500, but you have \$106"),
        (lambda run: buy(run, "booster"), "no free slot"),
        (lambda run: run.sell(1), "no item 1"),
        (lambda run: run.move(0, 1), "no item 1"),
        (lambda run: run.reroll(), r"a reroll costs \$200"),
    ],
)
def test_an_illegal_move_changes_nothing(move, words):
    items = {"doubler": 500, "booster": 1}
    run = in_shop(items=items, slots=1, start=["whetstone"], shop={"reroll": 200})
    before = run.to_dict()
    with pytest.raises(InputError, match=words):
        move(run)
    assert run.to_dict() == before


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"target": [1]}, 'run: no key "target". Did you mean "targets"'),
        ({"targets": []}, "run.targets: it must be a list of 1 to 100"),
        (
            {"targets": [300, 0]},
            "run.targets: the target of round 2 must be a whole number",
        ),
        ({"items": {"dubler": 1}}, 'run.items.dubler: .*Did you mean "doubler"'),
        ({"items": {"balatro": {"bluprint": 1}}}, 'Did you mean "balatro.blueprint"'),
        ({"items": {"balatro.joker": 1}}, "run.items.balatro.joker: .*needs the calculator"),
        (
            {"items": {"doubler": -1}},
            "run.items.doubler: it must be a whole number from 0 up",
        ),
        ({"items": {"doubler": {"prise": 1}}}, 'Did you mean "price"'),
        ({"items": {"doubler": {"weight": 1}}}, "run.items.doubler.price: it must be"),
        ({"items": {"doubler": {"price": 1, "weight": 0}}}, "every weight is 0"),
        ({"bosses": {"6": ["drought"]}}, "run.bosses.6: there is no round"),
        ({"bosses": {"2": ["drougt"]}}, 'run.bosses.2: .*Did you mean "drought"'),
        ({"start": ["lowball", "hi-lo"]}, "run.start: .*can't combine"),
        ({"start": ["toll"], "slots": 0}, "run.start has 1 item"),
        ({"slots": 101}, "run.slots: it must be a whole number from 0 to 100"),
        ({"payout": "3 + hand_left"}, 'run.payout = .*Did you mean "hands_left"'),
        ({"shop": {"sell": "prize"}}, 'run.shop.sell = .*Did you mean "price"'),
        ({"goals": {"win_rate": [35, 45]}}, "run.goals.win_rate: it must be"),
        ({"rules": {"a": {"points": "mony"}}, "start": ["a"]}, 'Did you mean "money"'),
        ({"rules": {"a": {"points": "luck"}}, "top": {"classifiers": ["a"]}}, "nothing supplies"),
        ({"rules": {"a": {"adjust": {"mony": 1}}}}, 'Did you mean "money"'),
        ({"rules": {"a": {"adjust": {"money": 0.5}}}}, "whole number in a run"),
    ],
)
def test_a_mistake_is_refused_on_loading(settings, words):
    with pytest.raises(ConfigError, match=words):
        Run.from_config(game(**settings))


def test_a_config_can_declare_a_fact_of_its_own():
    top = {"facts": {"luck": "integer"}, "classifiers": ["a"], "calculator": "balatro"}
    run = started(rules={"a": {"points": "luck + round_number"}}, top=top)
    assert run.play([0]).steps[-1].amount == 1
