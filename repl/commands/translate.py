"""`cardwright translate`: write out the lines that a translation lacks, ready to fill in."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from pathlib import Path

from interpreter import Rules, RulesError
from interpreter.files import edit_file, write_folder
from interpreter.project.archives import refuse_zip
from interpreter.translation.coverage import Coverage
from interpreter.translation.reading import CODE_HINT, language_code
from interpreter.translation.stubs import Stubs, stubs
from repl import terminal
from repl.status import FINE
from repl.table.language import interface_sheets
from repl.targets import Target, find_targets


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", default=".", metavar="PATH", help="a game or pack (default: here)")
    add("--lang", required=True, type=code_argument, metavar="CODE", help="such as fr or zh-TW")
    summary = "give a pack the lines that its game and the interface lack too"
    add("--all", action="store_true", help=summary)
    summary = "add the lines that check does not ask for: punctuation, and words that why shows"
    add("--optional", action="store_true", help=summary)


def code_argument(typed: str) -> str:
    if code := language_code(typed):
        return code
    raise ArgumentTypeError(f'"{typed}" is not the code of a language. {CODE_HINT}')


def run(args: Namespace) -> int:
    refuse_zip(Path(args.path))
    targets, problems = find_targets([args.path])
    if problems:
        raise RulesError(problems)
    found = [one for target in targets for one in _stubs(target, args)]
    for one in found:
        if one.added:
            _append(one)
        added = f" ({one.added} added now)" if one.added else ""
        terminal.show(f"{one.path}: {terminal.counted(one.missing, 'line')} to fill in{added}")
    if found:
        terminal.show('Write each translation between its "", then run: cardwright check')
    else:
        terminal.show(f"Nothing is missing in {args.lang}.", "good")
    return FINE


def _stubs(target: Target, args: Namespace) -> Iterator[Stubs]:
    code: str = args.lang
    rules = Rules.from_bundle(target.read())
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    # A line that cannot be read would be written out a second time.
    problems = [one for file in coverage.files for one in file.problems]
    if errors := [one for one in problems if one.severity == "error"]:
        raise RulesError(errors)
    for pack in coverage.subjects:
        places = [node.span for file in pack.files for node in file.declarations[:1]]
        if any(map(target.covers, places + [one.span for one in coverage.blocks(pack, code)])):
            is_game = pack is coverage.packs[0]
            wide = is_game or (args.all and pack.is_added)
            made = stubs(coverage, pack, code, everything=wide, optional=args.optional)
            if made.missing:
                yield made


def _append(new: Stubs) -> None:
    """In the file's own line ends. What it holds is never rewritten."""
    if not new.path.exists():
        write_folder(new.path.parent, {new.path.name: new.text.encode()})
        return
    held = new.path.read_bytes()
    gap = "" if not held else "\n" if held.endswith((b"\n", b"\r")) else "\n\n"
    added = (gap + new.text).replace("\n", "\r\n" if b"\r\n" in held else "\n")
    edit_file(new.path, held, held + added.encode())
