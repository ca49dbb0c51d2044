"""The engine: a ruleset, ready to score."""

import dataclasses
import os
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

import pluggy

from cardscore_core import Card, ConfigError, Listed, Rules
from cardscore_core.model import Cards, CardsLike
from cardscore_core.numbers import readable
from cardscore_core.words import quote

from .._config.config import Config
from .._config.config_files import config_from, read_config
from .._config.hands import HasLadder
from .._moves.checks import checked_state
from .._moves.context import NO_CONTEXT, Luck
from .._ruleset.caches import SharedCaches
from .._ruleset.config_data import config_data
from .._ruleset.ruleset import ConfiguredRuleset
from .._tables.scorer import Scorer
from .result import Result, scored
from .showdown import Showdown, hold, winners_of
from .ways import By

Deck: TypeAlias = Mapping[str, Any] | Sequence[Card]


class Engine:
    """Scores plays under one calculator and one list of classifiers.

    Each plugin is given by its installed name, as a mapping with `name`, `id` and options, or as
    an object. `plugins` gives names to plugins that are not installed. An engine is immutable,
    thread-safe and picklable.
    """

    __slots__ = ("__weakref__", "_scorer")

    def __init__(
        self,
        classifiers: Iterable[Any] = (),
        *,
        calculator: Any = None,
        deck: Deck | None = None,
        hands: Mapping[str, Any] | None = None,
        plugins: Mapping[str, Any] | None = None,
    ) -> None:
        config = Config.of(calculator, classifiers, deck).with_hands(hands).knowing(plugins)
        self._scorer = Scorer(ConfiguredRuleset(config))

    @classmethod
    def from_config(
        cls,
        config: str | os.PathLike[str] | Mapping[str, Any],
        *,
        plugins: Mapping[str, Any] | None = None,
    ) -> "Engine":
        """Build an engine from a TOML file, or from a mapping with the same keys."""
        if isinstance(config, Mapping):
            return engine_of(config_from(config, Path()).knowing(plugins))
        if not isinstance(config, str | os.PathLike):
            raise ConfigError(f"a config is a path or a mapping, unlike {quote(config)}")
        return engine_of(read_config(Path(config)).knowing(plugins))

    def to_config(self) -> dict[str, Any]:
        """The data from which `from_config` builds this engine again."""
        return config_data(self._scorer.ruleset)

    def replace(
        self,
        *,
        add: Iterable[Any] = (),
        remove: Iterable[str] = (),
        deck: Deck | None = None,
        calculator: Any = None,
        facts: Mapping[str, str] | None = None,
        hands: Mapping[str, Any] | None = None,
    ) -> "Engine":
        """A changed engine. An added classifier whose id is already there takes that place.

        It shares all of this engine's work that the change leaves true, so it is cheap.
        """
        config = self._scorer.ruleset.config.declaring(facts).with_hands(hands)
        if isinstance(remove, str) or not isinstance(remove, Iterable):
            raise ConfigError(f"remove must be a list of ids, unlike {quote(remove)}")
        for id in remove:
            config = config.without(id)
        layer = Config.of(calculator, add, deck)
        config = config.then(dataclasses.replace(layer, deck={}))
        if deck is not None:
            config = config.with_deck(layer.deck)
        return engine_of(config, self._scorer.ruleset.caches)

    @property
    def rules(self) -> Rules:
        """The rules, as the classifiers left them."""
        return self._scorer.ruleset.rules

    @property
    def deck(self) -> Cards:
        """The cards, suit by suit and rank by rank. Each further copy of the deck follows whole."""
        return tuple(self.rules.deck)

    @property
    def plugins(self) -> tuple[Listed, ...]:
        """The calculator, then the classifiers as they were listed."""
        return self._scorer.ruleset.listed

    @property
    def plugin_manager(self) -> pluggy.PluginManager:
        """The manager that holds this engine's plugins, as they were arranged. It is read-only."""
        return self._scorer.ruleset.manager

    @property
    def local(self) -> dict[str, Any]:
        """The plugins that were made known by name with `plugins`."""
        return {name: entry.target for name, entry in self._scorer.ruleset.config.local.items()}

    def notes(self, *, in_round: bool = False) -> tuple[str, ...]:
        """What a user of this ruleset should know, such as what a plugin leaves out."""
        return tuple(dict.fromkeys(self._scorer.ruleset.notes(in_round)))

    def describe(self, state: Mapping[str, Any] | None = None) -> dict[str, str]:
        """What each plugin does now, by its id. `state` is that of a result, session or round."""
        return self._scorer.ruleset.descriptions(checked_state(state))

    def describe_hands(self) -> dict[str, str]:
        """What each hand is worth, best first, and what makes it if a config says that."""
        if isinstance(rules := self.rules, HasLadder):
            return rules.hands_in_words()
        return {
            hand.name: f"{readable(hand.points)} points"
            + f" × {readable(hand.mult)}" * (hand.mult != 1)
            for hand in rules.hands
        }

    def parse(self, cards: CardsLike) -> Cards:
        """Read cards, and check that this game has each of them."""
        return self._scorer.reader.parse(cards)

    def as_seen(self, cards: CardsLike) -> Cards:
        """These cards as the card modifiers and the rules leave them, for a front end to show."""
        return self._scorer.finder.as_seen(self.rules.parse_any(cards))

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
        """Score one play. It changes nothing; a `Session` or a `Round` is what remembers.

        `history` counts the earlier plays of each hand, `facts` tells plugins about the game
        around the play, and `state` is `Result.state` of the previous play.
        """
        if held is None and history is None and facts is None and state is None and luck == "worst":
            return scored(self._scorer, cards, NO_CONTEXT)
        context = self._scorer.context(held, history, facts, state, luck, seed)
        return scored(self._scorer, cards, context)

    def compare(
        self,
        plays: Iterable[CardsLike],
        *,
        board: CardsLike = (),
        by: By | None = None,
        both_ways: bool = False,
        stakes: Iterable[float | Fraction] | None = None,
        folded: Iterable[float | Fraction] | None = None,
        **context: Any,
    ) -> Showdown:
        """Hold a showdown: each player's best play, with the board, and who wins.

        By "rank" it is the calculator's own order, such as poker's with its kickers. The default
        is the rules' own way, which in poker is "rank" unless something changes the points or the
        multiplier. `both_ways` fills `other` and `differences`. With each player's `stakes`, and
        those of any who `folded`, it has the `winnings`. The other arguments are those of `score`.
        """
        checked = self._scorer.context(**context) if context else NO_CONTEXT
        return hold(self._scorer, plays, board, by, checked, both_ways, stakes, folded)

    def winners(
        self,
        plays: Iterable[CardsLike],
        *,
        board: CardsLike = (),
        by: By | None = None,
        **context: Any,
    ) -> list[int]:
        """The indexes of the plays that win something in `compare`, ties included."""
        return winners_of(
            self._scorer,
            plays,
            board,
            by,
            self._scorer.context(**context) if context else NO_CONTEXT,
        )

    def __reduce__(self) -> tuple[object, ...]:
        return engine_with, (self._scorer,)

    def __repr__(self) -> str:
        calculator, *classifiers = (listed.id for listed in self.plugins)
        return f"Engine({classifiers}, calculator={calculator!r})"


def engine_of(config: Config, caches: SharedCaches | None = None) -> Engine:
    return engine_with(Scorer(ConfiguredRuleset(config, caches)))


def engine_with(scorer: Scorer) -> Engine:
    engine = Engine.__new__(Engine)
    engine._scorer = scorer  # noqa: SLF001
    return engine
