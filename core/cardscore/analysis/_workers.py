"""Running the chunks of a long job here, in worker processes or on any executor."""

import functools
import pickle
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, Future
from typing import Any, TypeAlias, TypeVar

from .._base import limits
from .._base.errors import InputError, PluginError, quote

T = TypeVar("T")
Progress: TypeAlias = Callable[[int, int], object]
"""Called with the work done so far and the work in all."""

_IN_FLIGHT = 2 * limits.WORKERS


def whole_number(name: str, value: object, most: int | None = None) -> None:
    if type(value) is not int or value < 1 or (most and value > most):
        limit = f"to {most:,}" if most else "up"
        raise InputError(f"{name} must be a whole number from 1 {limit}, not {quote(value)}")


def run(
    job: Callable[[Any], T], chunks: Sequence[Any], workers: int, executor: Executor | None
) -> Iterator[T]:
    """`job(chunk)` for each chunk, in order. Chunks are cut without regard to who runs them."""
    whole_number("workers", workers, limits.WORKERS)
    if executor:
        yield from _run_on(executor, _packed(job), chunks)
    elif workers > 1 and len(chunks) > 1:
        from concurrent.futures import ProcessPoolExecutor

        with ProcessPoolExecutor(min(workers, len(chunks))) as pool:
            yield from _run_on(pool, _packed(job), chunks)
    else:
        yield from map(job, chunks)


def _run_on(executor: Executor, job: bytes, chunks: Sequence[Any]) -> Iterator[Any]:
    waiting: deque[Future[Any]] = deque()
    try:
        for chunk in chunks:
            waiting.append(executor.submit(_run_packed, job, chunk))
            if len(waiting) >= _IN_FLIGHT:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()


def _packed(job: object) -> bytes:
    try:
        return pickle.dumps(job)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(
            f"a plugin can't be sent to the workers: {error}. "
            "Define its class at the top level of a module, or use one worker."
        ) from error


def _run_packed(job: bytes, chunk: Any) -> Any:
    return _unpacked(job)(chunk)


@functools.lru_cache(maxsize=2)
def _unpacked(job: bytes) -> Any:
    """A worker keeps the job's engine, and so its warm tables, from one chunk to the next."""
    return pickle.loads(job)
