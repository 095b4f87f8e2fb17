"""Choosing a report's format, and sending it where it is wanted."""

import json
from pathlib import Path

from interpreter.errors import UsageError, WriteError
from interpreter.files import FileType, check_target, is_standard_output, starts_with, write_file
from interpreter.project.bundle import SUFFIX
from interpreter.simulation.verdicts import Data
from repl import terminal

FORMATS = ("text", "json", "csv", "html")
_ENDINGS = ("", ".txt", ".text", ".json", ".csv", ".html", ".htm")
_REPORT = FileType(
    "a balance report",
    starts_with(
        r".*\n[\d,]+ (games?( each way)?|trials?), \d+ players?,\s",
        r'\{\n  "game": .*,\n  "variants": \[',
        r"section,name,team,value,played,won,",
        r"<!doctype html>\n(.*\n){3}<meta http-equiv=.*\n<title>Balance of ",
    ),
)


def format_for(path: Path | None) -> str:
    ending = path.suffix.lower()[1:] if path else ""
    return "html" if ending == "htm" else ending if ending in FORMATS else "text"


def check_writable(path: Path, form: str | None, *, force: bool) -> None:
    """Before the games are played, and not after. A rule file is never written over."""
    if path.is_dir():
        raise UsageError(f"{path} is a folder. --output takes the name of a file.")
    ending = path.suffix.lower()
    if ending == SUFFIX or not (form or ending in _ENDINGS):
        raise UsageError(f"--output writes a .txt, .json, .csv or .html file, not {path}.")
    if not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}: there is no folder {path.parent}.")
    check_target(path, _REPORT, force=force)


def write(data: Data, form: str, path: Path | None, *, whole: bool, force: bool) -> None:
    if path is not None and not is_standard_output(path):
        try:
            write_file(path, _encoded(data, form), _REPORT, force=force)
        except WriteError:
            _show(data, whole=True)  # the games are not lost
            raise
        _show(data, whole=whole)
        terminal.show(f"\nThe report is in {path}")
    elif form == "text":
        _show(data, whole=whole or path is not None)
    else:
        terminal.show_file(_encoded(data, form, is_file=False))


def _encoded(data: Data, form: str, *, is_file: bool = True) -> bytes:
    text = _rendered(data, form)
    # Without a byte-order mark, Excel reads a file in the computer's own code page.
    is_marked = form == "csv" and (is_file or not text.isascii())
    return text.encode("utf-8-sig" if is_marked else "utf-8", "backslashreplace")


def _show(data: Data, *, whole: bool) -> None:
    from repl.report import text

    for line, style in text.lines(data, whole=whole):
        terminal.show(line, style)


def _rendered(data: Data, form: str) -> str:
    if form == "json":
        return json.dumps(data, indent=2) + "\n"
    from repl.report import page, spreadsheet, text

    if form == "text":
        return "".join(f"{terminal.inert(line)}\n" for line, _ in text.lines(data, whole=True))
    return spreadsheet.render(data) if form == "csv" else page.render(data)
