"""`cardscore init`."""

from importlib.resources import files
from pathlib import Path

import click

from .._base.errors import InputError
from .._config.config_files import find_config
from ._output import say


@click.command()
def command() -> None:
    """Write a commented cardscore.toml in this folder.

    \b
    Example:
      cardscore init
    """
    path, earlier = Path("cardscore.toml"), find_config(Path.cwd())
    starter = files(__package__).joinpath("templates/cardscore.toml.txt").read_bytes()
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left untouched") from None
    say(f"Wrote {path}. Edit it, then try: cardscore score KH KD")
    if earlier:
        say(f"In this folder it now takes the place of {earlier}.")
