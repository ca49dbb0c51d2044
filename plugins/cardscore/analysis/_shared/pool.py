"""Running tasks on pebble's worker processes, which can be stopped at once.

`ProcessPoolExecutor` waits for running tasks, and can hang when it is interrupted twice.
"""

import contextlib
import multiprocessing
import multiprocessing.connection
import multiprocessing.spawn
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, wait
from typing import Any

from cardscore_core import CardscoreError, InputError

_NO_MAIN_GUARD = 70  # The exit status of a worker that found itself starting workers.
_ADD_A_GUARD = 'Put the script\'s work under `if __name__ == "__main__":`, or use one worker.'


class WorkerError(CardscoreError):
    """A worker process died."""


def in_processes(task: Callable[[Any], Any], chunks: Iterable[Any], workers: int) -> Iterator[Any]:
    """`task(chunk)` for each chunk, in order."""
    with pool_of(workers) as in_order:
        yield from in_order(task, chunks)


@contextlib.contextmanager
def pool_of(workers: int) -> Iterator[Callable[[Any, Iterable[Any]], Iterator[Any]]]:
    """Gives a function like `map`, whose workers last until the block ends."""
    import pebble

    _exit_if_unguarded()
    multiprocessing.Lock()  # The first lock may start a helper process, which unblocks Ctrl-C.
    context = _WatchedContext()
    pool = pebble.ProcessPool(workers, initializer=_follow_parent, context=context)

    def in_order(task: Callable[[Any], Any], chunks: Iterable[Any]) -> Iterator[Any]:
        waiting: deque[Future[Any]] = deque()
        for chunk in chunks:
            with _without_interrupts():  # The first chunk starts the workers.
                if not pool.active:
                    raise BrokenExecutor
                waiting.append(pool.schedule(_run, [task, chunk]))
            if len(waiting) >= 4 * workers:
                yield context.result(waiting.popleft())
        yield from map(context.result, waiting)

    try:
        yield in_order
        return
    except (BrokenExecutor, pebble.ProcessExpired) as error:
        if isinstance(error.__cause__, EOFError | ConnectionError) and not context.started():
            # A fork server imports the main script itself, and ends as an unguarded worker would.
            raise WorkerError(
                "the process that starts the workers ended as it imported the main script. "
                + _ADD_A_GUARD
            ) from None
        dead = context.dead()
    finally:
        with _without_interrupts():
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()
    # An exit status can be read by one thread only, so this waits until pebble's have ended.
    status = dead[0].exitcode if dead else None
    if status == _NO_MAIN_GUARD:
        raise InputError(
            "each worker imports the main script, which then starts workers again. " + _ADD_A_GUARD
        )
    raise died(status)


class _WatchedContext:
    """`multiprocessing`, keeping the processes that pebble makes with it.

    pebble doesn't say why a worker ended before its first task, and waits for ever for the task
    of one that exits with status 0.
    """

    def __init__(self) -> None:
        self._processes: list[multiprocessing.Process] = []

    def __getattr__(self, name: str) -> Any:
        return getattr(multiprocessing, name)

    def Process(self, **details: Any) -> multiprocessing.Process:
        process = multiprocessing.Process(**details)
        self._processes.append(process)
        return process

    def started(self) -> list[multiprocessing.Process]:
        return [process for process in self._processes if process.pid]

    def dead(self) -> list[multiprocessing.Process]:
        started = self.started()
        ended = multiprocessing.connection.wait([process.sentinel for process in started], 0)
        return [process for process in started if process.sentinel in ended]

    def result(self, future: Future[Any]) -> Any:
        """Wait for a task, unless a worker dies: that one or any other."""
        while not wait([future], timeout=0.1).done:
            if self.dead():
                raise BrokenExecutor
        return future.result()


def died(status: int | None = None) -> WorkerError:
    how = ""
    if status:
        how = f" (killed by signal {-status})" if status < 0 else f" (exit status {status})"
    return WorkerError(
        f"a worker process died{how}. It may have run out of memory, been killed, crashed in a "
        "plugin, or failed to import the main script, which needs "
        '`if __name__ == "__main__":`. Try again with one worker.'
    )


def _exit_if_unguarded() -> None:
    """End a worker that is running its parent's script again, before pebble makes locks to leak."""
    try:
        multiprocessing.spawn.get_preparation_data("worker")
    except RuntimeError:
        os._exit(_NO_MAIN_GUARD)


@contextlib.contextmanager
def _without_interrupts() -> Iterator[None]:
    """A new process inherits this, so a Ctrl-C can't catch it before pebble has it ignore those."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _run(task: Callable[[Any], Any], chunk: Any) -> Any:
    try:
        return task(chunk)
    except CardscoreError:
        raise
    except (Exception, SystemExit) as error:  # The parent may be unable to unpickle it.
        raise WorkerError(f"a worker raised {type(error).__name__}: {error}") from error


def _follow_parent() -> None:
    """pebble's workers would finish their tasks after their parent was killed."""

    def follow() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=follow, daemon=True).start()
