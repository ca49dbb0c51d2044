"""A process that loads an exported game's plugins and plays with each, to see what they read."""

import contextlib
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from cardscore import CardscoreError, Engine, catalogue
from cardscore.analysis import greedy
from cardscore.rounds import Round


@contextlib.contextmanager
def _reporting(file: str) -> Iterator[None]:
    """End with the plugin's file and the one that it lacks. Other faults are the game's to show."""
    try:
        yield
    except CardscoreError as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, FileNotFoundError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, FileNotFoundError):
            sys.exit(f"{Path(file).name}\t{Path(cause.filename or 'a file').name}")


def main(folder: str) -> None:
    os.chdir(folder)
    game = json.loads(Path("game.json").read_text("utf-8"))
    setting = {key: game["config"][key] for key in ("calculator", "deck") if key in game["config"]}
    for file, names in game["local"].items():
        for name in names:
            with _reporting(file):
                plugins = catalogue.local_plugins(file)
                own = setting["calculator"]["name"] == name
                config = setting | {"classifiers": [] if own else [name]}
                played = Round(Engine.from_config(config, plugins=plugins), plays=1, seed=0)
                played.discard([0])
                played.play(greedy(played.view())[1])


if __name__ == "__main__":
    main(sys.argv[1])
