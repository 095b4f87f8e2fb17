"""`cardwright fmt`: put rule files in the standard layout."""

import errno
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from interpreter.errors import RulesError, UsageError
from interpreter.files import replace_file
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
        except OSError as error:
            terminal.show(f"{path} cannot be written: {error.strerror}", "bad")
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
    data = format_source(Reader().source(path)).encode()
    if data == path.read_bytes():
        return False
    if not only_check:
        _replace(path.resolve(), data)
    terminal.show(f"{'Would tidy' if only_check else 'Tidied'} {path}")
    return True


def _replace(path: Path, data: bytes) -> None:
    """A read-only file is left alone, though its folder would let it be replaced."""
    if not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    replace_file(path, data, keep_mode=True)
