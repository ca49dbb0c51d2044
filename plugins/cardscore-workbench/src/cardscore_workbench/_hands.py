"""The hands of a ruleset, with how often each comes."""

import time

from cardscore import InputError

from ._bench import Bench
from ._requests import Body, blaming

_SAMPLES, _SECONDS = 10_000, 4


class _Late(Exception):
    """The work has taken too long for an answer as one types."""


def hand_odds(bench: Bench, body: Body) -> Body:
    """An estimate, or with `exact` a count of every play. Work that takes long gives no odds."""
    from cardscore.analysis import odds

    engine, deadline = bench.engine_for(body), time.monotonic() + _SECONDS

    def progress(done: int, total: int) -> None:
        if done < total and time.monotonic() > deadline:
            raise _Late

    with blaming("config"):
        try:
            found = odds(
                engine, samples=None if body.get("exact") else _SAMPLES, seed=0, progress=progress
            )
        except _Late:
            raise InputError(
                "the odds take too long here. Ask for them on the Balance screen"
            ) from None
    return {key: found.to_dict()[key] for key in ("exact", "total", "probabilities")}
