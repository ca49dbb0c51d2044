"""`cardscore export`."""

import contextlib
from pathlib import Path

import click

from cardscore.cli import RuleFlags, console, json_flag, rule_flags

_PATH = click.Path(path_type=Path, readable=False)


@click.command()
@click.argument("folder", type=_PATH)
@click.option("--zip", "zipped", is_flag=True, help="Also write FOLDER.zip, as itch.io takes it.")
@click.option("--workbench", is_flag=True, help="Include Score, Game, Balance and the editor.")
@click.option("--title", help="The game's name on the page. By default, the folder's.")
@click.option("--runtime", type=_PATH, help="A folder with the downloads, in place of the network.")
@click.option("--serve", is_flag=True, help="Then serve it to this machine, and open it.")
@rule_flags
@json_flag
def command(
    folder: Path,
    zipped: bool,
    workbench: bool,
    title: str | None,
    runtime: Path | None,
    serve: bool,
    rules: RuleFlags,
    as_json: bool,
) -> None:
    """Write a static site on which anyone can play the game, with no Python.

    \b
    Example:
      cardscore export site --zip --serve
    """
    from cardscore_runs import EXAMPLE

    from .site import export, own_files_in

    has_rules = rules.path or rules.with_ or rules.calculator
    engine = rules.engine(in_round=True, example=None if has_rules else EXAMPLE)
    title = title or folder.resolve().name
    written = export(
        engine, folder, title=title, workbench=workbench, zipped=zipped, runtime=runtime
    )
    if as_json:
        console.print_json({"folder": str(folder), "zip": str(written) if zipped else None})
    else:
        what = "the game" if has_rules else "the example game"
        console.say(f"Wrote {what} to {folder}" + (f", and to {written.name}." if zipped else "."))
        if own := own_files_in(folder):
            console.say(f"Anyone who has the site can read {', '.join(own)}.")
        if not serve:
            console.say("To try it, add --serve.")
    if serve:
        _serve(folder)


def _serve(folder: Path) -> None:
    import threading
    import webbrowser

    from .serving import server_of

    with server_of(folder) as server, contextlib.suppress(KeyboardInterrupt):
        address = f"http://127.0.0.1:{server.server_port}/"
        console.note(f"the site is at {address}  (Ctrl-C stops it)")
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()
