"""Running a job, a function of one chunk of work, here, in worker processes or on an executor."""

import contextlib
import functools
import gc
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from dataclasses import dataclass, field, replace
from itertools import chain, islice
from typing import Any, TypeAlias, TypeVar

from cardscore_core import CardscoreError, InputError, PluginError

from ..._base import limits
from ..._config.plugin_files import load_again, loaded_files
from ...numbers import check_whole

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done so far and the work in all. If it raises, the work stops."""

_IN_FLIGHT = 2 * limits.WORKERS
_NEW_OBJECTS = 30_000
"""Between two collections. With many more, a job's discarded engines would pile up."""


@dataclass(frozen=True)
class Runner:
    """Who does the work, and who is told how far it is."""

    workers: int = 1
    executor: Executor | None = None
    progress: Progress | None = None
    _pool: Callable[[Any, Any], Iterator[Any]] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        check_whole("workers", self.workers, 1, limits.WORKERS)
        if self.workers > 1 and sys.platform == "emscripten":
            raise InputError("a browser can't start worker processes. Use one worker")

    @contextlib.contextmanager
    def keeping_workers(self) -> Iterator["Runner"]:
        """A runner whose workers, and so their warm tables, last from one `map` to the next."""
        if self.executor or self.workers == 1:
            yield self
            return
        from .pool import pool_of

        with pool_of(self.workers) as pool:
            yield replace(self, _pool=pool)

    def map(self, job: Callable[[Any], T], chunks: Iterable[Any]) -> Iterator[T]:
        """`job(chunk)` for each chunk, in order. Chunks are cut without regard to who runs them."""
        if self._pool:
            return self._pool(_packed(job), chunks)
        chunks = iter(chunks)
        first = list(islice(chunks, self.workers))
        if self.executor:
            return _run_on(self.executor, _packed(job), chain(first, chunks))
        if len(first) > 1:
            from .pool import in_processes

            return in_processes(_packed(job), chain(first, chunks), workers=len(first))
        return (_run(job, chunk) for chunk in chain(first, chunks))

    def over_ranges(self, job: Callable[[range], T], total: int, step: int) -> Iterator[T]:
        """`job` for each range of numbers up to a total."""
        chunks = (range(start, min(start + step, total)) for start in range(0, total, step))
        for number, answer in enumerate(self.map(job, chunks), 1):
            yield answer
            self.report(min(number * step, total), total)

    def report(self, done: int, total: int) -> None:
        if self.progress:
            self.progress(done, total)


def _run(job: Callable[[Any], T], chunk: Any) -> T:
    """With fewer garbage collections, which would take up to a tenth of the time."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _NEW_OBJECTS:
        return job(chunk)
    gc.set_threshold(_NEW_OBJECTS, *usual[1:])
    try:
        return job(chunk)
    finally:
        gc.set_threshold(*usual)


def _run_on(executor: Executor, job: Callable[[Any], T], chunks: Iterable[Any]) -> Iterator[T]:
    waiting: deque[Future[T]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(job, chunk))
            if len(waiting) >= _IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    except BrokenExecutor as error:
        from .pool import died

        raise died() from error
    finally:
        for future in waiting:
            future.cancel()


def _packed(job: Callable[[Any], T]) -> Callable[[Any], T]:
    try:
        data = pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(
            f"a plugin or a player can't be sent to the workers: {error}. "
            "Define it at the top level of a module, or use one worker."
        ) from error
    files = tuple(item for item in loaded_files().items() if item[0].encode() in data)
    return functools.partial(_run_packed, files, data)


def _run_packed(files: tuple[tuple[str, str], ...], job: bytes, chunk: Any) -> Any:
    return _run(_unpacked(files, job), chunk)


@functools.lru_cache(maxsize=2)
def _unpacked(files: tuple[tuple[str, str], ...], job: bytes) -> Any:
    """A worker keeps the job's engine, and so its warm tables, from one chunk to the next."""
    for name, path in files:
        load_again(name, path)
    try:
        return pickle.loads(job)
    except CardscoreError:
        raise
    except Exception as error:
        raise PluginError(
            f"a worker can't load a plugin or a player ({error}). Workers don't see what is "
            'defined in a notebook, a prompt or under `if __name__ == "__main__":`. '
            "Move it to a module that they can import, or use one worker."
        ) from None
