"""The score that a blind asks for."""

from fractions import Fraction

from cardscore import InputError

_WHITE = (300, 800, 2_000, 5_000, 11_000, 20_000, 35_000, 50_000, 110_000, 560_000, 7_200_000)
_WHITE_LATER = (3 * 10**8, 47 * 10**9, 29 * 10**12, 77 * 10**15)
_GREEN = (300, 900, 2_600, 8_000, 20_000, 36_000, 60_000, 100_000)
_PURPLE = (300, 1_000, 3_200, 9_000, 25_000, 60_000, 110_000, 200_000)
_BASES = {
    "white": _WHITE + _WHITE_LATER,
    "red": _WHITE + _WHITE_LATER,
    **dict.fromkeys(("green", "black", "blue"), _GREEN),
    **dict.fromkeys(("purple", "orange", "gold"), _PURPLE),
}
_MULTIPLES: dict[str, int | Fraction] = {
    "small": 1,
    "big": Fraction(3, 2),
    "boss": 2,
    "the-needle": 1,
    "the-wall": 4,
    "violet-vessel": 6,
}


def target_when_off(boss: str, target: int) -> int:
    """A boss's target once it is turned off. A raised one drops, and a lowered one stays."""
    usual = _MULTIPLES["boss"]
    return min(target, max(target * usual // _MULTIPLES.get(boss, usual), 1))


def blind_target(
    ante: int, blind: str = "small", *, stake: str = "white", plasma: bool = False
) -> int:
    """`blind` is small, big, boss, or one of the bosses whose target differs from the others'."""
    if blind not in _MULTIPLES:
        raise InputError(f"no blind {blind!r}. Choose from: {', '.join(_MULTIPLES)}.")
    if stake not in _BASES:
        raise InputError(f"no stake {stake!r}. Choose from: {', '.join(_BASES)}.")
    bases = _BASES[stake]
    if ante > len(bases):
        raise InputError(f"the {stake} stake's targets are known up to ante {len(bases)}")
    base = bases[ante - 1] if ante > 0 else 100
    return int(base * _MULTIPLES[blind] * (2 if plasma else 1))
