"""Pyodide and the two compiled packages, fetched by npm and pip at pinned versions, and cached."""

import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from cardscore import InputError

PYODIDE, _PYTHON, _PLATFORM = "314.0.8", "3.14", "pyemscripten_2026_0_wasm32"
WHEELS = {"msgspec": "0.23.0", "numpy": "2.6.0rc1"}
_USED = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide-lock.json",
    "python_stdlib.zip",
)
_SECONDS = 600

_ARCHIVE = f"pyodide-{PYODIDE}.tgz"
_FOR_WASM = [
    "--no-deps",
    "--only-binary=:all:",
    f"--platform={_PLATFORM}",
    f"--python-version={_PYTHON}",
]
_COMMANDS = {
    _ARCHIVE: ["npm", "pack", f"pyodide@{PYODIDE}"],
    **{
        f"{name}-{version}-cp314-cp314-{_PLATFORM}.whl": [
            "pip",
            "download",
            *_FOR_WASM,
            f"{name}=={version}",
        ]
        for name, version in WHEELS.items()
    },
}
"""Each file, and the command that fetches it."""


def write_runtime(folder: Path, supplied: Path | None) -> dict[str, str]:
    """Returns each wheel's file name, by its package."""
    source = supplied or user_cache_path("cardscore") / "runtime"
    for name in _COMMANDS:
        if supplied and not (source / name).is_file():
            raise InputError(f"{supplied} has no {name}. {_how_to_supply()}")
        if not (source / name).is_file():
            _fetch(name, source)
    folder.mkdir()
    try:
        with tarfile.open(source / _ARCHIVE) as archive:
            for name in _USED:
                member = archive.extractfile(f"package/{name}")
                (folder / _served_as(name)).write_bytes(member.read() if member else b"")
    except (tarfile.TarError, KeyError, EOFError) as error:
        raise InputError(
            f"{source / _ARCHIVE} is damaged ({error}). Delete it, and try again"
        ) from None
    wheels = {name.partition("-")[0]: name for name in _COMMANDS if name != _ARCHIVE}
    for name in wheels.values():
        shutil.copyfile(source / name, folder / name)
    return wheels


def _served_as(name: str) -> str:
    """A browser refuses a module of the wrong type, and some hosts don't know .mjs."""
    return name.replace(".mjs", ".js")


def _fetch(name: str, cache: Path) -> None:
    program, *arguments = _COMMANDS[name]
    start = [sys.executable, "-m", "pip"] if program == "pip" else [shutil.which(program) or ""]
    if not start[0]:
        raise InputError(
            f"the site needs {name}, but {program} is not installed. {_how_to_supply()}"
        )
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        try:
            quietly = {"capture_output": True, "timeout": _SECONDS, "check": True}
            subprocess.run([*start, *arguments], cwd=scratch, **quietly)  # type: ignore[call-overload]
            Path(scratch, name).replace(cache / name)
        except (subprocess.SubprocessError, OSError):
            problem = (
                f"the site needs {name}, and {program} couldn't fetch it. Is the network down?"
            )
            raise InputError(f"{problem} {_how_to_supply()}") from None


def _how_to_supply() -> str:
    commands = " and ".join(f"`{' '.join(command)}`" for command in _COMMANDS.values())
    return f"On any machine, run {commands} in one folder, and give that to --runtime."
