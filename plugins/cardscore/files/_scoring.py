"""An answer for each row of a file. A bad row gives its error, and the others go on."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from cardscore_core import FactError, InputError, PluginError

from .._engine.engine import Engine
from .._engine.internals import context_for, score_in
from .._engine.result import Result
from .._engine.session import Session
from .._engine.showdown import Showdown
from .._moves.context import CONTEXT_NAMES
from ._play_file import PlayFile
from ._rows import Row, RowFile
from ._showdown_file import ShowdownFile

T = TypeVar("T")


def score_rows(
    rows: PlayFile, scorer: Engine | Session, **defaults: Any
) -> Iterator[tuple[Row, Result | InputError]]:
    """Score each row by an engine, or play it in a session, with these defaults for its context."""
    if isinstance(scorer, Session):
        session = scorer

        def play(row: Row) -> Result:
            arguments = dict(row.arguments(defaults))
            for name in sorted(row.context.keys() & {"history", "state"}):
                if arguments.pop(name):
                    raise InputError(
                        f"the row has its own {name}, which --session would contradict"
                    )
            return session.play(row.cards, **arguments)

        context_for(session.engine, **defaults)
        return _answers(rows, play)
    engine, default_context = scorer, context_for(scorer, **defaults)
    defaults["seed"] = default_context.seed

    def score(row: Row) -> Result:
        if row.context:
            return engine.score(row.cards, **row.arguments(defaults))
        return score_in(engine, row.cards, default_context)

    return _answers(rows, score)


def compare_rows(
    rows: ShowdownFile, engine: Engine, **defaults: Any
) -> Iterator[tuple[Row, Showdown | InputError]]:
    """Hold each row's showdown, with these defaults for the arguments of `Engine.compare`."""
    _check_defaults(engine, defaults)
    return _answers(rows, lambda row: engine.compare(row.cards.values(), **row.arguments(defaults)))


def best_of_rows(
    rows: PlayFile, engine: Engine, find: Callable[..., list[Result]], **defaults: Any
) -> Iterator[tuple[Row, Result | InputError]]:
    """The first play that `find`, such as `best_plays`, gives for each row's cards, held or not."""
    _check_defaults(engine, defaults)

    def best(row: Row) -> Result:
        arguments = dict(row.arguments(defaults))
        cards = engine.parse(row.cards) + engine.parse(arguments.pop("held", ()))
        return find(engine, cards, **arguments)[0]

    return _answers(rows, best)


def _check_defaults(engine: Engine, defaults: Mapping[str, Any]) -> None:
    """A bad default fails once, rather than on every row."""
    context_for(engine, **{name: defaults[name] for name in CONTEXT_NAMES if name in defaults})
    engine.parse(defaults.get("board") or ())


def _answers(rows: RowFile, answer: Callable[[Row], T]) -> Iterator[tuple[Row, T | InputError]]:
    for row in rows:
        try:
            found = row.error or answer(row)
        except (InputError, PluginError) as error:
            if not (isinstance(error, InputError) and _is_fault_of_row(error, row, rows)):
                raise error.at(f"{rows.name}:{row.line}") from error
            found = error
        yield row, found


def _is_fault_of_row(error: InputError, row: Row, rows: RowFile) -> bool:
    """Any other fault, such as a fact that no CSV row can give, would fail every row."""
    if isinstance(error, PluginError):
        return "state" in row.context
    return rows.is_json or not isinstance(error, FactError)
