"""The tree that correct text gives."""

import re
from pathlib import Path

import pytest

from interpreter.resources import resource
from interpreter.syntax import (
    nodes,
    parse_expression,
    parse_statements,
    source_from_text,
)
from tests.syntax.samples import EVERYTHING, everything_under, parsed, tree

ROOT = Path(__file__).parents[2]


def expression(text):
    node, diagnostics = parse_expression(source_from_text("typed", text))
    assert not diagnostics
    return node


def statements(text):
    block, diagnostics = parse_statements(source_from_text("typed", text))
    assert not diagnostics
    return block


@pytest.mark.parametrize(
    ("text", "bracketed"),
    [
        ("1 + 2 * 3 - 4", "(1 + (2 * 3)) - 4"),
        ("-a.b / 2", "(-(a.b)) / 2"),
        ("a or b and not c == d", "a or (b and (not (c == d)))"),
        ("a where b or c where d", "(a where (b or c)) where d"),
        ("not a is not b", "not (a is not b)"),
        ("if a then b else c + 1", "if a then b else (c + 1)"),
        ("(a - 1)", "a - 1"),
        ("[1, 2,]", "[\n  1,  # one\n  2\n]"),
    ],
)
def test_precedence(text, bracketed):
    assert expression(text) == expression(bracketed)


def test_the_sample_has_every_sort_of_node():
    found = {type(node) for top in tree(EVERYTHING) for node in everything_under(top)}
    sorts = {one for one in vars(nodes).values() if one in nodes.Node.__subclasses__()}
    assert sorts - found == {nodes.Broken}


def test_every_node_in_a_block_is_in_its_union():
    found = [node for top in tree(EVERYTHING) for node in everything_under(top)]
    steps = [step for node in found for step in getattr(node, "body", ())]
    abilities = [one for node in found for one in getattr(node, "abilities", ())]
    assert all(isinstance(step, nodes.Statement) for step in steps)
    assert all(isinstance(ability, nodes.Ability) for ability in abilities)
    assert all(isinstance(top, nodes.Declaration) for top in tree(EVERYTHING))


def test_spans_nest_and_names_cover_their_own_text():
    for top in tree(EVERYTHING):
        for node in everything_under(top):
            if isinstance(node, nodes.Name):
                assert node.span.text == node.text
            for child in nodes.children(node):
                assert node.span[1:3] <= child.span[1:3] < child.span[3:] <= node.span[3:]


def test_text_has_escapes_undone_and_placeholders_parsed():
    text = expression(r'"a \"b\" \{c} {x.y}\n{f(\"d\")}"')
    first, member, second, call = text.parts
    assert (first, second) == ('a "b" {c} ', "\n")
    assert (member.text, member.expr, member.expr.span.text) == ("x.y", expression("x.y"), "x.y")
    assert call.expr == expression('f("d")')


def test_an_exact_amount_is_one_node():
    (choose,) = statements("choose 2 cards from hand")
    assert choose.amount.fewest is choose.amount.most


def test_options_are_named_by_their_words():
    (field,) = tree('a: b, seen by c, in play, at least 1, at most 2, reads "d", dealt')
    names = [option.name for option in field.options]
    assert names == ["seen by", "in play", "at least", "at most", "reads", "dealt"]


def test_a_verb_can_share_a_declarations_word():
    block = statements("if a: pass\nremove card\nchange card\nadd 1 to card\ntest card")
    assert [step.phrase.word.text for step in block[1:]] == ["remove", "change", "add", "test"]


def test_nothing_is_an_empty_file_and_an_empty_block_but_not_an_expression():
    assert tree("# only this\n") == statements("") == ()
    node, diagnostics = parse_expression(source_from_text("typed", " "))
    assert (node, [one.code for one in diagnostics]) == (None, ["incomplete"])


def test_the_prelude_and_the_references_examples_parse():
    assert tree((ROOT / "interpreter/project/prelude.rules").read_text(encoding="utf-8"))
    page = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```(?:rules)?\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    assert examples
    for example in examples:
        assert not parsed(example)[1] or statements(example)


def test_a_file_is_parsed_again_only_when_it_changes():
    assert parsed("a: number")[0] is parsed("a: number")[0]
    assert parsed("b: number")[0].declarations[0].name.text == "b"


def test_resources_are_found():
    assert resource("grammar.lark").is_file()
    assert resource("rules").is_dir()
