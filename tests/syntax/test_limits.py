"""Text at a limit is read and checked; text just past it, or far past it, is refused."""

import pytest

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.project.decoding import decode
from interpreter.syntax import nodes
from tests.syntax.samples import parsed


def nested_ifs(count, innermost="pass"):
    headings = "".join(f"{' ' * depth}if yes:\n" for depth in range(1, count + 1))
    return f"verb deep:\n{headings}{' ' * (count + 1)}{innermost}\n"


NESTED = {
    "brackets": lambda n: f"value a: number = {'(' * n}1{')' * n}",
    "lists": lambda n: f"value a: number = {'[' * n}1{']' * n}",
    "calls": lambda n: f"value a: number = {'abs(' * n}1{')' * n}",
    "sums": lambda n: f"value a: number = 1{' + 1' * n}",
    "signs": lambda n: f"value a: number = {'-' * n}1",
    "dots": lambda n: f"value a: player = active{'.left' * n}",
    "targets": lambda n: f"verb a: active{'.left' * (n - 1)}.seat = 1",
    "conditionals": lambda n: f"value a: number = {'if yes then 1 else ' * n}1",
    "placeholders": lambda n: f'value a: text = "{{{"-" * n}1}}"',
    "types": lambda n: f"a: {'list of ' * (n - 1)}number",
    "blocks": nested_ifs,
    "else ifs": lambda n: "verb a:\n if no: pass\n" + " else if no: pass\n" * (n - 1),
    "rules": lambda n: "while yes: " * n + "forbid shuffle",
}


def codes(text):
    return [problem.code for problem in parsed(text)[1]]


@pytest.mark.parametrize("make", NESTED.values(), ids=NESTED)
def test_nesting(make):
    assert codes(make(limits.NESTING)) == []
    for depth in (limits.NESTING + 1, 1200):
        assert codes(make(depth)) == ["too-deep"]
        assert isinstance(parsed(make(depth))[0].declarations[0], nodes.Broken)


def test_the_deepest_text_allowed_can_be_checked(cardwright, tmp_path):
    depth = limits.NESTING
    deepest = nested_ifs(depth, f'say "{{{"abs(" * depth}1{")" * depth}}}"')
    game = 'game "Deep"\nverb set_up: deep\nverb take_turns: pass\n'
    (tmp_path / "deep.rules").write_text(game + deepest)
    assert cardwright("check", tmp_path).status == 0


@pytest.mark.parametrize(
    ("make", "most"),
    [
        (lambda n: f"a: number = {n}", limits.NUMBER),
        (lambda n: f'card "A" x{n}', limits.NUMBER),
        (lambda n: f"verb a: give d{n}", limits.NUMBER),
        (lambda n: f'a: text = "{"a" * n}"', limits.TEXT_CHARACTERS),
        (lambda n: f"a: list = [{'1,' * n}]", limits.LIST_ITEMS),
    ],
)
def test_sizes(make, most):
    assert codes(make(most)) == []
    assert codes(make(most + 1)) == ["too-big"]


def test_endless_numbers_and_lines():
    assert codes(f"a: number = {'9' * 10_000}") == ["too-big"]
    assert codes(f"a: number = 1{'+1' * 400_000}") == ["too-big"]


def test_file_size():
    assert decode("cards.rules", b"#" * limits.FILE_BYTES).lines
    with pytest.raises(RulesError, match="too-big"):
        decode("cards.rules", b"#" * (limits.FILE_BYTES + 1))
    assert codes("#" * (limits.FILE_BYTES + 1)) == ["too-big"]


def test_a_flood_of_mistakes_is_cut_short():
    assert codes("?\n" * 1000) == ["stray-character"] * limits.FILE_MISTAKES + ["too-many"]
