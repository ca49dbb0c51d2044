"""The `blank` calculator: a game whose hands all come from its config."""

from dataclasses import dataclass
from typing import ClassVar

from cardscore_core import Amount, Calculation, Card, Rules, View, hookimpl
from cardscore_core.limits import CARDS
from cardscore_core.memo import Memo
from cardscore_core.words import either

from .formulas._compiler import Compiler
from .formulas._names import OF_A_CARD, Vocabulary
from .formulas._source import Source
from .formulas._words import Wording
from .hands._patterns import Cards
from .hands._rules import LadderRules
from .hands._views import views_of
from .hands._wilds import calculation_of

_OF_A_VALUE = Vocabulary(None, only={k: term for k, term in OF_A_CARD.items() if k != "value"})


@dataclass(frozen=True, kw_only=True, repr=False)
class BlankRules(LadderRules):
    in_written_order: ClassVar[bool] = True


@dataclass(frozen=True)
class Blank:
    """No hands but those of the config's [hands]. A scoring card adds the formula `value`."""

    sizes: int | tuple[int, ...] = (1, 2, 3, 4, 5)
    value: int | float | str = 0

    def __post_init__(self) -> None:
        if not self._sizes or not 1 <= min(self._sizes) <= max(self._sizes) <= CARDS:
            raise ValueError(f"sizes lists how many cards a play may have, from 1 to {CARDS:,}")
        self._compiled()

    @property
    def _sizes(self) -> tuple[int, ...]:
        return (self.sizes,) if isinstance(self.sizes, int) else self.sizes

    def _compiled(self) -> Compiler:
        compiler = Compiler(Source("value", str(self.value)), _OF_A_VALUE)
        compiler.number()
        return compiler

    @hookimpl
    def base_rules(self) -> BlankRules:
        read = self._compiled().number().read
        # Merged suits can't be known here, but a card has every suit that is merged with its own.
        scope = {"rules": Rules()}
        values = Memo[Card, Amount](lambda card: +(read(scope, card) or 0))
        return BlankRules(sizes=self._sizes, card_value=values.__getitem__)

    @hookimpl
    def validate_rules(self, rules: BlankRules) -> None:
        self._compiled().mentions.check(rules)

    @hookimpl
    def describe(self, rules: BlankRules) -> str:
        compiler = self._compiled()
        value = Wording(compiler, rules).of(compiler.source.tree)
        sizes = f"A play is {either(rules.sizes)} card{'' if max(rules.sizes) == 1 else 's'}"
        return sizes if value == "0" else f"{sizes}. Each scoring card adds {value}"

    @hookimpl
    def calculate(self, cards: Cards, rules: BlankRules) -> Calculation | None:
        return calculation_of(cards, rules)

    @hookimpl
    def views(self, rules: BlankRules) -> list[View] | None:
        return views_of(rules)
