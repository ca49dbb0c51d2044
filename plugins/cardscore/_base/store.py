"""Files of saved games: read strictly, written atomically, and locked against other writers."""

import contextlib
import os
import time
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

from cardscore_core import InputError, SessionError
from cardscore_core.words import quote

from . import limits
from .json import json_object, json_text
from .text import read_text

T = TypeVar("T")
AnyPath: TypeAlias = str | os.PathLike[str]

_LOCK_SECONDS = 120
_REPLACE_TRIES, _REPLACE_PAUSE = 100, 0.05


def check_format(data: object, kind: str, newest: int) -> None:
    """Refuse data that is not of this kind, such as "session", or is of an unknown version."""
    if not isinstance(data, Mapping) or data.get("format") != f"cardscore-{kind}":
        raise SessionError(f'not a cardscore {kind}, as it lacks "format": "cardscore-{kind}"')
    version = data.get("version")
    if type(version) is int and version > newest:
        raise SessionError(
            f"the {kind} is of version {quote(version)}, from a newer cardscore than this one, "
            f"which reads up to version {newest}. Upgrade cardscore."
        )
    if "version" not in data:
        raise SessionError(f'the {kind} is corrupt: it lacks "version"')
    if type(version) is not int or version < 1:
        raise SessionError(f"the {kind} is corrupt: there is no version {quote(version)}")


def read(path: AnyPath, decode: Callable[[dict[str, Any]], T]) -> T:
    try:
        text = read_text(path, limits.SAVE_BYTES)
    except InputError as error:
        raise SessionError.of(error) from error
    try:
        return decode(json_object(text))
    except ValueError as error:
        refusal = SessionError.of(error).at(str(path))
        raise refusal.with_remark("The file was left untouched.") from error


def digest(path: AnyPath) -> str | None:
    """The SHA-256 of a file's content, or None if there is no such file."""
    import hashlib

    if not os.path.isfile(path):
        return None
    try:
        with open(path, "rb") as file:
            return hashlib.sha256(file.read(limits.SAVE_BYTES)).hexdigest()
    except OSError as error:
        raise SessionError(f"can't read {path}: {error.strerror}") from error


def save(path: AnyPath, data: Mapping[str, Any], decode: Callable[[Any], object]) -> None:
    """Write a file, unless there is one that `decode` refuses."""
    with locked(path):
        if os.path.exists(path) and os.path.getsize(path):
            read(path, decode)
        write(path, data)


@contextlib.contextmanager
def locked(path: AnyPath) -> Iterator[None]:
    """Hold the file's lock. The system releases it if the process dies."""
    import filelock

    real = Path(os.path.realpath(path))
    if real.is_dir() or not real.parent.is_dir():
        reason = "it is a folder" if real.is_dir() else f"there is no folder {real.parent}"
        raise _unsaved(path, reason)
    lock = filelock.FileLock(real.with_name(f".{real.name}.lock"), timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        raise _unsaved(
            path, f"it is still in use by another run after {_LOCK_SECONDS} s"
        ) from error
    except OSError as error:
        raise _unsaved(path, error.strerror) from error
    try:
        yield
    finally:
        lock.release()


def check_writable(path: AnyPath) -> None:
    """Renaming over a read-only file would succeed, which is not what its owner wants."""
    if os.path.exists(path) and not (os.access(path, os.W_OK) and os.stat(path).st_mode & 0o222):
        raise _unsaved(path, "it is read-only")


def write(path: AnyPath, data: Mapping[str, Any]) -> None:
    """Replace the file in one step. The caller holds the lock."""
    check_writable(path)
    text = json_text(data, indent=2) + "\n"
    if len(text) > limits.SAVE_BYTES:
        raise _unsaved(path, f"it is over the limit of {limits.SAVE_BYTES:,} bytes")
    # A number may have more digits than `read` accepts. Only a very long word can be one.
    if len(text) > limits.DIGITS and max(map(len, text.split())) > limits.DIGITS:
        try:
            json_object(text)
        except ValueError as error:
            raise _unsaved(path, error) from error
    try:
        put(path, text.encode("ascii"))
    except OSError as error:
        raise _unsaved(path, error.strerror or error) from error


def put(path: AnyPath, content: bytes) -> None:
    """Write a draft, and rename it. The caller holds the lock, so nobody else has that draft."""
    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{real.name}.draft")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "xb") as file:
            if real.exists():
                draft.chmod(real.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft, real)
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


def _replace(draft: Path, real: Path) -> None:
    for tries_left in reversed(range(_REPLACE_TRIES)):
        try:
            os.replace(draft, real)
            break
        except PermissionError:  # Windows refuses for as long as a reader has the file open.
            if not tries_left:
                raise
            time.sleep(_REPLACE_PAUSE)
    with contextlib.suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _unsaved(path: AnyPath, reason: object) -> SessionError:
    return SessionError(f"can't save {path}: {reason}. Nothing was recorded.")
