"""The shape of the code, as docs/architecture.md gives it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.shipped import GAMES, rules_of

ROOT = Path(__file__).parents[1]
PATHS = sorted([*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py")])
SOURCES = {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in PATHS}

# From the bottom up. A part imports only from the rows above its own in this list.
LAYERS = [
    "interpreter.errors interpreter.files interpreter.limits interpreter.resources",
    "interpreter.extras interpreter.syntax",
    "interpreter.check",
    "interpreter.describe",
    "interpreter.translation",
    "interpreter.runtime",
    "interpreter.__init__ interpreter.bots interpreter.catalogue interpreter.explain",
    "interpreter.simulation",
    "repl.__init__ repl.arguments repl.formulas repl.guidance repl.status",
    "repl.targets repl.terminal",
    "repl.table repl.vocabulary repl.watching",
    "repl.hosting repl.lsp repl.printing repl.report",
    "repl.commands",
    "repl.cli",
    "repl.__main__",
]
HEIGHTS = {part: height for height, row in enumerate(LAYERS) for part in row.split()}
# The only code that may import each of these.
HOMES = {
    **dict.fromkeys(("argparse", "curses", "prompt_toolkit", "rich"), "repl/"),
    **dict.fromkeys(("lsprotocol", "pygls"), "repl/lsp/"),
    "asyncssh": "repl/hosting/",
    "lark": "interpreter/syntax/",
}
HEAVY = {"asyncio", "asyncssh", "distributed", "lark", "prompt_toolkit", "pygls", "rich.console"}
GAME_WORDS = (
    "ally|allies|equipment|faction|fate|hermit|hero|heroes|hunter|realm|shadow|vanquish|villain"
)


def part_of(name):
    """The row entry that a module, or a name in it, belongs to."""
    package, child, *_ = [*name.split("."), "__init__"]
    is_module = f"{package}/{child}.py" in SOURCES or f"{package}/{child}/__init__.py" in SOURCES
    return f"{package}.{child if is_module else '__init__'}"


def imports(file, text):
    """What a module imports when it runs, late imports included."""
    package = file.split("/")[:-1]
    pending = [ast.parse(text)]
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


def wrong_imports(file, text):
    own = part_of(file.removesuffix(".py").replace("/", "."))
    for name in imports(file, text):
        package = name.partition(".")[0]
        if package in ("interpreter", "repl"):
            if part_of(name) != own and HEIGHTS[part_of(name)] >= HEIGHTS[own]:
                yield f"{file} imports {name}"
        elif not file.startswith(HOMES.get(package, "")):
            yield f"{file} imports {name}"


def test_every_part_has_a_layer():
    assert {".".join(file.removesuffix(".py").split("/")[:2]) for file in SOURCES} == set(HEIGHTS)


def test_imports_point_one_way():
    assert [one for file, text in SOURCES.items() for one in wrong_imports(file, text)] == []


@pytest.mark.parametrize(
    "file, text",
    [
        ("interpreter/check/scope.py", "from interpreter.runtime import state"),
        ("interpreter/check/scope.py", "def late():\n    from ..runtime import state"),
        ("interpreter/runtime/game.py", "from interpreter import load"),
        ("interpreter/bots/bot.py", "import interpreter.explain"),
        ("interpreter/simulation/job.py", "from repl import terminal"),
        ("interpreter/runtime/view.py", "from rich.cells import cell_len"),
        ("repl/table/seat.py", "from repl.commands import play"),
        ("repl/table/seat.py", "import asyncssh"),
    ],
)
def test_a_wrong_import_is_noticed(file, text):
    assert len(list(wrong_imports(file, text))) == 1


@pytest.mark.parametrize("command", ["check", "play"])
def test_a_command_starts_without_the_heavy_libraries(command):
    script = f"import sys, repl.cli, repl.commands.{command}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    assert "interpreter.runtime" in loaded and HEAVY.isdisjoint(loaded)


def test_every_file_is_short_and_says_what_it_is_for():
    assert [file for file, text in SOURCES.items() if not text.startswith('"""')] == []
    assert [file for file, text in SOURCES.items() if text.count("\n") >= 400] == []


def test_the_map_of_a_package_names_only_what_is_there():
    mapped = [
        f"{file.removesuffix('__init__.py')}{name}"
        for file, text in SOURCES.items()
        if file.endswith("__init__.py")
        for names in re.findall(r"(?m)^[\w ]+: +([\w, ]+)$", text.split('"""')[1])
        for name in re.findall(r"\w+", names)
    ]
    assert "interpreter/runtime/machine" in mapped
    assert [one for one in mapped if not {f"{one}.py", f"{one}/__init__.py"} & SOURCES.keys()] == []


def found(pattern):
    hits = {file: re.findall(pattern, text) for file, text in SOURCES.items()}
    return {file: words for file, words in hits.items() if words}


def test_no_python_uses_the_words_of_a_game():
    assert found(rf"(?i)(?<![a-z])(?:{GAME_WORDS})s?(?![a-z])") == {}


@pytest.mark.parametrize("game", GAMES)
def test_no_python_names_a_game_or_its_cards(game):
    program = rules_of(game).program
    # A name of one word, such as "Attack" or "Church", could be ordinary English.
    names = [thing.name for thing in program.definitions if " " in thing.name]
    assert found(rf"\b(?:{'|'.join(map(re.escape, [game, program.title, *names]))})\b") == {}
