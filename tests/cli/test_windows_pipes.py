"""Windows says EINVAL where other systems say EPIPE. A mock of `os.write` does so here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

AS_ON_WINDOWS = """
import errno, io, os, sys
import click
from cardscore.cli import _init, _streams, main

def write(descriptor, data, real=os.write):
    try:
        return real(descriptor, data)
    except BrokenPipeError:
        raise OSError(errno.EINVAL, "Invalid argument") from None

class Pipe(io.FileIO):
    def write(self, data):
        return os.write(self.fileno(), data)

def fail():
    raise OSError(errno.EINVAL, "Invalid argument")

os.write, _streams._IS_WINDOWS = write, True
sys.stdout = io.TextIOWrapper(io.BufferedWriter(Pipe(1, "w", closefd=False)), "utf-8")
"""


def without_a_reader(*arguments, setup=""):
    """The exit status and the standard error of a command whose output nobody reads."""
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-c", f"{AS_ON_WINDOWS}\n{setup}\nmain()", *arguments]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    return result.returncode, result.stderr


@pytest.mark.parametrize("arguments", [["KH KD"], ["KH KD", "--json"], ["--file=plays", "--csv"]])
def test_a_closed_pipe_is_no_error_and_the_plays_are_recorded(arguments):
    Path("plays").write_text("KH KD\n" * 1000)
    assert without_a_reader("score", *arguments, "--session=game.json") == (0, "")
    assert Path("game.json").exists()


def test_a_command_that_prints_by_itself_stops_quietly():
    setup = "_init.command = click.Command('init', callback=lambda: print('x' * 100_000))"
    assert without_a_reader("init", setup=setup) == (141, "")


def test_an_invalid_argument_elsewhere_is_still_an_error():
    setup = "_init.command = click.Command('init', callback=fail)"
    assert without_a_reader("init", setup=setup) == (2, "error: Invalid argument\n")
