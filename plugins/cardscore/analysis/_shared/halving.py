"""Finding the best of many options by sampling, with the most samples for those in the lead."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def successive_halving(
    options: Sequence[T],
    stages: Iterable[tuple[int, int]],
    sample_up_to: Callable[[list[T], int], None],
    best_first: Callable[[], Sequence[T]],
) -> None:
    """A stage is how many leaders take part, and the samples that each gets. The first has all."""
    samples_of, ranking = dict.fromkeys(options, 0), options
    for places, samples in stages:
        # Those that are sampled further may fall behind, and the new leaders then need as much.
        while behind := [option for option in ranking[:places] if samples_of[option] < samples]:
            sample_up_to(behind, samples)
            samples_of |= dict.fromkeys(behind, samples)
            ranking = best_first()
