"""Worker processes that can be stopped at once, and that never outlive their parent.

`ProcessPoolExecutor` waits for running tasks, and can hang when it is interrupted twice.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from multiprocessing.connection import wait
from typing import Any

from ..._base.errors import CardscoreError, InputError

_MOST_ON_WINDOWS = 61
_NO_MAIN_GUARD = 70  # The exit status of a worker that found itself starting workers.
_ADD_A_GUARD = 'Put the script\'s work under `if __name__ == "__main__":`, or use one worker.'


class WorkerError(CardscoreError):
    """A worker process died."""


def in_processes(task: Callable[[Any], Any], chunks: Iterable[Any], workers: int) -> Iterator[Any]:
    """`task(chunk)` for each chunk, in order."""
    most = min(workers, _MOST_ON_WINDOWS) if sys.platform == "win32" else workers
    waiting = enumerate(chunks)
    processes: dict[Any, Any] = {}
    busy: dict[Any, int] = {}
    idle: list[Any] = []
    early: dict[int, Any] = {}
    turn = 0
    try:
        while True:
            while len(busy) < most and len(early) < 2 * most and (item := next(waiting, None)):
                pipe = idle.pop() if idle else _start(task, processes)
                busy[pipe] = item[0]
                with _blaming(processes[pipe]):
                    pipe.send(item[1])
            if not busy:
                return
            ready: list[Any] = wait(list(busy))
            for pipe in ready:
                with _blaming(processes[pipe]):
                    succeeded, answer = pipe.recv()
                if not succeeded:
                    raise answer
                early[busy.pop(pipe)] = answer
                idle.append(pipe)
            while turn in early:
                yield early.pop(turn)
                turn += 1
    finally:
        for process in processes.values():
            process.kill()
        for pipe, process in processes.items():
            process.join()
            pipe.close()


def _start(task: Callable[[Any], Any], processes: dict[Any, Any]) -> Any:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(theirs,), daemon=True)
    try:
        with _without_interrupts():
            process.start()
            processes[ours] = process
    except RuntimeError as error:
        if "bootstrapping" not in str(error):
            raise
        os._exit(_NO_MAIN_GUARD)  # This is a worker that runs its parent's script again.
    except (EOFError, ConnectionError):
        # A fork server imports the main script itself, and so ends as such a worker would.
        raise WorkerError(
            "the process that starts the workers ended as it imported the main script. "
            + _ADD_A_GUARD
        ) from None
    theirs.close()
    with _blaming(process):
        ours.send(task)
    return ours


@contextlib.contextmanager
def _without_interrupts() -> Iterator[None]:
    """A new process inherits this, so a Ctrl-C can't catch it before it ignores those."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextlib.contextmanager
def _blaming(process: Any) -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError):
        process.join(5)
        if process.exitcode == _NO_MAIN_GUARD:
            raise InputError(
                "each worker imports the main script, which then starts workers again. "
                + _ADD_A_GUARD
            ) from None
        raise died(process.exitcode) from None


def died(status: int | None = None) -> WorkerError:
    how = ""
    if status:
        how = f" (killed by signal {-status})" if status < 0 else f" (exit status {status})"
    return WorkerError(
        f"a worker process died{how}. It may have run out of memory, been killed, crashed in a "
        "plugin, or failed to import the main script, which needs "
        '`if __name__ == "__main__":`. Try again with one worker.'
    )


def _serve(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=_follow_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        task = pipe.recv()
        while True:
            chunk = pipe.recv()
            try:
                answer = True, task(chunk)
            except CardscoreError as error:
                answer = False, error
            except Exception as error:
                answer = False, WorkerError(f"a worker raised {type(error).__name__}: {error}")
            pipe.send(answer)


def _follow_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)
