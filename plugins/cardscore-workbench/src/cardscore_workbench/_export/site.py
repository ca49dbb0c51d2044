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
from .packages import Packages
from .runtime import write_runtime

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
    if "run" in engine.to_config():
        Run(engine, seed=0)  # A faulty game fails here, and not in a tester's browser.
    bench = Bench.of(engine)
    packages = _packages_for(bench, engine, workbench)
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
        draft = Path(scratch)
        wheels = write_runtime(draft / "runtime", Path(runtime) if runtime else None)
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
    for name in sorted(set(_plugin_names(bench.config))):
        if name in bench.local:
            local[_file_of(name, bench.local[name])].append(name)
        elif about := catalogue.about(name):
            packages.add(about.package, name)
    game: dict[str, Any] = {"config": bench.config, "version": bench.version, "local": {}}
    for number, (file, names) in enumerate(local.items()):
        packages.add_imports_of(file)
        packages.files[f"game/{number}/{file.name}"] = file.read_bytes()
        game["local"][f"{number}/{file.name}"] = names
    packages.files["game/game.json"] = json.dumps(game | {"has_workbench": has_workbench}).encode()
    return packages


def _plugin_names(config: Mapping[str, Any]) -> Iterator[str]:
    def dotted(items: Mapping[str, Any], prefix: str = "") -> Iterator[str]:
        for name, item in items.items():
            is_nested = isinstance(item, Mapping) and "price" not in item
            yield from dotted(item, f"{prefix}{name}.") if is_nested else [prefix + name]

    def listed(names: str | list[str]) -> list[str]:
        return [names] if isinstance(names, str) else names

    run, defined = config.get("run", {}), config.get("rules", {})
    names = [entry["name"] for entry in (config["calculator"], *config["classifiers"])]
    names += [*dotted(run.get("items", {})), *listed(run.get("start", []))]
    names += [name for bosses in run.get("bosses", {}).values() for name in listed(bosses)]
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
        for name, data in files.items():
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
