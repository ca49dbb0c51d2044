"""The notation of a deck without suits."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from cardscore_core import Card, Notation


@dataclass(frozen=True)
class BareNumbers(Notation):
    """Reads and writes `1 2 3 3 40`. No number is a face card."""

    def read_rank(self, word: str) -> int | None:
        return int(word) if re.fullmatch(r"-?[0-9]{1,9}", word) else None

    def read_word(self, word: str) -> Sequence[Card]:
        rank = self.read_rank(word)
        return () if rank is None else [Card(rank, (), is_face=False)]

    def hint(self) -> str:
        return 'Write numbers with spaces between, such as "1 2 3".'
