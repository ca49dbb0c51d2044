"""The handlers of the API. They need no server, so an exported site runs them too."""

from collections.abc import Callable

from . import _hands, _plays, _reports, _review, _rounds, _rulesets, _runs
from ._bench import Bench
from ._requests import Body

POSTS: dict[str, Callable[[Bench, Body], Body]] = {
    "rules": _rulesets.describe,
    "review": _review.review,
    "toml": _rulesets.from_toml,
    "file": _rulesets.as_a_file,
    "hands": _hands.hand_odds,
    "cards": _plays.cards,
    "score": _plays.score,
    "look": _plays.look,
    "best": _plays.best,
    "deal": _plays.deal,
    "round": _rounds.step,
    "run": _runs.step,
    "report": _reports.draw,
}
