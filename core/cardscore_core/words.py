"""The wording that messages share."""

import reprlib
from collections.abc import Collection, Iterable


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        if x.bit_length() > 2000:  # `repr` refuses the longest ints.
            return f"a number of about {round(x.bit_length() * 0.30103):,} digits"
        return super().repr_int(x, level)


def quote(value: object) -> str:
    """Show a user's value in a message: short, and free of control characters."""
    if not isinstance(value, str):
        return printable(_Short().repr(value))
    return f'"{printable(value[:60])}{"…" * (len(value) > 60)}"'


def printable(text: str) -> str:
    """Spell out the characters that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def nearest(name: object, known: Iterable[str], likeness: float = 0.6) -> str:
    """A question that offers the known name which this is likely a slip for, or else ""."""
    import difflib

    text = (name if isinstance(name, str) else quote(name))[:100].lower()
    for close in difflib.get_close_matches(text, list(known)[:2000], cutoff=likeness):
        # "copy" is a slip for "copies", but "packs", which is as like "plays", is another word.
        if close[:3] == text[:3] or difflib.SequenceMatcher(a=close, b=text).ratio() >= 0.7:
            return f'Did you mean "{printable(close)}"?'
    return ""


def plural(count: int, noun: str) -> str:
    number = f"{count:,}" if count.bit_length() < 200 else quote(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"


def either(sizes: Collection[int]) -> str:
    """Some allowed numbers in words: "5", "2 or 3" or "1 to 5"."""
    low, high = min(sizes), max(sizes)
    if len(sizes) == high - low + 1 > 2:
        return f"{low} to {high:,}"
    return " or ".join(map(str, sorted(sizes)))
