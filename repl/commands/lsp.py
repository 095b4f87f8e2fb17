"""`cardwright lsp`: serve an editor over standard input and output."""

import sys
from argparse import ArgumentParser, Namespace

from interpreter.extras import require_extra
from interpreter.resources import manual_page
from repl import terminal
from repl.status import FINE, PROBLEMS


def add_arguments(parser: ArgumentParser) -> None:
    summary = "accepted because some editors add it; there is no other way to connect"
    parser.add_argument("--stdio", action="store_true", help=summary)


def run(args: Namespace) -> int:
    require_extra("The language server", "lsp")
    from repl.lsp.server import serve

    if sys.stdin.isatty():
        key = "Ctrl-Z, then Enter," if sys.platform == "win32" else "Ctrl-D"
        note = f"This is for an editor to start. See {manual_page('editors')}\n{key} ends it."
        terminal.show(note, file=sys.stderr)
    return FINE if serve() else PROBLEMS
