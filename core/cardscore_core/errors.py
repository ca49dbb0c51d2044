"""The errors. Each has a place, a reason and a hint, which a front end can show in its own way."""

import copy
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from .words import nearest, printable, quote

_MOST_CHOICES = 200


class Hint(NamedTuple):
    """What to do about an error, in words that suit any caller."""

    text: str
    kind: str = ""
    """A name by which a front end can replace the text, as with the flag that does the job."""
    subject: str = ""
    """What the hint is about, such as a fact's name."""


class CardscoreError(Exception):
    """The base of every error that cardscore raises on purpose."""

    place: tuple[str, ...] = ()
    """Where the fault lies, from the outside in: a file, a rule in it, an option of that rule."""
    hint: Hint | None = None
    remarks: tuple[str, ...] = ()
    """Further sentences, such as when it happened."""

    def __init__(self, *args: object, hint: Hint | str | None = None) -> None:
        super().__init__(*args)
        self.hint = (Hint(hint) if isinstance(hint, str) else hint) if hint else None

    @classmethod
    def unknown(
        cls, kind: str, name: object, known: Iterable[str], otherwise: Hint | str = ""
    ) -> Self:
        """There is no such thing. The hint is the nearest known name, or else the choices."""
        names = list(known)
        choices = ", ".join(names[:_MOST_CHOICES] + ["…"] * (len(names) > _MOST_CHOICES))
        listing = f"Choose from: {printable(choices)}." if names else "There are none."
        return cls(f"no {kind} {quote(name)}", hint=nearest(name, names) or otherwise or listing)

    @classmethod
    def of(cls, error: Exception) -> Self:
        """Another error, with all its fields, as one of this class."""
        if not isinstance(error, CardscoreError):
            return cls(str(error))
        converted = cls(error.reason)
        vars(converted).update(vars(error))
        return converted

    @property
    def reason(self) -> str:
        """What is wrong."""
        return super().__str__()

    def at(self, *place: str) -> Self:
        """The same error, inside these places. Empty ones are left out."""
        error = copy.copy(self)
        error.place = (*filter(None, place), *self.place)
        return error

    def with_remark(self, sentence: str) -> Self:
        """The same error, with this remark once."""
        error = copy.copy(self)
        error.remarks = tuple(dict.fromkeys([*self.remarks, sentence]))
        return error

    def message(self, hints: Mapping[str, str] | None = None, *, with_place: bool = True) -> str:
        """All the fields as text. `hints` has a template, with `{subject}`, for a kind of hint."""
        hint = self.hint.text if self.hint else ""
        if self.hint and hints and self.hint.kind in hints:
            hint = hints[self.hint.kind].format(subject=self.hint.subject)
        text = ": ".join([*self.place, self.reason]) if with_place else self.reason
        for sentence in filter(None, (*self.remarks, hint)):
            text += f" {sentence}" if text.endswith((".", "?")) else f". {sentence}"
        return text

    def __str__(self) -> str:
        return self.message()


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


class SessionError(InputError):
    """A saved game can't be read or written."""


class PluginError(CardscoreError):
    """A plugin is broken. The place names it, its package and the hook."""


class StateError(SessionError, PluginError):
    """A plugin fails on the state that it is given, but not without it: either may be at fault."""
