"""The Python that a site carries: cardscore, and what the game's own plugins need."""

import importlib.util
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from .._editable import is_editable
from .notices import is_a_notice
from .plugin_files import imports_in, refusal
from .runtime import PYTHON, WHEELS

_OURS = {
    "cardscore": ("cardscore_core", "cardscore", "cardscore_plugins", "cardscore_runs"),
    "cardscore-workbench": ("cardscore_workbench",),
}
_COMPILED = (".so", ".pyd", ".dll", ".dylib")
STDLIB = frozenset(Path(__file__).with_name("stdlib.txt").read_text("utf-8").split())
"""The modules of the standard library that Pyodide can import. A test holds it to that."""
_MARKERS = {
    "sys_platform": "emscripten",
    "platform_system": "Emscripten",
    "python_version": PYTHON.rpartition(".")[0],
    "python_full_version": PYTHON,
    "extra": "",
}
MOST_BYTES = 100_000_000


class Packages:
    def __init__(self) -> None:
        self.files: dict[str, bytes] = {}
        """By their paths in site-packages."""
        self.needs_numpy = False
        self._seen = set(_OURS)
        for name, modules in _OURS.items():
            self._take(metadata.distribution(name), _files_of_modules(modules), name)
        self.files = {path: data for path, data in self.files.items() if not _is_unused(path)}

    def add(self, package: str, user: str) -> None:
        """With all that it requires. An error names the `user`, which is a plugin or a file."""
        name = canonicalize_name(package)
        self.needs_numpy |= name == "numpy"
        if name in self._seen or name in WHEELS:
            return
        self._seen.add(name)
        try:
            found = metadata.distribution(name)
        except metadata.PackageNotFoundError:
            raise refusal(user, f"it needs {name}, which is not installed") from None
        self._take(found, _files_of(found), user)
        for needed in map(Requirement, found.requires or ()):
            if needed.marker is None or needed.marker.evaluate(_MARKERS):
                self.add(needed.name, user)

    def add_imports_of(self, file: Path) -> None:
        providers = metadata.packages_distributions()
        for module in sorted(set(imports_in(file)) - STDLIB):
            if module in sys.stdlib_module_names:
                raise refusal(file.name, f"it imports {module}, which a browser lacks")
            if any(module in ours for ours in _OURS.values()):
                continue
            owners = providers.get(module) or _owners_by_entry_point(module)
            if not owners:
                raise refusal(file.name, f"it imports {module}, which is in no installed package")
            for owner in owners:
                self.add(owner, file.name)

    def _take(
        self, found: metadata.Distribution, files: Iterable[tuple[str, Path]], user: str
    ) -> None:
        for name, path in files:
            if path.suffix in _COMPILED:
                raise refusal(user, f"the package {found.name} has compiled code")
            if "__pycache__" not in path.parts and path.is_file():
                self.files[name] = path.read_bytes()
        if sum(map(len, self.files.values())) > MOST_BYTES:
            raise refusal(user, f"a site carries at most {MOST_BYTES:,} bytes of packages")
        info = f"{canonicalize_name(found.name).replace('-', '_')}-{found.version}.dist-info"
        about = f"Metadata-Version: 2.1\nName: {found.name}\nVersion: {found.version}\n"
        self.files[f"{info}/METADATA"] = about.encode()
        self.files[f"{info}/entry_points.txt"] = (
            found.read_text("entry_points.txt") or ""
        ).encode()


def _is_unused(path: str) -> bool:
    return path.startswith(("cardscore_workbench/page/", "cardscore_workbench/_export/"))


def _files_of(found: metadata.Distribution) -> Iterator[tuple[str, Path]]:
    """An editable install lists none of its code, but its entry points lead there."""
    if is_editable(found) or not found.files:
        modules = {point.module.partition(".")[0] for point in found.entry_points}
        yield from _files_of_modules(modules or [found.name.replace("-", "_")])
        notices = (file for file in found.files or () if is_a_notice(file.as_posix()))
        yield from ((file.as_posix(), Path(str(file.locate()))) for file in notices)
        return
    for file in found.files:
        is_about_it = file.parts[0].endswith(".dist-info")
        if file.parts[0] != ".." and (not is_about_it or is_a_notice(file.as_posix())):
            yield file.as_posix(), Path(str(file.locate()))


def _files_of_modules(names: Iterable[str]) -> Iterator[tuple[str, Path]]:
    for spec in filter(None, map(importlib.util.find_spec, sorted(names))):
        if spec.origin and spec.submodule_search_locations is None:
            yield Path(spec.origin).name, Path(spec.origin)
        for folder in map(Path, spec.submodule_search_locations or ()):
            for path in sorted(folder.rglob("*")):
                name = path.relative_to(folder.parent).as_posix()
                if "/." not in name:
                    yield name, path


def _owners_by_entry_point(module: str) -> list[str]:
    points = metadata.entry_points(group="cardscore")
    return sorted({p.dist.name for p in points if p.dist and p.module.partition(".")[0] == module})
