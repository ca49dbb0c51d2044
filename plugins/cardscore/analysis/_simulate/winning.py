"""With a win in hand: which winning play to make, and what to do with the spare moves first."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from cardscore_core import InputError

from ...rounds import PlayerView
from .._shared.candidates import Candidate, Positions
from .foresight import Foresight, Situation, leaves_a_mark
from .outlook import Outlook

Verb: TypeAlias = Literal["play", "discard"]

_WORTH_A_MOVE = 0.002
_MOST_TRIED, _MOST_COMPARED = 24, 8


def winning_move(
    view: PlayerView, outlook: Outlook, foresight: Foresight, best: Candidate, discards: int
) -> tuple[Verb, Positions]:
    assert view.target is not None
    return _Win(view, outlook, foresight, view.target - view.total).best_move(best, discards)


class _Win:
    def __init__(
        self, view: PlayerView, outlook: Outlook, foresight: Foresight, needed: int
    ) -> None:
        self._view, self._outlook, self._foresight, self.needed = view, outlook, foresight, needed

    def best_move(self, best: Candidate, discards: int) -> tuple[Verb, Positions]:
        foresight = self._foresight
        plays = self._winning_plays(best)
        spare = list(self._spare_moves(best, discards))
        if len(plays) == 1 and not spare:
            return "play", best.positions
        worths = {play: foresight.lasting_worth(after, play) for play, after in plays.items()}
        chosen = max(
            worths, key=lambda play: worths[play] + _WORTH_A_MOVE * (play == best.positions)
        )
        move: tuple[Verb, Positions] = "play", chosen
        most = worths[chosen] + _WORTH_A_MOVE
        for verb, cards, after in spare:
            worth = foresight.lasting_worth(
                foresight.after_play(after, best.positions), best.positions
            )
            if worth > most:
                move, most = (verb, cards), worth
        return move

    def _winning_plays(self, best: Candidate) -> dict[Positions, Situation]:
        """The best play, and others that win and leave something else behind."""
        foresight, now = self._foresight, self._foresight.now
        found = {best.positions: foresight.after_play(now, best.positions)}
        marks = [_marks(found[best.positions])]
        for play in self._outlook.plays_that_reach(self.needed)[:_MOST_TRIED]:
            try:
                after = foresight.after_play(now, play)
            except InputError:
                continue
            if _marks(after) not in marks and foresight.least_score(now, play, ()) >= self.needed:
                marks.append(_marks(after))
                found[play] = after
                if len(found) == _MOST_COMPARED:
                    break
        return found

    def _spare_moves(
        self, best: Candidate, discards: int
    ) -> Iterator[tuple[Verb, Positions, Situation]]:
        """Moves with the other cards after which the win is still in hand, and where they lead."""
        others = [p for p in self._outlook.weakest_first if p not in best.positions]
        sizes = [size for size in self._view.engine.rules.sizes if 0 < size <= len(others)]
        if not sizes or len(self._view.unseen) < sizes[-1]:
            return
        choices = dict.fromkeys(
            [*(tuple(others[:size]) for size in sizes), *((p,) for p in others if sizes[0] == 1)]
        )
        spare: dict[Verb, int] = {"discard": discards, "play": self._view.hands_left - 1}
        for verb, count in spare.items():
            marks: list[object] = []
            for cards in choices if count > 0 else ():
                try:
                    yield from self._repeated(verb, cards, count, best.positions, marks)
                except InputError:
                    continue

    def _repeated(
        self, verb: Verb, cards: Positions, count: int, winner: Positions, marks: list[object]
    ) -> Iterator[tuple[Verb, Positions, Situation]]:
        """A move made once, and as often as may be. Of moves that leave the same, the first."""
        foresight, after, scored = self._foresight, self._foresight.now, 0
        for number in range(1, count + 1):
            if verb == "play":
                scored += foresight.least_score(after, cards, ())
            after = (foresight.after_play if verb == "play" else foresight.after_discard)(
                after, cards
            )
            if scored >= self.needed or after.facts.get("hands_left", 1) < 1:
                return
            if number == 1:
                matters = foresight.end_reads_round or leaves_a_mark(foresight.now, after)
                if _marks(after) in marks or not matters:
                    return
                marks.append(_marks(after))
            if scored + foresight.least_score(after, winner, cards) < self.needed:
                return
            if number == 1 or (number == count and foresight.end_reads_round):
                yield verb, cards, after
            elif not foresight.end_reads_round:
                return


def _marks(situation: Situation) -> object:
    """What tells the outcomes of two moves apart."""
    facts = {name: value for name, value in situation.facts.items() if name != "round_hands"}
    return facts, situation.state, situation.changed_cards
