"""Each job has a process of its own, so it holds up no request and can be ended at any moment."""

import multiprocessing
import os
import pickle
import secrets
import signal
import sys
import threading
import time
from multiprocessing.connection import Connection
from typing import Any

from cardscore import CardscoreError, catalogue

from . import _limits
from ._questions import Question
from ._requests import Body, Refusal

_SPAWN = multiprocessing.get_context("spawn")  # Forking a process with threads is unsafe.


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

    def cancel_all(self) -> None:
        for job in list(self._jobs.values()):
            job.cancel()

    def _job(self, id: str) -> "_Job":
        if (job := self._jobs.get(id)) is None:
            raise Refusal("there is no such job. The server may have been restarted.", status=404)
        return job


class _Job:
    def __init__(self, question: Question) -> None:
        self.status: Body = {"status": "running", "done": 0, "total": None}
        self._is_cancelled = False
        reader, writer = _SPAWN.Pipe(duplex=False)
        self._process = _SPAWN.Process(
            target=_work, args=(question.files, pickle.dumps(question), writer), daemon=True
        )
        self._process.start()
        writer.close()
        self._watcher = threading.Thread(target=self._watch, args=[reader], daemon=True)
        self._watcher.start()

    @property
    def is_running(self) -> bool:
        return bool(self.status["status"] == "running")

    def cancel(self) -> None:
        if self.is_running:
            self._is_cancelled = True
            self._process.kill()
            self._watcher.join()

    def _watch(self, reader: Any) -> None:
        deadline = time.monotonic() + _limits.JOB_SECONDS
        last = _failure(f"it took over {_limits.JOB_SECONDS // 60} minutes. Ask for fewer samples.")
        try:
            while time.monotonic() < deadline and reader.poll(deadline - time.monotonic()):
                message = reader.recv()
                if message["status"] != "running":
                    last = message
                    break
                self.status = message
        except (EOFError, OSError):
            died = _failure("the work ended early. A plugin may have crashed or run out of memory.")
            last = {"status": "cancelled"} if self._is_cancelled else died
        self._process.kill()
        self._process.join()
        reader.close()
        self.status = last


def _failure(message: str) -> Body:
    return {"status": "failed", **Refusal(message).to_dict()}


def _work(files: list[str], question: bytes, writer: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which ends its jobs.
    sys.set_int_max_str_digits(0)
    threading.Thread(target=_end_with_the_server, daemon=True).start()

    def progress(done: int, total: int) -> None:
        writer.send({"status": "running", "done": done, "total": total})

    try:
        for file in files:
            catalogue.local_plugins(file)
        writer.send({"status": "done", "answer": pickle.loads(question).answer(progress)})
    except CardscoreError as error:
        writer.send({"status": "failed", **Refusal.of(error).to_dict()})
    except Exception as error:
        writer.send(_failure(f"unexpected {type(error).__name__}: {error}"))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(1)
