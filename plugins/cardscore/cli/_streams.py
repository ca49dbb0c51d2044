"""Making the standard streams behave alike, on any system and however we were started."""

import errno
import io
import os
import stat
import sys
from typing import Any

import click

from cardscore_core import InputError

_IS_WINDOWS = sys.platform == "win32"


def prepare() -> None:
    """Stand in for closed streams, and let standard output take any character."""
    for name, mode in (("stderr", "w"), ("stdin", "r")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115 - It lasts as long as we do.
            click.get_current_context().meta[f"{name} is closed"] = True
    if sys.stdout is None:
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
        raise InputError("standard output is closed, so nothing was done")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


class _WindowsPipe(io.FileIO):
    """Windows says EINVAL when the reader has gone. Only here is that sure to be its meaning."""

    def write(self, data: Any, /) -> int:
        try:
            return os.write(self.fileno(), data)
        except OSError as error:
            if error.errno == errno.EINVAL:
                raise BrokenPipeError(errno.EPIPE, os.strerror(errno.EPIPE)) from error
            raise


def unify_broken_pipes() -> None:
    """Make writing to a closed pipe raise BrokenPipeError on Windows too, whoever writes."""
    if _IS_WINDOWS:
        sys.stdout, sys.stderr = _over_windows_pipe(sys.stdout), _over_windows_pipe(sys.stderr)


def _over_windows_pipe(stream: Any) -> Any:
    try:
        is_pipe = stat.S_ISFIFO(os.fstat(stream.fileno()).st_mode)
    except (OSError, AttributeError):  # It is closed, or no real file.
        return stream
    if not (is_pipe and isinstance(stream, io.TextIOWrapper)):
        return stream
    stream.flush()
    pipe = _WindowsPipe(stream.fileno(), "w", closefd=False)
    return io.TextIOWrapper(
        pipe if stream.write_through else io.BufferedWriter(pipe),
        stream.encoding,
        stream.errors,
        line_buffering=stream.line_buffering,
        write_through=stream.write_through,
    )
