"""Scoring inside a game, where facts, history and state move on every play."""

import contextlib
import itertools
import os
import tempfile
from pathlib import Path

from cardscore import Engine, Session
from cardscore.analysis import simulate
from cardscore.cli import main
from cardscore.rounds import Round
from timing import (
    DECK,
    MISSED,
    NAMES,
    NINE,
    PLAYS,
    as_cards,
    each,
    fresh,
    in_warm_scores,
    joker_engine,
    report,
    timed,
)

GROWING = ["blueprint", "green-joker", "greedy-joker", "bull", "runner"]
MONEY = itertools.count()


def moving(rounds):
    for name, engine, context in (
        ("nine classifiers", Engine(NINE), {}),
        ("five jokers", joker_engine(GROWING), {"facts": {"money": 20}}),
    ):
        for label, scorer, most in (
            ("new money", engine.score, 5),
            ("Session.play", Session(engine).play, 15),
        ):

            def work(score=scorer):
                plays = as_cards(fresh(PLAYS), DECK)
                return timed(each, lambda play: score(play, facts={"money": next(MONEY)}), plays)

            one_round = in_warm_scores(engine, work, PLAYS, **context)
            report(f"{label}, {name}", rounds, one_round, "warm scores", PLAYS, most=most)

    with tempfile.TemporaryDirectory() as folder, open(os.devnull, "w") as nowhere:
        path, count = Path(folder, "plays.csv"), 100_000
        rows = enumerate(as_cards(fresh(count), NAMES))
        path.write_text("id,cards\n" + "".join(f"{n},{' '.join(play)}\n" for n, play in rows))

        def work():
            with contextlib.redirect_stdout(nowhere):
                arguments = ["score", "--file", str(path), "--csv", "--no-config"]
                return timed(lambda: main(arguments, standalone_mode=False))

        one_round = in_warm_scores(Engine(), work, count)
        report("a row of score --file --csv", rounds, one_round, "warm scores", count, most=8)


def moves(rounds):
    pays = {"name": "custom", "id": "pays", "faces": True, "adjust": {"money": 1}}
    discards = pays | {"id": "discards", "on": "discard"}
    for name, listed in (
        ("no classifier", []),
        ("nine classifiers", NINE),
        ("nine, and money", [*NINE, pays, discards]),
    ):
        engine = Engine(listed)

        def work(engine=engine):
            games = [Round(engine, facts={"money": 0}) for _ in range(500)]
            order = [Round.discard, Round.play] * 3 + [Round.play]
            return timed(each, lambda game: [move(game, (0, 2, 3, 5, 7)) for move in order], games)

        one_round = in_warm_scores(engine, work, 3500)
        report(f"a move of a Round, {name}", rounds, one_round, "warm scores", 3500, most=25)


def simulation(rounds):
    disabled = {"name": "custom", "id": "no-hearts", "suits": ["hearts"], "disable": True}
    facts = {"facts": {"money": 4}}
    for name, engine, target, player, most, context in (
        ("greedy, balatro", joker_engine([]), 600, "greedy", 300, {}),
        ("greedy, nine classifiers", Engine(NINE), 10**6, "greedy", 300, {}),
        ("default, balatro", joker_engine([]), 600, "default", 1500, {}),
        ("default, nine classifiers", Engine(NINE), 3000, "default", 1500, {}),
        ("default, growing state", joker_engine(GROWING), 2500, "default", 10_000, facts),
        ("default, a disabled suit", Engine([disabled]), 450, "default", 10_000, {}),
        ("default, deuces wild", Engine(["wild-cards"]), 900, "default", 10_000, {}),
    ):

        def work(engine=engine, target=target, player=player, context=context):
            return timed(lambda: simulate(engine, target, samples=200, player=player, **context))

        one_round = in_warm_scores(engine, work, 200, **context)
        report(f"a round, {name}", rounds, one_round, "warm scores", 200, most=most)
    found = simulate(joker_engine([]), 600, samples=5000, seed=1)
    low, high = found.interval
    print(f"the default player beats 600: {found.win_rate:.1%} ({low:.1%} to {high:.1%})")
    if found.win_rate < 0.78:
        MISSED.append("the default player's win rate")
