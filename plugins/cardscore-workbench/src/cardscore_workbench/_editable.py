"""The plugins that are installed with `pip install -e`, whose files may be edited."""

import functools
import importlib.util
import json
from importlib import metadata
from pathlib import Path


def is_editable(distribution: metadata.Distribution) -> bool:
    origin = json.loads(distribution.read_text("direct_url.json") or "{}")
    return bool(origin.get("dir_info", {}).get("editable"))


@functools.cache
def editable_plugins() -> dict[str, Path]:
    """For each one's name, its module or its package's folder. cardscore's own are left out."""
    found: dict[str, Path] = {}
    for distribution in metadata.distributions():
        points = distribution.entry_points.select(group="cardscore")
        if not (points and distribution.name != "cardscore" and is_editable(distribution)):
            continue
        homes = {top: _home_of(top) for top in {p.module.partition(".")[0] for p in points}}
        found |= {p.name: home for p in points if (home := homes[p.module.partition(".")[0]])}
    return found


def editable_files() -> list[Path]:
    homes = sorted(set(editable_plugins().values()))
    return [
        file for home in homes for file in (sorted(home.rglob("*.py")) if home.is_dir() else [home])
    ]


def _home_of(module: str) -> Path | None:
    spec = importlib.util.find_spec(module)
    if not (spec and spec.origin):
        return None
    return Path(spec.origin).parent if spec.submodule_search_locations else Path(spec.origin)
