"""Imports point one way, and only the rule files know any game."""

import ast
import re
from pathlib import Path

import pytest

from interpreter.check.compose import check_bundle
from interpreter.check.discovery import read_bundle, shipped_games

ROOT = Path(__file__).parents[1]
SOURCES = sorted([*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py")])

# From the bottom up. `interpreter` itself is the public API, which bots are built on.
LAYERS = [
    ("interpreter.errors", "interpreter.limits", "interpreter.resources"),
    ("interpreter.syntax",),
    ("interpreter.check",),
    ("interpreter.describe",),
    ("interpreter.runtime",),
    ("interpreter",),
    ("interpreter.bots",),
    ("interpreter.simulation",),
    ("repl",),
]
TERMINAL = {"prompt_toolkit", "rich", "curses", "argparse"}


def layer(module):
    fits = [
        (len(name), height)
        for height, names in enumerate(LAYERS)
        for name in names
        if f"{module}.".startswith(f"{name}.")
    ]
    return max(fits)[1] if fits else -1


def imports(path):
    """What a module imports when it runs, late imports included."""
    package = path.relative_to(ROOT).parts[:-1]
    pending = [ast.parse(path.read_text(encoding="utf-8"))]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = package[: len(package) - node.level + 1] if node.level else ()
            base = ".".join(filter(None, (*above, node.module)))
            yield from (f"{base}.{alias.name}" for alias in node.names)
        elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
            pending += ast.iter_child_nodes(node)


def test_imports_point_one_way():
    wrong = []
    for path in SOURCES:
        module = ".".join(path.relative_to(ROOT).with_suffix("").parts)
        for name in imports(path):
            faces_a_person = name.split(".")[0] in TERMINAL and not module.startswith("repl")
            if layer(name) > layer(module) or faces_a_person:
                wrong.append(f"{module} imports {name}")
    assert wrong == []


@pytest.mark.parametrize("game", shipped_games())
def test_no_python_names_a_game_or_its_cards(game):
    program, _ = check_bundle(read_bundle(game))
    # A name of one word, such as "Attack" or "Church", could be ordinary English.
    names = [thing.name for thing in program.definitions if " " in thing.name]
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, [game, program.title, *names]))})\b")
    found = {path.name: pattern.findall(path.read_text(encoding="utf-8")) for path in SOURCES}
    assert {name: words for name, words in found.items() if words} == {}
