"""The errors that cardscore raises, and the wording that their messages share."""

import reprlib
from collections.abc import Collection, Iterable


class CardscoreError(Exception):
    """The base of every error that cardscore raises on purpose."""


class InputError(CardscoreError, ValueError):
    """Something that the caller gave is wrong."""


class CardError(InputError):
    """A card can't be read, or is not part of this game."""


class PlayError(InputError):
    """The cards are fine, but the rules don't allow this play."""


class FactError(InputError):
    """A fact is missing, unknown or of the wrong type."""


class ConfigError(InputError):
    """A ruleset is wrong: its file, a plugin's name, an option or the deck."""


class RuleError(InputError):
    """A rule has no answer for a move, as when its formula divides by zero."""


def placed(error: RuleError, occasion: str) -> RuleError:
    """The same error with a sentence on when it happened, unless it has one."""
    if "occasion" not in vars(error):
        error = RuleError(f"{error} {occasion}.")
        vars(error)["occasion"] = occasion
    return error


class SessionError(InputError):
    """A saved game can't be read or written."""


class PluginError(CardscoreError):
    """A plugin is broken. The message names it, its package, the hook and the fix."""


class StateError(SessionError, PluginError):
    """A plugin fails on the state that it is given, but not without it: either may be at fault."""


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


def unknown(kind: str, name: object, known: Iterable[str], otherwise: str = "") -> str:
    """Say that there is no such thing, and offer the nearest name or else the choices."""
    import difflib

    names, text = list(known), name if isinstance(name, str) else quote(name)
    if close := difflib.get_close_matches(text[:100].lower(), names[:2000], n=1):
        hint = f'Did you mean "{printable(close[0])}"?'
    else:
        choices = printable(", ".join(names[:200] + ["…"] * (len(names) > 200)))
        hint = otherwise or (f"Choose from: {choices}." if names else "There are none.")
    return f"no {kind} {quote(name)}. {hint}"


def plural(count: int, noun: str) -> str:
    number = f"{count:,}" if count.bit_length() < 200 else quote(count)
    return f"{number} {noun}{'' if count == 1 else 's'}"


def either(sizes: Collection[int]) -> str:
    """Some allowed numbers in words: "5", "2 or 3" or "1 to 5"."""
    low, high = min(sizes), max(sizes)
    if len(sizes) == high - low + 1 > 2:
        return f"{low} to {high:,}"
    return " or ".join(map(str, sorted(sizes)))
