"""The boundaries that import-linter, which .ci/run runs for the layers, can't see."""

import ast
import graphlib
import re

import cardscore_core
from cardscore_core import host, model, pipeline
from helpers import ROOT, TEN

CORE = ROOT / "core" / "cardscore_core"
PACKAGE = ROOT / "plugins" / "cardscore"


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{'.' * node.level}{node.module}.{alias.name}" for alias in node.names)


def test_the_core_stays_small_and_speaks_of_no_flag():
    texts = [path.read_text("utf-8") for path in CORE.rglob("*.py")]
    assert sum(text.count("\n") for text in texts) <= 4200
    assert [found for text in texts for found in re.findall(r"--[a-z]+|`cardscore \w+", text)] == []


def test_the_core_is_used_through_its_interface_alone():
    """That is what its packages export, and the four modules of helpers beside them."""
    helpers = ("limits", "memo", "numbers", "words")
    interface = {
        f"{package.__name__}.{name}"
        for package in (cardscore_core, host, model, pipeline)
        for name in package.__all__
    }
    used = {
        name
        for path in (ROOT / "plugins").rglob("*.py")
        for name in imports(path)
        if name.startswith("cardscore_core.") and name.split(".")[1] not in helpers
    }
    assert used - interface == set()
    assert interface - used == {"cardscore_core.score"}


def test_plugins_import_nothing_private():
    folders = [
        "plugins/cardscore_plugins",
        "plugins/cardscore_runs",
        "plugins/cardscore-balatro/src",
        "plugins/cardscore-workbench/src",
        "docs/examples",
    ]
    paths = [path for folder in folders for path in (ROOT / folder).rglob("*.py")]
    private = {
        path.name
        for path in paths
        for name in imports(path)
        if name.startswith("cardscore") and "._" in name
    }
    assert private == {"_pytest.py"}  # It is a plugin for pytest, not for cardscore.


def test_the_engine_names_no_plugin_but_the_default_calculator():
    for path in (*CORE.rglob("*.py"), *PACKAGE.rglob("*.py")):
        text = path.read_text("utf-8").lower()
        names = ["balatro", "colour-points", "suit-rank", *(TEN if "cli" not in path.parts else ())]
        assert not [name for name in names if name in text], path


def test_only_the_engine_and_analysis_touch_the_tables():
    users = {
        path.relative_to(PACKAGE).parts[0]
        for path in PACKAGE.rglob("*.py")
        if re.search(r"\b(_tables|scorer_of)\b", path.read_text("utf-8"))
    }
    assert users <= {"_tables", "_engine", "analysis"}
    assert "analysis" in users


def test_nothing_calls_blas_whose_threads_nobody_asked_for():
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            assert not isinstance(node, ast.MatMult), path
            if isinstance(node, ast.Attribute):
                assert node.attr not in ("dot", "vdot", "inner", "matmul", "tensordot", "linalg"), (
                    path
                )


def test_no_modules_import_each_other():
    """Every import counts, also one inside a function or for type checking alone."""
    for root in (CORE, PACKAGE, *(ROOT / "plugins").glob("cardscore_*")):
        graph = {}
        for path in root.rglob("*.py"):
            graph[path] = set()
            for node in ast.walk(ast.parse(path.read_text("utf-8"))):
                if isinstance(node, ast.ImportFrom) and node.level:
                    base = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                    options = [base, *(base / alias.name for alias in node.names)]
                    graph[path] |= {
                        o.with_suffix(".py") for o in options if o.with_suffix(".py").exists()
                    }
        assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(graph)
