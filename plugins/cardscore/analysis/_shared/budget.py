"""How much work a question does: when it samples, how many samples, and in what chunks."""

from typing import NamedTuple


class Budget(NamedTuple):
    """Limits in plays scored, which `in_deals` converts for deals of any size."""

    most_enumerated: int
    usual_samples: int
    chunk: int

    def in_deals(self, plays_per_deal: int, least_samples: int = 100) -> "Budget":
        samples = max(_one_digit(self.usual_samples / plays_per_deal), least_samples)
        chunk = _one_digit(self.chunk / plays_per_deal)
        return Budget(self.most_enumerated // plays_per_deal, samples, chunk)


def _one_digit(number: float) -> int:
    """To one significant digit, and at least 1."""
    return max(int(float(f"{number:.0e}")), 1)
