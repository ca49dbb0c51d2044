"""Small games, and ways to get through them, for the tests of runs."""

from pathlib import Path

from cardscore.analysis import greedy
from cardscore.files import config_to_toml
from cardscore_runs import Run

RULES = {
    "whetstone": {"points": 60},
    "doubler": {"times": 2},
    "booster": {"mult": 1},
    "snowball": {"mult": "counter", "also": [{"on": "start", "set_counter": "counter + 1"}]},
    "toll": {"on": "round-end", "adjust": {"money": 2}},
    "candle": {"points": 1, "also": [{"on": "round-end", "retire": True}]},
    "drought": {"suits": ["hearts"], "disable": True},
}


def game(rules=None, top=None, **run):
    """Each round is won by any play, and there is money for everything."""
    usual = {"targets": [1] * 5, "money": 100, "shop": {"offers": 10}}
    return {"rules": RULES | (rules or {}), "run": usual | run, **(top or {})}


def write_game(config):
    Path("cardscore.toml").write_text(config_to_toml(config), "utf-8")


def started(seed=0, plugins=None, **settings):
    return Run.from_config(game(**settings), seed=seed, plugins=plugins)


def finish_round(run):
    while run.phase == "round":
        run.play(greedy(run.round.view())[1])
    return run


def in_shop(**settings):
    return finish_round(started(**settings))


def buy(run, *names):
    for name in names:
        run.buy([offer.name for offer in run.offers].index(name))


def ids(run):
    return [listed.id for listed in run.round.engine.plugins[1:]]
