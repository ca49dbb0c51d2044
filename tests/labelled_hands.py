"""Compare poker with the UCI Poker Hand data set: python tests/labelled_hands.py FILE

A row is five suit,rank pairs and a class. Robert Cattral and Franz Oppacher made the data set.
"""

import sys
from pathlib import Path

from cardscore import Card, Engine

SUITS = [None, "hearts", "spades", "diamonds", "clubs"]
CLASSES = [
    "high-card", "pair", "two-pair", "three-of-a-kind", "straight", "flush", "full-house",
    "four-of-a-kind", "straight-flush", "straight-flush",
]  # fmt: skip


def main(path):
    engine, rows, failed = Engine(), Path(path).read_text().split(), 0
    for row in rows:
        *numbers, label = map(int, row.split(","))
        cards = [Card(r, SUITS[s]) for s, r in zip(numbers[::2], numbers[1::2], strict=True)]
        if (hand := engine.score(cards).hand) != CLASSES[label]:
            failed += 1
            print(f"{engine.format(cards)}: expected {CLASSES[label]}, actual {hand}")
    print(f"{len(rows) - failed} passed, {failed} failed")
    return 1 if failed or not rows else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
