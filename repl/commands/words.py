"""`cardwright words`: the vocabulary that a game gives its cards."""

import textwrap
from argparse import ArgumentParser, Namespace

from attrs import asdict

from interpreter.check.compose import check_bundle
from interpreter.check.declarations.fields import OPTIONS
from interpreter.check.hints.glossary import Word, glossary
from interpreter.errors import RulesError, UsageError
from interpreter.program.model import Program
from interpreter.project.discovery import unknown
from interpreter.resources import manual_page
from interpreter.syntax.words import KEYWORDS
from repl import terminal, vocabulary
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
_SORTS = {f"{sort}s": sort for sort in _HEADINGS}
_EXAMPLES_IN_DETAIL = 5
_MOST_WITH_FIELDS = 3


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    summary = f"a word to look up or search for, or one of: {', '.join(_SORTS)}"
    parser.add_argument("search", nargs="?", metavar="WORD", help=summary)
    parser.add_argument("--all", action="store_true", help="list every word")
    summary = "show the Python that a verb is compiled to, beside its rule lines"
    parser.add_argument("--python", action="store_true", help=summary)
    add_format_argument(parser)


def run(args: Namespace) -> int:
    program, diagnostics = check_bundle(bundle_from(args))
    errors = [one for one in diagnostics if one.severity == "error"]
    # An author with a mistake in a pack is the one who most needs the list.
    if errors and not (args.packs and program.game):
        raise RulesError(errors)
    if args.python:
        if errors:
            raise RulesError(errors)
        return _show_python(program, args.search)
    words = sorted(glossary(program), key=lambda word: word.is_builtin)
    sort = _SORTS.get((args.search or "").casefold())
    found, related = words, list[Word]()
    if sort:
        found = [word for word in words if word.sort == sort]
    elif args.search:
        found, related = _matching(words, args.search)
    if args.format == "json":
        terminal.show_json([asdict(word) for word in found])
    elif args.search or args.all:
        _list(found, in_detail=bool(args.search and not sort))
        if not sort and len(found) <= _MOST_WITH_FIELDS:
            _fields_of(found, words)
        if related:
            terminal.show(f"See also: {', '.join(dict.fromkeys(word.name for word in related))}")
    else:
        vocabulary.overview(words)
        terminal.show(f"There are {len(words)} words. For more, add to the end of this command:")
        terminal.show("  any word, to look it up or search for it; --all; or one of")
        terminal.show(f"  {', '.join(_SORTS)}")
    return FINE


def _show_python(program: Program, name: str | None) -> int:
    from interpreter.runtime.codegen.listing import python_of

    if not name:
        raise UsageError("--python needs a verb: cardwright words GAME VERB --python")
    if not (verbs := program.verbs.named(name)):
        raise unknown(name, [verb.name for verb in program.verbs], "verb")
    terminal.show(python_of(program, verbs[-1]))
    return FINE


def _matching(words: list[Word], search: str) -> tuple[list[Word], list[Word]]:
    """The words to show, and others that only mention the one asked for."""
    wanted = search.casefold()
    exact = [word for word in words if word.name.casefold() == wanted]
    loose = [word for word in words if wanted in f"{word.written} {word.meaning}".casefold()]
    if not loose and (wanted in KEYWORDS or wanted in OPTIONS):
        page = manual_page("language")
        raise UsageError(f'"{search}" belongs to the language, not the game. See {page}')
    if not loose:
        raise unknown(search, (word.name for word in words), "word")
    return (exact, [word for word in loose if word not in exact]) if exact else (loose, [])


def _fields_of(found: list[Word], words: list[Word]) -> None:
    for kind in (word for word in found if word.sort == "kind"):
        own = [one for one in words if one.holder in kind.lineage]
        names = [one.name for one in own if one.examples]
        listed = f"Fields of {kind.name} that cards use: {', '.join(names)}"
        for line in textwrap.wrap(listed, vocabulary.width()) if names else ():
            terminal.show(line)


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
    width = vocabulary.width() - 6
    for line in textwrap.wrap(word.meaning, width):
        terminal.show(f"      {line}")
    if in_detail:
        terminal.show(f"      Declared at {word.place}", "faint")
    for example in word.examples[: _EXAMPLES_IN_DETAIL if in_detail else 1]:
        place = f"   ({example.place})" if in_detail else ""
        user = "" if f'"{example.thing}"' in example.line else f"{example.thing}:  "
        terminal.show(f"      {user}{example.line}{place}", "faint")
