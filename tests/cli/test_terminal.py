"""The command in a real pseudo-terminal."""

import os
import select
import signal
import subprocess
from pathlib import Path

import pytest

from helpers import COMMAND
from processes import INTERRUPTIBLE, PATIENCE

pty = pytest.importorskip("pty")


class Terminal:
    def __init__(self, *arguments, stdout=None, **environment):
        self._screen, other_end = pty.openpty()
        inherited = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
        self.process = subprocess.Popen(
            [*COMMAND, *arguments],
            stdin=other_end,
            stdout=stdout or other_end,
            stderr=other_end,
            env=inherited | {"TERM": "xterm", "PYTHONUTF8": "1"} | environment,
            **INTERRUPTIBLE,
        )
        os.close(other_end)

    def read(self, until=None):
        seen = b""
        while not (until and until.encode() in seen):
            assert select.select([self._screen], [], [], PATIENCE)[0], seen
            try:
                more = os.read(self._screen, 4096)
            except OSError:
                more = b""
            if not more:
                os.close(self._screen)
                break
            seen += more
        return seen.decode(errors="replace")

    def type(self, keys):
        os.write(self._screen, keys.encode())


def test_a_terminal_gets_symbols_and_colour():
    screen = Terminal("score", "KH KS 2D").read()
    assert "\x1b[31m\x1b[1m[K♥]" in screen
    assert "[K♠]" in screen


def test_no_color_gets_plain_text():
    screen = Terminal("score", "KH KS 2D", NO_COLOR="1").read()
    assert "[KH] [KS] 2D" in screen
    assert "\x1b" not in screen


def test_solo_poker_leaves_cleanly_at_the_end_of_input():
    terminal = Terminal("play", "poker")
    terminal.read(until="> ")
    terminal.type("\x04")
    assert "Total: 0" in terminal.read()
    assert terminal.process.wait() == 0


def test_long_work_shows_progress_and_ends_quietly_on_ctrl_c():
    Path("plays.txt").write_text("KH KD\n" * 3_000_000)
    terminal = Terminal("score", "--file", "plays.txt", stdout=subprocess.DEVNULL)
    assert "Scoring" in terminal.read(until="%")
    terminal.process.send_signal(signal.SIGINT)
    assert "Traceback" not in terminal.read()
    assert terminal.process.wait() == 130
