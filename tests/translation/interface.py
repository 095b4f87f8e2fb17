"""Finding all that the program says for itself, by reading its source."""

import ast
from pathlib import Path

from interpreter import load
from interpreter.check.compose import PRELUDE_FILE
from interpreter.runtime.wording import STOCK_WORDING
from interpreter.translation.inventory import wording_of

ROOT = Path(__file__).parents[2]
# The functions that take wording, and which of their arguments hold it.
TAKERS = {"t": [0], "_t": [0], "later": [0], "stock": [0], "say": [0], "command": [0, 1]}
# Those of the prelude's names that `why` or a game without a board can show.
PRELUDE_WORDS = {
    *"thing player game bottom top name text holder owner controller silenced seat left".split(),
    *"right players active winners put shuffle show roll create recast reset use win".split(),
    *("turn number", "give turn", "check goals"),
}


def literals(node):
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def in_source():
    for path in sorted([*ROOT.glob("repl/**/*.py"), *ROOT.glob("interpreter/**/*.py")]):
        calls = [one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call)]
        for call in sorted(calls, key=lambda one: one.lineno):
            name = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
            for at in TAKERS.get(name, ()):
                for text in literals(call.args[at]) if at < len(call.args) else ():
                    is_bare_command = (name, at) == ("command", 0) and text.islower()
                    is_verbatim = name == "say" and path.is_relative_to(ROOT / "repl")
                    if text != "{it}" and not (is_bare_command or is_verbatim):
                        yield text, path.relative_to(ROOT).as_posix()


def interface_wording():
    """Each text, with the file that first has it."""
    found = dict.fromkeys(STOCK_WORDING, "interpreter/runtime/wording.py")
    found |= dict.fromkeys(["You may", "Choose one"], "interpreter/check/choices.py")
    for one in wording_of(load("crazy-eights").program, []):
        if one.span.source.path == PRELUDE_FILE.name and one.text in PRELUDE_WORDS:
            found.setdefault(one.text, "interpreter/check/prelude.rules")
    for text, path in in_source():
        found.setdefault(text, path)
    return found
