"""grammar.lark under stock Lark, and the cache of Lark's parser."""

import logging
import os
from pathlib import Path

import pytest
from lark import Lark

from interpreter.syntax import source_from_text
from interpreter.syntax.builder import NodeBuilder
from interpreter.syntax.cache import lark_parser, store
from interpreter.syntax.words import GRAMMAR
from tests.pages import blocks
from tests.syntax.samples import EVERYTHING, shipped_files, tree

ROOT = Path(__file__).parents[2]
TINY = 'file: "a"\nsandbox: "b"\nexpression: "c"\n'


def test_the_grammar_has_no_conflicts(caplog):
    with caplog.at_level(logging.WARNING, logger="lark"):
        Lark(GRAMMAR, parser="lalr", start=["start", "sandbox", "expression"], debug=True)
    assert not caplog.text


def test_stock_lark_reads_every_shipped_file_as_we_do(monkeypatch):
    monkeypatch.chdir(ROOT)
    page = (ROOT / "docs/grammar.md").read_text(encoding="utf-8")
    (recipe,) = (block for language, block in blocks(page) if language == "python")
    exec(recipe, names := {})
    paths = [*shipped_files(), *ROOT.glob("interpreter/**/*.rules"), *ROOT.glob("repl/**/*.rules")]
    assert len(paths) > 190
    for text in (EVERYTHING, "", "# a b", *(path.read_text(encoding="utf-8") for path in paths)):
        (file,) = names["parse"](text).children
        assert NodeBuilder(source_from_text("a.rules", text)).from_tree(file) == tree(text)


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """The grammars that have been built, with an empty cache in tmp_path / "cache"."""
    built, build = [], lark_parser.build_lark
    monkeypatch.setattr(store, "folder", lambda: tmp_path / "cache")
    monkeypatch.setattr(lark_parser, "build_lark", lambda text: built.append(text) or build(text))
    return built


def works(grammar=TINY, text="a"):
    return lark_parser.cached_lark(grammar).parse(text, start="file").meta.end_column == 2


def test_a_grammar_is_built_once(builds):
    other = TINY.replace('"a"', '"z"')
    assert works() and works(other, "z") and works() and works(other, "z")
    assert builds == [TINY, other]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"\x8c\x01a", b"\x8c\x01z"),  # still a good pickle
    ],
    ids=["empty", "cut short", "altered"],
)
def test_a_damaged_cache_is_replaced(builds, tmp_path, damage):
    assert works()
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert works() and works() and len(builds) == 2


def test_a_cache_that_cannot_be_written_is_done_without(builds, tmp_path, capsys):
    (tmp_path / "cache").write_text("in the way")
    assert works() and works() and len(builds) == 2
    assert capsys.readouterr() == ("", "")


@pytest.mark.skipif(os.name != "posix", reason="needs owners and modes")
def test_a_cache_that_others_could_write_is_not_unpickled(builds, tmp_path, monkeypatch):
    assert works()
    (path,) = (tmp_path / "cache").iterdir()
    path.chmod(0o666)
    assert works() and len(builds) == 2 and path.stat().st_mode & 0o777 == 0o600
    monkeypatch.setattr(os, "geteuid", lambda: path.stat().st_uid + 1)
    assert works() and len(builds) == 3
