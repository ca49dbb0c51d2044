"""Jokers whose work lies outside a round: in the shop, in consumables or in other jokers."""

from .._joker import Joker, Rarity, define


class _WithoutEffect(Joker):
    """A joker without effect. It takes a slot, counts for others, and can have an edition."""


def _inert(rarity: Rarity, names: str, left_out: str | None = None) -> None:
    for name in names.split():
        define(_WithoutEffect, name, rarity, "No effect on a score.", _round_caveat=left_out)


_CONSUMABLES, _SALES = (
    "it makes no consumables",
    "sell values don't grow, as Swashbuckler would notice",
)

_inert("common", "chaos-the-clown credit-card hallucination")
_inert("common", "8-ball superposition", _CONSUMABLES)
_inert("common", "egg", _SALES)
_inert("common", "riff-raff", "it makes no jokers")
_inert("uncommon", "astronomer diet-cola showman")
_inert("uncommon", "cartomancer seance", _CONSUMABLES)
_inert("uncommon", "gift-card", _SALES)
_inert("uncommon", "luchador", "it is never sold, so leave the boss out once it is")
_inert("uncommon", "mr-bones", "it saves no lost round")
_inert("uncommon", "to-the-moon", "no interest is paid")
_inert("rare", "invisible-joker", "it is never sold, and copies no joker")
_inert("rare", "vagabond", _CONSUMABLES)
_inert("legendary", "perkeo")
