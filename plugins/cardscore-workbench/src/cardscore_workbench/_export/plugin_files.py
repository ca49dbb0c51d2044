"""What a plugin's own file needs: the modules that it imports, and the files that it reads."""

import ast
import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from cardscore import InputError

_SECONDS = 120


def refusal(user: str, reason: str) -> InputError:
    return InputError(f"{user} can't run in a browser: {reason}")


def imports_in(file: Path) -> Iterator[str]:
    """But for those that it only tries."""
    tree = ast.parse(file.read_bytes())
    tries = (node for node in ast.walk(tree) if isinstance(node, ast.Try) and node.handlers)
    optional = {inner for node in tries for part in node.body for inner in ast.walk(part)}
    for node in (node for node in ast.walk(tree) if node not in optional):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def entries_of(name: str, config: object) -> Iterator[dict[str, Any]]:
    """The tables of a config that give a plugin its options."""
    if isinstance(config, dict):
        if config.get("name") == name:
            yield config
        config = list(config.values())
    if isinstance(config, list):
        for part in config:
            yield from entries_of(name, part)


def files_named_in(file: Path, options: Iterable[object], folder: Path) -> Iterator[str]:
    """Those in a folder whose paths a plugin or its options spell out: whole, or in two parts."""
    nodes = (
        node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.Constant)
    )
    values = [*options, *(node.value for node in nodes)]
    texts = {value for value in values if isinstance(value, str) and len(value) < 200}
    folders = [text for text in texts if text.strip("./") and _kind(folder / text) == "folder"]
    for text in sorted({*texts, *(f"{inner}/{text}" for inner in folders for text in texts)}):
        if _kind(folder / text) != "file":
            continue
        if Path(text).is_absolute() or ".." in Path(text).parts:
            raise refusal(file.name, f"it names {text}, which is outside its folder")
        yield Path(text).as_posix()


def _kind(path: Path) -> str | None:
    with contextlib.suppress(OSError, ValueError):  # Not every text can be a path.
        return "file" if path.is_file() else "folder" if path.is_dir() else None
    return None


def check_with_only(files: Mapping[str, bytes]) -> None:
    """Try the game's plugins in a folder that has just these files, as a browser will."""
    with tempfile.TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(data)
        command = [sys.executable, "-m", f"{__package__}.trial", str(Path(folder, "game"))]
        with contextlib.suppress(subprocess.TimeoutExpired):
            done = subprocess.run(command, capture_output=True, timeout=_SECONDS, check=False)
            if done.returncode and done.stderr:
                last_line = done.stderr.decode(errors="replace").splitlines()[-1]
                plugin, _, reason = last_line.rpartition("\t")
                raise refusal(plugin or "A plugin", reason)
