"""The numbers of sets and multisets of cards, against counting."""

from itertools import combinations

import numpy as np
import pytest

from cardscore._tables import sets
from cardscore._tables.multisets import Subsets, multisets_for


@pytest.mark.parametrize(("size", "count"), [*((size, 5) for size in range(1, 8)), (4, 24)])
def test_plays_share_a_number_if_and_only_if_they_have_as_many_cards_of_each_kind(size, count):
    kinds = [card % count for card in range(30)]
    multisets = multisets_for(kinds, size)
    hands = np.random.default_rng(size).integers(0, 30, (8, 30))
    places = np.array(list(combinations(range(8), size))).T
    numbers = multisets.multiset_of_path.take(Subsets(places).paths([multisets], hands)[0]).ravel()
    plays = hands[places].reshape(size, -1)
    assert numbers.tolist() == multisets.of(plays).tolist()
    counted = [tuple(sorted(kinds[card] for card in play)) for play in plays.T]
    pairs = set(zip(numbers.tolist(), counted, strict=True))
    assert len(pairs) == len(set(counted)) == len(set(numbers.tolist()))


@pytest.mark.parametrize(
    ("count", "size", "places"),
    [
        (9, 0, range(1)),
        (9, 4, range(7, 100)),
        (52, 5, range(1_000_000, 1_300_000)),
        (52, 7, range(133_700_000, 133_784_560)),
        (200, 3, range(5, 400_000)),
    ],
)
def test_sets_in_a_row_are_those_at_their_places(count, size, places):
    found = sets.in_range(count, size, places)
    assert np.array_equal(found, sets.numbered(count, size, np.array(places)))
