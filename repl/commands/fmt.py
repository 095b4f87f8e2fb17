"""`cardwright fmt`: put rule files in the standard layout."""

from argparse import ArgumentParser, Namespace
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path

from interpreter.errors import RulesError, UsageError, WriteError
from interpreter.files import edit_file
from interpreter.project.archives import refuse_zip
from interpreter.project.decoding import decode
from interpreter.project.folders import Reader, children, is_rule_name
from interpreter.syntax import format_source
from repl import terminal
from repl.status import FINE, PROBLEMS


def add_arguments(parser: ArgumentParser) -> None:
    summary = "a rule file, or a folder of them (default: this folder)"
    parser.add_argument("paths", nargs="*", default=["."], metavar="PATH", help=summary)
    parser.add_argument("--check", action="store_true", help="only list the files that need it")


def run(args: Namespace) -> int:
    paths = dict.fromkeys(path for name in args.paths for path in _named(Path(name)))
    untidy = failed = 0
    for path in paths:
        try:
            untidy += _tidy(path, args.check)
        except RulesError as error:
            terminal.show_diagnostics(error.diagnostics)
            failed += 1
        except WriteError as error:
            terminal.show(str(error), "bad")
            failed += 1
    counts = {
        "to tidy" if args.check else "tidied": untidy,
        "already tidy": len(paths) - untidy - failed,
        "left alone because of the problems above": failed,
    }
    parts = [f"{terminal.counted(count, 'file')} {what}" for what, count in counts.items() if count]
    is_fine = not failed and not (args.check and untidy)
    terminal.show(", ".join(parts) + ".", "good" if is_fine else "strong")
    return FINE if is_fine else PROBLEMS


def _named(path: Path) -> list[Path]:
    refuse_zip(path)
    if not path.exists():
        raise UsageError(f'There is no file or folder called "{path}".')
    if not path.is_dir() and not is_rule_name(path.name):
        raise UsageError(f"{path} is not a .rules file.")
    found = list(_under(path)) if path.is_dir() else [path]
    if not found:
        raise UsageError(f"{path} holds no .rules files.")
    return found


def _under(folder: Path) -> Iterator[Path]:
    """Links are passed over: one in a stranger's pack could lead anywhere."""
    for path in children(folder):
        if path.is_symlink():
            continue
        if path.is_dir():
            yield from _under(path)
        elif is_rule_name(path.name):
            yield path


def _tidy(path: Path, only_check: bool) -> bool:
    """Whether the file was out of the standard layout."""
    before = Reader().data(path)
    text, mistakes = format_source(decode(str(path), before))
    if mistakes:
        raise RulesError(mistakes)
    # A byte-order mark and Windows line ends are the editor's choice, which it would make again.
    mark = "\ufeff" if before.startswith(BOM_UTF8) else ""
    is_crlf = 0 < before.count(b"\r\n") == before.count(b"\n")
    after = (mark + (text.replace("\n", "\r\n") if is_crlf else text)).encode()
    if after == before:
        return False
    if not only_check:
        edit_file(path, before, after)
    terminal.show(f"{'Would tidy' if only_check else 'Tidied'} {path}")
    return True
