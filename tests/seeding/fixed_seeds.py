"""A pytest plugin that fixes the seeds which cardscore picks when a test gives none.

Each test then meets the same luck on every run, in any order. Setting CARDSCORE_TEST_SEED to
another number shows whether a test passes only by that luck.
"""

import os
import random
import sys
from pathlib import Path

SEED = int(os.environ.get("CARDSCORE_TEST_SEED", "0"))
_rng = random.Random(SEED)


def install(next_bytes):
    """Replace the system's entropy for cardscore's own modules, and for no others."""
    urandom, init = os.urandom, random.Random.__init__

    def is_asked_by_cardscore():
        return sys._getframe(2).f_globals.get("__name__", "").startswith("cardscore")

    def fixed_urandom(size):
        return next_bytes(size) if is_asked_by_cardscore() else urandom(size)

    def fixed_init(self, x=None):
        init(self, next_bytes(8) if x is None and is_asked_by_cardscore() else x)

    os.urandom, random.Random.__init__ = fixed_urandom, fixed_init
    random.seed(SEED)


def install_in_a_child():
    """A server answers many tests, so its seed must not depend on those that came before."""
    install(lambda size: random.Random(SEED).randbytes(size))


def pytest_configure():
    install(_rng.randbytes)
    paths = [str(Path(__file__).parent), os.environ.get("PYTHONPATH")]  # For sitecustomize.py.
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))


def pytest_runtest_setup():
    _rng.seed(SEED)
    random.seed(SEED)


def pytest_runtest_call():
    """Again, as the fixtures that tests share are made only for the first."""
    _rng.seed(SEED + 1)
    random.seed(SEED + 1)
