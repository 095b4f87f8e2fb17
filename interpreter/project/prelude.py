"""The rule file of built-in words, which every game starts with."""

from functools import cache
from pathlib import Path

from interpreter.errors import RulesError
from interpreter.project.decoding import decode
from interpreter.syntax import parse
from interpreter.syntax.nodes import File

PRELUDE_FILE = Path(__file__).with_name("prelude.rules")


@cache
def read_prelude() -> File:
    file, diagnostics = parse(decode(PRELUDE_FILE.name, PRELUDE_FILE.read_bytes()))
    if diagnostics:
        raise RulesError(diagnostics)
    return file
