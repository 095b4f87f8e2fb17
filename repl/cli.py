"""The `cardwright` command: pick a subcommand, run it, and turn errors into an exit status."""

import argparse
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from interpreter.errors import CardwrightError, UsageError
from interpreter.project.discovery import unknown
from repl import command_line, suggestions, terminal
from repl.status import INTERRUPTED, PROBLEMS

# Each is a module of repl.commands, imported only when it is run.
COMMANDS = {
    "play": "play a game against bots or friends",
    "resume": "carry on with a saved game",
    "replay": "watch a saved game again",
    "serve": "play in a browser, with friends on their phones",
    "host": "open a table that friends join with ssh",
    "new": "start a pack or a game of your own",
    "import": "make a pack from a spreadsheet of cards, or update one",
    "check": "find the mistakes in rule files",
    "test": "run the tests in rule files",
    "words": "list the words that a game's cards can use",
    "cards": "list or print a game's cards",
    "zip": "check a pack or game, and put it in one file to share",
    "translate": "write out the lines that a translation lacks",
    "fmt": "tidy the layout of rule files",
    "simulate": "have bots play many games, and report on the balance",
    "train": "teach the bots a game or pack, by having them play it",
    "lsp": "serve an editor, as a language server",
}
# Nearly all that a command makes lasts, and looking for garbage slows a check by a quarter.
_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.format_usage()}{self.prog}: {message}")


def main(argv: Sequence[str] | None = None) -> int:
    terminal.set_up()
    # The bots' matrices are small, and NumPy's threads would fight the workers for the cores.
    for library in ("OPENBLAS", "OMP", "MKL"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    try:
        status = _run(command_line.as_meant(sys.argv[1:] if argv is None else argv))
        sys.stdout.flush()
    except CardwrightError as error:
        return terminal.show_error(error)
    except KeyboardInterrupt:
        terminal.show("", file=sys.stderr)
        return INTERRUPTED
    except OSError as error:
        if terminal.is_closed_pipe(error):
            terminal.discard_output()
        else:
            place = f"{error.filename}: " if error.filename else ""
            terminal.show(f"{place}{error.strerror or error}", file=sys.stderr)
        return PROBLEMS
    except Exception as error:
        if os.environ.get("CARDWRIGHT_DEBUG"):
            raise
        terminal.show(
            f"Cardwright has a fault of its own ({type(error).__name__}: {error}).\n"
            "To see where, run the command again with CARDWRIGHT_DEBUG=1 in the environment.",
            file=sys.stderr,
        )
        return PROBLEMS
    return status


def _run(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    if not words or words[0].partition("=")[0] == "--lang":
        words = ["start", *words]
    elif words[0].startswith("-"):
        return _about(words)
    elif words[0] not in COMMANDS:
        error = unknown(words[0], COMMANDS, "command")
        raise UsageError(f"{error}{suggestions.command_meant(words[0])}")
    name = words[0]
    command = import_module(f"repl.commands.{name}")
    parser = _Parser(prog=f"cardwright {name}", description=COMMANDS.get(name), allow_abbrev=False)
    command.add_arguments(parser)
    args, stray = parser.parse_known_intermixed_args(words[1:])
    if stray:
        advice = suggestions.stray_words_meant(args, stray)
        parser.error(f"unrecognized arguments: {' '.join(stray)}{advice}")
    if hasattr(args, "paths"):
        args.paths = command_line.expanded(args.paths)
    suggestions.take_pack_as_game(args)
    status: int = command.run(args)
    return status


def _about(words: list[str]) -> int:
    listing = "\n".join(f"  {name:11}{summary}" for name, summary in COMMANDS.items())
    parser = _Parser(
        prog="cardwright",
        usage="cardwright [COMMAND] ...",
        description=f"Card and board games whose rules are text files.\n\ncommands:\n{listing}",
        epilog="With no command, it asks what to play. For more: cardwright help COMMAND",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="store_true", help="show the version and exit")
    parser.parse_args(words)
    # Importing this takes as long as checking a small pack.
    from importlib.metadata import distributions

    versions = (one.version for one in distributions(name="cardwright"))
    terminal.show(f"cardwright {next(versions, '(not installed, so its version is unknown)')}")
    return 0
