"""Following the files with which the workbench was started."""

import contextlib
import dataclasses
import hashlib
import importlib.util
import os
import sys
import threading
from pathlib import Path

import click

from cardscore import CardscoreError
from cardscore.cli import RuleFlags, SituationFlags

from ._bench import Bench
from ._editable import editable_files
from ._hints import worded
from ._requests import Body


def _files_of(rules: RuleFlags) -> list[Path]:
    return [*rules.files, *editable_files()]


def _bench_of(rules: RuleFlags, situation: SituationFlags) -> Bench:
    code = _digest_of([path for path in _files_of(rules) if path.suffix == ".py"])
    bench = Bench.of(engine := rules.engine())
    home = (rules.path or Path.cwd()).resolve()
    bench.code, bench.project = code, hashlib.sha256(bytes(home)).hexdigest()[:12]
    bench.context, bench.source = (
        situation.question(engine),
        rules.path.name if rules.path else None,
    )
    return bench


def _digest_of(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with contextlib.suppress(OSError):  # Loading it will say so.
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def _forget_bytecode(path: Path) -> None:
    """Python trusts it for as long as the file has the same second and size."""
    with contextlib.suppress(OSError):
        os.remove(importlib.util.cache_from_source(str(path)))


class Following:
    """Keeps a bench that matches the config and the plugin files, or else the last that did."""

    def __init__(self, rules: RuleFlags, situation: SituationFlags) -> None:
        self._rules, self._situation, self._lock = rules, situation, threading.Lock()
        self._digests = self._digests_now()
        self._bench, self._version = _bench_of(rules, situation), 0

    def bench(self) -> Bench:
        with self._lock:
            self._catch_up()
            return self._bench

    def status(self) -> Body:
        """The `version` changes whenever one of the files has."""
        with self._lock:
            self._catch_up()
            error = self._bench.error
            return {"version": self._version, "error": error and worded(error)}

    def _catch_up(self) -> None:
        if (digests := self._digests_now()) != self._digests:
            for path in (path for path in digests if digests[path] != self._digests.get(path)):
                _forget_bytecode(path)
            self._digests, self._version = digests, self._version + 1
            self._load_again()

    def _load_again(self) -> None:
        ours = {str(each) for path in self._digests for each in (path, path.resolve())}
        modules = {
            n: m
            for n, m in list(sys.modules.items())
            if getattr(m, "__dict__", {}).get("__file__") in ours
        }
        for name in modules:
            del sys.modules[name]
        try:
            with click.Context(click.Command("serve")):  # Notes go to the terminal through it.
                self._bench = _bench_of(dataclasses.replace(self._rules), self._situation)
        except CardscoreError as error:
            sys.modules.update(modules)
            self._bench.error = error

    def _digests_now(self) -> dict[Path, str | None]:
        """By content, since a quick edit may leave a file's time and size as they were."""
        files = _files_of(dataclasses.replace(self._rules))
        return {path: _digest_of([path]) if os.path.isfile(path) else None for path in files}
