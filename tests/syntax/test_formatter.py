"""The standard layout, and the command that applies it."""

import os
import re
from pathlib import Path
from random import Random

import pytest

from interpreter.project.discovery import shipped_rules
from interpreter.syntax import format_source, source_from_text
from interpreter.syntax.scanner import scan
from tests.snapshots import each_case
from tests.syntax.samples import EVERYTHING, shipped_files, tree

UNTIDY = b'card  "A" :\r\n\tcost:1\n\n'
TIDY = b'card "A":\n  cost: 1\n'


def formatted(text):
    tidy, mistakes = format_source(source_from_text("cards.rules", text))
    assert not mistakes
    return tidy


def untidied(text, random):
    """The same text with its spaces, indents and blank lines stretched at random."""
    step = random.choice([" ", "\t", "   ", "\xa0\xa0"])
    lines = []
    for row in scan(source_from_text("cards.rules", text)):
        words = [token.text for token in row.tokens] + [row.comment]
        line = "".join(word + random.choice([" ", "  ", "\t"]) for word in words)
        lines += [step * len(row.indent) + line] * (1 if line.strip() else random.randint(1, 3))
    return "\n".join(lines)


@each_case(Path(__file__).with_name("formatting.txt"))
def test_layout(case):
    case.check(formatted(case.source))


@pytest.mark.parametrize("seed", range(10))
def test_any_spacing_gives_the_one_layout(seed):
    assert formatted(untidied(EVERYTHING, Random(seed))) == EVERYTHING


def test_shipped_files_keep_their_trees_comments_and_documentation():
    random = Random(1)
    for path in random.sample(shipped_files(), 12):
        text = path.read_text(encoding="utf-8")
        tidy = formatted(untidied(text, random))
        assert formatted(tidy) == tidy
        assert tree(tidy) == tree(text)
        assert re.findall("#.*", tidy) == re.findall("#.*", text)
        assert documentation(tidy) == documentation(text)


def test_shipped_rules_are_in_the_standard_layout(cardwright):
    run = cardwright("fmt", "--check", shipped_rules())
    assert run.status == 0, run.out


def documentation(text):
    return [node.span.source.comment_above(node.span.line) for node in tree(text)]


@pytest.fixture
def untidy(tmp_path):
    path = tmp_path / "my pack" / "Cards.RULES"
    path.parent.mkdir()
    path.write_bytes(UNTIDY)
    return path


def test_check_lists_and_fmt_rewrites(cardwright, untidy, tmp_path):
    untidy.chmod(0o640)
    run = cardwright("fmt", "--check", tmp_path)
    assert (run.status, untidy.read_bytes()) == (1, UNTIDY)
    assert run.out == f"Would tidy {untidy}\n1 file to tidy.\n"
    assert (cardwright("fmt", tmp_path).status, untidy.read_bytes()) == (0, TIDY)
    assert (untidy.stat().st_mode & 0o777, os.listdir(untidy.parent)) == (0o640, [untidy.name])
    assert cardwright("fmt", "--check", untidy)[:2] == (0, "1 file already tidy.\n")


@pytest.mark.parametrize("data", [b'card  "A\n', 'card  "Café"'.encode("cp1252")])
def test_a_file_that_does_not_parse_is_left_alone(cardwright, untidy, data):
    broken = untidy.with_name("Broken.rules")
    broken.write_bytes(data)
    run = cardwright("fmt", untidy.parent)
    assert (run.status, broken.read_bytes(), untidy.read_bytes()) == (1, data, TIDY)
    assert "Broken.rules:1:" in run.out


def test_a_failed_write_loses_nothing(cardwright, untidy, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", disk_full)
    run = cardwright("fmt", untidy)
    assert (run.status, untidy.read_bytes()) == (1, UNTIDY)
    assert "No space left" in run.out
    assert os.listdir(untidy.parent) == [untidy.name]


def test_a_link_is_followed_only_when_named(cardwright, untidy, tmp_path):
    link = tmp_path / "other" / "link.rules"
    link.parent.mkdir()
    link.symlink_to(untidy)
    assert (cardwright("fmt", link.parent).status, untidy.read_bytes()) == (2, UNTIDY)
    assert (cardwright("fmt", link).status, untidy.read_bytes()) == (0, TIDY)
    assert link.is_symlink()


def test_wrong_paths_change_nothing(cardwright, untidy, tmp_path):
    (tmp_path / "notes.txt").write_bytes(UNTIDY)
    for name in ("missing.rules", "notes.txt"):
        assert cardwright("fmt", untidy, tmp_path / name).status == 2
    assert untidy.read_bytes() == UNTIDY
