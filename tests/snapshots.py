"""Snapshot tests: a text file of named cases, each with its source and the output it should give.

    === a name for the case
    the source
    ---
    the output

Run pytest with UPDATE_SNAPSHOTS=1 to write the outputs, then read the diff.
"""

import os
import re
from pathlib import Path
from typing import NamedTuple

import pytest

_CASE = re.compile(r"^=== (.+?)\n(.*?)(?:^---\n(.*?))?(?=^=== |\Z)", re.MULTILINE | re.DOTALL)


class Case(NamedTuple):
    path: Path
    name: str
    source: str
    expected: str

    def check(self, output):
        output = output.strip("\n")
        if os.environ.get("UPDATE_SNAPSHOTS") and output != self.expected:
            # Two workers that rewrite one file at once can empty it.
            assert "PYTEST_XDIST_WORKER" not in os.environ, "update snapshots without -n"
            self._rewrite(output)
        else:
            assert output == self.expected

    def _rewrite(self, output):
        blocks = [
            f"=== {case.name}\n{case.source}---\n"
            f"{output if case.name == self.name else case.expected}\n"
            for case in read_cases(self.path)
        ]
        self.path.write_text("\n".join(blocks), encoding="utf-8")


def read_cases(path):
    found = _CASE.findall(path.read_text(encoding="utf-8"))
    cases = [
        Case(path, name, source.rstrip("\n") + "\n", expected.strip("\n"))
        for name, source, expected in found
    ]
    assert len({case.name for case in cases}) == len(cases), f"{path} repeats a name"
    return cases


def each_case(*paths):
    """Decorate a test that takes `case`, to run it for every case in these files."""
    cases = [case for path in paths for case in read_cases(path)]
    assert cases
    return pytest.mark.parametrize("case", cases, ids=[f"{c.path.stem}: {c.name}" for c in cases])
