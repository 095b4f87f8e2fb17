"""Finding all that the program says for itself, by reading its source."""

import ast
import json
import re
from pathlib import Path

from interpreter.runtime.saves.cursor import Cause
from interpreter.runtime.text.wording import STOCK_WORDING
from repl.table.language import command_key

ROOT = Path(__file__).parents[2]
# Wording that reaches `t` in a variable.
INDIRECT = {
    "interpreter/runtime/saves/cursor.py": tuple(cause.value for cause in Cause),
    "interpreter/runtime/text/wording.py": STOCK_WORDING,
    "interpreter/check/bodies/choices.py": ("You may", "Choose one"),
    # Those of its names that `why`, or a game without a board, can show.
    "interpreter/project/prelude.rules": (
        *("thing", "player", "game", "bottom", "top", "name", "text", "holder", "owner"),
        *("controller", "silenced", "seat", "left", "right", "players", "active", "turn number"),
        *("winners", "put", "shuffle", "show", "roll", "create", "recast", "reset", "use"),
        *("give turn", "check goals", "win"),
    ),
}


def literals(node):
    if isinstance(node, ast.IfExp):
        return [*literals(node.body), *literals(node.orelse)]
    return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def wording_in(call, path):
    function = getattr(call.func, "attr", None) or getattr(call.func, "id", None)
    if function == "command" and (usages := literals(call.args[0])):
        name = " ".join(word for word in usages[0].split() if word.isalpha() and word.islower())
        return [command_key(name), *(set(usages) - {name}), *literals(call.args[1])]
    # At the prompt, `say` is given words that are translated already.
    is_explaining = function == "say" and path.startswith("interpreter/")
    if call.args and (is_explaining or function in ("t", "_t", "later", "stock")):
        return [text for text in literals(call.args[0]) if text != "{it}"]
    return []


def interface_wording():
    """Each text, with the file that first has it."""
    found = {text: path for path, texts in INDIRECT.items() for text in texts}
    for file in sorted([*ROOT.glob("repl/**/*.py"), *ROOT.glob("interpreter/**/*.py")]):
        path = file.relative_to(ROOT).as_posix()
        calls = [one for one in ast.walk(ast.parse(file.read_bytes())) if isinstance(one, ast.Call)]
        for call in sorted(calls, key=lambda one: one.lineno):
            for text in wording_in(call, path):
                found.setdefault(text, path)
    for file in sorted(ROOT.glob("repl/web/static/**/*.js")):
        if "vendor" not in file.parts:
            for literal in re.findall(r'\bt\(\s*("(?:[^"\\\n]|\\.)*")', file.read_text("utf-8")):
                found.setdefault(json.loads(literal), file.relative_to(ROOT).as_posix())
    return found
