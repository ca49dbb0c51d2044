"""The errors that cardscore raises, and the wording that their messages share."""

import reprlib
from collections.abc import Iterable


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


class SessionError(InputError):
    """A saved game can't be read or written."""


class PluginError(CardscoreError):
    """A plugin is broken. The message names it, its package, the hook and the fix."""


def quote(value: object) -> str:
    """Show a user's value in a message: short, and free of control characters."""
    if not isinstance(value, str):
        return reprlib.repr(value)
    return f'"{printable(value[:60])}{"…" * (len(value) > 60)}"'


def printable(text: str) -> str:
    """Spell out the characters that a terminal would act on."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def unknown(kind: str, name: object, known: Iterable[str], otherwise: str = "") -> str:
    """Say that there is no such thing, and offer the nearest name or else the choices."""
    import difflib

    names = list(known)
    if close := difflib.get_close_matches(str(name)[:100].lower(), names, n=1):
        hint = f'Did you mean "{close[0]}"?'
    else:
        hint = otherwise or (f"Choose from: {', '.join(names)}." if names else "There are none.")
    return f"no {kind} {quote(name)}. {hint}"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
