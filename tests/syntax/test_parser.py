"""The tree that correct text gives."""

import logging
import re
from pathlib import Path

import pytest
from lark import Lark
from lark.indenter import Indenter

from interpreter.resources import resource
from interpreter.syntax import (
    KEYWORDS,
    RESERVED,
    nodes,
    parse_expression,
    parse_statements,
    source_from_text,
    table,
)
from interpreter.syntax.words import GRAMMAR
from tests.syntax.samples import EVERYTHING, parsed, tree

ROOT = Path(__file__).parents[2]


def expression(text):
    node, diagnostics = parse_expression(source_from_text("typed", text))
    assert not diagnostics
    return node


def statements(text):
    block, diagnostics = parse_statements(source_from_text("typed", text))
    assert not diagnostics
    return block


def everything_under(node):
    yield node
    for child in nodes.children(node):
        yield from everything_under(child)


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


@pytest.mark.parametrize("word", sorted(KEYWORDS - RESERVED))
def test_a_keyword_that_is_not_reserved_can_be_a_name(word):
    text = (
        f"{word}: number\n"
        f"kind card:\n  {word}: number = 1\n"
        f'card "A":\n  {word}: 2\n  on play:\n'
        f"    if a: pass\n    {word} = {word} + this.{word}\n    pay {word} to {word}.{word}\n"
    )
    names = [node for top in tree(text) for node in everything_under(top)]
    assert sum(node == nodes.Name(None, word) for node in names) == 9


def test_a_verb_can_share_a_declarations_word():
    block = statements("if a: pass\nremove card\nchange card\nadd 1 to card\ntest card")
    assert [step.phrase.word.text for step in block[1:]] == ["remove", "change", "add", "test"]


def test_nothing_is_an_empty_file_and_an_empty_block_but_not_an_expression():
    assert tree("# only this\n") == statements("") == ()
    node, diagnostics = parse_expression(source_from_text("typed", " "))
    assert (node, [one.code for one in diagnostics]) == (None, ["incomplete"])


def test_the_prelude_and_the_references_examples_parse():
    assert tree((ROOT / "interpreter/check/prelude.rules").read_text(encoding="utf-8"))
    page = (ROOT / "docs/language.md").read_text(encoding="utf-8")
    examples = re.findall(r"^```(?:rules)?\n(.*?)^```$", page, re.DOTALL | re.MULTILINE)
    assert examples
    for example in examples:
        assert not parsed(example)[1] or statements(example)


def test_a_file_is_parsed_again_only_when_it_changes():
    assert parsed("a: number")[0] is parsed("a: number")[0]
    assert parsed("b: number")[0].declarations[0].name.text == "b"


class Blocks(Indenter):
    NL_type, INDENT_type, DEDENT_type = "_NL", "_INDENT", "_DEDENT"
    OPEN_PAREN_types, CLOSE_PAREN_types = ("LPAR", "LSQB"), ("RPAR", "RSQB")
    tab_len = 8


def test_the_grammar_has_no_conflicts_and_stands_by_itself(caplog):
    with caplog.at_level(logging.WARNING, logger="lark"):
        lark = Lark(GRAMMAR, parser="lalr", start=list(table.STARTS), postlex=Blocks(), debug=True)
    assert not caplog.text
    text = EVERYTHING[EVERYTHING.index("pack") :]
    assert len(lark.parse(text, start="file").children) == len(tree(EVERYTHING))


def test_a_spoilt_or_unwritable_cache_does_not_matter(tmp_path, monkeypatch):
    real, builds = table.load_table(), []
    monkeypatch.setattr(table, "_build", lambda: builds.append(1) or real)
    path = tmp_path / "new" / "table.json"
    assert table.cached_table(path).actions == table.cached_table(path).actions == real.actions
    assert len(builds) == 1
    path.write_bytes(path.read_bytes().replace(b"1", b"2"))
    assert table.cached_table(path) is real
    assert table.cached_table(path / "under a file" / "table.json") is real


def test_resources_are_found():
    assert resource("grammar.lark").is_file()
    assert resource("rules").is_dir()
