"""Session files: read strictly, written atomically, and locked against other writers."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path

from .._base import limits
from .._base.errors import InputError, SessionError
from .._base.json import json_object
from .._base.text import read_text
from .session_format import Saved, decode, encode

_PATIENCE = 120  # seconds


def read(path: str | os.PathLike[str]) -> Saved:
    try:
        text = read_text(path, limits.SESSION_BYTES)
    except InputError as error:
        raise SessionError(str(error)) from error
    try:
        return decode(json_object(text))
    except ValueError as error:
        problem = str(error).rstrip(".")
        raise SessionError(f"{path}: {problem}. The file was left untouched.") from error


@contextlib.contextmanager
def locked(path: str | os.PathLike[str]) -> Iterator[None]:
    """Hold the file's lock. The system releases it if the process dies."""
    import filelock

    real = Path(os.path.realpath(path))
    if real.is_dir() or not real.parent.is_dir():
        reason = "it is a folder" if real.is_dir() else f"there is no folder {real.parent}"
        raise SessionError(f"can't save {path}: {reason}")
    lock = filelock.FileLock(real.with_name(f".{real.name}.lock"), timeout=_PATIENCE)
    try:
        lock.acquire()
    except filelock.Timeout as error:
        raise SessionError(f"{path} is still in use by another run after {_PATIENCE} s") from error
    except OSError as error:
        raise SessionError(f"can't save {path}: {error.strerror}") from error
    try:
        yield
    finally:
        lock.release()


def write(path: str | os.PathLike[str], saved: Saved) -> None:
    """Replace the file in one step. The caller holds the lock, so the draft's name is ours."""
    import json

    real = Path(os.path.realpath(path))
    draft = real.with_name(f".{real.name}.draft")
    text = json.dumps(encode(saved), indent=2) + "\n"
    if len(text) > limits.SESSION_BYTES:
        raise SessionError(f"can't save {path}: over the limit of {limits.SESSION_BYTES:,} bytes")
    try:
        draft.unlink(missing_ok=True)
        with open(draft, "x", encoding="ascii") as file:
            if real.exists():
                draft.chmod(real.stat().st_mode)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, real)
    except OSError as error:
        with contextlib.suppress(OSError):
            draft.unlink()
        reason = error.strerror or error
        raise SessionError(f"can't save {path}: {reason}. Nothing was recorded.") from error
    with contextlib.suppress(OSError):  # Not every system can sync a folder.
        folder = os.open(real.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
