"""Odds, shown to a person."""

import sys
from collections.abc import Mapping, Sequence

from cardscore_core.numbers import readable

from .._engine.figures import number, percentile_label
from ..analysis import Odds
from ..analysis._compare.plot import hands_in
from ..analysis._odds.answer import PERCENTILES, basis_of
from ._output import say, style, table

_BAR_WIDTH = 24


def report(found: Mapping[str, Odds]) -> None:
    several = len(found) > 1
    prefixes = {name: f"{name}: " if several else "" for name in found}
    for name, odds in found.items():
        say(style(prefixes[name] + basis_of(odds), bold=True))
    say()
    hands = hands_in(found)
    columns, titles = [["hand", *hands]], [""]
    for name, odds in found.items():
        own = _hand_columns(odds, hands, bars=not several)
        columns += own
        titles += [name if column[0] == "probability" else "" for column in own]
    lines = list(zip(*columns, strict=True))
    if several:
        table([titles, *lines], "<" + ">" * (len(columns) - 1))
    else:
        table(lines, "<" + ">" * (len(columns) - 2) + "<")
    say()
    rows = [["", "mean", "std dev", *map(percentile_label, PERCENTILES)]]
    for name, odds in found.items():
        percentiles = [readable(odds.percentile(percent)) for percent in PERCENTILES]
        is_payback = odds.draw and odds.exact and abs(odds.mean) < 10  # As in video poker.
        mean = f"{odds.mean:.8f}" if is_payback else number(odds.mean)
        rows.append([name if several else "score", mean, number(odds.stdev), *percentiles])
    table(rows, "<" + ">" * len(rows[0]))
    for name, odds in found.items():
        if not odds.exact:
            low, high = map(number, odds.mean_interval())
            say(prefixes[name] + f"95% confidence interval of the mean: {low} to {high}")
    for name, odds in found.items():
        # Where the player chooses, a hand may be rare only because a better one is preferred.
        if not (odds.deal or odds.draw):
            _report_inversions(prefixes[name], odds)


def _hand_columns(odds: Odds, hands: Sequence[str], bars: bool) -> list[list[str]]:
    shares = [odds.probability(hand) for hand in hands]
    columns = [
        ["count", *(f"{odds.hands.get(hand, 0):,}" for hand in hands)],
        ["probability", *map(_percent, shares)],
    ]
    if not odds.exact:
        intervals = map(odds.probability_interval, hands)
        columns.append(["95% interval", *(" to ".join(map(_percent, pair)) for pair in intervals)])
    means = [number(odds.hand_means[hand]) if hand in odds.hands else "-" for hand in hands]
    columns.append(["mean score", *means])
    if bars:
        block = "█" if sys.stdout.isatty() else "#"
        columns.append(["", *(block * round(_BAR_WIDTH * share / max(shares)) for share in shares)])
    return columns


def _report_inversions(prefix: str, odds: Odds) -> None:
    rarer: dict[str, list[str]] = {}
    for hand, other in odds.inversions():
        rarer.setdefault(hand, []).append(other)
    if rarer:
        say()
    for hand, others in rarer.items():
        say(f"{prefix}{hand} pays more than the rarer {', '.join(others)}")


def _percent(share: float) -> str:
    return f"{share:.4%}" if share == 0 or share >= 1e-6 else f"{share * 100:.1e}%"
