"""Following the files with which the workbench was started."""

import contextlib
import dataclasses
import hashlib
import sys
import threading
from pathlib import Path

import click

from cardscore import CardscoreError
from cardscore.cli import RuleFlags, SituationFlags

from ._bench import Bench
from ._requests import Body
from ._wording import plain


def _bench_of(rules: RuleFlags, situation: SituationFlags) -> Bench:
    code = _digest_of([path for path in rules.files if path.suffix == ".py"])
    bench = Bench.of(engine := rules.engine())
    home = (rules.path or Path.cwd()).resolve()
    bench.code, bench.project = code, hashlib.sha256(bytes(home)).hexdigest()[:12]
    bench.context, bench.source = situation.context(engine), rules.path.name if rules.path else None
    return bench


def _digest_of(paths: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in paths:
        with contextlib.suppress(OSError):  # Loading it will say so.
            digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


class Following:
    """Keeps a bench that matches the config and the plugin files, or else the last that did."""

    def __init__(self, rules: RuleFlags, situation: SituationFlags) -> None:
        self._rules, self._situation, self._lock = rules, situation, threading.Lock()
        self._stamps = self._stamps_now()
        self.bench = _bench_of(rules, situation)
        self._version, self._error = 0, ""

    def status(self) -> Body:
        """Looks at the files. The `version` changes whenever one of them has."""
        with self._lock:
            if (stamps := self._stamps_now()) != self._stamps:
                self._stamps, self._version = stamps, self._version + 1
                self._load_again()
            return {"version": self._version, "error": self._error or None}

    def _load_again(self) -> None:
        ours = {str(path.resolve()) for path in self._stamps}
        modules = {
            n: m
            for n, m in sys.modules.items()
            if getattr(m, "__dict__", {}).get("__file__") in ours
        }
        for name in modules:
            del sys.modules[name]
        try:
            with click.Context(click.Command("serve")):  # Notes go to the terminal through it.
                self.bench = _bench_of(dataclasses.replace(self._rules), self._situation)
            self._error = ""
        except CardscoreError as error:
            sys.modules.update(modules)
            self._error = plain(str(error))

    def _stamps_now(self) -> dict[Path, tuple[int, int] | None]:
        stamps: dict[Path, tuple[int, int] | None] = {}
        for path in dataclasses.replace(self._rules).files:
            stamps[path] = None
            with contextlib.suppress(OSError):
                stamps[path] = path.stat().st_mtime_ns, path.stat().st_size
        return stamps
