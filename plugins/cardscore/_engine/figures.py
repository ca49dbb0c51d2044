"""The figures of an analysis, as both the terminal and a notebook show them."""

from fractions import Fraction

from cardscore_core.numbers import readable


def number(value: float) -> str:
    return f"{value:,.2f}" if abs(value) < 10**15 else readable(round(Fraction(value)))


def measured(measure: str, value: float) -> str:
    """A "mean" or a "win_rate"."""
    return f"{value:.1%}" if measure == "win_rate" else number(value)


def margin_or_exact(margin: float, is_exact: bool) -> str:
    return "exact" if is_exact else f"± {number(margin)}"


def share_with_margin(share: float, margin: float | None) -> str:
    return f"{share:.2%} ± {margin:.2%}" if margin else f"{share:.2%}"


def percentile_label(percent: int) -> str:
    return {0: "min", 50: "median", 100: "max"}.get(percent, f"{percent}%")
