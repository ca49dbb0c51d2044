"""Cards as the page draws them, in any game's notation."""

from collections.abc import Iterable
from typing import Any

from cardscore import Card, Engine

_PIPS = "♠♥♦♣"


def faces(engine: Engine, cards: Iterable[Card]) -> list[dict[str, Any]]:
    return [_face(engine, card) for card in cards]


def _face(engine: Engine, card: Card) -> dict[str, Any]:
    notation = engine.rules.notation
    label, colour = notation.decorate(card)
    label, *marks = label.split(":")
    suits = sorted(card.suits)
    if label[-1:] in _PIPS:
        rank, pip = label.rstrip(_PIPS + "/"), label[len(label.rstrip(_PIPS + "/")) :]
    else:
        rank = " ".join(word for word in label.split() if word not in (*suits, "of")) or label
        pip = "★" if card.rank is None else "/".join(suits)
    spoken = " ".join([rank, *(["of", *suits] if card.rank is not None and suits else []), *marks])
    text = notation.format(card)
    return {
        "text": text,
        "rank": rank,
        "pip": pip,
        "colour": colour,
        "marks": marks,
        "name": spoken,
    }
