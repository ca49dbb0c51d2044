"""Runs the examples of a page of the manual.

In order: a block that starts with a `# name.ext` line is saved as that file, a `console` block is
run and compared (`...` stands for any text), and a `pycon` block is a doctest.
"""

import doctest
import importlib
import re
import shlex
import sys
from pathlib import Path

from helpers import cli

FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_examples(text, changed=()):
    """Returns how many ran. One that matches a pattern in `changed` may print something else."""
    names, count = {"__name__": "example"}, 0
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", text, re.S | re.M):
        if file := re.match(r"# ([\w.-]+\.\w+)\n", block):
            Path(file[1]).write_text(block[file.end() :], "utf-8")
            if file[1].endswith(".py"):  # Another release's page may have had one of this name.
                sys.modules.pop(file[1].removesuffix(".py"), None)
            importlib.invalidate_caches()
        elif language == "console":
            count += run_commands(block, changed)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
            for example in test.examples:
                if matches(example.source, changed):
                    example.want = "..."
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
            count += len(test.examples)
    return count


def run_commands(block, changed):
    commands = re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.M)
    for command, expected in commands:
        program, *arguments = shlex.split(command)
        result = cli(*arguments)
        assert program == "cardscore"
        if matches(command, changed):
            assert result.output.startswith("error:") == expected.startswith("error:"), command
        else:
            is_right = doctest.OutputChecker().check_output(expected, result.output, FLAGS)
            assert is_right, f"$ {command}\n{result.output}"
    return len(commands)


def matches(source, patterns):
    return any(re.match(pattern, source) for pattern in patterns)
