"""The trees that are kept on disk."""

import os
import pickle

import pytest

from interpreter.syntax import nodes, parser, source_from_text
from interpreter.syntax.cache import store, trees
from interpreter.syntax.cache.trees import load, save
from tests.syntax.samples import EVERYTHING


@pytest.fixture
def parsed(tmp_path, monkeypatch):
    """The paths that have really been parsed, with an empty cache in tmp_path."""
    paths, scan = [], parser.scan
    read("primer.rules", "")  # Lark's own parser comes from the usual folder
    monkeypatch.setattr(store, "folder", lambda: tmp_path)
    monkeypatch.setattr(trees, "load", load)
    monkeypatch.setattr(trees, "save", save)
    monkeypatch.setattr(parser, "_cache", {})
    monkeypatch.setattr(parser, "scan", lambda source: paths.append(source.path) or scan(source))
    return paths


def read(path, text=EVERYTHING):
    return parser.parse(source_from_text(path, text))


def spans(file):
    found = list(file.declarations)
    for node in found:
        found += nodes.children(node)
    return [node.span for node in found]


def test_a_text_is_parsed_once_and_its_tree_takes_the_new_path(parsed):
    (first, _), (second, mistakes) = read("a.rules"), read("b.rules")
    assert parsed == ["a.rules"] and not mistakes and first == second
    assert [span[1:] for span in spans(first)] == [span[1:] for span in spans(second)]
    assert {span.source for span in spans(second)} == {second.source}
    assert second.source.path == "b.rules"


def test_an_edit_or_another_parser_is_parsed_again(parsed, monkeypatch):
    read("a.rules")
    read("a.rules", "\n" + EVERYTHING)
    monkeypatch.setattr(trees, "_parser_version", lambda: b"later")
    read("b.rules")
    assert parsed == ["a.rules", "a.rules", "b.rules"]


def test_mistakes_are_reported_every_time(parsed):
    assert read("a.rules", "kind ?")[1] and read("b.rules", "kind ?")[1]


def test_a_damaged_tree_is_not_used(parsed, tmp_path):
    first, _ = read("a.rules", "kind gem")
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes().replace(b"gem", b"jam"))
    assert read("b.rules", "kind gem")[0] == first and len(parsed) == 2


def test_an_entry_can_make_nothing_but_nodes(parsed):
    source = source_from_text("a.rules", "kind gem")
    store.write(trees._key(source), pickle.dumps(os.getcwd))
    assert load(source) is None


def test_the_oldest_entries_make_room(parsed, tmp_path, monkeypatch):
    monkeypatch.setattr(store, "_WRITES_BETWEEN_TRIMS", 1)
    monkeypatch.setattr(store, "_MOST_BYTES", 2_500)
    (tmp_path / "notes.txt").write_text("x" * 5_000)
    for age, key in enumerate("abc"):
        store.write(key, bytes(1_000))
        os.utime(tmp_path / f"parser-{key}.pickle", (age, age))
    assert [store.read(key) is not None for key in "abc"] == [False, True, True]
    assert (tmp_path / "notes.txt").exists()
