"""Showdowns, equity and draws."""

import itertools

import pkrbot
import poker_equity
import treys

from cardscore import Engine
from cardscore.analysis import draw, equity, odds
from timing import (
    DECK,
    NAMES,
    NINE,
    TREYS,
    all_by_treys,
    as_cards,
    each,
    fresh,
    in_warm_scores,
    report,
    timed,
)

DEUCES = {"name": "video-poker", "game": "deuces-wild"}


def showdowns(rounds):
    engine, count = Engine(), 2000

    def ours(rows):
        deals = [([cards[:2], cards[2:4]], cards[4:]) for cards in as_cards(rows, DECK)]
        return timed(each, lambda deal: engine.winners(deal[0], board=deal[1], by="rank"), deals)

    def theirs(rows):
        deals, evaluate = as_cards(rows, [*map(treys.Card.new, NAMES)], list), TREYS.evaluate
        return timed(each, lambda c: evaluate(c[:2], c[4:]) < evaluate(c[2:4], c[4:]), deals)

    def one_round():
        rows = fresh(count, 9)
        own = ours(rows)
        return own, theirs(rows) / own

    ours(fresh(20_000, 9))
    report("a hold'em showdown by rank", rounds, one_round, "× treys' rate", count, least=0.25)


def equities(rounds):
    hands = ["Ah", "Kh"], ["Qs", "Qd"]

    def by_pkrbot():
        one, other = ([*map(pkrbot.Card, hand)] for hand in hands)
        left = [pkrbot.Card(name) for name in NAMES if name not in hands[0] + hands[1]]
        evaluate, wins, ties = pkrbot.evaluate, 0, 0
        for board in itertools.combinations(left, 5):
            mine, yours = evaluate([*one, *board]), evaluate([*other, *board])
            wins += mine > yours
            ties += mine == yours

    runs = []
    for _ in range(rounds):
        engine = Engine()
        new, again = timed(equity, engine, hands), timed(equity, engine, hands)
        runs.append((new, again, timed(by_pkrbot), timed(by_rust, hands)))
    for label, ours, peer, most in (
        ("new engine", 0, 2, 1.25),
        ("warm", 1, 2, 1 / 8),
        ("warm", 1, 3, float("inf")),
    ):
        results = iter([(run[ours], run[ours] / run[peer]) for run in runs])
        unit = "× pkrbot's time" if peer == 2 else "× poker-equity's time"
        report(f"heads-up equity, {label}", rounds, results.__next__, unit, most=most)


def by_rust(hands):
    assert poker_equity.exact_from_text("holdem", ["".join(hand) for hand in hands])


def draws(rounds):
    peers = [all_by_treys() for _ in range(rounds)]
    for label, work, most in (
        (
            "odds --draw, jacks or better",
            lambda: odds(Engine(calculator="video-poker"), draw=True),
            2,
        ),
        ("odds --draw, deuces wild", lambda: odds(Engine(calculator=DEUCES), draw=True), 2),
        ("odds --deal 7", lambda: odds(Engine(), deal=7), 4),
    ):
        results = iter([(own, own / peer) for peer in peers for own in [timed(work)]])
        report(label, rounds, results.__next__, "× treys' time for all hands", most=most)
    for name, classifiers in (("no classifier", []), ("nine classifiers", NINE)):
        engine = Engine(classifiers)

        def work(engine=engine):
            return timed(each, lambda cards: draw(engine, cards), as_cards(fresh(5, 8), DECK))

        one_round = in_warm_scores(engine, work, 5)
        report(f"draw of eight, {name}", rounds, one_round, "warm scores", 5, most=50_000)
