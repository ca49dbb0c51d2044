import gc
import importlib
import sys
import textwrap

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = ["pytester"]

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Else each full garbage collection would go through every test and module again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def no_work_counts_as_long(monkeypatch):
    """Else a command's workers, and its note of the time, would go by the machine's load."""
    monkeypatch.setattr("cardscore_runs._commands.shared._seconds_for_a_round", lambda *_: 0)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Lay out a package as pip would. `entry_points` is the text under `[cardscore]`."""
    modules = []

    def install(package, entry_points, source=""):
        site, module = tmp_path / f"site-{package}", package.replace("-", "_")
        info = site / f"{module}-1.0.dist-info"
        info.mkdir(parents=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(f"[cardscore]\n{entry_points}\n")
        (site / f"{module}.py").write_text("from cardscore import *\n" + textwrap.dedent(source))
        monkeypatch.syspath_prepend(site)
        importlib.invalidate_caches()
        modules.append(module)

    yield install
    for module in modules:
        sys.modules.pop(module, None)
