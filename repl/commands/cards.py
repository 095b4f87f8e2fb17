"""`cardwright cards`: list a game's cards, or write them as a spreadsheet or as print sheets."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from interpreter import CardwrightError, Diagnostic, Rules, UsageError
from interpreter.catalogue import Box, Card
from interpreter.describe import derive_all
from interpreter.files import FileType, is_standard_output, write_file
from interpreter.project.discovery import find_pack, name_of
from interpreter.project.locate import locate
from repl import terminal
from repl.arguments import add_force_argument, add_game_arguments, bundle_from
from repl.printing.export import as_json, card_list
from repl.printing.listing import show_cards
from repl.printing.selection import Wanted, select
from repl.printing.sheets import PAPERS, PRINT_SHEETS, sheets
from repl.printing.spreadsheet import CARD_WORKBOOK, as_csv, as_xlsx, card_rows, source_cells
from repl.status import FINE
from repl.table.language import language_asked

_FILE_FORMATS = ("json", "csv", "xlsx", "html")


def add_arguments(parser: ArgumentParser) -> None:
    add_game_arguments(parser)
    parser.add_argument("names", nargs="*", metavar="NAME", help="only the cards with such a name")
    for flag, metavar, summary in (
        ("kind", "KIND", "only the cards of this kind"),
        ("deck", "DECK", "only the cards of this deck; part of its name will do"),
        ("from", "PACK", "only the cards that this pack or variant adds or changes"),
    ):
        parser.add_argument(
            f"--{flag}",
            dest=f"only_{flag}",
            action="append",
            default=[],
            metavar=metavar,
            help=f"{summary} (can be repeated)",
        )
    add = parser.add_argument
    add("--derived", action="store_true", help="show what each card's rules do, beside its text")
    add("--format", choices=("text", *_FILE_FORMATS), help="html makes print sheets")
    add(
        "--output",
        "-o",
        type=Path,
        metavar="FILE",
        help="write to a .json, .csv, .xlsx or .html file",
    )
    add_force_argument(parser)
    add("--paper", choices=PAPERS, type=str.lower, default="a4", help="for html (default: a4)")
    add("--lang", metavar="CODE", help="the language of the cards (default: en)")


def run(args: Namespace) -> int:
    format_ = _format(args)
    if args.named_pack and not (args.only_from or args.names):
        args.only_from = [args.named_pack]
    args.packs += [one for one in args.only_from if one not in args.packs and _is_pack(one)]
    rules = Rules.from_bundle(bundle_from(args))
    language = language_asked(args.lang, rules.bundle)
    packs = [name_of(Path(one)) if one in args.packs else one for one in args.only_from]
    wanted = Wanted(args.names, args.only_kind, args.only_deck, packs)
    cards = select(rules, language.voice(), wanted)
    things = [card.definition for card in cards if args.derived]
    derived = derive_all(rules.program, things)
    total = terminal.counted(sum(card.copies for card in cards), "card")
    if format_ == "text":
        show_cards(cards, language, rules.program, derived)
    elif format_ == "json":
        _write(as_json(cards, derived), card_list(language), args, total)
    elif format_ in ("csv", "xlsx"):
        is_whole = not (args.names or args.only_kind or args.only_deck or language.translations)
        source = source_cells(args.game, args.packs, cards) if is_whole else []
        rows = card_rows(cards, language, derived)
        if format_ == "csv":
            _write(as_csv(rows, source), card_list(language), args, total)
        else:
            _write(as_xlsx(rows, source), CARD_WORKBOOK, args, total)
    elif not cards:
        raise UsageError("No card matches all of that, so there is nothing to print.")
    else:
        voice = language.voice()
        made = sheets(cards, Box(rules, voice), voice.word(rules.title), language, args.paper)
        terminal.show_diagnostics(map(_too_long, made.too_long), sys.stderr)
        _write(made.html, PRINT_SHEETS, args, f"{total} on {terminal.counted(made.count, 'sheet')}")
    return FINE


def _is_pack(name: str) -> bool:
    """Whether it names a pack's files, rather than its title."""
    try:
        return bool(locate(find_pack(name)).packs)
    except CardwrightError:
        return False


def _format(args: Namespace) -> str:
    suffix = args.output.suffix.lower().removeprefix(".") if args.output else "text"
    format_: str = args.format or suffix
    if args.output and (format_ not in _FILE_FORMATS or suffix == "rules"):
        raise UsageError(
            f"--output writes a .json, .csv, .xlsx or .html file, not {args.output}.\n"
            "For a PDF, open the .html file in a browser and print it."
        )
    if format_ == "xlsx" and not args.output:
        raise UsageError("A workbook needs a file to go to. Add: -o cards.xlsx")
    if format_ == "html" and args.derived:
        raise UsageError(
            "--derived goes with text, json or csv. Print sheets show one text a card."
        )
    return format_


def _too_long(card: Card) -> Diagnostic:
    return Diagnostic(
        "too-long-to-print",
        "this card's text does not fit on a card, even in the smallest type",
        card.definition.span,
        hint='It is printed in full on the last page. Give it a shorter "text".',
        severity="warning",
    )


def _write(content: str | bytes, file_type: FileType, args: Namespace, summary: str) -> None:
    data = content if isinstance(content, bytes) else content.encode(errors="replace")
    if args.output is None or is_standard_output(args.output):
        terminal.show_file(data)
    else:
        write_file(args.output, data, file_type, force=args.force)
        terminal.show(f"Wrote {summary} to {args.output}.")
