"""The site's folder."""

import inspect
import io
import json
import os
import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path
from typing import Any

from cardscore import Engine, InputError, catalogue
from cardscore_runs import Run

from .._bench import Bench
from .notices import notices, unzipped
from .packages import MOST_BYTES, Packages
from .plugin_files import check_with_only, entries_of, files_named_in, refusal
from .runtime import WHEELS, downloads, is_compiled, write_runtime

_PAGE = Path(__file__).parents[1] / "page"
_MANIFEST = "cardscore-site.json"


def export(
    engine: Engine,
    folder: str | os.PathLike[str],
    *,
    title: str = "cardscore",
    workbench: bool = False,
    zipped: bool = False,
    runtime: str | os.PathLike[str] | None = None,
) -> Path:
    """Write a static site that plays an engine's game. Returns the folder, or else its zip file.

    The folder must be new, empty, or an earlier export. `runtime` is a folder with the downloads.
    """
    folder = Path(folder).resolve()
    archive = folder.with_name(f"{folder.name}.zip")
    _check_target(folder, archive if zipped else None)
    bench = Bench.of(engine)
    packages = _packages_for(bench, engine, workbench)
    source = downloads(Path(runtime) if runtime else None)
    wheels = {name: wheel for name, wheel in WHEELS.items() if is_compiled(wheel)}
    for name in WHEELS.keys() - wheels.keys():
        packages.files |= dict(unzipped(source / WHEELS[name]))
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch)
        write_runtime(source, draft / "runtime")
        licences = notices(packages.files, [source / wheel for wheel in wheels.values()])
        (draft / "licences.txt").write_text(licences, "utf-8")
        shutil.copytree(_PAGE, draft / "page", ignore=shutil.ignore_patterns("*.html", "*.ts"))
        (draft / "index.html").write_text(_index(title), "utf-8")
        (draft / "python.zip").write_bytes(_zipped(packages.files))
        about: dict[str, Any] = {
            "title": title,
            "version": bench.version,
            "has_workbench": workbench,
        }
        about |= {"wheels": wheels, "needs_numpy": packages.needs_numpy}
        (draft / _MANIFEST).write_text(json.dumps(about), "utf-8")
        if zipped:
            files = (path for path in sorted(draft.rglob("*")) if path.is_file())
            archive.write_bytes(
                _zipped({p.relative_to(draft).as_posix(): p.read_bytes() for p in files})
            )
        for part in list(draft.iterdir()):
            shutil.rmtree(folder / part.name, ignore_errors=True)
            part.replace(folder / part.name)
    return archive if zipped else folder


def _check_target(folder: Path, archive: Path | None) -> None:
    if folder.is_file():
        raise InputError(f"{folder} is a file. Give a folder for the site")
    if not (folder / _MANIFEST).exists() and any(folder.glob("[!.]*")):
        raise InputError(f"{folder} has other files. Give a new folder, or an earlier export")
    is_ours = archive and zipfile.is_zipfile(archive) and zipfile.Path(archive, _MANIFEST).exists()
    if archive and archive.exists() and not is_ours:
        raise InputError(f"{archive} is there already, and is no export")


def _packages_for(bench: Bench, engine: Engine, has_workbench: bool) -> Packages:
    packages, local = Packages(), defaultdict[Path, list[str]](list)
    for name in sorted(set(_plugin_names(bench.config, engine))):
        if name in bench.local:
            local[_file_of(name, bench.local[name])].append(name)
        elif about := catalogue.about(name):
            packages.add(about.package, name)
    game: dict[str, Any] = {"config": bench.config, "version": bench.version, "local": {}}
    for number, (file, names) in enumerate(local.items()):
        packages.add_imports_of(file)
        entries = [entry for name in names for entry in entries_of(name, bench.config)]
        options = [value for entry in entries for value in entry.values()]
        packages.files |= _with_its_data(file, options, f"game/{number}/")
        game["local"][f"{number}/{file.name}"] = names
    packages.files["game/game.json"] = json.dumps(game | {"has_workbench": has_workbench}).encode()
    if local:
        check_with_only({n: data for n, data in packages.files.items() if n.startswith("game/")})
    return packages


def _with_its_data(file: Path, options: list[object], place: str) -> dict[str, bytes]:
    """A plugin finds its files beside it, and those of the working folder in the site's own."""
    paths = {place + file.name: file}
    for folder, prefix in (file.parent, place), (Path.cwd(), "game/"):
        paths |= {prefix + name: folder / name for name in files_named_in(file, options, folder)}
    if sum(path.stat().st_size for path in paths.values()) > MOST_BYTES:
        raise refusal(file.name, f"a site carries at most {MOST_BYTES:,} bytes for one plugin")
    return {name: path.read_bytes() for name, path in paths.items()}


def own_files_in(folder: Path) -> list[str]:
    """The names of the plugin files that a site carries, and of their data."""
    with zipfile.ZipFile(folder / "python.zip") as archive:
        paths = (name for name in archive.namelist() if name.startswith("game/"))
        return sorted({Path(path).name for path in paths if path != "game/game.json"})


def _plugin_names(config: Mapping[str, Any], engine: Engine) -> Iterator[str]:
    """A faulty game fails here, and not in a tester's browser."""
    defined = config.get("rules", {})
    names = [entry["name"] for entry in (config["calculator"], *config["classifiers"])]
    names += Run(engine, seed=0).rule_names if "run" in config else ()
    yield from (name for name in names if name not in defined)
    yield from (rule["name"] for rule in defined.values() if "name" in rule)


def _file_of(name: str, plugin: object) -> Path:
    file = getattr(inspect.getmodule(plugin), "__file__", None)
    if not file or name not in catalogue.local_plugins(file):
        raise InputError(f"{name} can't go into a site, as it is no plugin of a file by that name")
    return Path(file)


def _index(title: str) -> str:
    page = (_PAGE / "index.html").read_text("utf-8")
    page = page.replace('<html lang="en">', f'<html lang="en" data-site="{_MANIFEST}">')
    return page.replace("cardscore workbench", escape(title))


def _zipped(files: Mapping[str, bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
