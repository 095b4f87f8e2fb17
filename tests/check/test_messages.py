"""Every message of the checker, beside the rules that cause it."""

import re
from pathlib import Path

from tests.check.support import check
from tests.snapshots import each_case

ROOT = Path(__file__).parents[2]
CASES = sorted(Path(__file__).with_name("messages").glob("*.txt"))


@each_case(*CASES)
def test_message(case):
    _, diagnostics = check(case.source)
    case.check("\n\n".join(map(str, diagnostics)) or "(nothing to report)")


def found_in(pattern, paths):
    return {
        code for path in paths for code in re.findall(pattern, path.read_text(encoding="utf-8"))
    }


SHOWN = r"(?m)^(?:error|warning)\[([a-z-]+)\]"
RAISED = r'\b(?:error|warning|fatal|Diagnostic|report_absent|_refusal)\(\s*(?:\w+,\s*)?"([a-z-]+)",'
CHECKER = sorted(ROOT.glob("interpreter/check/**/*.py"))
LOADER_TESTS = [
    path for room in ("commands", "project", "games") for path in ROOT.glob(f"tests/{room}/*.py")
]


def test_every_code_of_the_checker_has_a_test():
    loader_tests = found_in(r"[a-z]+(?:-[a-z]+)+", LOADER_TESTS)
    assert found_in(RAISED, CHECKER) - found_in(SHOWN, CASES) - loader_tests == set()


def test_the_manual_lists_every_code_and_no_other():
    manual = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8")
    first_cells = "".join(re.findall(r"(?m)^\| (`[^|]+)", manual))
    listed = set(re.findall(r"`([a-z-]+)`", first_cells))
    shown = found_in(SHOWN, ROOT.glob("tests/syntax/mistakes/*.txt"))
    assert (found_in(RAISED, CHECKER) | shown) - listed == set()
    assert listed - found_in(r'"([a-z-]+)"', ROOT.glob("interpreter/**/*.py")) == set()
