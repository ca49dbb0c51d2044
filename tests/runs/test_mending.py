"""A saved run whose own config is faulty goes on under a mended one."""

import json
from pathlib import Path

import pytest

from cardscore import AddCard, CardscoreError, ConfigError, RuleError, SessionError
from cardscore_runs import Run
from helpers import DATA, cli, cli_json, plugin, refusal
from small_games import buy, finish_round, game, ids, in_shop, started, write_game

PLAY = "play", "run", "--save=run.json"
ADVICE = r"mend the config.*config="
RIVAL = """
@hookimpl
def postprocess_hand(): return Points(1000)
"""


def mended(run, **settings):
    return Run.from_dict(json.loads(json.dumps(run.to_dict())), config=game(**settings))


def test_a_sale_price_that_fails_stops_only_the_sale():
    settings = {"money": 4, "payout": 0, "items": {"doubler": 4}}
    run = in_shop(shop={"sell": "price * 4 // money"}, **settings)
    buy(run, "doubler")
    assert [item.sells_for for item in run.items] == [None]
    for ask in (lambda: run.sell(0), run.shop_view):
        with pytest.raises(RuleError, match=rf"run\.shop\.sell.*{ADVICE}"):
            ask()
    assert mended(run, shop={"sell": "price * 4"}, **settings).items[0].sells_for == 16
    run.next_round()
    assert finish_round(run).round.won


def test_the_terminal_plays_on_with_a_sale_price_that_fails():
    shop = {"sell": "price * 4 // money"}
    write_game(game(targets=[1, 1], money=4, payout=0, items={"doubler": 4}, shop=shop))
    assert "can't be sold now" in cli(*PLAY, input="1\nbuy 1\n").stdout
    assert "--mend" in cli(*PLAY, input="sell 1\n").stdout.partition("Try again")[2]
    assert cli_json(*PLAY, input="next\n1\n")["won"]


@pytest.mark.parametrize("moment", ["round-start", "round-end"])
def test_a_rule_that_fails_between_rounds_is_mended(moment):
    def settings(amount):
        rules = {"tax": {"on": moment, "adjust": {"money": amount}}}
        return {"rules": rules, "start": ["tax"], "targets": [1, 1], "money": 0, "payout": 0}

    def play_on(run):
        while run.phase != "over":
            run.next_round() if run.phase == "shop" else run.play([0])

    run = started(**settings("6 // (2 - round_number)"))
    with pytest.raises(RuleError, match=ADVICE):
        play_on(run)
    run.save("run.json")
    Run.load("run.json", config=game(**settings(1))).save("mended.json")
    play_on(run := Run.load("mended.json"))
    assert (run.won, run.money) == (True, 6 + 1)


def test_a_rule_that_asks_for_too_many_cards_is_at_fault_and_an_illegal_move_is_not():
    floods = plugin(on_round_start=lambda deck: [AddCard(deck[0], to="hand")] * 200)
    run = in_shop(items={"floods": 0}, plugins={"floods": floods})
    with pytest.raises(CardscoreError, match=r"numbered from 0 to 0$"):
        run.buy(1)
    run.buy(0)
    with pytest.raises(RuleError, match=ADVICE):
        run.next_round()


def test_the_same_config_changes_nothing():
    settings = {"start": ["snowball"], "items": {"jokers": 1, "toll": 1}, "bosses": {2: "drought"}}
    run = in_shop(**settings)
    buy(run, "jokers")
    assert mended(run, **settings).to_dict() == run.to_dict()
    run.next_round()
    assert mended(run, **settings).to_dict() == run.to_dict()


def test_new_numbers_apply_from_the_next_round():
    run = mended(started(), targets=[10**6, 7], plays=2, discards=1, hand_size=6, slots=9)
    assert (run.round.target, run.round.hands_left, run.slots) == (1, 4, 5)
    finish_round(run).next_round()
    played = run.round
    numbers = played.target, played.hands_left, played.discards_left, len(played.hand), run.slots
    assert numbers == (7, 2, 1, 6, 9)


def test_what_the_config_no_longer_has_leaves_the_shop():
    run = in_shop(
        start=["snowball", "toll"], items={"doubler": 1, "booster": 1}, bosses={2: "drought"}
    )
    run = mended(run, start=["toll"], items={"doubler": 1}, bosses={2: "candle", 3: "drought"})
    assert ([offer.name for offer in run.offers], run.round.state) == (["doubler"], {})
    run.next_round()
    assert ids(run) == ["toll", "candle"]


def test_what_the_config_no_longer_has_leaves_the_round():
    run = mended(started(start=["snowball", "toll"], bosses={1: "drought"}), start=["toll"])
    facts = run.round.facts
    assert (ids(run), run.boss, facts["item_count"], facts["is_boss"]) == (["toll"], None, 1, False)


@pytest.mark.parametrize("calculator", ["poker", "balatro"])
def test_facts_come_and_go_with_the_rules(calculator):
    def settings(fact):
        rules = {"a": {"on": "round-end", "adjust": {fact: 3}}}
        return {"rules": rules, "start": ["a"], "payout": fact, "top": {"calculator": calculator}}

    run = mended(started(**settings("heat")), **settings("frost"))
    assert finish_round(run).money == 100 + 3
    run.next_round()


@pytest.mark.parametrize(
    ("settings", "error", "words"),
    [
        ({"targets": [1]}, SessionError, "can't go on under this config: .*no round 2"),
        ({"top": {"calculator": "colour-points"}}, SessionError, "doesn't fit"),
        ({"payout": "mony"}, ConfigError, 'Did you mean "money"'),
    ],
)
def test_a_config_that_does_not_fit_is_refused(settings, error, words):
    in_shop().save("run.json")
    with pytest.raises(error, match=words):
        Run.load("run.json", config=game(**settings))


def test_a_save_whose_config_no_longer_loads_goes_on_with_a_name_at_a_package(install):
    def write(name):
        write_game(game(targets=[1, 1], start=[name], items={name: {"price": 1, "copies": 2}}))

    install("first", "charm = first", RIVAL)
    write("charm")
    cli(*PLAY, input="1\n")
    install("second", "charm = second", RIVAL.replace("1000", "5"))
    data = json.loads(Path("run.json").read_text())
    data["config"]["run"]["money"] = 99  # Else this process remembers the game.
    Path("run.json").write_text(json.dumps(data))
    assert all(words in refusal(*PLAY) for words in ("charm@first", "--mend"))

    write("charm@first")
    assert "run.before-mend-1.json" in cli(*PLAY, "--mend").stdout
    assert json.loads(Path("run.before-mend-1.json").read_text()) == data
    assert "before-mend" not in cli(*PLAY, "--mend").stdout
    record = cli_json(*PLAY, input="buy 1\nnext\n1\n")
    assert (record["items"], record["rounds"][1]["total"] // 1000) == (["charm@first"] * 2, 2)


def test_mending_needs_no_local_plugin_that_the_config_has_dropped():
    started(start=["mine"], plugins={"mine": plugin(on_discard=lambda: None)}).save("run.json")
    write_game(game())
    assert "They leave out mine." in " ".join(cli(*PLAY, "--mend").stdout.split())


def test_mending_needs_a_save_and_a_config():
    assert "existing file" in refusal(*PLAY, "--mend")
    assert "existing file" in refusal("play", "run", "--mend")
    started().save("run.json")
    before = Path("run.json").read_bytes()
    assert "needs a config with [run]" in refusal(*PLAY, "--mend")
    assert Path("run.json").read_bytes() == before


def test_a_round_that_5d902ae_saved_as_won_and_unpaid_gets_its_payout_and_shop():
    path = DATA / "run-5d902ae-unpaid.json"
    with pytest.raises(SessionError, match=f"12 // discards_used.*{ADVICE}"):
        Run.load(path)
    run = Run.load(path, config={"run": {"targets": [5, 100000], "payout": 12}})
    assert (run.phase, run.won, run.money) == ("shop", False, 4 + 12)
