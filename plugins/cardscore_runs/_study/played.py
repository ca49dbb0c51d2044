"""People's runs. Their files are strangers' input, so only the moves are taken, and made again."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any

import msgspec

from cardscore import Engine, InputError
from cardscore.analysis import wilson
from cardscore.files import read_json
from cardscore.games import highest_first

from .._config.game import game_of
from .._config.table import shown
from .._run import Run, run_of
from .._saves.version import version_of
from .report import Row

FORMAT, VERSION = "cardscore-played", 2
MOST_RUNS, MOST_MOVES = 1_000, 5_000


class _Played(msgspec.Struct):
    seed: int
    moves: Annotated[list[list[Any]], msgspec.Meta(max_length=MOST_MOVES)]
    attempt: Annotated[str, msgspec.Meta(max_length=100)] | None = None


class _Record(msgspec.Struct):
    game: str
    runs: Annotated[list[_Played], msgspec.Meta(max_length=MOST_RUNS)]


def people_in(engine: Engine, paths: Iterable[str | os.PathLike[str]]) -> Row:
    """A run that several files have counts once, as far as it got."""
    runs: dict[tuple[int, str | None], Run] = {}
    for path in paths:
        for played, run in _replayed(engine, path):
            key = played.seed, played.attempt
            runs[key] = max(run, runs.get(key, run), key=lambda each: len(each.log))
    finished = [run for run in runs.values() if run.phase == "over"]
    wins, events = sum(run.won for run in finished), [e for run in runs.values() for e in run.log]
    won, lost = (Counter(e.round for e in events if e.kind == kind) for kind in ("won", "lost"))
    rounds = [
        {"round": n, "played": won[n] + lost[n], "passed": _share(won[n], won[n] + lost[n])}
        for n in range(1, len(Run(engine, seed=0).targets) + 1)
    ]
    bought = Counter(event.name.partition("#")[0] for event in events if event.kind == "buy")
    return {
        "samples": len(finished),
        "unfinished": len(runs) - len(finished),
        "wins": wins,
        "win_rate": _share(wins, len(finished)),
        "interval": list(wilson(wins, len(finished))),
        "rounds": rounds,
        "bought": dict(bought.most_common()),
    }


def _share(hits: int, count: int) -> float | None:
    return hits / count if count else None


def _replayed(engine: Engine, path: str | os.PathLike[str]) -> Iterator[tuple[_Played, Run]]:
    data = read_json(path)
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f'{path} is no record of runs, as it lacks "format": "{FORMAT}"')
    if data.get("version") not in range(1, VERSION + 1):
        version = shown(data.get("version"))
        raise InputError(
            f"{path} has the format's version {version}. This cardscore reads up to {VERSION}"
        )
    try:
        record = msgspec.convert(data, _Record)
    except msgspec.ValidationError as error:
        raise InputError.of(error).at(f"{path} is damaged") from None
    if record.game != (ours := version_of(engine)):
        raise InputError(
            f"{path} is from another version of the game: {shown(record.game)}, and not "
            f'"{ours}". Give --config the one that was exported, or leave the file out'
        )
    for number, played in enumerate(record.runs, 1):
        try:
            yield played, _made_again(engine, played.seed, played.moves)
        except InputError as error:
            raise InputError.of(error).at(f"{path}: run {number} can't have been played") from None


def _made_again(engine: Engine, seed: int, moves: Sequence[Any]) -> Run:
    """Cards go by their positions in the hand, when that is sorted highest first."""
    run = run_of(game_of(engine), seed)
    for move in moves:
        if run.phase == "round":
            run.round.arrange(highest_first(run.round.hand))
        run.apply(move)
    return run
