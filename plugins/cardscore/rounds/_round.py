"""The game loop. It never blocks or prints, so anything can drive it."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, Literal, TypeAlias

from cardscore_core import Adjust, Change, ConfigError, FactError, Hint, InputError, PlayError, Step
from cardscore_core.model import ROUND_FACTS, Cards, CardsLike, Zone, json_copy
from cardscore_core.pipeline import Ledger, adjusted
from cardscore_core.words import either, plural, quote

from .._base import limits, store
from .._engine.engine import Engine
from .._engine.internals import for_any_deck, known_history, ruleset_of, score_in, with_tag
from .._engine.result import Result, recorded
from .._moves.checks import checked_facts, checked_history, checked_state
from .._moves.context import Context
from ..numbers import checked_seed
from . import _format
from ._choosing import positions_in
from ._hooks import Moment, RoundHooks
from ._log import LogEntry
from ._piles import ChangeError, Piles
from ._position import Position, Settings, check_own_facts
from ._view import PlayerView

Selection: TypeAlias = CardsLike | int | Iterable[int]

_SHARED_TAG = "shared"
_KEEP: Any = object()
_SET_BY = {
    "target": "target",
    "hand_size": "hand_size",
    "hands_left": "plays",
    "discards_left": "discards",
}


class Round:
    """Plays and discards from a shuffled deck, until the target is reached or no play is left.

    `target=None` and `discards=None` mean no limit. So many `shared` cards lie face up, and
    join each play. `pinned` facts are shown to the plugins as
    given, whatever happens. An illegal move raises an `InputError`. A move that raises anything
    changes nothing.
    """

    _position: Position

    def __init__(
        self,
        engine: Engine,
        *,
        target: int | None = None,
        plays: int = 4,
        discards: int | None = 3,
        hand_size: int = 8,
        shared: int = 0,
        facts: Mapping[str, Any] | None = None,
        seed: int | None = None,
        reshuffle: bool = False,
        history: Mapping[str, int] | None = None,
        state: Mapping[str, Any] | None = None,
        pinned: Mapping[str, Any] | None = None,
    ) -> None:
        self._use(engine)
        fixed = checked_facts(engine.rules, pinned)
        settings = Settings(
            target, plays, discards, hand_size, reshuffle, checked_seed(seed), 0, fixed, shared
        )
        history = checked_history(ruleset_of(engine).hand_names, history or {})
        self._begin(
            settings, self._first_deck(), self._given_facts(facts), history, checked_state(state)
        )

    @classmethod
    def from_view(cls, view: PlayerView, *, seed: int | None = None) -> "Round":
        """Go on from a position, with the unseen cards shuffled. `on_round_start` is not asked."""
        game: Round = cls.__new__(cls)
        game._use(view.engine)
        hand, unseen = game._own_engine.parse(view.hand), game._own_engine.parse(view.unseen)
        facts = checked_facts(view.engine.rules, view.facts)
        size = facts.get("hand_size", len(hand))
        given = view.target, view.hands_left, view.discards_left, size, False, checked_seed(seed)
        settings = Settings(*given, 0, {}, len(view.shared)).checked()
        # The view doesn't show the used cards, so what it says of the whole deck is kept.
        pinned: dict[str, Any] = {
            name: facts.pop(name) for name in ("deck_size", "deck_tags") if name in facts
        }
        game._settle(settings._replace(pinned=pinned))
        face_up = game._own_engine.parse(view.shared)
        shared = tuple(card.replace(tags=card.tags - {_SHARED_TAG}) for card in face_up)
        piles = Piles.dealt(hand, shared, unseen, settings.stream, view.engine.rules.dice)
        history, state = checked_history(frozenset(), view.history), checked_state(view.state)
        position = Position(piles, settings.own_facts() | facts, history, state, view.total)
        check_own_facts(position.facts)
        game._commit(position, [], refill=False)
        return game

    @property
    def engine(self) -> Engine:
        return self._engine

    @property
    def hand(self) -> Cards:
        return self._position.piles.at(self._position.piles.hand)

    @property
    def shared(self) -> Cards:
        """The cards that will join the next play on the right, each with the tag "shared"."""
        piles = self._position.piles
        return tuple(
            card.replace(tags=card.tags | {_SHARED_TAG}) for card in piles.at(piles.shared)
        )

    @property
    def deck(self) -> Cards:
        """Every card owned, in the order in which they came, which tells nothing of the pile."""
        return tuple(self._position.piles.cards.values())

    @property
    def total(self) -> int:
        return self._position.total

    @property
    def target(self) -> int | None:
        """The total to reach, as the plugins have left it."""
        return self._position.facts.get("target")

    @property
    def hands_left(self) -> int:
        return int(self._position.facts["hands_left"])

    @property
    def discards_left(self) -> int | None:
        return self._position.facts.get("discards_left")

    @property
    def is_over(self) -> bool:
        return self._position.won is not None

    @property
    def won(self) -> bool:
        """Whether it is over with the target reached, or without a target, with every play made."""
        return bool(self._position.won)

    @property
    def facts(self) -> dict[str, Any]:
        """The given facts as they stand now, and the round's own numbers."""
        facts: dict[str, Any] = json_copy(self._shown_facts(self._position))
        return facts

    @property
    def history(self) -> dict[str, int]:
        return dict(self._position.history)

    @property
    def state(self) -> dict[str, Any]:
        return checked_state(self._position.state)

    @property
    def seed(self) -> int:
        return self._settings.seed

    @property
    def number(self) -> int:
        """1 for the first round, and one more for each `next`."""
        return self._settings.number + 1

    @property
    def log(self) -> tuple[LogEntry, ...]:
        """Every move, and the start and the end if a plugin changed something there."""
        return self._position.log

    def view(self) -> PlayerView:
        """What a player may know."""
        position, piles = self._position, self._position.piles
        unseen = piles.pile
        if (
            self._settings.reshuffle
            and piles.rolls is None
            and len(unseen) < max(self._engine.rules.sizes)
        ):
            unseen = unseen + piles.used
        history = dict(known_history(self._engine, position.history))
        return PlayerView(
            self._own_engine,
            self.hand,
            piles.at(sorted(unseen)),
            position.total,
            self.facts,
            history,
            self.state,
            shared=self.shared,
        )

    def arrange(self, cards: Selection) -> None:
        """Put these cards first in the hand, in this order. It is free, and no move."""
        position = self._position.copy()
        piles = position.piles
        first = piles.take(self.positions_of(cards))
        piles.hand = first + piles.hand
        self._position = position

    def checkpoint(self) -> Callable[[], None]:
        """A function that takes the round back to where it stands now. `extra` stays as it is."""
        members = dict(vars(self))
        return lambda: vars(self).update(members)

    def copy(self) -> "Round":
        """A round that goes on apart from this one, with the same luck."""
        twin = type(self).__new__(type(self))
        vars(twin).update(vars(self), _extra=json_copy(self._extra))
        return twin

    def positions_of(self, cards: Selection) -> list[int]:
        """Where these cards are in the hand, as a move reads them."""
        return positions_in(self.hand, cards, self._engine.rules)

    def preview(self, cards: Selection) -> Result:
        """What playing these would score with the worst luck. It is no move, and shows no roll."""
        position, zones, played = self._start_play(cards)
        context = self._context(position, position.piles.at(zones["held"]))
        unrolled = context._replace(luck="worst", seed=None)
        return score_in(self._own_engine, played, unrolled)

    def play(self, cards: Selection) -> Result:
        """Play cards or positions of the hand. Chance is rolled, and the changes are applied."""
        position, zones, played = self._start_play(cards)
        held = position.piles.at(zones["held"])
        context = self._context(position, held)
        result = score_in(self._own_engine, played, context)
        facts, hand = position.facts, result.hand
        after = recorded(result, position.history, position.total)
        position.history, position.total, position.state = after
        position.facts = facts | {
            "hands_left": facts["hands_left"] - 1,
            "hands_played": facts["hands_played"] + 1,
            "round_hands": [*facts["round_hands"], hand],
        }
        changes = result.changes
        subjects = self._apply(position, changes, zones)
        before = {"facts": context.facts, "history": context.history, "state": context.state}
        entry = LogEntry(
            "play", played, held, changes, subjects, hand, result.score, result, before
        )
        self._commit(position, [entry])
        return result

    def discard(self, cards: Selection) -> tuple[Change, ...]:
        """Swap cards or positions of the hand for new ones. Returns the changes that it brought."""
        position, zones = self._start_move(cards)
        thrown, held = position.piles.at(zones["played"]), position.piles.at(zones["held"])
        left, most = position.facts.get("discards_left"), max(self._engine.rules.sizes)
        if left is not None and left <= 0:
            raise PlayError("no discards are left")
        if not 1 <= len(thrown) <= most:
            raise PlayError(f"a discard is 1 to {plural(most, 'card')}, not {len(thrown)}")
        ledger = None
        if self._hooks.has("on_discard"):
            context, seed = self._context(position, held), self._seed_for("discard", position)
            ledger = self._hooks.discard(thrown, context, seed)
        position.facts = position.facts | {"discards_used": position.facts["discards_used"] + 1}
        if left is not None:
            position.facts["discards_left"] = left - 1
        entry = self._entry("discard", position, ledger, zones)
        self._commit(position, [entry])
        return entry.changes

    def ask(self, moment: Moment) -> None:
        """Ask a hook of the game around the round, and apply its changes. It spends no move."""
        position = self._position.copy()
        zones, ledger = self._asked(moment, position, self._seed_for(moment.occasion, position))
        self._amend(position, self._entry("moment", position, ledger, zones))

    def preview_moment(self, moment: Moment) -> tuple[Step, ...]:
        """What `ask` would do. It changes nothing, and shows no roll."""
        return tuple(self._asked(moment, self._position, None)[1].steps)

    def apply(self, changes: Iterable[Change]) -> None:
        """Make changes that no plugin asked for, such as a shop's. Their zone is the deck."""
        position, made = self._position.copy(), tuple(changes)
        subjects = self._apply(position, made, {"played": [], "held": []})
        self._amend(position, LogEntry("moment", changes=made, subjects=subjects))

    def switch(
        self,
        engine: Engine,
        *,
        deck: CardsLike | None = None,
        facts: Mapping[str, Any] | None = None,
        forget: Iterable[str] = (),
    ) -> None:
        """Go on under other rules. The other arguments are those of `next`."""
        twin, position = self.copy(), self._position.copy()
        twin._use(engine)
        twin._settle(self._settings)
        if (cards := twin._own_engine.parse(self.deck if deck is None else deck)) != self.deck:
            position.piles = position.piles.with_deck(cards)
        position.facts = position.facts | twin._given_facts(facts)
        gone = {forget} if isinstance(forget, str) else set(forget)
        position.state = {id: value for id, value in position.state.items() if id not in gone}
        vars(self).update(vars(twin), _position=position, _extra=self._extra)

    def next(
        self,
        *,
        engine: Engine | None = None,
        target: int | None = _KEEP,
        plays: int = _KEEP,
        discards: int | None = _KEEP,
        hand_size: int = _KEEP,
        shared: int = _KEEP,
        reshuffle: bool = _KEEP,
        facts: Mapping[str, Any] | None = None,
        deck: CardsLike | None = None,
        forget: Iterable[str] = (),
    ) -> "Round":
        """The next round, with this one's deck, facts, history, state and unchanged settings.

        `facts` go over those that carry on, and `deck` replaces the cards, as after a shop.
        The plugins whose ids are in `forget` lose their state.
        """
        game: Round = Round.__new__(Round)
        position = self._position
        game._use(engine or self._engine)
        given = {"target": target, "plays": plays, "discards": discards, "hand_size": hand_size}
        given |= {"shared": shared, "reshuffle": reshuffle}
        changed = {name: value for name, value in given.items() if value is not _KEEP}
        settings = self._settings._replace(number=self._settings.number + 1, **changed)  # type: ignore[arg-type]
        kept = {name: value for name, value in position.facts.items() if name not in ROUND_FACTS}
        cards = game._own_engine.parse(self.deck if deck is None else deck)
        carried = checked_facts(game._engine.rules, kept) | game._given_facts(facts)
        gone = {forget} if isinstance(forget, str) else set(forget)
        state = {id: value for id, value in position.state.items() if id not in gone}
        meant_for_it = tuple(change for entry in position.log for change in _for_later(entry))
        game._begin(settings, cards, carried, position.history, state, meant_for_it)
        return game

    def to_dict(self) -> dict[str, Any]:
        """The round as JSON data. It holds the pile's order, so keep it from players."""
        return _format.encode(_format.Saved(self._settings, self._position, self._extra))

    @classmethod
    def from_dict(
        cls,
        data: Mapping[str, Any],
        engine: Engine,
        *,
        mend: bool = False,
        facts: Mapping[str, Any] | None = None,
    ) -> "Round":
        """Go on with a saved round. It gains those of the `facts` that it lacks.

        With `mend`, it loses the facts that the engine's rules don't know, rather than be refused.
        """
        game: Round = cls.__new__(cls)
        game._use(engine)
        saved = _format.decode(data)
        known = {k: v for k, v in saved.position.facts.items() if not mend or _knows(engine, k)}
        saved.position.facts = game._given_facts(facts) | known
        game._settle(saved.settings)
        saved = _format.fitted(saved, game._own_engine)
        game._settings, game._position, game._extra = saved
        return game

    def save(self, path: store.AnyPath) -> None:
        """Write the round atomically. A file that is not a saved round is never replaced."""
        store.save(path, self.to_dict(), _format.decode)

    @classmethod
    def load(cls, path: store.AnyPath, engine: Engine) -> "Round":
        return store.read(path, lambda data: cls.from_dict(data, engine))

    @property
    def extra(self) -> dict[str, Any]:
        """Your own JSON data, which is saved with the round and read by nobody else."""
        return self._extra

    def __reduce__(self) -> tuple[object, ...]:
        return Round.from_dict, (self.to_dict(), self._engine)

    def __repr__(self) -> str:
        goal = "" if self.target is None else f" of {quote(self.target)}"
        left = plural(self.hands_left, "play") + " left"
        if self.is_over:
            left = "won" if self.won else "lost"
        return f"<Round: {quote(self.total)}{goal}, {left}>"

    def _use(self, engine: Engine) -> None:
        if not isinstance(engine, Engine):
            raise InputError(f"a round needs an Engine, not {quote(engine)}")
        self._engine, self._own_engine = engine, for_any_deck(engine)
        self._hooks = RoundHooks(engine)
        self._extra: dict[str, Any] = {}

    def _settle(self, settings: Settings) -> None:
        self._settings = settings.checked()
        if settings.shared:
            self._own_engine = for_any_deck(with_tag(self._engine, _SHARED_TAG))

    def _first_deck(self) -> Cards:
        return self._engine.deck

    def _first_shuffle(self, piles: Piles) -> None:
        piles.shuffle()

    def _given_facts(self, facts: Mapping[str, Any] | None) -> dict[str, Any]:
        checked = checked_facts(self._engine.rules, facts)
        for name in checked.keys() & ROUND_FACTS.keys():
            hint = Hint("Leave it out.")
            if setting := _SET_BY.get(name):
                hint = Hint(f"Set it with `{setting}`.", "round-setting", setting.replace("_", "-"))
            raise FactError(f'the round counts the fact "{name}" itself', hint=hint)
        return checked

    def _begin(
        self,
        settings: Settings,
        deck: Cards,
        facts: dict[str, Any],
        history: dict[str, int],
        state: dict[str, Any],
        adjustments: tuple[Change, ...] = (),
    ) -> None:
        self._settle(settings)
        sizes, shared = self._engine.rules.sizes, settings.shared
        if settings.hand_size + shared < min(sizes):
            least = plural(min(sizes), "card")
            raise ConfigError(f"a hand of {settings.hand_size} is too small for a play of {least}")
        if shared >= max(sizes) > 0:
            most = plural(max(sizes), "card")
            raise ConfigError(f"a play has at most {most}, so {shared} can't be shared")
        piles = Piles.of(deck, settings.stream, self._engine.rules.dice)
        position, entries = Position(piles, facts | settings.own_facts(), history, state), []
        subjects = self._apply(position, adjustments, {})
        entries.append(LogEntry("start", changes=adjustments, subjects=subjects))
        if self._hooks.has("on_round_start"):
            context, seed = self._context(position, ()), self._seed_for("start", position)
            ledger = self._hooks.start(deck, context, seed)
            zones: dict[Zone, list[int]] = {"played": [], "held": [], "deck": list(piles.cards)}
            entries.append(self._entry("start", position, ledger, zones))
        gifts, piles.hand = piles.hand, []  # Cards added to the hand come on top of the deal.
        self._first_shuffle(piles)
        self._deal(position)
        piles.hand += gifts
        if len(piles.hand) > limits.HAND:
            raise ChangeError(f"the plugins add cards, but a hand has at most {limits.HAND}")
        self._commit(position, [entry for entry in entries if entry.changes], refill=False)

    def _start_move(self, cards: Selection) -> tuple[Position, dict[Zone, list[int]]]:
        """A copy of the position, in which the chosen cards have left the hand."""
        if self._position.won is not None:
            raise PlayError("the round is over. Go on with `next`, or start another.")
        if self._position.moves >= limits.MOVES:
            raise PlayError(f"a round has at most {limits.MOVES:,} moves")
        position = self._position.copy()
        piles = position.piles
        chosen = piles.take(self.positions_of(cards))
        piles.use_up(chosen)
        position.moves += 1
        return position, {"played": chosen, "held": piles.hand[:]}

    def _start_play(self, cards: Selection) -> tuple[Position, dict[Zone, list[int]], Cards]:
        """`_start_move`, and the play: the chosen cards, and then the shared ones."""
        position, zones = self._start_move(cards)
        piles = position.piles
        chosen = piles.at(zones["played"])
        if not piles.shared:
            return position, zones, chosen
        count, sizes = len(piles.shared), self._engine.rules.sizes
        if len(chosen) not in (own := [size - count for size in sizes if size > count]):
            beside = plural(count, "shared card")
            raise PlayError(
                f"a play is {either(own)} of your cards and the {beside}, not {len(chosen)}"
            )
        zones["played"] += piles.shared
        piles.use_up(piles.shared)
        piles.shared = []
        return position, zones, chosen + self.shared

    def _deal(self, position: Position) -> None:
        piles, settings = position.piles, self._settings
        piles.refill(piles.hand, position.facts["hand_size"], settings.reshuffle)
        piles.refill(piles.shared, settings.shared, settings.reshuffle)

    def _shown_facts(self, position: Position) -> dict[str, Any]:
        facts, rules = position.facts, self._engine.rules
        if rules.facts:
            facts = facts | position.deck_facts(rules)
        return facts | self._settings.pinned if self._settings.pinned else facts

    def _context(self, position: Position, held: Cards) -> Context:
        history, facts = known_history(self._engine, position.history), self._shown_facts(position)
        return Context(held, history, facts, position.state, "roll", self._settings.seed)

    def _seed_for(self, moment: str, position: Position) -> str:
        return f"{self._settings.seed}|{self._settings.number}|{position.moves}|{moment}"

    def _entry(
        self,
        kind: Literal["start", "discard", "end", "moment"],
        position: Position,
        ledger: Ledger | None,
        zones: dict[Zone, list[int]],
    ) -> LogEntry:
        """Apply what the hooks of a round said."""
        owned = [number for number in zones["played"] if number in position.piles.cards]
        cards, held = position.piles.at(owned), position.piles.at(zones["held"])
        if ledger is None:
            return LogEntry(kind, cards, held)
        if ledger.remembered:
            position.state = position.state | ledger.remembered
        changes, is_after = tuple(ledger.changes), kind == "moment" and position.won is not None
        return LogEntry(kind, cards, held, changes, self._apply(position, changes, zones, is_after))

    def _apply(
        self,
        position: Position,
        changes: Sequence[Change],
        zones: dict[Zone, list[int]],
        is_after: bool = False,
    ) -> tuple[Any, ...]:
        """After the round, what adjusts its own facts is left for the next."""
        if not changes:
            return ()
        for change in changes:
            effect = change.effect
            if not isinstance(effect, Adjust):
                continue
            is_own = effect.fact in ROUND_FACTS
            if is_own and (is_after or effect.fact not in position.facts):
                continue  # Where there is no limit, there still isn't.
            position.facts = adjusted(position.facts, change.plugin, effect, self._engine.rules)
            if is_own:
                check_own_facts(position.facts, change.plugin)
        if "deck" not in zones and any(change.zone == "deck" for change in changes):
            zones["deck"] = list(position.piles.cards)
        return position.piles.apply(changes, zones)

    def _asked(
        self, moment: Moment, position: Position, seed: str | None
    ) -> tuple[dict[Zone, list[int]], Ledger]:
        """Once the round is over, the hook sees no hand."""
        piles = position.piles
        hand = piles.hand if position.won is None else []
        places = moment.chosen or ()
        chosen = [hand[place] for place in places]
        held = [number for place, number in enumerate(hand) if place not in places]
        cards = piles.at(chosen)
        if moment.card:  # A card that has left the deck gets a number that no card has.
            same = [number for number, card in piles.cards.items() if card is moment.card]
            chosen, cards = same[-1:] or [-1], (moment.card,)
        context = self._context(position, piles.at(held))
        context = context._replace(facts={**context.facts, **moment.facts})
        ledger = self._hooks.other(moment, cards, tuple(piles.cards.values()), context, seed)
        return {"played": chosen, "held": held}, ledger

    def _amend(self, position: Position, entry: LogEntry) -> None:
        entries = [entry] if entry.changes else []
        if position.won is None:
            self._commit(position, entries)
        else:
            position.log += tuple(dataclasses.replace(each, kind="after") for each in entries)
            self._position = position

    def _commit(self, position: Position, entries: list[LogEntry], refill: bool = True) -> None:
        facts, piles = position.facts, position.piles
        has_reached = "target" in facts and position.total >= facts["target"]
        is_over = has_reached or facts["hands_left"] <= 0
        if not is_over:
            if refill:
                self._deal(position)
            own = (size - len(piles.shared) for size in self._engine.rules.sizes)
            is_over = not any(0 < size <= len(piles.hand) for size in own)
        if is_over:
            position.won = has_reached or ("target" not in facts and facts["hands_left"] <= 0)
            entries += self._end(position)
        position.log += tuple(entries)
        self._position = position

    def _end(self, position: Position) -> list[LogEntry]:
        piles = position.piles
        if not self._hooks.has("on_round_end"):
            return []
        context, seed = (
            self._context(position, piles.at(piles.hand)),
            self._seed_for("end", position),
        )
        deck = tuple(piles.cards.values())
        ledger = self._hooks.end(deck, bool(position.won), context, seed)
        zones: dict[Zone, list[int]] = {
            "played": [],
            "held": piles.hand[:],
            "deck": list(piles.cards),
        }
        entry = self._entry("end", position, ledger, zones)
        return [entry] if entry.changes else []


def _for_later(entry: LogEntry) -> list[Change]:
    """What adjusts the plays, the target and the like after a round is meant for the next."""
    changes = entry.changes if entry.kind == "after" else ()
    return [c for c in changes if isinstance(c.effect, Adjust) and c.effect.fact in ROUND_FACTS]


def _knows(engine: Engine, fact: str) -> bool:
    try:
        engine.rules.fact_type(fact)
    except FactError:
        return False
    return True
