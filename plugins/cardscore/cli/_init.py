"""`cardscore init`."""

from importlib.resources import files
from pathlib import Path

import click

from cardscore_core import InputError
from cardscore_core.host import discovery

from .._config.config_files import find_config
from ..catalogue._about import GAMES
from ._output import say


@click.command()
@click.option("--run", "is_game", is_flag=True, help="Write out the example game, to edit.")
def command(is_game: bool) -> None:
    """Write a commented cardscore.toml in this folder.

    \b
    Examples:
      cardscore init
      cardscore init --run
    """
    path, earlier = Path("cardscore.toml"), find_config(Path.cwd())
    starter = files(__package__).joinpath("templates/cardscore.toml.txt").read_bytes()
    if is_game:
        game = discovery.find(GAMES, "run@cardscore", "game")
        starter = discovery.load(game, "game").example.encode()
    try:
        with path.open("xb") as file:
            file.write(starter)
    except FileExistsError:
        raise InputError(f"{path} already exists, and was left untouched") from None
    say(f"Wrote {path}. Edit it, then try: cardscore {'play run' if is_game else 'score KH KD'}")
    if earlier:
        say(f"In this folder it now takes the place of {earlier}.")
