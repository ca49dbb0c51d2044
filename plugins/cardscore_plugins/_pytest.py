"""The pytest plugin: each line of a `*.cases.jsonl` file is a test.

pytest loads this module in every project, so it stands outside the `cardscore` package, which it
imports only when such a file turns up.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cardscore.testing._cases import Case


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name.endswith(".cases.jsonl"):
        return CaseFile.from_parent(parent, path=file_path)
    return None


class CaseFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        from cardscore.testing._cases import read_cases

        names: set[str] = set()
        for case in read_cases(self.path):
            name = f"{case.id}-line-{case.line}" if case.id in names else case.id
            names.add(name)
            yield CaseItem.from_parent(self, name=name, case=case)


class CaseItem(pytest.Item):
    def __init__(self, *, case: "Case", **details: Any) -> None:
        super().__init__(**details)
        self._case = case

    def runtest(self) -> None:
        if mismatches := self._case.mismatches():
            heading = f"{self.path.name}:{self._case.line}: {self._case.data.get('play', '')}"
            pytest.fail("\n  ".join([heading, *map(str, mismatches)]), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._case.line - 1, self.name
