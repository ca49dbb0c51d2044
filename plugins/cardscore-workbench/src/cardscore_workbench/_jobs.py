"""Each job has a process of its own, so it holds up no request and can be ended at any moment."""

import contextlib
import multiprocessing
import os
import pickle
import secrets
import sys
import threading
import time
from concurrent.futures import CancelledError, Future
from multiprocessing.connection import Connection
from typing import Any, cast

from cardscore import CardscoreError, catalogue

from . import _limits
from ._questions import Question
from ._requests import Body, Refusal

_SPAWN = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.
_ANSWER_IN_PART = ("balance", "tune", "builds")
"""When time runs out, or they are stopped, these give what they have."""


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, _Job] = {}
        self._lock = threading.Lock()

    def start(self, question: Question) -> Body:
        with self._lock:
            ended = [id for id, job in self._jobs.items() if not job.is_running]
            if len(self._jobs) - len(ended) >= _limits.RUNNING_JOBS:
                problem = f"{_limits.RUNNING_JOBS} jobs are running. Wait for one, or cancel it."
                raise Refusal(problem, status=429)
            for id in ended[: -_limits.KEPT_JOBS]:
                del self._jobs[id]
            id = secrets.token_hex(8)
            self._jobs[id] = _Job(question)
        return self.status(id)

    def status(self, id: str) -> Body:
        return {"id": id, **self._job(id).status}

    def cancel(self, id: str) -> Body:
        self._job(id).cancel()
        return self.status(id)

    def stop(self, id: str) -> Body:
        self._job(id).stop()
        return self.status(id)

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()

    def _job(self, id: str) -> "_Job":
        if (job := self._jobs.get(id)) is None:
            raise Refusal("there is no such job. The server may have been restarted.", status=404)
        return job


class _Job:
    """pebble runs the process, and ends it when it is cancelled or late. Progress has a pipe."""

    def __init__(self, question: Question) -> None:
        from pebble import concurrent

        self.status: Body = {"status": "running", "done": 0, "total": None}
        self._answers_in_part = question.kind in _ANSWER_IN_PART
        self._pipe, theirs = _SPAWN.Pipe()
        # pebble's annotations call the option `mp_context`, but it reads `context`, as documented.
        options: dict[str, Any] = {"context": _SPAWN, "timeout": _limits.JOB_SECONDS}
        start = concurrent.process(**options)(_work)
        with theirs:
            self._future: Future[Body] = start(question.files, pickle.dumps(question), theirs)
        self._watcher = threading.Thread(target=self._watch, daemon=True)
        self._watcher.start()

    @property
    def is_running(self) -> bool:
        return bool(self.status["status"] == "running")

    def cancel(self) -> None:
        self._future.cancel()
        self._watcher.join()

    def stop(self) -> None:
        """Let it end with the runs so far, if there can be an answer from those."""
        if not (self._answers_in_part and self.status.get("done")):
            return self.cancel()
        with contextlib.suppress(OSError):  # It may just have ended.
            return self._pipe.send("stop")

    def _watch(self) -> None:
        with self._pipe, contextlib.suppress(EOFError, OSError):  # The pipe ends with the work.
            while True:
                self.status = self._pipe.recv()
        self.status = self._outcome()

    def _outcome(self) -> Body:
        try:
            return self._future.result()
        except CancelledError:
            return {"status": "cancelled"}
        except TimeoutError:
            return _failure(
                f"it took over {_limits.JOB_SECONDS // 60} minutes. Ask for fewer samples."
            )
        except BaseException:  # Whatever ended the process, raised again here.
            return _failure("the work ended early. A plugin may have crashed or run out of memory.")


def _failure(message: str) -> Body:
    return {"status": "failed", **Refusal(message).to_dict()}


def _work(files: list[str], question: bytes, pipe: Connection) -> Body:
    sys.set_int_max_str_digits(0)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    asked: Question | None = None
    deadline = time.monotonic() + 0.95 * _limits.JOB_SECONDS

    def progress(done: int, total: int, estimate: float | None = None) -> None:
        pipe.send({"status": "running", "done": done, "total": total, "estimate": estimate})
        if asked and asked.kind in _ANSWER_IN_PART and (pipe.poll() or time.monotonic() > deadline):
            raise KeyboardInterrupt

    try:
        for file in files:
            catalogue.local_plugins(file)
        asked = cast(Question, pickle.loads(question))
        return asked.outcome(progress)
    except KeyboardInterrupt:
        return {"status": "cancelled"}
    except CardscoreError as error:
        return {"status": "failed", **Refusal.of(error).to_dict()}
    except Exception as error:
        return _failure(f"unexpected {type(error).__name__}: {error}")


def _end_with_the_server() -> None:
    """pebble would let the work go on after the server was killed."""
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
