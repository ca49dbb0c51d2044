"""The licence notices of all that a site carries."""

import sysconfig
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .runtime import PYODIDE, PYTHON

_PYODIDE = f"""\
This site runs on Pyodide {PYODIDE}, unchanged, under the Mozilla Public License 2.0.
The licence: https://mozilla.org/MPL/2.0/
Its source, with the notices of the libraries built into it: https://github.com/pyodide/pyodide
"""
_PYTHON = f"""\
Pyodide holds Python {PYTHON}. Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
The licence: https://docs.python.org/3/license.html
"""


def notices(files: Mapping[str, bytes], wheels: Iterable[Path]) -> str:
    """`files` are those of the Python packages, by their paths."""
    pythons = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    parts = {"Pyodide": _PYODIDE, "Python": _PYTHON}
    if pythons.is_file():
        parts["Python"] += "\n" + pythons.read_text("utf-8")
    for name, data in sorted(
        [*files.items(), *(file for wheel in wheels for file in unzipped(wheel))]
    ):
        if is_a_notice(name):
            parts[name] = data.decode(errors="replace")
    return "\n\n".join(f"{name}\n{'=' * len(name)}\n\n{text}" for name, text in parts.items())


def is_a_notice(path: str) -> bool:
    folder, _, rest = path.lower().partition("/")
    return folder.endswith(".dist-info") and any(w in rest for w in ("licen", "copying", "notice"))


def unzipped(wheel: Path) -> Iterator[tuple[str, bytes]]:
    with zipfile.ZipFile(wheel) as archive:
        yield from (
            (each.filename, archive.read(each)) for each in archive.filelist if not each.is_dir()
        )
