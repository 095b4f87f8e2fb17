"""Every syntax message, beside the text that causes it."""

from pathlib import Path

from interpreter.syntax import parse, source_from_text
from tests.snapshots import each_case

CASES = sorted((Path(__file__).parent / "mistakes").glob("*.txt"))


def mistakes(text):
    return parse(source_from_text("cards.rules", text))[1]


@each_case(*CASES)
def test_message(case):
    found = mistakes(case.source)
    assert found
    case.check("\n\n".join(map(str, found)))
