"""Splitting a range's text into forms and weights, however another tool has laid it out."""

import re
from collections.abc import Callable, Iterator

from cardscore_core import CardError

_NUMBER = re.compile(r"(\d{1,9}(\.\d{0,30})?|\.\d{1,30})(e[-+]?\d{1,3})?", re.IGNORECASE)
_TAG = re.compile(r"\[ ?(/?) ?([\d.]{1,40}) ?\]")
_BETWEEN_PIECES = re.compile(rf"(?P<tag>{_TAG.pattern})|[][{{}},;\n]|\.(?=\s|$)")
_INVISIBLE = re.compile("[\ufe0e\ufe0f\u200b\u2060\ufeff]")
_PLACES = 30  # A smaller weight counts as 0, so that a deal's product of weights can't vanish.


def words_in(text: str, is_hand: Callable[[str], bool]) -> Iterator[str]:
    """The forms, and tags such as `[50]`. Spaces separate them, except in a hand like `As Ks`."""
    lines = [" ".join(line.split()) for line in _INVISIBLE.sub("", text).splitlines()]
    text = re.sub(r"\s?([-:])\s?", r"\1", "\n".join(filter(None, lines)).replace("–", "-"))
    start = 0
    for between in _BETWEEN_PIECES.finditer(text + "\n"):
        piece, start = text[start : between.start()].strip(), between.end()
        yield from [piece] if " " in piece and is_hand(piece) else piece.split()
        if between["tag"]:
            yield between["tag"]


def has_weight(word: str) -> bool:
    return bool(_NUMBER.fullmatch(word.partition(":")[2]) or _TAG.fullmatch(word))


def weighted(words: list[str]) -> Iterator[tuple[str, float]]:
    """Each form without its weight, and that weight."""
    opening, percent = "", 100.0
    for word in words:
        if not (tag := _TAG.fullmatch(word)):
            form, colon, weight = word.partition(":")
            if colon and opening:
                raise CardError(f'"{word[:40]}" has a weight, and so has the {opening} around it')
            yield form, _weight(word, weight) if colon else percent / 100
        elif not tag[1] and not opening:
            opening, percent = word, _percent(word, tag[2])
        elif tag[1] and opening and _percent(word, tag[2]) == percent:
            opening, percent = "", 100.0
        else:
            raise _unpaired(opening or word)
    if opening:
        raise _unpaired(opening)


def _weight(word: str, number: str) -> float:
    if not (_NUMBER.fullmatch(number) and float(number) <= 1):
        raise CardError(f'in "{word[:40]}", a weight is from 0 to 1, as in AQs:0.5')
    return round(float(number), _PLACES)


def _percent(tag: str, number: str) -> float:
    if not (_NUMBER.fullmatch(number) and float(number) <= 100):
        raise CardError(f"in {tag}, a weight is from 0 to 100, as in [50]AQs[/50]")
    return float(number)


def _unpaired(tag: str) -> CardError:
    return CardError(f"{tag} lacks its other end. Write it as in [50]AQs, KQs[/50]")
