"""Packs, rarities, conditional offers, the removal service and prices as formulas."""

from collections import Counter

import pytest

from cardscore import ConfigError, Engine, InputError, RuleError
from cardscore_runs import Run, balance, version_of
from small_games import buy, finish_round, game, in_shop

TOOLS = {name: {"on": "use", "adjust": {"money": 1}} for name in ("purse", "wallet", "till")}


def names(things):
    return [thing.name for thing in things]


def test_an_offer_draws_a_rarity_and_then_an_item():
    items = {
        "whetstone": 1,
        "booster": {"price": 1, "weight": 3},
        "doubler": {"price": 1, "rarity": "rare"},
    }
    config = game(
        items=items, rarities={"common": 4, "rare": 1, "none": 99}, shop={"offers": 1, "reroll": 0}
    )
    engine, seen = Engine.from_config(config), Counter()
    for seed in range(20):
        run = finish_round(Run(engine, seed=seed))
        for _ in range(100):
            seen.update(names(run.offers))
            run.reroll()
    shares = {name: count / 2000 for name, count in seen.items()}
    assert shares == pytest.approx({"whetstone": 0.2, "booster": 0.6, "doubler": 0.2}, abs=0.03)


@pytest.mark.parametrize(
    ("when", "offered"),
    [
        ("round_number >= 2", [False, True]),
        ("count(deck, is_face) == 12", [True, True]),
        ("count(run_hands) > 1", [False, True]),
        ("'straight-flush' in run_hands", [False, False]),
    ],
)
def test_an_offer_may_have_a_condition(when, offered):
    run = in_shop(items={"doubler": {"price": 1, "when": when}})
    first = bool(run.offers)
    run.next_round()
    assert [first, bool(finish_round(run).offers)] == offered


def test_prices_rise_with_the_rerolls_of_a_shop_and_the_removals_of_a_run():
    shop = {"reroll": "2 + rerolls", "remove": "3 + removals"}
    run = in_shop(shop=shop, items={"doubler": "10 * round_number"})
    for move in ("reroll",), ("reroll",), ("remove", 0), ("remove", 0):
        run.apply(move)
    assert [event.money for event in run.log[-4:]] == [-2, -3, -3, -4]
    run.next_round()
    finish_round(run)
    assert (run.reroll_price, run.remove_price, run.offers[0].price, len(run.deck)) == (
        2,
        5,
        20,
        50,
    )


def test_cards_are_removed_only_where_the_shop_does_that_and_never_below_a_deal():
    with pytest.raises(InputError, match="removes no cards"):
        in_shop().apply(("remove", 0))
    run = in_shop(shop={"remove": 0}, hand_size=2, top={"deck": {"cards": "AS KS QS"}})
    run.apply(("remove", 1))
    assert run.engine.format(run.deck) == "AS QS"
    with pytest.raises(InputError, match="enough for a deal"):
        run.apply(("remove", 0))


def test_a_pack_opens_when_bought_and_closes_after_its_picks():
    items = dict.fromkeys(TOOLS, 1)
    run = in_shop(
        rules=TOOLS, items=items, packs={"kit": {"price": 4, "from": "consumables", "pick": 2}}
    )
    buy(run, "kit")
    assert (run.phase, sorted(names(run.choices)), run.to_dict()["version"]) == (
        "pack",
        sorted(TOOLS),
        2,
    )
    assert list(run.legal_moves()) == [("pick", 0), ("pick", 1), ("pick", 2), ("leave",)]
    wanted = names(run.choices)[::2]
    run.apply(("pick", 0))
    run.apply(("pick", 1))
    assert (run.phase, names(run.pocket)) == ("shop", wanted)
    with pytest.raises(InputError, match="no free pocket"):
        run.buy(0)


def test_a_pack_of_cards_gives_its_tags_by_chance():
    pack = {"price": 0, "from": "cards", "show": 20, "tags": {"gold": 0.5, "rusty": 0}}
    run = in_shop(packs={"recruits": pack}, top={"deck": {"tags": ["gold", "rusty"]}})
    buy(run, "recruits")
    cards = [choice.card for choice in run.choices]
    assert {card.tags for card in cards} == {frozenset(), frozenset({"gold"})}
    run.apply(("pick", 7))
    assert run.deck[52:] == (cards[7],)


def test_a_pack_with_nothing_left_to_show_is_not_offered():
    run = in_shop(items={"doubler": 1}, packs={"box": {"price": 1, "from": "items"}})
    assert sorted(names(run.offers)) == ["box", "doubler"]
    buy(run, "doubler")
    assert run.offers == ()
    run.reroll()
    assert run.offers == ()


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (
            {"items": {"doubler": {"price": 1, "rarity": "rar"}}, "rarities": {"rare": 1}},
            'doubler.rarity: .*"rare"',
        ),
        ({"items": {"doubler": {"price": 1, "rarity": "rare"}}}, "run.rarities"),
        ({"packs": {"box": {"price": 1, "from": "consumables"}}}, "box.from: it has nothing"),
        ({"packs": {"box": {"price": 1, "from": []}}}, "box.from"),
        ({"packs": {"box": {"price": 1, "from": "cards", "pick": 4}}}, "box.pick"),
        ({"packs": {"box": {"price": 1, "from": "cards", "tags": {"gold": 1}}}}, "box.tags"),
        ({"items": {"doubler": {"price": 1, "when": "monee > 1"}}}, "doubler.when.*money"),
        ({"shop": {"reroll": "2 + rerols"}}, "shop.reroll.*rerolls"),
        ({"pockets": 21}, "run.pockets.* to 20"),
        ({"looks": {"nobody": {"title": "X"}}}, "run.looks"),
    ],
)
def test_a_faulty_shop_is_refused_on_loading(run, words):
    with pytest.raises(ConfigError, match=words):
        Run.from_config(game(**run))


def test_looks_are_shown_and_change_no_version():
    plain = game(items={"doubler": 1})
    looks = {"title": "T", "story": "S", "looks": {"doubler": {"title": "Twice", "icon": "🎲"}}}
    dressed = plain | {"run": plain["run"] | looks}
    assert version_of(Engine.from_config(plain)) == version_of(Engine.from_config(dressed))
    (offer,) = finish_round(Run.from_config(dressed, seed=0)).offers
    assert (offer.title, offer.icon) == ("Twice", "🎲")


@pytest.mark.parametrize("shopper", ["default", "random"])
def test_the_bots_play_such_a_game_legally(shopper):
    packs = {"kit": {"price": 1, "from": "consumables"}, "recruits": {"price": 1, "from": "cards"}}
    items = dict.fromkeys(TOOLS, 1) | {"doubler": "1 + rerolls"}
    config = game(TOOLS, items=items, packs=packs, shop={"remove": 1, "reroll": "rerolls"})
    assert balance(config, samples=3, shopper=shopper, skill=False, worth=False, seed=0).wins == 3


def test_a_copy_goes_on_apart_with_the_same_luck():
    run = in_shop(items={"doubler": 1, "booster": 1}, shop={"offers": 1})
    before, twin = run.to_dict(), run.copy()
    moves = [("reroll",), ("buy", 0), ("leave",), ("play", [0])]
    for move in moves:
        twin.apply(move)
    assert run.to_dict() == before
    for move in moves:
        run.apply(move)
    assert run.to_dict() == twin.to_dict()


def test_a_pack_is_refused_while_nothing_in_it_would_have_room():
    packs = {"box": {"price": 5, "from": ["doubler"], "pick": 2}}
    run = in_shop(packs=packs, start=["whetstone"], slots=1)
    assert run.offers[0].text == "Pick 1 of 1, out of doubler"
    with pytest.raises(InputError, match=r'no free slot for what "box" holds. Sell an item first'):
        run.buy(0)
    run.sell(0)
    run.buy(0)
    assert ("pick", 0) in run.legal_moves()


def test_a_pick_never_brings_a_copy_too_many():
    rules = {"patron": {"on": "buy", "gain": "doubler"}}
    run = in_shop(rules=rules, start=["patron"], packs={"box": {"price": 1, "from": ["doubler"]}})
    buy(run, "box")
    assert list(run.legal_moves()) == [("leave",)]


def test_a_price_that_fails_says_how_to_go_on():
    run = in_shop(items={"doubler": "12 // discards_used"})
    with pytest.raises(RuleError, match="To go on, mend"):
        names(run.offers)


def test_some_rarity_must_have_weight():
    with pytest.raises(ConfigError, match=r"run.rarities: every weight is 0"):
        in_shop(items={"doubler": 1}, rarities={"common": 0})
