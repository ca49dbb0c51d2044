"""Three rounds, with a relic to choose before each and a boss in the last.

Run it with `python -m relics_game [SEED]`.
"""

import random
import sys

from cardscore import Engine, InputError, catalogue
from cardscore.rounds import Round

TARGETS = 300, 450, 700
BOSS = "relics.warden"


def choose_relic(engine: Engine, dice: random.Random) -> str:
    taken = {BOSS, *(entry.name for entry in engine.plugins)}
    relics = [r for r in catalogue.plugins() if r.name.startswith("relics.")]
    offer = dice.sample([relic for relic in relics if relic.name not in taken], 2)
    for number, relic in enumerate(offer, 1):
        print(f"{number}. {relic.description}")
    while (answer := input("Take which relic? ").strip()) not in ("1", "2"):
        print("Type 1 or 2.")
    return offer[int(answer) - 1].name


def play_out(game: Round) -> None:
    while not game.is_over:
        left = f"{game.hands_left} plays and {game.discards_left} discards left"
        print(f"\n{game.total} of {game.target}, ${game.facts['money']}, {left}")
        line = input(f"{game.engine.format(game.hand)}\nCards, or 'discard' and cards: ")
        try:
            if line.startswith("discard"):
                game.discard(line.removeprefix("discard"))
            else:
                print(game.play(line).explain())
        except InputError as error:
            print(error)


def main(seed: int) -> None:
    engine, dice = Engine(), random.Random(seed)
    game: Round | None = None
    for target in TARGETS:
        engine = engine.replace(add=[choose_relic(engine, dice)])
        rules = engine.replace(add=[BOSS]) if target == TARGETS[-1] else engine
        if game is None:
            game = Round(rules, target=target, facts={"money": 0}, seed=seed)
        else:
            game = game.next(engine=rules, target=target)
        play_out(game)
        print(f"Round {game.number} is {'won' if game.won else 'lost'}.")
        if not game.won:
            return


if __name__ == "__main__":
    try:
        main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(10**6))
    except (EOFError, KeyboardInterrupt):
        print("\nBye.")
