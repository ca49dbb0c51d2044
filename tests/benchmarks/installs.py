"""A temporary Python environment for each commit that is measured.

Plugins are found by their entry points, so a commit needs its own metadata as well as its own code.
Every other package is a link to the one that is installed here.
"""

import compileall
import shutil
import subprocess
import sysconfig
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PROJECTS = (".", "plugins/cardscore-balatro", "plugins/cardscore-workbench")


def export(commit, folder):
    folder.mkdir()
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def install(source, folder):
    """Make an environment with a copy of the source in it, and return its Python."""
    venv.create(folder, symlinks=True)
    site = Path(sysconfig.get_path("purelib", "venv", vars={"base": folder}))
    for entry in Path(sysconfig.get_path("purelib")).iterdir():
        if "cardscore" not in entry.name:
            (site / entry.name).symlink_to(entry)
    for project in (each for each in PROJECTS if (source / each).is_dir()):
        config = tomllib.loads((source / project / "pyproject.toml").read_text("utf-8"))
        for package in config["tool"]["hatch"]["build"]["targets"]["wheel"]["packages"]:
            copy = site / Path(package).name
            shutil.copytree(source / project / package, copy, ignore=lambda *_: ["__pycache__"])
            compileall.compile_dir(copy, quiet=1)
        write_metadata(config["project"], site)
    return folder / "bin/python"


def write_metadata(project, site):
    name, version = project["name"], project["version"]
    folder = site / f"{name.replace('-', '_')}-{version}.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    lines = []
    for group, points in project["entry-points"].items():
        lines += [f"[{group}]", *(f"{key} = {target}" for key, target in points.items())]
    (folder / "entry_points.txt").write_text("\n".join(lines) + "\n", "utf-8")
