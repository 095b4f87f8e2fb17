"""Checking rule text as packs on a small game."""

import re
from pathlib import Path

from interpreter.check.compose import check_bundle
from interpreter.project.bundle import Bundle, Folder, RuleFile

DUEL = Path(__file__).with_name("duel.rules").read_text(encoding="utf-8")
WHOLE_GAME = "# A whole game"


def folder(name, text):
    return Folder(name, (RuleFile(f"{name}.rules", text),), "")


def bundle(text):
    """Each `pack` line starts a file. Text with none is one pack, or else a whole game."""
    if text.startswith(WHOLE_GAME):
        return Bundle(folder("game", text))
    if not text.startswith("pack "):
        text = f'pack "Extra" for duel\n{text}'
    files = re.split(r"(?m)^(?=pack )", text)[1:]
    packs = tuple(folder(file.split('"')[1].lower(), file) for file in files)
    return Bundle(folder("duel", DUEL), packs=packs)


def check(text, lints=True):
    return check_bundle(bundle(text), tests=lints)


def accepted(text):
    """The program, which must have nothing wrong with it."""
    program, diagnostics = check(text, lints=False)
    assert [str(one) for one in diagnostics] == []
    return program


def codes(text):
    return [one.code for one in check(text)[1]]
