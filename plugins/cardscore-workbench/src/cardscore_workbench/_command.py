"""`cardscore serve`."""

import os
import socket
import sys
import threading
import webbrowser

import click

from cardscore import InputError
from cardscore.cli import RuleFlags, SituationFlags, console, rule_flags, situation_flags

HOST = "127.0.0.1"


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8052,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1; 0 takes any free one.",
)
@click.option("--no-open", is_flag=True, help="Don't open the browser.")
@rule_flags
@situation_flags
def serve(port: int, no_open: bool, rules: RuleFlags, situation: SituationFlags) -> None:
    """Open the workbench: build a ruleset, watch it score, balance it and play it.

    \b
    Example:
      cardscore serve --with face-bonus
    """
    import uvicorn  # Here, so that `cardscore --help` stays quick.

    from ._app import create_app
    from ._following import Following

    files = Following(rules, situation)
    sys.set_int_max_str_digits(0)  # Scores are sent whole. Requests have a limit of their own.
    with _listening(port) as listener:
        port = listener.getsockname()[1]
        address = f"http://{HOST}:{port}/"
        console.say(f"The workbench is at {address}  (Ctrl-C stops it)")
        sys.stdout.flush()
        if not no_open:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        app = create_app(files, port)
        config = uvicorn.Config(app, log_level="warning", ws="none", timeout_graceful_shutdown=1)
        uvicorn.Server(config).run(sockets=[listener])


def _listening(port: int) -> socket.socket:
    try:
        return socket.create_server((HOST, port))
    except OSError as error:
        cause = os.strerror(error.errno).lower() if error.errno else error
        raise InputError(
            f"can't listen on port {port}: {cause}. Choose another with --port; 0 takes any."
        ) from None
