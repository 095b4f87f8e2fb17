"""`cardwright zip`: check a pack or a game, and put its folder in one file to share."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from interpreter import UsageError, shell
from interpreter.files import absolute, check_target, is_standard_output, write_file
from interpreter.project.archives import ZIP
from interpreter.project.discovery import find_game, shipped_games
from interpreter.project.zipping import PACK_ZIP, files_to_zip, zipped
from interpreter.syntax.diagnostic import distinct
from repl import terminal
from repl.arguments import add_force_argument
from repl.commands.check import diagnose, explain
from repl.status import FINE, PROBLEMS
from repl.targets import Target, find_targets


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="a pack's or game's folder")
    summary = "the zip to write (default: FOLDER.zip, beside the folder)"
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help=summary)
    summary = "a pack that it needs, for the check (can be repeated)"
    parser.add_argument("--pack", action="append", default=[], metavar="PATH", help=summary)
    add_force_argument(parser)


def run(args: Namespace) -> int:
    folder: Path = args.folder
    if not folder.is_dir():
        cause = "is one file already, so send it as it is" if folder.exists() else "is not there"
        raise UsageError(f"{folder} {cause}. Name a pack's or a game's folder.")
    named = folder if folder.name not in ("", "..") else absolute(folder)
    output: Path = args.output or named.with_name(named.name + ZIP)
    if output.suffix.casefold() != ZIP or is_standard_output(output):
        raise UsageError(f'The name of a zip must end in "{ZIP}", and {output} does not.')
    check_target(output, PACK_ZIP, force=args.force)
    # A bare name that a shipped game also has would mean that game.
    path = absolute(folder) if str(folder) in shipped_games() else folder
    targets, found = find_targets([str(path)], args.pack)
    for target in targets:
        _refuse_part(target, folder)
        found += diagnose(target)
    if found:
        explain(distinct(found))
    if any(one.severity == "error" for one in found):
        terminal.show("No zip was written.")
        return PROBLEMS
    files = files_to_zip(folder)
    data = zipped(folder, files)
    write_file(output, data, PACK_ZIP, force=args.force)
    endings = Counter(path.suffix.casefold() or "other" for path in files)
    listed = ", ".join(f"{count:,} {ending}" for ending, count in endings.most_common())
    terminal.show(f"Wrote {output}, {1 + len(data) // 1000:,} kB: {listed}.", "good")
    terminal.show(f"Whoever gets it types: cardwright play {shell.quote(output.name)}")
    shipped = {absolute(find_game(name)) for name in shipped_games()} | {absolute(folder)}
    for game in {absolute(target.location.game) for target in targets} - shipped:
        terminal.show(f"They need its game beside it too: {game.name}, as a folder or a zip.")
    return FINE


def _refuse_part(target: Target, folder: Path) -> None:
    """Some of a pack's files would check here, and be of no use by themselves."""
    wholes = [*target.location.packs[::-1], target.location.game]
    if not any(absolute(whole).is_relative_to(absolute(folder)) for whole in wholes):
        raise UsageError(f"{folder} is only a part of {wholes[0]}. Zip that instead.")
