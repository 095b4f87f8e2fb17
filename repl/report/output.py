"""Choosing a report's format, and sending it where it is wanted."""

import json
import os
import sys
from pathlib import Path

from interpreter.errors import UsageError
from interpreter.project.bundle import SUFFIX
from interpreter.simulation.verdicts import Data
from repl import terminal

FORMATS = ("text", "json", "csv", "html")
_ENDINGS = ("", ".txt", ".text", ".json", ".csv", ".html", ".htm")


def format_for(path: Path | None) -> str:
    ending = path.suffix.lower()[1:] if path else ""
    return "html" if ending == "htm" else ending if ending in FORMATS else "text"


def check_writable(path: Path, form: str | None) -> None:
    """Before the games are played, and not after. A rule file is never written over."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. --output takes the name of a file.")
    ending = path.suffix.lower()
    if ending == SUFFIX or not (form or ending in _ENDINGS):
        raise UsageError(f"--output writes a .txt, .json, .csv or .html file, not {path}.")
    if not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}: there is no folder {path.parent}.")
    if not os.access(path if path.exists() else path.parent, os.W_OK):
        raise UsageError(f"Cannot write {path}: permission denied.")


def write(data: Data, form: str, path: Path | None, *, whole: bool) -> None:
    if path is not None:
        # A spreadsheet needs the mark to read the file as UTF-8.
        encoding = "utf-8-sig" if form == "csv" else "utf-8"
        try:
            path.write_text(_rendered(data, form), encoding, "backslashreplace")
        except OSError:
            _show(data, whole=True)  # the games are not lost
            raise
        _show(data, whole=whole)
        terminal.show(f"\nThe report is in {path}")
    elif form == "text":
        _show(data, whole=whole)
    else:
        sys.stdout.write(_rendered(data, form))


def _show(data: Data, *, whole: bool) -> None:
    from repl.report import text

    for line, style in text.lines(data, whole=whole):
        terminal.show(line, style)


def _rendered(data: Data, form: str) -> str:
    if form == "json":
        return json.dumps(data, indent=2) + "\n"
    from repl.report import page, sheet, text

    if form == "text":
        return "".join(f"{terminal.inert(line)}\n" for line, _ in text.lines(data, whole=True))
    return sheet.render(data) if form == "csv" else page.render(data)
