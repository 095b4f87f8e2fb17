"""A release's own rule files, and the examples in its docs, still work."""

import re
import shlex

import pytest

from interpreter.project import discovery
from repl import cli
from tests.pages import blocks, rules_in, write_example


def page(release, name):
    return (release / name).read_text("utf-8")


def assert_passes(result):
    assert result.status == 0, result.out + result.err


@pytest.mark.parametrize(
    "folder",
    ["shadow-hunters", "villainous", "crazy-eights", "fan/night-market", "fan/snow-queen"],
)
def test_its_games_and_packs_pass_their_tests(release, folder, cardwright, monkeypatch):
    monkeypatch.setattr(discovery, "shipped_rules", lambda: release / "rules")
    assert_passes(cardwright("test", release / "rules" / folder))


@pytest.mark.parametrize("pack", ["night-market", "snow-queen"])
def test_its_packs_pass_their_tests_with_todays_games(release, pack, cardwright, write):
    for path in (release / "rules" / "fan" / pack).rglob("*.rules"):
        write(path.relative_to(release / "rules" / "fan"), path.read_text("utf-8"))
    assert_passes(cardwright("test", f"./{pack}"))


@pytest.mark.parametrize("game", ["Shadow Hunters", "Villainous"])
def test_its_cookbook(release, game, cardwright, write):
    section = page(release, "docs/cookbook.md").split(f"\n## {game}\n")[1].split("\n## ")[0]
    name = game.lower().replace(" ", "-")
    write("book/pack.rules", "\n".join([f'pack "Cookbook" for {name}', *rules_in(section)]))
    write("book/pack.test.rules", page(release, f"cookbook/{name}.test.rules"))
    assert_passes(cardwright("test", "book"))


def test_its_game_from_nothing(release, cardwright, write):
    write("deep-dive/game.rules", "\n".join(rules_in(page(release, "docs/new-game.md"))))
    assert cardwright("test", "deep-dive").out == "3 passed, 0 failed.\n"


def test_its_packs_page(release, cardwright, write):
    texts = rules_in(page(release, "docs/packs.md"))
    assert_passes(cardwright("check", *map(write, ("house.rules", "more.rules"), texts)))


def test_the_examples_of_its_language(release, cardwright, write):
    for block in rules_in(page(release, "docs/language.md")):
        command = "test" if block.startswith("test ") else "check"
        assert_passes(cardwright(command, *write_example(write, block)))


def test_its_api_examples(release, write):
    examples = [text for kind, text in blocks(page(release, "docs/api.md")) if kind == "python"]
    names = {}
    for example in examples:
        exec(example, names)
    assert names["game"].turn > 0


def test_its_command_lines_are_still_understood(release, cardwright, monkeypatch):
    for name in cli.COMMANDS:
        monkeypatch.setattr(f"repl.commands.{name}.run", lambda args: 0)
    pages = [release / "README.md", *release.glob("docs/*.md")]
    scripts = [
        text
        for path in pages
        for kind, text in blocks(path.read_text("utf-8"))
        if kind in ("sh", "console")
    ]
    lines = re.findall(r"(?m)^(?:\$ )?cardwright ([a-z].*)", "\n".join(scripts))
    assert len(lines) > 30
    for line in lines:
        assert_passes(cardwright(*shlex.split(line, comments=True)))
