"""The default bots, on small games that can't be won without one kind of move."""

import pytest

from cardscore import Engine, Times, hookimpl
from cardscore.analysis import estimate_hands, greedy, sensible, simulate
from cardscore.files import config_from_toml
from cardscore.rounds import PlayerView
from cardscore_runs import EXAMPLE, Run, balance, choose, shop
from helpers import known_game
from small_games import game, started

QUICK = {"plays": 2, "discards": 0, "money": 4, "payout": 4}
"""Such a round totals about 140."""
RULES = {
    "grindstone": {"on": "use", "choose": [1, 8], "extra": 2000},
    "letter": {"on": "use", "gain": "crown"},
    "reprieve": {"on": "use", "adjust": {"target": -2990}},
    "crown": {"times": 100},
    "dud": {"points": 0},
    "piggy": {"on": "round-end", "adjust": {"money": 10}},
}


def win_rates(config, samples=6):
    """Of the default shopper, and of one that buys nothing."""
    question = {"samples": samples, "skill": False, "worth": False, "seed": 1}
    return [balance(config, shopper=name, **question).win_rate for name in ("default", "none")]


@pytest.mark.parametrize(
    "run",
    [
        {"items": {"grindstone": 4, "dud": 4}},
        {"items": {"letter": 4, "dud": 4}},
        {"items": {"reprieve": 4, "dud": 4}},
        {"packs": {"box": {"price": 4, "from": ["dud", "whetstone", "crown"]}}},
        {"items": {"piggy": 4, "crown": 25}, "targets": [10, 10, 10, 10, 3000], "payout": 0},
    ],
    ids=["on cards", "in the shop", "when behind", "from a pack", "an income"],
)
def test_they_win_what_takes_a_consumable_a_pack_or_an_income(run):
    assert win_rates(game(RULES, **QUICK | {"targets": [10, 3000]} | run)) == [1, 0]


BY_RANK = {
    "calculator": {"name": "blank", "sizes": 2, "value": "rank"},
    "hands": {"all": {"points": 0}},
}
ONE_PLAY = {"plays": 1, "discards": 0, "hand_size": 2}


def test_they_remove_the_cards_that_lose():
    top = BY_RANK | {"deck": {"suits": [], "cards": [1, 1, 1, 1, 1, 50, 51, 52]}}
    config = game(top=top, targets=[1, 100, 100, 100], shop={"remove": 2}, **ONE_PLAY)
    assert win_rates(config) == [1, 0]


def test_they_pick_the_cards_that_win():
    top = BY_RANK | {"deck": {"suits": [], "cards": [1, 2, 3, 4], "tags": ["gold"]}}
    top["classifiers"] = [{"name": "custom", "id": "gold", "tags": ["gold"], "points": 500}]
    packs = {
        "recruits": {"price": 1, "from": "cards", "show": 20, "pick": 20, "tags": {"gold": 0.5}}
    }
    bought, bare = win_rates(game(top=top, targets=[1, 500], packs=packs, **ONE_PLAY))
    assert (bought >= 0.8, bare) == (True, 0)


def test_a_consumable_for_one_round_is_kept_until_it_is_needed():
    rules = {"breath": {"on": "use", "adjust": {"hands_left": 3}}}
    easy, hard = (started(rules=rules, start=["breath"], targets=[n, 1], **QUICK) for n in (1, 900))
    assert [choose(run.player_view())[0] for run in (easy, hard)] == ["play", "use"]


def test_a_view_shows_nothing_of_the_luck_to_come():
    run = started(
        rules=RULES | {"cull": {"on": "use", "choose": 5, "remove": True}}, start=["cull"]
    )
    view, use = run.player_view(), ("use", 0, (0, 1, 2, 3, 4))
    assert use in view.legal_uses()
    imagined = view.after(use).hand
    run.apply(use)
    assert imagined[:3] == run.round.hand[:3]
    assert imagined != run.round.hand


@pytest.mark.exhaustive
def test_nothing_is_sold_in_the_shop_in_which_it_came():
    engine = Engine.from_config(config_from_toml(EXAMPLE))
    for seed in range(6):
        run = Run(engine, seed=seed)
        while run.phase != "over":
            run.apply(choose(run.player_view()) if run.phase == "round" else shop(run.shop_view()))
        came, sold = (
            {(event.round, event.name) for event in run.log if event.kind in kinds}
            for kinds in (("buy", "pick"), ("sell",))
        )
        assert not came & sold


@pytest.mark.exhaustive
def test_with_dice_it_comes_near_the_perfect_44_percent():
    round = {"plays": 1, "discards": 2, "hand_size": 5}
    assert simulate(known_game("dice"), 60, samples=3000, seed=1, **round).win_rate >= 0.42


def test_it_leaves_no_free_reroll_unused():
    engine = known_game("dice")
    facts = {"target": 300, "hands_left": 3, "discards_left": 9}
    view = PlayerView(engine, engine.parse("6 6 6 2 3"), engine.deck, facts=facts)
    assert sensible(view) == ("discard", (3, 4))


class Palindromes:
    @hookimpl
    def postprocess_hand(self, play):
        ranks = [card.rank for card in play.cards]
        return Times(3) if ranks == ranks[::-1] else None


@pytest.mark.parametrize("player", [sensible, greedy])
def test_the_players_find_the_order_that_a_hook_wants(player):
    engine = Engine([Palindromes()])
    hand = engine.parse("KH KD KS 2C 2D 9H 7S 4C")
    view = PlayerView(engine, hand, (), facts={"hands_left": 2, "discards_left": 0})
    assert engine.score([hand[place] for place in player(view)[1]]).score == 582


def test_hands_are_estimated_in_the_views_context():
    engine = Engine([{"name": "custom", "id": "purse", "points": "money"}])
    view = PlayerView(engine, engine.parse("2C 3C 4D 7H 9S"), (), facts={"money": 100})
    rows = [[0, 1, 2, 3, 4], [0, 2, 3, 4, 5]]
    assert estimate_hands(view, "KH KD 2S 5C 7D AH", rows).tolist() == [140, 116]
