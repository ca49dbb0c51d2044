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

from .plugin_files import entries_of

_ADVICE = "Spell out the name of each file that it reads, and keep those beside it"


@contextlib.contextmanager
def _reporting(file: str, *, any_fault: bool) -> Iterator[None]:
    """End with the plugin's file and the reason. A fault in a play is else the game's to show."""
    try:
        yield
    except CardscoreError as error:
        cause: BaseException | None = error
        while cause and not isinstance(cause, FileNotFoundError):
            cause = cause.__cause__ or cause.__context__
        if isinstance(cause, FileNotFoundError):
            sys.exit(
                f"{Path(file).name}\tit reads {Path(cause.filename or 'a file').name}. {_ADVICE}"
            )
        if any_fault:
            sys.exit(f"{Path(file).name}\tit doesn't load away from its folder. {_ADVICE}")


def main(folder: str) -> None:
    os.chdir(folder)
    game = json.loads(Path("game.json").read_text("utf-8"))
    setting = {key: game["config"][key] for key in ("calculator", "deck") if key in game["config"]}
    for file, names in game["local"].items():
        with _reporting(file, any_fault=True):
            plugins = catalogue.local_plugins(file)
        entries = [e for n in names for e in [*entries_of(n, game["config"])] or [{"name": n}]]
        for entry in entries:
            with _reporting(file, any_fault=False):
                is_calculator = setting["calculator"]["name"] == entry["name"]
                config = setting | {"classifiers": [] if is_calculator else [entry]}
                played = Round(Engine.from_config(config, plugins=plugins), plays=1, seed=0)
                played.discard([0])
                played.play(greedy(played.view())[1])


if __name__ == "__main__":
    main(sys.argv[1])
