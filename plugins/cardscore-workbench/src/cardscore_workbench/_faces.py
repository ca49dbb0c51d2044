"""Cards as the page draws them, in any game's notation."""

import contextlib
from collections.abc import Iterable, Sequence
from typing import Any

from cardscore import Card, Engine, InputError

_PIPS = "♠♥♦♣"
_DOTTED = frozenset("123456789")


def faces(engine: Engine, cards: Iterable[Card]) -> list[dict[str, Any]]:
    return [_face(engine, card) for card in cards]


def faces_in_play(engine: Engine, cards: Sequence[Card]) -> list[dict[str, Any]]:
    """Each with what the rules make of it: whether it is disabled, and what else it counts as."""
    shown = faces(engine, cards)
    with contextlib.suppress(InputError):  # A play will report it.
        for face, card, seen in zip(shown, cards, engine.as_seen(cards), strict=True):
            face["is_disabled"] = seen.is_disabled
            face["name"] += ", disabled" * seen.is_disabled
            if (seen.rank, seen.suits, seen.is_wild) != (card.rank, card.suits, card.is_wild):
                other = _face(engine, seen)
                face["counts_as"] = "wild" if seen.is_wild else other["rank"] + other["pip"]
                face["name"] += f", as {face['counts_as']}"
    return shown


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
        "dots": card.rank if engine.rules.dice and not suits and rank in _DOTTED else None,
    }
