"""How often the default report's intervals hold the worth that long runs with single gifts give.

python tests/benchmarks/coverage_of_worth.py GAME.toml [SEEDS [WORKERS [ITEM...]]]
"""

import math
import sys

from cardscore import Engine
from cardscore.analysis import Runner
from cardscore_runs import balance
from cardscore_runs._bots import Bot
from cardscore_runs._config.game import game_of
from cardscore_runs._study.playing import Chunk, Setup, play
from cardscore_runs._study.worth import Worths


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
    engine = Engine.from_config(path)
    quick = balance(engine, skill=False, seed=1, workers=int(workers)).items
    quick = [item for item in quick if item["worth"] and item["name"] in (names or [item["name"]])]
    slow = by_single_gifts(engine, [item["name"] for item in quick], int(seeds), int(workers))
    covered = 0
    for item in quick:
        (low, high), truth = item["worth_interval"], math.exp(slow[item["name"]].mean)
        covered += low <= truth <= high
        margin = slow[item["name"]].margin
        print(f"{item['name']:20} {low:.2f} to {high:.2f}  {truth:.2f} ± {margin:.0%}")
    print(f"{covered} of {len(quick)} intervals cover")


if __name__ == "__main__":
    main(*sys.argv[1:])
