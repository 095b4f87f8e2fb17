"""Every syntax message, beside the text that causes it."""

import re
from collections import Counter
from pathlib import Path

from interpreter.syntax import KEYWORDS, nodes
from tests.snapshots import each_case
from tests.syntax.samples import EVERYTHING, parsed, tree

CASES = sorted((Path(__file__).parent / "mistakes").glob("*.txt"))
MORE_TO_MEND = ("several capitals", "text over two lines")


def mistakes(text):
    return parsed(text)[1]


@each_case(*CASES)
def test_message(case):
    found = mistakes(case.source)
    assert found
    case.check("\n\n".join(map(str, found)))


@each_case(*CASES)
def test_a_fix_mends_its_line(case):
    found = mistakes(case.source)
    if len(found) > 1 or found[0].fix is None or case.name in MORE_TO_MEND:
        assert all(problem.fix is not None or problem.hint for problem in found)
        return
    span, lines = found[0].span, case.source.split("\n")
    text = span.line_text
    lines[span.line - 1] = text[: span.column - 1] + found[0].fix + text[span.end_column - 1 :]
    assert mistakes("\n".join(lines)) == []


def test_only_the_damaged_member_is_lost():
    file, found = parsed(
        'card "A":\n  cost: 1\n  rule "Tax":\n    after pay\n      pass\n  weight: 2\n'
        "verb pay (amount number):\n  pass\n"
        'card "B"\n'
    )
    assert [problem.span.line for problem in found] == [4, 7]
    first, verb, second = file.declarations
    assert [type(one) for one in first.members] == [nodes.Setting, nodes.Broken, nodes.Setting]
    assert "Tax" in first.members[1].names
    assert "pay" in verb.names
    assert second.name.text == "B"


def test_a_half_typed_line_hides_no_other_declaration():
    before, after = EVERYTHING.split('change "Café"')
    blocks = re.compile(r"\n\n(?=\S)")
    before, after = blocks.split(before)[-1], blocks.split(after)[0] + "\n"
    whole = tree(f'{before}change "Café"{after}')
    assert len(whole) > 1
    typed = 'card "New" x2:\n  sides: [1, 2]\n  on play:\n    say "{you} won" to first(players)'
    for length in range(len(typed)):
        file, found = parsed(f'{before}{typed[:length]}\n\nchange "Café"{after}')
        assert len(found) <= 1
        assert [one for one in file.declarations if one in whole] == list(whole)


def test_a_misspelt_keyword_is_one_mistake_on_its_own_line():
    tries = Counter()
    for block in re.split(r"\n\n(?=\S)", EVERYTHING):
        for word in re.finditer(r"\w+", block):
            tries[word[0]] += 1
            if word[0] in KEYWORDS and tries[word[0]] <= 3:
                found = mistakes(block[: word.end()] + word[0][-1] + block[word.end() :])
                line = block.count("\n", 0, word.start()) + 1
                assert [problem.span.line for problem in found] in ([], [line])
