"""Pyodide and the packages that cardscore needs in a browser: pinned, fetched once, and cached.

They never come from this machine's own Python, whose packages go by its version.
"""

import hashlib
import importlib.util
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from platformdirs import user_cache_path

from cardscore import InputError

PYODIDE, PYTHON, _PLATFORM = "314.0.8", "3.14.2", "pyemscripten_2026_0_wasm32"
_ARCHIVE = f"pyodide-{PYODIDE}.tgz"
_COMPILED, _PURE = f"cp314-cp314-{_PLATFORM}.whl", "py3-none-any.whl"
# fmt: off
_SHA256 = {
    _ARCHIVE:
        "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    f"msgspec-0.23.0-{_COMPILED}":
        "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831",
    f"numpy-2.6.0-{_COMPILED}":
        "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    f"importlib_metadata-10.2.0-{_PURE}":
        "c7a4bf1c7479601f6b8e437cfc14f4f77028ba62a8f34ae95cd93d9774dfba51",
    f"lazy_importer-0.1.0-{_PURE}":
        "bd93fab7bef18e842eea02b839410954d37889140dc64ca4d9680aec6880c739",
    f"pluggy-1.7.0-{_PURE}":
        "7dd7b0d8832ba3cb632c306926ded123429211b83641b35dc5c41ad2d34f9bec",
    f"tomli_w-1.2.0-{_PURE}":
        "188306098d013b691fcadc011abd66727d3c414c571bb01b1a174ba8c983cf90",
    f"zipp-4.1.2-{_PURE}":
        "b30cb6cd253122169c47de245ca24a86bac2a5d3802ba15bf7ba6414eb9e144d",
}
# fmt: on
WHEELS = {file.partition("-")[0].replace("_", "-"): file for file in _SHA256 if file != _ARCHIVE}
"""Each file, by its package."""
_OF_PYODIDE = (
    "pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip",
)  # fmt: skip
_SECONDS = 600

_NPM = ["npm", "pack", f"pyodide@{PYODIDE}"]
_PIP = [
    "pip", "download", "--no-deps", "--only-binary=:all:", f"--platform={_PLATFORM}",
    f"--python-version={PYTHON}",
    *(f"{name}=={file.split('-')[1]}" for name, file in WHEELS.items()),
]  # fmt: skip
_HOW_TO_SUPPLY = (
    f"On any machine, run `{' '.join(_NPM)}` and `{' '.join(_PIP)}` in one folder, "
    "and give that to --runtime."
)


def downloads(supplied: Path | None) -> Path:
    """A folder that has every file, whole. One that is damaged in the cache is fetched again."""
    folder = supplied or user_cache_path("cardscore") / "runtime"
    for name in _SHA256:
        if not supplied and not _is_whole(folder / name):
            _fetch(_NPM if name == _ARCHIVE else _PIP, name, folder)
        if not (folder / name).is_file():
            raise InputError(f"{folder} has no {name}. {_HOW_TO_SUPPLY}")
        if not _is_whole(folder / name):
            raise InputError(f"{folder / name} is damaged, as its hash is wrong. {_HOW_TO_SUPPLY}")
    return folder


def is_compiled(wheel: str) -> bool:
    return wheel.endswith(_COMPILED)


def write_runtime(source: Path, folder: Path) -> None:
    """Pyodide and the compiled wheels, which a page loads as they are."""
    folder.mkdir()
    with tarfile.open(source / _ARCHIVE) as archive:
        for name in _OF_PYODIDE:
            member = archive.extractfile(f"package/{name}")
            assert member
            # A browser refuses a module of the wrong type, and some hosts don't know .mjs.
            (folder / name.replace(".mjs", ".js")).write_bytes(member.read())
    for wheel in filter(is_compiled, WHEELS.values()):
        shutil.copyfile(source / wheel, folder / wheel)


def _is_whole(path: Path) -> bool:
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == _SHA256[path.name]


def _fetch(command: list[str], wanted: str, cache: Path) -> None:
    program, *arguments = command
    has_own_pip = program == "pip" and importlib.util.find_spec("pip")
    start = [sys.executable, "-m", "pip"] if has_own_pip else [shutil.which(program) or ""]
    problem = f"the site needs {wanted}, but {program}"
    if not start[0]:
        raise InputError(f"{problem} is not installed. {_HOW_TO_SUPPLY}")
    cache.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=cache) as scratch:
        try:
            done = subprocess.run(
                [*start, *arguments],
                cwd=scratch,
                capture_output=True,
                timeout=_SECONDS,
                check=False,
            )
        except (subprocess.SubprocessError, OSError) as error:
            raise InputError(f"{problem} failed: {error}. {_HOW_TO_SUPPLY}") from None
        if done.returncode:
            said = done.stderr.decode(errors="replace").strip().splitlines()[-3:]
            raise InputError(f"{problem} failed: {' '.join(said)}\n{_HOW_TO_SUPPLY}")
        for path in Path(scratch).iterdir():
            if path.name in _SHA256:
                path.replace(cache / path.name)
