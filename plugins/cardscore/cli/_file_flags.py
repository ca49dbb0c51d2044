"""The flags of the commands that can take their cards from a file."""

from collections.abc import Callable
from dataclasses import dataclass

import click

from cardscore_core import InputError

from ._flags import Command, gathering


@dataclass(frozen=True)
class FileFlags:
    file: str | None
    column: tuple[str, ...]
    steps: bool
    as_csv: bool
    encoding: str | None

    def check(self, cards: tuple[str, ...], as_json: bool) -> None:
        if self.file is None:
            if self.column or self.as_csv:
                raise InputError("--column and --csv go with --file")
            if self.encoding is not None:
                raise InputError("--encoding goes with --file")
        elif cards:
            raise InputError("give either cards or --file, not both")
        elif self.as_csv and as_json:
            raise InputError("give either --csv or --json, not both")
        elif self.steps and not as_json:
            raise InputError("--steps goes with --json" + ", in place of --csv" * self.as_csv)


def file_flags(purpose: str) -> Callable[[Command], Command]:
    return gathering(
        "source",
        FileFlags,
        click.option("--file", metavar="PATH", help=f"{purpose}; - is standard input."),
        click.option("--column", multiple=True, metavar="NAME", help="The file's column of cards."),
        click.option("--encoding", metavar="NAME", help="The file's encoding, such as cp1251."),
        click.option("--steps", is_flag=True, help="Show every step: with --file, in the --json."),
        click.option("--csv", "as_csv", is_flag=True, help="With --file, print CSV."),
    )
