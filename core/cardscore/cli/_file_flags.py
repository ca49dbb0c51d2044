"""The flags of the commands that can take their cards from a file."""

from collections.abc import Callable
from dataclasses import dataclass

import click

from .._base.errors import InputError
from ._flags import Command, gathering


@dataclass(frozen=True)
class FileFlags:
    file: str | None
    column: tuple[str, ...]
    steps: bool
    as_csv: bool

    def check(self, cards: tuple[str, ...], as_json: bool) -> None:
        for clash, problem in (
            (cards and self.file is not None, "give either cards or --file, not both"),
            (
                (self.column or self.as_csv) and self.file is None,
                "--column and --csv go with --file",
            ),
            (self.as_csv and as_json, "give either --csv or --json, not both"),
            (self.steps and self.file is not None and not as_json, "--steps goes with --json"),
        ):
            if clash:
                raise InputError(problem)


def file_flags(purpose: str) -> Callable[[Command], Command]:
    return gathering(
        "source",
        FileFlags,
        click.option("--file", metavar="PATH", help=f"{purpose}; - is standard input."),
        click.option("--column", multiple=True, metavar="NAME", help="The file's column of cards."),
        click.option("--steps", is_flag=True, help="Show every step: with --file, in the --json."),
        click.option("--csv", "as_csv", is_flag=True, help="With --file, print CSV."),
    )
