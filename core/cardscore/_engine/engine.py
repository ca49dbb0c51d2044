"""The engine: a ruleset, ready to score."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias

from .._base.errors import ConfigError, InputError, quote
from .._host.config import Config
from .._host.config_files import config_from, read_config
from .._host.ruleset import Ruleset
from .._model.cards import Card
from .._model.effects import Luck
from .._model.listed import Listed
from .._model.rules import Rules
from .._pipeline import checks
from .._tables.tables import Tables
from . import showdown
from .result import Result, result_of

CardsLike: TypeAlias = str | Card | Iterable[str | Card]

_NO_HISTORY: Mapping[str, int] = {}


class Engine:
    """Scores plays under one calculator and one list of classifiers.

    Each plugin is given by its installed name, as a mapping with `name`, `id` and options, or as
    an object. An engine is immutable, thread-safe and picklable.
    """

    __slots__ = ("__weakref__", "_tables", "_usual")

    def __init__(
        self,
        classifiers: Iterable[Any] = (),
        *,
        calculator: Any = None,
        deck: Mapping[str, Any] | None = None,
    ) -> None:
        self._set_up(Config.of(calculator, classifiers, deck))

    def _set_up(self, config: Config) -> "Engine":
        self._tables = Tables(Ruleset(config))
        self._usual = self._tables.rows.situation(None, None, "worst")
        return self

    @classmethod
    def from_config(cls, config: str | os.PathLike[str] | Mapping[str, Any]) -> "Engine":
        """Build an engine from a TOML file, or from a mapping with the same keys."""
        if isinstance(config, Mapping):
            return engine_of(config_from(config, Path()))
        if not isinstance(config, str | os.PathLike):
            raise ConfigError(f"a config is a path or a mapping, unlike {quote(config)}")
        return engine_of(read_config(Path(config)))

    @property
    def rules(self) -> Rules:
        """The rules, as the classifiers left them."""
        return self._tables.game.rules

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards, suit by suit and rank by rank. Each further copy of the deck follows whole."""
        return tuple(self.rules.deck)

    @property
    def plugins(self) -> tuple[Listed, ...]:
        """The calculator, then the classifiers as they were listed."""
        return self._tables.game.listed

    def parse(self, cards: CardsLike) -> tuple[Card, ...]:
        """Read cards, and check that this game has each of them."""
        return self._tables.game.rules.parse(cards)

    def format(self, cards: CardsLike) -> str:
        """Write cards as text that `parse` reads back."""
        return self.rules.notation.format_all(self.parse(cards))

    def score(
        self,
        cards: CardsLike,
        *,
        held: CardsLike | None = None,
        history: Mapping[str, int] | None = None,
        facts: Mapping[str, Any] | None = None,
        state: Mapping[str, Any] | None = None,
        luck: Luck = "worst",
        seed: int | None = None,
    ) -> Result:
        """Score one play. It changes nothing; a `Session` is what remembers.

        `history` counts the earlier plays of each hand, `facts` tells plugins about the game
        around the play, and `state` is `Result.state` of the previous play.
        """
        tables = self._tables
        played, code = tables.read(cards)
        kept, kept_code = ((), 0) if held is None else tables.read(held)
        tables.validate(played, kept, code + kept_code if kept else code)
        history = _NO_HISTORY if history is None else checks.checked_history(tables.hands, history)
        situation = self._usual
        if facts is not None or state is not None or luck != "worst":
            situation = tables.rows.situation(facts, state, luck)
            if luck == "roll":
                return result_of(tables, played, kept, history, situation, checked_seed(seed))
        total = tables.total(played, code, kept, history, situation)
        return result_of(tables, played, kept, history, situation, None, total)

    def compare(
        self,
        plays: Iterable[CardsLike],
        *,
        board: CardsLike = (),
        by: Literal["score", "rank"] = "score",
        **context: Any,
    ) -> showdown.Showdown:
        """Hold a showdown: each player's best play, with the board, and who wins.

        By "rank" it is the calculator's own order, such as poker's with its kickers. The other
        arguments are those of `score`.
        """
        return showdown.hold(self, plays, board, by, context)

    def winners(
        self,
        plays: Iterable[CardsLike],
        *,
        board: CardsLike = (),
        by: Literal["score", "rank"] = "score",
        **context: Any,
    ) -> list[int]:
        """The indexes of the plays that win `compare`, ties included."""
        return list(self.compare(plays, board=board, by=by, **context).winners)

    def __reduce__(self) -> tuple[object, ...]:
        return engine_of, (self._tables.game.config,)

    def __repr__(self) -> str:
        calculator, *classifiers = (listed.id for listed in self.plugins)
        return f"Engine({classifiers}, calculator={calculator!r})"


def engine_of(config: Config) -> Engine:
    return Engine.__new__(Engine)._set_up(config)


def checked_seed(seed: int | None) -> int:
    """The seed that was given, or else a new one."""
    if seed is None:
        return int.from_bytes(os.urandom(4))
    if type(seed) is not int or seed < 0:
        raise InputError(f"a seed is a whole number from 0 up, not {quote(seed)}")
    return seed
