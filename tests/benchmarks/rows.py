"""Every row of the benchmark, with its limits.

To add one, put a `Timed` or a `Reading` in a section; kinds.py explains their fields. A timed row
reads: its name, the work, the engine, how many times, and the peer. New work goes in work.py.
"""

import dataclasses
import functools
from pathlib import Path

import exported
import scripts
import work
from cardscore import analysis
from kinds import Limit, Reading, Timed
from peers import (
    PKRBOT,
    PKRBOT_ALL_HANDS,
    PKRBOT_EQUITY,
    PLUGGY,
    POKERKIT,
    POKERKIT_SUBSETS,
    RUST_EQUITY,
    TREYS,
    TREYS_SHOWDOWNS,
    WALKS,
    for_ranges,
)
from work import FACTS, balatro, poker

NINE_NAMES = [
    "face-spades", "merged-suits", "four-card-hands", "straight-gaps", "all-cards-score",
    "face-bonus", "spade-bonus", "short-play-bonus", "repeat-bonus",
]  # fmt: skip
WITH_NINE = [f"--with={name}" for name in NINE_NAMES]
PAYS = {"name": "custom", "id": "pays", "faces": True, "adjust": {"money": 1}}
STATE = Path(__file__).resolve().parents[2] / "plugins/cardscore-balatro/tests/state.json"

PLAIN, NINE, OUTSIDE = poker(), poker(*NINE_NAMES), poker(work.Outsider())
DISABLED = poker({"name": "custom", "id": "no-hearts", "suits": ["hearts"], "disable": True})
WILD = poker("wild-cards")
PAYING = poker(*NINE_NAMES, PAYS, PAYS | {"id": "discards", "on": "discard"})
JACKS = poker(calculator="video-poker")
DEUCES = poker(calculator={"name": "video-poker", "game": "deuces-wild"})
FOUR_JOKERS = balatro("photograph greedy-joker bull the-duo")
FIVE_JOKERS = balatro("blueprint photograph greedy-joker bull the-duo")
GROWING = balatro("blueprint green-joker greedy-joker bull runner")
RULESETS = {"no classifier": PLAIN, "nine classifiers": NINE, "an outside plugin": OUTSIDE}


def scores(name, engine, peer, warm, how=work.scores):
    return Timed(f"20,000 scores, {name}", how, engine, 20_000, peer, warm=warm, warm_up=9)


def rounds(name, engine, target, warm, **options):
    return Timed(
        f"200 rounds, {name}", work.rounds(target, **options), engine, 200, WALKS, warm=warm
    )


def process(name, arguments, peer, fresh):
    return Timed(name, work.command(*arguments), None, 1, peer, fresh=fresh, whole_process=True)


def cores(name, how, engine, count=1):
    read = work.cores_used(how, engine, count)
    return Reading(f"Cores used by {name}", read, "cores", Limit(1.1), all_cores=True)


def wins(names, target, samples=2000, floor=None):
    name = f"{', '.join(names.split()) or 'No joker'}: {target:,} points"
    read = work.win_rate(balatro(names), target, samples)
    return Reading(name, read, "% won", Limit(floor), more_is_better=True, most_drop=2)


def beside_a_script(name, trial):
    """The default player, and then a script that was written for this rule."""
    players = {"default player": None, "its script": trial.script}
    for label, player in players.items():
        read = functools.partial(scripts.win_rate, trial, player)
        limit = Limit(None if player else trial.must)
        yield Reading(f"{name}: {label}", read, "% won", limit, more_is_better=True)


def ranges(name, how, on_a_flop, fresh):
    rust, xiapl = for_ranges(on_a_flop)
    return Timed(name, how, PLAIN, 1, rust, fresh=fresh, also=(xiapl, Limit()))


def as_data(plugin):
    return poker({"name": "custom", "id": "rule", **work.AS_DATA[plugin]})


def beside_python(name, plugin, how):
    """A rule in Python, and then the same as data, which may take 40% longer."""
    twin = Timed(f"20,000 {name}, in Python", how, poker(plugin), 20_000, WALKS)
    data = Timed(f"20,000 {name}, as data", how, as_data(plugin), 20_000, WALKS)
    return twin, dataclasses.replace(data, costs_as=twin, most_over_twin=0.4)


def exact_odds(name, plugin):
    how = work.odds(facts={"money": 10})
    return Timed(name, how, as_data(plugin), 1, WALKS, fresh=Limit(2))


BY_DEFAULT = Timed(
    "100 rounds, default player, four growing jokers",
    work.rounds(2500, facts=FACTS),
    balatro("green-joker runner ride-the-bus square-joker"),
    100,
    WALKS,
)

WRITTEN_HANDS = poker(hands=work.THREE_HANDS)
BY_ADD_HAND = scores("three hands by `add_hand`", poker(work.ThreeHands()), TREYS, Limit())

# fmt: off
SECTIONS = {
    "hands": [
        BY_ADD_HAND,
        dataclasses.replace(scores("three hands as data", WRITTEN_HANDS, TREYS, Limit()),
                            costs_as=BY_ADD_HAND, most_over_twin=0.25, only_warm_as_twin=True,
                            alone=True),
        Timed("Exact odds, three hands as data", work.odds(), WRITTEN_HANDS, 1, WALKS,
              fresh=Limit(2, aim=0.6), alone=True),
        *(Timed(f"Exact odds, {name}", work.odds(), work.known_game(name), 1, WALKS,
                fresh=Limit(2, aim=0.3), alone=True)
          for name in ("dice", "three-card")),
        Timed("100 rounds of cribbage, default player", work.rounds(None, hand_size=6, shared=1),
              work.known_game("cribbage"), 100, WALKS, fresh=Limit(15, aim=3), alone=True),
    ],
    "scores": [
        *(scores(name, engine, TREYS, Limit(0.15, aim=0.5)) for name, engine in RULESETS.items()),
        scores("a disabled suit", DISABLED, TREYS, Limit(0.15, aim=0.5)),
        scores("deuces wild", WILD, TREYS, Limit(0.1, aim=0.25)),
        scores("a plugin that names `play`", poker(work.SeesThePlay()), POKERKIT,
               Limit(0.25, aim=1)),
        scores("nine classifiers and that plugin", poker(*NINE_NAMES, work.SeesThePlay()), POKERKIT,
               Limit(0.25, aim=1)),
        scores("five jokers", FIVE_JOKERS, POKERKIT, Limit(0.25), work.scores_with_facts),
        scores("five jokers, three cards held", FIVE_JOKERS, POKERKIT, Limit(0.15),
               work.scores_with_held_cards),
        *(Timed(f"`score_many` of 1,000,000 plays, {name}", work.scores_in_bulk, engine, 1_000_000,
                PKRBOT, warm=Limit(1.3, aim=5))
          for name, engine in RULESETS.items()),
        Timed("2,000 hold'em showdowns by rank", work.showdowns, PLAIN, 2000, TREYS_SHOWDOWNS,
              warm=Limit(0.19, aim=0.7), warm_up=9),
    ],
    "odds": [
        *(Timed(f"Exact odds, {name}", work.odds(), engine, 1, WALKS, fresh=Limit(1),
                also=(PKRBOT_ALL_HANDS, Limit(aim=1)))
          for name, engine in (RULESETS | {"a disabled suit": DISABLED}).items()),
        Timed("Exact odds, deuces wild", work.odds(), WILD, 1, WALKS, fresh=Limit(1.3, aim=0.5)),
        Timed("`odds --draw`, jacks or better", work.odds(draw=True), JACKS, 1, WALKS,
              fresh=Limit(2, aim=0.5)),
        Timed("`odds --draw`, deuces wild", work.odds(draw=True), DEUCES, 1, WALKS,
              fresh=Limit(2.4, aim=0.5)),
        Timed("`odds --deal 7`", work.odds(deal=7), PLAIN, 1, WALKS, fresh=Limit(4, aim=1)),
        Timed("Exact heads-up equity", work.equity, PLAIN, 1, PKRBOT_EQUITY,
              fresh=Limit(1.25, aim=0.5), warm=Limit(0.125, aim=0.04), also=(RUST_EQUITY, Limit())),
    ],
    "ranges": [
        ranges("Two ranges on a flop, exactly", work.ranges_on_a_flop, True, Limit(1)),
        ranges("Two ranges, 1,000,000 samples", work.ranges_by_samples, False, Limit()),
    ],
    "best": [
        *(Timed(f"200 best plays, {name}", work.on_eight_cards(analysis.best_plays), engine, 200,
                WALKS, warm=Limit(0.125, aim=0.04), warm_up=5)
          for name, engine in RULESETS.items()),
        Timed("100 best plays in the dealt order, five jokers",
              work.on_eight_cards(analysis.best_plays, reorder=False, facts={"money": 20}),
              FIVE_JOKERS, 100, POKERKIT_SUBSETS, warm=Limit(0.17), warm_up=9),
        Timed("20 best plays with `reorder`, five jokers",
              work.on_eight_cards(analysis.best_plays, reorder=True, facts={"money": 20}),
              FIVE_JOKERS, 20, WALKS, warm=Limit(0.5), warm_up=5),
        *(Timed(f"5 calls of `draw`, {name}", work.on_eight_cards(analysis.draw), engine, 5, WALKS,
                warm=Limit(0.43, aim=0.085))
          for name, engine in (("no classifier", PLAIN), ("nine classifiers", NINE))),
    ],
    "games": [
        scores("new `money` each time, nine classifiers", NINE, WALKS, Limit(0.17, aim=0.05),
               work.scores_with_new_money),
        scores("new `money` each time, growing jokers", GROWING, WALKS, Limit(0.65, aim=0.2),
               work.scores_with_new_money),
        Timed("20,000 plays of a `Session`, nine classifiers", work.session_plays, NINE, 20_000,
              WALKS, warm=Limit(0.5, aim=0.14), warm_up=2),
        Timed("20,000 plays of a `Session`, growing jokers", work.session_plays, GROWING, 20_000,
              WALKS, warm=Limit(1.5, aim=0.4), warm_up=2),
        *(Timed(f"3,500 moves of a `Round`, {name}", work.moves, engine, 3500, WALKS,
                warm=Limit(0.2, aim=0.065), warm_up=5)
          for name, engine in (("no classifier", PLAIN), ("nine classifiers", NINE),
                               ("nine and two that pay money", PAYING))),
    ],
    "simulate": [
        rounds("`greedy`, Balatro", balatro(), 600, Limit(0.15, aim=0.03), player="greedy"),
        rounds("`greedy`, nine classifiers", NINE, 10**6, Limit(0.15, aim=0.03), player="greedy"),
        rounds("default player, Balatro", balatro(), 600, Limit(1.2, aim=0.12)),
        rounds("default player, nine classifiers", NINE, 3000, Limit(1.3, aim=0.12)),
        rounds("default player, growing jokers", GROWING, 2500, Limit(8.4, aim=1.7),
               facts={"money": 4}),
        rounds("default player, a disabled suit", DISABLED, 450, Limit(3.4)),
        rounds("default player, deuces wild", WILD, 900, Limit(7)),
        Timed("100 rounds, `player=sensible`, four growing jokers",
              work.rounds(2500, facts=FACTS, player=analysis.sensible), BY_DEFAULT.engine, 100,
              WALKS, costs_as=BY_DEFAULT, once_there=True),
    ],
    "changes": [
        *(Timed(f"Build an engine, {name}", work.building(engine), None, 1, WALKS, slack=0.0015)
          for name, engine in (("no classifier", PLAIN), ("nine classifiers", NINE))),
        Timed("100 times: swap one of four jokers, and simulate a round", work.swaps, FOUR_JOKERS,
              100, WALKS, fresh=Limit(1.5, aim=0.8), once_there=True),
    ],
    "commands": [
        process("`cardscore score`, no classifier", ["score", "AS KS 7H 7D 2C"], PLUGGY,
                Limit(4, aim=2)),
        process("`cardscore score`, nine classifiers", ["score", "AS KS 7H 7D 2C", *WITH_NINE],
                PLUGGY, Limit(4, aim=2)),
        process("`cardscore odds`", ["odds", "--no-config"], WALKS, Limit()),
        process("`cardscore balatro advise`", ["balatro", "advise", str(STATE)], WALKS, Limit(12)),
        Timed("`score --file --csv`, 100,000 rows, after imports", work.file_rows, None, 100_000,
              WALKS, warm=Limit(2.1)),
        Timed("`cardscore score --file --csv`, 1,000,000 rows", work.file_command, None, 1_000_000,
              WALKS, whole_process=True, once=True),
    ],
    "memory": [
        Reading("Each further live engine of four jokers that has played a round",
                work.memory_per_engine(FOUR_JOKERS, 30), "MB", Limit(2)),
        Reading("`cardscore odds`, nine classifiers, at its peak",
                lambda: work.peak_memory("odds", "--no-config", *WITH_NINE), "MB"),
        Reading("`cardscore score --file --csv`, 100,000 rows, at its peak",
                lambda: work.peak_memory(*work.score_a_file(100_000)), "MB"),
        Reading("`cardscore score --file --csv`, 1,000,000 rows, at its peak",
                lambda: work.peak_memory(*work.score_a_file(1_000_000)), "MB"),
    ],
    "data": [
        *beside_python("scores, a rule for each card", work.Hearth, work.scores),
        *beside_python("scores, a rule of a fact", work.Miser, work.scores_with_facts),
        *beside_python("scores, the snowball", work.Snowball, work.scores),
        *beside_python("scores, a count of held cards", work.Courtier, work.scores_with_held_cards),
        *beside_python("scores, a rule for the first card", work.Encore, work.scores),
        *beside_python("session plays, the snowball", work.Snowball, work.session_plays),
        exact_odds("Exact odds, a data rule for each card", work.Hearth),
        exact_odds("Exact odds, a data rule of a fact", work.Miser),
        exact_odds("Exact odds, the snowball as data", work.Snowball),
    ],
    "runs": [
        Timed("100 runs of the example game", work.example_runs, None, 100, WALKS,
              fresh=Limit(20, aim=5)),
        Timed("`cardscore balance`, with each worth",
              work.command("balance", f"--config={work.EXAMPLE}", "--workers=1", "--seed=1"),
              None, 1, WALKS, whole_process=True, once=True, alone=True),
        *(Timed(f"`tune` of a stubborn game to {goal:.0%}", work.tuning(goal), None, 1, WALKS,
                fresh=Limit(120), once=True, alone=True)
          for goal in (0.2, 0.4, 0.7)),
    ],
    "shoppers": [
        *(Reading(f"The example game, 1,000 runs, shopper `{shopper}`",
                  functools.partial(work.example_win_rate, shopper, 1000), "% won",
                  more_is_better=True)
          for shopper in ("default", "random", "none")),
        Reading("Five dice to 60, where perfect play wins 44.1%", work.dice_win_rate, "% won",
                Limit(42), more_is_better=True, alone=True),
    ],
    "long": [  # It takes about an hour.
        Reading("`cardscore balance --samples 10000`, at its peak",
                lambda: work.peak_memory("balance", "--no-config", "--samples=10000", "--seed=1",
                                         "--no-worth", "--workers=1"),
                "MB", Limit(400), alone=True),
    ],
    "site": [
        Reading(name, functools.partial(exported.reading, key), unit, limit, all_cores=True,
                alone=True)
        for name, key, unit, limit in [
            ("Until the first hand", "seconds", "s", Limit(10, aim=4)),
            ("Loaded before the first hand", "megabytes", "MB", Limit(15)),
            ("A play, the slowest of three", "milliseconds", "ms", Limit(100)),
        ]
    ],
    "threads": [
        cores("`simulate`", work.rounds(2000, facts=FACTS), FOUR_JOKERS, 200),
        cores("`odds --draw`", work.odds(draw=True), JACKS),
        cores("`odds --deal 7`", work.odds(deal=7), PLAIN),
        cores("`draw`", work.on_eight_cards(analysis.draw), PLAIN, 5),
        cores("`equity`", work.equity, PLAIN),
    ],
    "foresight": [row for named in scripts.TRIALS.items() for row in beside_a_script(*named)],
    # Release 9b28af5 wins 30% to 70% at each build's target, where a weaker player shows most.
    "strength": [
        wins("", 600, samples=5000, floor=90),
        wins("baron mime joker blue-joker", 4300),
        wins("shoot-the-moon sly-joker joker banner", 9100),
        wins("raised-fist blackboard wily-joker joker", 13_300),
        wins("photograph hanging-chad joker scary-face", 16_500),
        wins("hack fibonacci even-steven joker", 13_000),
        wins("sock-and-buskin smiley-face scary-face joker", 30_000),
        wins("half-joker sly-joker jolly-joker the-duo", 20_500),
        wins("greedy-joker lusty-joker smeared-joker droll-joker", 10_800),
        wins("four-fingers shortcut crazy-joker devious-joker", 16_700),
        wins("green-joker runner ride-the-bus square-joker", 1700),
        wins("joker mad-joker clever-joker odd-todd the-club", 10_700),
        wins("blueprint the-trio bull zany-joker", 8500),
    ],
}
# fmt: on

ROWS = {row.name: row for section in SECTIONS.values() for row in section}
assert len(ROWS) == sum(map(len, SECTIONS.values())), "two rows have one name"
