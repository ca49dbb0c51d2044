"""The group of commands, and the one place where an error becomes a message and an exit status."""

import contextlib
import signal
import sys
from collections.abc import Iterator
from typing import Any

import click
from importlib_metadata import EntryPoint

from cardscore_core import CardscoreError, InputError, PluginError
from cardscore_core.host import discovery
from cardscore_core.words import printable

from .._base import limits
from . import _output, _streams
from ._hints import worded

_COMMANDS = "cardscore.commands"


def _debug_option() -> click.Option:
    def remember(context: click.Context, _: object, value: bool) -> None:
        context.meta["debug"] = value or context.meta.get("debug")

    help = "Show the traceback of an error."
    return click.Option(["--debug"], is_flag=True, expose_value=False, callback=remember, help=help)


class _Commands(click.Group):
    """Imports a command only when it is used, so that `score` doesn't wait for numpy."""

    def list_commands(self, context: click.Context) -> list[str]:
        """Ours by name, and then those of other packages."""
        names = discovery.installed(_COMMANDS)
        return sorted(names, key=lambda name: (not _built_in(name), name))

    def get_command(self, context: click.Context, name: str) -> click.Command | None:
        if name.partition("@")[0] not in discovery.installed(_COMMANDS):
            if context.resilient_parsing:
                return None
            context.fail(str(InputError.unknown("command", name, self.list_commands(context))))
        command = _load_command(name)
        _offer_debug(command)
        return command

    def parse_args(self, context: click.Context, arguments: list[str]) -> list[str]:
        _streams.unify_broken_pipes()  # This early, since --help prints while it is parsed.
        with _safe_usage_errors():
            return super().parse_args(context, arguments)

    def invoke(self, context: click.Context) -> Any:
        try:
            sys.set_int_max_str_digits(limits.DIGITS)
            _streams.prepare()
            try:
                with _safe_usage_errors():
                    return super().invoke(context)
            finally:
                _output.flush()
        except BrokenPipeError:
            _output.silence()
            context.exit(_output.READER_LEFT)
        except KeyboardInterrupt:
            # A second Ctrl-C must not cut the exit short. Only the main thread may set a handler.
            with contextlib.suppress(ValueError):
                signal.signal(signal.SIGINT, lambda number, frame: None)
            if status := context.meta.get(_output.SAVE_STATUS):
                _output.warn(f"Interrupted. {status}")
            context.exit(130)
        except (click.ClickException, click.exceptions.Exit, click.Abort):
            raise
        except Exception as error:
            if context.meta.get("debug"):
                import traceback

                for line in traceback.format_exc().splitlines():
                    _output.warn(line)
            if isinstance(error, OSError):
                _output.silence()
            message, status = _message(error), context.meta.get(_output.SAVE_STATUS, "")
            if status not in message:
                sentence = message if message.endswith("?") else message.rstrip(".") + "."
                message = f"{sentence} {status}"
            _output.warn(f"error: {message}")
            context.exit(2)


def _built_in(name: str) -> EntryPoint | None:
    claims = discovery.installed(_COMMANDS).get(name, ())
    return next((point for point in claims if point.module.startswith("cardscore.cli.")), None)


def _load_command(name: str) -> click.Command:
    """No package can replace a built-in command. A broken one fails only when it is run."""
    try:
        point = _built_in(name) or discovery.find(_COMMANDS, name, "command")
        command = discovery.load(point, "command")
        if not isinstance(command, click.Command):
            package = discovery.package_of(point)
            raise PluginError(f'command "{name}" (package {package}) is no click command')
    except CardscoreError as error:
        failure = error

        def fail() -> None:
            raise failure

        settings = {"ignore_unknown_options": True, "allow_extra_args": True}
        help = "BROKEN. Run it to see why."
        return click.Command(name, settings, fail, help=help, add_help_option=False)
    command.name = name
    return command


def _offer_debug(command: click.Command) -> None:
    if not any("--debug" in parameter.opts for parameter in command.params):
        command.params.append(_debug_option())
        for inner in getattr(command, "commands", {}).values():
            _offer_debug(inner)


@contextlib.contextmanager
def _safe_usage_errors() -> Iterator[None]:
    """click quotes a bad argument as it came, escape codes and all."""
    try:
        yield
    except click.UsageError as error:
        text = error.format_message()
        if text.replace("\n", "").replace("\t", "").isprintable():
            raise
        raise click.UsageError(printable(text), error.ctx) from None


def _message(error: Exception) -> str:
    if isinstance(error, CardscoreError):
        return worded(error)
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
