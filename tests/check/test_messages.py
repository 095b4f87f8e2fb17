"""Every message of the checker, beside the rules that cause it."""

from pathlib import Path

from tests.check.support import check
from tests.snapshots import each_case

CASES = sorted(Path(__file__).with_name("messages").glob("*.txt"))


@each_case(*CASES)
def test_message(case):
    _, diagnostics = check(case.source)
    case.check("\n\n".join(map(str, diagnostics)) or "(nothing to report)")
