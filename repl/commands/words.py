"""`cardwright words`: the vocabulary that a game gives its cards."""

import shutil
import textwrap
from argparse import ArgumentParser, Namespace

from attrs import asdict

from interpreter.check.compose import check_bundle
from interpreter.check.discovery import unknown
from interpreter.check.glossary import Word, glossary
from interpreter.errors import RulesError
from repl import terminal
from repl.arguments import add_format_argument, add_game_arguments, bundle_from
from repl.status import FINE

_HEADINGS = {
    "kind": "Kinds: what a thing can be",
    "enum": "Enums: fixed sets of words",
    "zone": "Zones: where a thing can be",
    "field": "Fields: read, set or modify them",
    "value": "Values: read or modify them",
    "verb": "Verbs: do them, or hook them with before, after, instead of and forbid",
}
_EXAMPLES_IN_DETAIL = 5


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    summary = "show only the words with this in their name or meaning, with more examples"
    parser.add_argument("search", nargs="?", metavar="WORD", help=summary)
    add_format_argument(parser)


def run(args: Namespace) -> int:
    program, diagnostics = check_bundle(bundle_from(args))
    errors = [one for one in diagnostics if one.severity == "error"]
    # An author with a mistake in a pack is the one who most needs the list.
    if errors and not (args.packs and program.game):
        raise RulesError(errors)
    words = sorted(glossary(program), key=lambda word: word.is_builtin)
    related: list[Word] = []
    if args.search:
        words, related = _matching(words, args.search)
    if args.format == "json":
        terminal.show_json([asdict(word) for word in words])
    else:
        _list(words, in_detail=bool(args.search))
        if related:
            terminal.show(f"See also: {', '.join(dict.fromkeys(word.name for word in related))}")
        if not args.search:
            terminal.show("To look up one word, add it to the end of this command.")
    return FINE


def _matching(words: list[Word], search: str) -> tuple[list[Word], list[Word]]:
    """The words to show, and others that only mention the one asked for."""
    wanted = search.casefold()
    exact = [word for word in words if word.name.casefold() == wanted]
    loose = [word for word in words if wanted in f"{word.written} {word.meaning}".casefold()]
    if not loose:
        raise unknown(search, (word.name for word in words), "word")
    return (exact, [word for word in loose if word not in exact]) if exact else (loose, [])


def _list(words: list[Word], in_detail: bool) -> None:
    for pack in dict.fromkeys(word.pack for word in words):
        own = [word for word in words if word.pack == pack]
        terminal.show(f"== {'Every game' if own[0].is_builtin else pack} ==\n", "strong")
        for sort, heading in _HEADINGS.items():
            if listed := [word for word in own if word.sort == sort]:
                terminal.show(heading, "strong")
                for word in sorted(listed, key=lambda word: word.written.casefold()):
                    _describe(word, in_detail)
                terminal.show()


def _describe(word: Word, in_detail: bool) -> None:
    terminal.show(f"  {word.written}", "good")
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 7
    for line in textwrap.wrap(word.meaning, width):
        terminal.show(f"      {line}")
    if in_detail:
        terminal.show(f"      Declared at {word.place}", "faint")
    for example in word.examples[: _EXAMPLES_IN_DETAIL if in_detail else 1]:
        place = f"   ({example.place})" if in_detail else ""
        user = "" if f'"{example.thing}"' in example.line else f"{example.thing}:  "
        terminal.show(f"      {user}{example.line}{place}", "faint")
