"""The group of commands, and the one place where an error becomes a message and an exit status."""

import importlib
import io
import sys
from typing import Any

import click

from .._base.errors import CardscoreError, unknown
from . import _output

_COMMANDS = (
    "score",
    "compare",
    "best",
    "odds",
    "play",
    "session",
    "plugins",
    "check",
    "init",
    "new",
)


def _debug_option() -> click.Option:
    def remember(context: click.Context, _: object, value: bool) -> None:
        context.meta["debug"] = value or context.meta.get("debug")

    help = "Show the traceback of an error."
    return click.Option(["--debug"], is_flag=True, expose_value=False, callback=remember, help=help)


class _Commands(click.Group):
    """Imports a command only when it is used, so that `score` doesn't wait for numpy."""

    def list_commands(self, context: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name not in _COMMANDS:
            if context.resilient_parsing:
                return None
            context.fail(unknown("command", name, _COMMANDS))
        if name not in self.commands:
            self.add_command(importlib.import_module(f"._{name}", __package__).command, name)
            self.commands[name].name = name
            self.commands[name].params.append(_debug_option())
        return self.commands[name]

    def invoke(self, context: click.Context) -> Any:
        try:
            try:
                return super().invoke(context)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _output.silence()
            context.exit(0)
        except KeyboardInterrupt:
            context.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            if context.meta.get("debug"):
                import traceback

                traceback.print_exc()
            if isinstance(error, OSError):
                _output.silence()
            _output.warn(f"error: {_message(error)}")
            context.exit(2)


def _message(error: Exception) -> str:
    if isinstance(error, CardscoreError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return f"unexpected {type(error).__name__}: {error}. --debug shows where."


@click.group(
    cls=_Commands,
    params=[_debug_option()],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="cardscore", message="cardscore %(version)s")
def main() -> None:
    """Score card plays through plugins, and explain every point.

    \b
    Examples:
      cardscore score "KH KD 2S" --with face-bonus
      cardscore odds --help
    """
    sys.set_int_max_str_digits(1_000_000)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
