"""`cardscore play poker`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from cardscore import InputError, SessionError
from cardscore.games import SaveFile, Table
from cardscore.rounds import ROUND_FACTS, Round

from ._turns import HELP, take_turn, tell_changes

_SAVED_AS = "play poker"


@dataclass(frozen=True)
class PlayPoker:
    """A solo game for trying a ruleset by hand: hold eight cards, and play up to five at a time."""

    calculator: ClassVar[str] = "poker"
    players: int | tuple[str, ...] = 1
    rounds: int = 4
    facts: Mapping[str, Any] = field(default_factory=dict)
    target: tuple[int, ...] = ()
    plays: int | None = None
    discards: int | None = None
    hand_size: int = 8
    save: str | None = None

    def __post_init__(self) -> None:
        if (self.players if isinstance(self.players, int) else len(self.players)) != 1:
            raise ValueError("it is a solo game, for exactly 1 player")
        if self.rounds < 1:
            raise ValueError(f"rounds must be 1 or more, not {self.rounds}")
        if self.plays is not None and self.rounds not in (4, self.plays):
            raise ValueError("give either plays or rounds, which mean the same here")
        if min(self.target, default=1) < 1:
            raise ValueError(f"a target must be 1 or more, not {min(self.target)}")

    def play(self, table: Table) -> dict[str, Any]:
        save = table.open_save(self.save) if self.save else None
        resumed = _resumed(table, save, self.facts) if save else None
        game = resumed or self._started(table)
        saved_at = _progress(resumed) if resumed and not table.mend else None
        record = game.extra[_SAVED_AS]
        table.say(HELP)
        tell_changes(table, game, game.log if not record["plays"] else ())
        while True:
            if save and _progress(game) != saved_at:  # Before the next round, whose start may fail.
                save.write(game.to_dict())
                saved_at = _progress(game)
            if game.won and game.number < len(record["targets"]):
                table.say(f"Round {game.number} is won, with {game.total} of {game.target}.")
                record["earlier"] += game.total
                game = game.next(target=record["targets"][game.number])
                game.extra[_SAVED_AS] = record
                tell_changes(table, game, game.log)
            elif game.is_over or not take_turn(table, game, record):
                return self._finish(table, game, save)

    def _started(self, table: Table) -> Round:
        if len(table.engine.deck) < self.hand_size:
            raise InputError(
                f"a hand needs {self.hand_size} cards, but the deck has {len(table.engine.deck)}"
            )
        is_free = not self.target and self.plays is None and self.discards is None
        pinned = {
            name: value for name, value in self.facts.items() if is_free and name in ROUND_FACTS
        }
        game = Round(
            table.engine,
            target=self.target[0] if self.target else None,
            plays=self.rounds if self.plays is None else self.plays,
            discards=3 if self.target and self.discards is None else self.discards,
            hand_size=self.hand_size,
            facts={name: value for name, value in self.facts.items() if name not in pinned},
            pinned=pinned,
            seed=table.seed,
            reshuffle=not self.target,
        )
        game.extra[_SAVED_AS] = {"targets": list(self.target), "plays": [], "earlier": 0}
        return game

    def _finish(self, table: Table, game: Round, save: SaveFile | None) -> dict[str, Any]:
        record = game.extra[_SAVED_AS]
        total, made = record["earlier"] + game.total, sum(e.kind == "play" for e in game.log)
        table.say()
        if game.target is None:
            table.say(f"Total: {total}, from {made} of {made + game.hands_left} plays")
        else:
            verdict = "is won" if game.won else "is lost" if game.is_over else "stops"
            table.say(f"Round {game.number} {verdict}, with {game.total} of {game.target}.")
            table.say(f"Total: {total}")
        if save and save.is_stale:
            table.say(f"{self.save} has changed since, perhaps in another terminal. It is kept.")
        elif save and not game.is_over:
            table.say(f"Saved in {self.save}. The same command goes on from here.")
        name = "Player 1" if isinstance(self.players, int) else self.players[0]
        return {
            "winners": [name] if game.won else [],
            "rounds": record["plays"],
            "total": total,
            "won": game.won,
            "targets": record["targets"],
            "facts": game.facts,
            "seed": game.seed,
        }


def _progress(game: Round) -> tuple[int, int]:
    """Changes with each move and each new round, and with nothing else."""
    return game.number, len(game.log)


def _resumed(table: Table, save: SaveFile, facts: Mapping[str, Any]) -> Round | None:
    """Mended rules may need `facts` that the saved game lacks."""
    more = {k: v for k, v in facts.items() if table.mend and k not in ROUND_FACTS}
    game = save.read(lambda data: Round.from_dict(data, table.engine, mend=table.mend, facts=more))
    if game is None:
        return None
    record = game.extra.setdefault(_SAVED_AS, {"targets": [], "plays": [], "earlier": 0})
    kinds = {"targets": list, "plays": list, "earlier": int}
    if not isinstance(record, dict) or any(type(record.get(k)) is not kinds[k] for k in kinds):
        raise SessionError(f'{save.path}: its "{_SAVED_AS}" is corrupt. It was left untouched.')
    if game.is_over and not (game.won and game.number < len(record["targets"])):
        table.say(f"The game in {save.path} is over. For a new one, save to another file.")
    else:
        table.say(f"Going on with {save.path}, under its own targets, limits, facts and seed.")
        _tell_of_doubtful_rules(table, save, game)
    return game


def _tell_of_doubtful_rules(table: Table, save: SaveFile, game: Round) -> None:
    changed = [entry for entry in game.log if entry.kind == "play" and entry.result is None]
    if changed:
        score = changed[0].score
        table.say("These rules no longer give", changed[0].cards, f"the {score} that it scored.")
    if save.had_ruleset or table.mend:
        return
    absent = _plugins_in(game.extra[_SAVED_AS]["plays"]) - {p.id for p in table.engine.plugins}
    if absent:
        table.say(f"These rules lack {', '.join(sorted(absent))}, which earlier plays had.")
    if changed or absent:
        save.ruleset = None  # These are not the game's rules, so they must not become its record.
        table.say("The file records no rules. Quit, and give those that the game began with.")
    else:
        table.say("The file records no rules. Your next move records the ones given now.")


def _plugins_in(plays: list[Any]) -> set[str]:
    """The ids in the recorded plays' steps, which are all that is left of earlier rounds."""
    try:
        return {str(step["plugin"]) for play in plays for step in play["steps"]}
    except (KeyError, TypeError):
        return set()
