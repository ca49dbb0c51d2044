"""How often the default report's intervals hold the worth that long runs with single gifts give.

python tests/benchmarks/coverage_of_worth.py GAME.toml [SEEDS [WORKERS [ITEM...]]]
"""

import math
import sys
from collections import defaultdict

from cardscore import Engine
from cardscore.analysis import Runner
from cardscore_runs import balance
from cardscore_runs._bots import Bot
from cardscore_runs._config.game import game_of
from cardscore_runs._study.playing import Chunk, Setup, play
from cardscore_runs._study.worth import Worths

REPORTS = 5


def by_single_gifts(engine, names, seeds, workers):
    setups = [Setup(engine, Bot.player(None), Bot.shopper(None))]
    worths = Worths(game_of(engine), names, seeds, seed=0, group_size=1)
    with Runner(workers).keeping_workers() as runner:
        for stage in worths.stages():
            chunks = [Chunk(0, "single", range(n, n + 1), variation) for n, variation in stage]
            for asked, (_, (outcome,)) in zip(stage, play(runner, setups, chunks), strict=True):
                worths.add(*asked, outcome)
    return worths.estimates()


def main(path, seeds=200, workers=1, *names):
    engine, workers = Engine.from_config(path), int(workers)
    reports = [balance(engine, skill=False, seed=n, workers=workers) for n in range(1, REPORTS + 1)]
    intervals = defaultdict(list)
    for item in (item for report in reports for item in report.items):
        if item["worth"] and (not names or item["name"] in names):
            intervals[item["name"]].append(item["worth_interval"])
    covered = 0
    for name, slow in by_single_gifts(engine, list(intervals), int(seeds), workers).items():
        truth = math.exp(slow.mean)
        count = sum(low <= truth <= high for low, high in intervals[name])
        covered += count
        print(f"{name:20} {truth:.2f} ± {slow.margin:.0%}: in {count} of {len(intervals[name])}")
    print(f"{covered} of {sum(map(len, intervals.values()))} intervals cover")


if __name__ == "__main__":
    main(*sys.argv[1:])
