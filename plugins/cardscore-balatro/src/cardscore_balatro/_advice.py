"""What to do next in a position."""

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cardscore import Card, InputError, Result

from ._joker import Joker
from ._position import Position, State, import_state

if TYPE_CHECKING:
    from cardscore.analysis import BestOrder, Choice, Simulation


_DRAWS = 50


@dataclass(frozen=True)
class Advice:
    position: Position
    play: Result
    """The play with the highest mean, in its best order, with the jokers as they stand."""
    order: "BestOrder"
    """The best order of the jokers, with the best play under it."""
    discard: "Choice | None"
    """The best way to discard; None if there can be no discard."""
    outlook: "Simulation | None"
    """The rest of the round, played many times; None without a target."""
    notes: tuple[str, ...]

    @property
    def jokers(self) -> list[str]:
        """The jokers' ids in their best order."""
        return [p.id for p in self.order.engine.plugins if isinstance(p.plugin, Joker)]

    def positions(self, cards: tuple[Card, ...]) -> list[int]:
        """Where some cards are in the hand, from 0, as balatrobot takes them."""
        left: list[Card | None] = list(self.position.view.hand)
        found = []
        for card in cards:
            found.append(left.index(card))
            left[found[-1]] = None
        return found

    def to_dict(self) -> dict[str, Any]:
        """As JSON data, as `cardscore balatro advise --json` prints it."""
        show, outlook, discard = self.position.engine.rules.notation.format, self.outlook, None

        def play(result: Result) -> dict[str, Any]:
            return result.to_dict() | {"indexes": self.positions(result.cards)}

        if choice := self.discard:
            discard = {key: list(map(show, getattr(choice, key))) for key in ("keep", "discard")}
            discard |= {"indexes": self.positions(choice.discard)}  # type: ignore[dict-item]
            discard |= {key: getattr(choice, key) for key in ("mean", "margin", "exact", "chance")}
        return {
            "play": play(self.play),
            "order": self.jokers,
            "play_in_order": play(self.order.result),
            "exhaustive": self.order.exhaustive,
            "discard": discard,
            "target": self.position.view.target,
            "total": self.position.view.total,
            "win_rate": outlook and outlook.win_rate,
            "interval": outlook and list(outlook.interval),
            "samples": outlook and outlook.samples,
            "seed": outlook and outlook.seed,
            "unknown": list(self.position.unknown),
            "notes": list(self.notes),
        }


def advise(
    state: State | Position,
    *,
    samples: int = 50,
    seed: int | None = None,
    workers: int = 1,
    progress: Any = None,
) -> Advice:
    """The best play, joker order and discard, and the chance of beating the blind.

    The chance is that of the default player of `simulate`, over `samples` runs, with the jokers
    as they stand.
    """
    from cardscore.analysis import best_order, best_plays, simulate

    position = state if isinstance(state, Position) else import_state(state)
    view, engine = position.view, position.engine
    if not view.hand or view.hands_left < 1:
        raise InputError("the state has no hand to play. Take one while a hand is being chosen.")
    (play,) = best_plays(engine, view.hand, reorder=True, by="mean", **view.context())
    fixed = [listed.id for listed in engine.plugins[1:] if not isinstance(listed.plugin, Joker)]
    order = best_order(engine, view.hand, by="mean", fixed=fixed, **view.context())
    # The cards are ordered once the jokers are, as trying both together takes far longer.
    everyone = [listed.id for listed in engine.plugins[1:]]
    best = best_order(
        order.engine, view.hand, reorder=True, by="mean", fixed=everyone, **view.context()
    )
    if best.result.mean <= play.mean:
        best = dataclasses.replace(best, order=tuple(everyone), result=play, engine=engine)
    order = dataclasses.replace(best, exhaustive=order.exhaustive and best.exhaustive)
    outlook = None
    if view.target is not None:
        outlook = simulate(
            engine, start=view, samples=samples, seed=seed, workers=workers, progress=progress
        )
    notes = dict.fromkeys(engine.notes(in_round=bool(outlook)))
    discard = _best_discard(position, seed)
    return Advice(position, play, order, discard, outlook, tuple(notes))


def _best_discard(position: Position, seed: int | None) -> "Choice | None":
    """By the mean of the best play afterwards, or before the last play by the chance to win."""
    from cardscore.analysis import draw

    view, forced = position.view, position.forced
    if not (view.discards_left and view.unseen):
        return None
    facts = dict(view.facts)
    facts |= {"discards_left": view.discards_left - 1, "discards_used": facts["discards_used"] + 1}
    needed = view.target - view.total if view.target and view.hands_left == 1 else None
    engine = (
        position.engine.replace(remove=["balatro.cerulean-bell"]) if forced else position.engine
    )
    options: dict[str, Any] = {"top": None if forced else 2, "seed": seed, "facts": facts}
    options["samples"] = _DRAWS
    found = draw(
        engine, view.hand, target=needed and max(needed, 0), history=view.history, **options
    )
    allowed = (c for c in found.choices if c.discard and (not forced or forced in c.discard))
    return next(allowed, None)
