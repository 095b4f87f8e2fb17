"""Every example in the pages for authors is real.

A block with no language holds rules, `sh` holds commands, and `console` holds commands after a `$`
with what they print, where `...` stands for any lines.
"""

import io
import re
import shlex
from pathlib import Path
from typing import get_args

import pytest

from interpreter.syntax import nodes
from tests.pages import HUNTERS, blocks, rules_in, write_example
from tests.syntax.samples import everything_under, tree

ROOT = Path(__file__).parents[2]
QUICK = ["--bot", "random", "--seed", "1"]
CLEAN = "No mistakes found.\n"


def read(page):
    return (ROOT / page).read_text("utf-8")


def append(path, text):
    path.write_text(f"{path.read_text('utf-8') if path.exists() else ''}\n{text}", "utf-8")


@pytest.fixture
def run(write, cardwright, monkeypatch):
    """Run a command line from a page, with `typed` for its prompt."""

    def run(line, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        program, *words = shlex.split(line, comments=True)
        assert program == "cardwright"
        return cardwright(*words, *QUICK * (words[0] in ("play", "simulate")))

    return run


def run_all(run, commands):
    for line in commands.splitlines():
        result = run(line)
        assert result.status == 0, f"{line}\n{result.out}{result.err}"
        assert "warning[" not in result.out


def test_the_readmes_first_card(run):
    section = read("README.md").split("\n## Your first card\n")[1].split("\n## ")[0]
    for language, block in blocks(section):
        if language == "sh":
            run_all(run, block)
        else:
            append(Path("my-pack/pack.rules"), block)
    assert '"Leech"' in Path("my-pack/pack.rules").read_text("utf-8")


def test_the_readme_links_every_page():
    linked = set(re.findall(r"\(docs/([\w-]+\.md)\)", read("README.md")))
    assert {page.name for page in (ROOT / "docs").glob("*.md")} - linked == set()


def test_the_first_card_from_an_empty_folder_to_a_game(run):
    pack, printed = Path("my-pack/pack.rules"), ""
    for language, block in blocks(read("docs/first-card.md")):
        if not language:
            append(pack, block)
            continue
        command, _, shown = block.removeprefix("$ ").partition("\n")
        printed = run(command, "".join(re.findall(r"(?m)^Player 1> (.*\n)", shown))).out
        # Which turn a line of the log falls in depends on the deal.
        shown, printed = (re.sub(r"(?m)^ *\d* │", "│", text) for text in (shown, printed))
        pattern = "(?:.*\n)*?".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
        assert re.match(pattern, printed.replace("\\", "/")), printed
        if "heel" in printed:
            pack.write_text(pack.read_text("utf-8").replace("heel", "heal"), "utf-8")
    assert "draws Leech" in printed


@pytest.mark.parametrize("game", ["Shadow Hunters", "Villainous"])
def test_every_recipe_of_the_cookbook_does_what_it_says(write, cardwright, game):
    recipes = rules_in(read("docs/cookbook.md").split(f"\n## {game}\n")[1].split("\n## ")[0])
    name = game.lower().replace(" ", "-")
    write("book/pack.rules", "\n".join([f'pack "Cookbook" for {name}', *recipes]))
    write("book/pack.test.rules", read(f"tests/commands/cookbook/{name}.test.rules"))
    assert cardwright("check", "book").out.endswith(CLEAN)
    result = cardwright("test", "book", "--coverage")
    assert result.status == 0, result.out
    assert re.match(r"Abilities fired: (\d+) of \1\.", result.out), result.out


def test_every_example_for_card_authors_does_what_it_says(write, cardwright):
    write("book/pack.rules", "\n".join([HUNTERS, *rules_in(read("docs/writing-cards.md"))]))
    write("book/pack.test.rules", read("tests/commands/cookbook/writing-cards.test.rules"))
    assert cardwright("check", "book").out.endswith(CLEAN)
    result = cardwright("test", "book", "--coverage")
    assert result.status == 0, result.out
    assert re.match(r"Abilities fired: (\d+) of \1\.", result.out), result.out


def test_card_authors_get_an_example_of_every_construct():
    declarations = tree("\n".join(rules_in(read("docs/writing-cards.md"))))
    shown = {type(node) for top in declarations for node in everything_under(top)}
    constructs = set(get_args(nodes.Expr | nodes.Statement | nodes.Declaration))
    assert constructs - shown == {nodes.Broken, nodes.PackHeader, nodes.Translation}


def test_a_game_from_nothing(write, run):
    game = write("deep-dive/game.rules", "")
    for language, block in blocks(read("docs/new-game.md")):
        if language:
            run_all(run, block.replace("--games 20", "--games 2 --jobs 1"))
        else:
            append(game, block)
    assert run("cardwright check deep-dive").out == CLEAN
    assert run("cardwright test deep-dive").out == "3 passed, 0 failed.\n"


def test_the_page_on_packs(write, run):
    page = read("docs/packs.md")
    for name, text in zip(("house.rules", "more.rules"), rules_in(page), strict=True):
        write(name, text)
    run_all(run, "cardwright new pack sea-witch --for villainous")
    run_all(run, "".join(block for language, block in blocks(page) if language == "sh"))


@pytest.mark.parametrize(
    "block", rules_in(read("docs/language.md")), ids=lambda block: block.splitlines()[0][:30]
)
def test_an_example_of_the_reference(write, cardwright, block):
    paths = write_example(write, block)
    result = cardwright("test" if block.startswith("test ") else "check", *paths)
    assert result.status == 0, result.out


def test_the_example_of_trying_ahead_offers_what_the_reference_says(write, cardwright):
    (card,) = (block for block in rules_in(read("docs/language.md")) if "Pickpocket" in block)
    test = """
test "Only those with equipment are offered, hurt or not":
  players: "Emi", "George", "Vampire", "Werewolf"
  given:
    put "Chainsaw" into p2.gear
    put "Handgun" into p3.gear
    p3.damage = 1
  p1 chooses p2
  play "Pickpocket"
  expect count(offered(p1, 1)) == 2
  expect p1.gear == ["Chainsaw"] and p2.damage == 0
"""
    assert cardwright("test", *write_example(write, card + test)).out == "1 passed, 0 failed.\n"
