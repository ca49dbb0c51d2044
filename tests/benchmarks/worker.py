"""The new process in which one row is measured.

It reads the name of a step from each line of its input, and answers with a line of JSON. So two
commits can be kept in step.
"""

import gc
import json
import sys

from clock import processor_time, timed
from rows import ROWS


class Steps:
    def __init__(self, row):
        self.row, self.engine = row, None

    def ready(self):
        """The answer tells that the imports are over."""

    def read(self):
        return self.row.read()

    def fresh(self):
        gc.collect()
        start = processor_time()
        if self.row.engine:
            self.engine = self.row.engine()
        building = processor_time() - start
        return building + self.again()

    def warm_up(self):
        for _ in range(self.row.warm_up):
            self.row.work(self.engine, self.row.count)()

    def again(self):
        return timed(self.row.work(self.engine, self.row.count))


def main(name, side):
    row = ROWS[name]
    steps = Steps(row.costs_as if side == "twin" else row)
    answers, sys.stdout = sys.stdout, sys.stderr
    for line in sys.stdin:
        print(json.dumps(getattr(steps, line.strip())()), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
