"""Jokers that add nothing to a score: those with no effect on it, and those not modelled."""

from .._joker import Joker, Rarity, define
from ._counters import Counted

# They still take a slot, count for the jokers that look at others, and can have an edition.
_WITHOUT_EFFECT: dict[Rarity, str] = {
    "common": """
        8-ball business-card chaos-the-clown credit-card delayed-gratification drunkard egg
        faceless-joker golden-joker golden-ticket hallucination juggler mail-in-rebate
        reserved-parking riff-raff superposition to-do-list
    """,
    "uncommon": """
        astronomer burglar cartomancer certificate cloud-9 diet-cola gift-card luchador
        marble-joker matador merry-andy mr-bones rocket rough-gem satellite seance showman
        sixth-sense to-the-moon trading-card troubadour turtle-bean
    """,
    "rare": "burnt-joker invisible-joker vagabond",
    "legendary": "chicot perkeo",
}


class _WithoutEffect(Joker):
    """It has no hook but the one that every joker has."""


class _NotModelled(Counted):
    def __post_init__(self) -> None:
        raise ValueError("it alters cards during a play, which is not modelled")


for _rarity, _names in _WITHOUT_EFFECT.items():
    for _name in _names.split():
        define(_WithoutEffect, _name, _rarity, "No effect on a score.")

_REFUSED = "Not modelled, so it is refused: it alters cards during a play."
define(_NotModelled, "hiker", "uncommon", _REFUSED)
define(_NotModelled, "dna", "rare", _REFUSED)
define(_NotModelled, "midas-mask", "uncommon", _REFUSED)
define(_NotModelled, "vampire", "uncommon", _REFUSED)
