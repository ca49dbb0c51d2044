"""Single plays, arrays of plays, exact odds and whole processes."""

import compileall
import itertools
import random
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import pkrbot

import cardscore
import cardscore_plugins
from cardscore import Engine
from cardscore.analysis import best_plays, odds, score_many
from timing import (
    DECK,
    NAMES,
    NINE,
    PLAYS,
    RULESETS,
    WARM_UP,
    SeesThePlay,
    against,
    all_by_treys,
    as_cards,
    each,
    fresh,
    in_warm_scores,
    joker_engine,
    pkrbot_time,
    pokerkit_time,
    process,
    report,
    score_time,
    timed,
    treys_time,
    warm,
)

DISABLED = [{"name": "custom", "id": "no-hearts", "suits": ["hearts"], "disable": True}]
STATE = Path(__file__).parents[2] / "plugins/cardscore-balatro/tests/state.json"


def scoring(rounds):
    for name, classifiers in RULESETS.items():
        engine = warm(classifiers)
        one_round = against(treys_time, lambda rows, e=engine: score_time(e, rows))
        report(f"score, {name}", rounds, one_round, "× treys' rate", PLAYS, least=0.15)
    for name, listed, least in (
        ("a disabled suit", DISABLED, 0.15),
        ("deuces wild", ["wild-cards"], 0.1),
    ):
        one_round = against(treys_time, lambda rows, e=warm(listed): score_time(e, rows))  # noqa: B008
        report(f"score, {name}", rounds, one_round, "× treys' rate", PLAYS, least=least)
    for name, classifiers in (("alone", []), ("with the nine", NINE)):
        engine = warm([*classifiers, SeesThePlay()])
        one_round = against(pokerkit_time, lambda rows, e=engine: score_time(e, rows))
        report(
            f"score, a plugin names play, {name}",
            rounds,
            one_round,
            "× pokerkit's rate",
            PLAYS,
            least=0.25,
        )


def many(rounds):
    for name, classifiers in RULESETS.items():
        engine, count = Engine(classifiers), 1_000_000
        score_many(engine, fresh(count))
        one_round = against(pkrbot_time, lambda rows, e=engine: timed(score_many, e, rows), count)
        report(f"score_many, {name}", rounds, one_round, "× pkrbot's rate", count, least=1.5)


def enumeration(rounds):
    def peers():
        hands = map(list, itertools.combinations(map(pkrbot.Card, NAMES), 5))
        return all_by_treys(), timed(each, pkrbot.evaluate, hands)

    for name, classifiers in (RULESETS | {"a disabled suit": DISABLED}).items():
        runs = [(timed(lambda c=classifiers: odds(Engine(c))), *peers()) for _ in range(rounds)]
        for peer, place in (("treys'", 1), ("pkrbot's", 2)):
            results = iter([(run[0], run[0] / run[place]) for run in runs])
            report(
                f"exact odds, {name}",
                rounds,
                results.__next__,
                f"× {peer} time",
                most=1 if place == 1 else float("inf"),
            )

    def with_deuces():
        own = timed(lambda: odds(Engine(["wild-cards"])))
        return own, own / timed(lambda: odds(Engine()))

    report("exact odds, deuces wild", rounds, with_deuces, "× plain odds' time", most=4)
    _, megabytes = process("odds", *(f"--with={name}" for name in NINE))
    print(f"{'exact odds, nine classifiers, whole process':<52} {megabytes:6.0f} MB")


def best(rounds):
    for name, classifiers in RULESETS.items():
        engine, deals = warm(classifiers), 200

        def one_round(engine=engine, deals=deals):
            own = timed(
                each, lambda cards: best_plays(engine, cards), as_cards(fresh(deals, 8), DECK)
            )
            return own, own / deals / (score_time(engine, fresh(PLAYS)) / PLAYS)

        for _ in range(5):
            one_round()
        report(f"best of eight, {name}", rounds, one_round, "warm scores", deals, most=330)


def balatro(rounds):
    engine = joker_engine()
    facts = {"money": 20}

    def five(rows):
        return timed(each, lambda cards: engine.score(cards, facts=facts), as_cards(rows, DECK))

    def five_and_held(rows):
        deals = [(cards[:5], cards[5:]) for cards in as_cards(fresh(len(rows), 8), DECK)]
        return timed(each, lambda deal: engine.score(deal[0], held=deal[1], facts=facts), deals)

    def eight(rows):
        deals = as_cards(fresh(len(rows) // 218, 8), DECK)
        return timed(each, lambda cards: best_plays(engine, cards, facts=facts), deals)

    for label, ours in (
        ("five jokers", five),
        ("five jokers, three held", five_and_held),
        ("best of eight, per subset", eight),
    ):
        ours(fresh(WARM_UP))
        one_round = against(pokerkit_time, ours, 21_800)
        report(f"balatro, {label}", rounds, one_round, "× pokerkit's rate", 21_800, least=0.25)

    def reordered():
        deals = as_cards(fresh(20, 8), DECK)
        return timed(
            each, lambda cards: best_plays(engine, cards, reorder=True, facts=facts), deals
        )

    one_round = in_warm_scores(engine, reordered, 20, facts=facts)
    report("balatro, best of eight, reordered", rounds, one_round, "warm scores", 20, most=2500)

    def advice():
        own, _ = process("balatro", "advise", str(STATE), config=())
        return own, own / process("odds")[0]

    report("balatro advise, whole process", rounds, advice, "× cardscore odds", most=5)


def start_up(rounds):
    def run(*command):
        return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))

    for package in (cardscore, cardscore_plugins):  # As pip does, but not for an editable install.
        compileall.compile_dir(package.__path__[0], quiet=1)
    for name in ("no classifier", "nine classifiers"):
        flags = [f"--with={classifier}" for classifier in RULESETS[name]]

        def one_round(flags=flags):
            cards = " ".join(random.sample(NAMES, 5))
            own = run(Path(sys.executable).with_name("cardscore"), "score", cards, *flags)
            return own, own / run(sys.executable, "-c", "import pluggy, importlib_metadata")

        report(f"cardscore score, {name}", 3 * rounds, one_round, "× importing pluggy", most=3)
        seconds = statistics.median(timed(Engine, RULESETS[name]) for _ in range(50))
        print(f"{'building an engine, ' + name:<52} {seconds * 1000:6.3g} ms")


def files(rounds):
    with tempfile.TemporaryDirectory() as folder:
        for count in (100_000, 1_000_000):
            path = Path(folder, "plays.csv")
            plays = enumerate(as_cards(fresh(count), NAMES))
            path.write_text("id,cards\n" + "".join(f"{n},{' '.join(p)}\n" for n, p in plays))
            seconds, megabytes = process("score", "--file", str(path), "--csv")
            label = f"score --file --csv, {count:,} rows"
            print(f"{label:<52} {seconds:6.3g} s   {megabytes:6.0f} MB")
