"""The `colour-points` calculator."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from cardscore import Calculation, Card, HandType, Notation, Rules, View, hookimpl

POINTS = {"green": 1, "yellow": 2, "red": 3}
NUMBERS = range(11)


@dataclass(frozen=True)
class ColorPoints:
    """The colour game: each card is worth its colour's points times its number."""

    points: Mapping[str, int] = field(default_factory=dict)

    @hookimpl
    def base_rules(self) -> Rules:
        points = self._all_points

        def value(card: Card) -> int:
            # A card that counts as several colours is worth the best of them.
            return (card.rank or 0) * max((points[color] for color in card.suits), default=0)

        return Rules(
            deck=[Card(number, color) for color in POINTS for number in NUMBERS],
            any_copies=True,
            notation=Notation(),
            sizes=range(10_001),
            usual_size=3,
            hands=[HandType("total")],
            card_value=value,
        )

    @hookimpl
    def validate_rules(self, rules: Rules) -> str | None:
        for color in self.points:
            if rules.suit(color) != color.lower():
                return f'write the colour "{color}" as "{rules.suit(color)}"'
        for color in rules.suits:
            if color not in self._all_points:
                return f'the colour "{color}" is worth nothing. Add it to the option `points`.'
        return None

    @hookimpl
    def calculate(self, cards: tuple[Card, ...], rules: Rules) -> Calculation:
        return Calculation("total", dict(enumerate(map(rules.card_value, cards))))

    @hookimpl
    def views(self) -> list[View]:
        return [View(sees=lambda card: None, finds=lambda cards: {"total": cards})]

    @property
    def _all_points(self) -> dict[str, int]:
        return POINTS | {color.lower(): points for color, points in self.points.items()}
