"""`cardwright cards`: list a game's cards, or write them as data, print sheets or images."""

import sys
from argparse import ArgumentParser, ArgumentTypeError, BooleanOptionalAction, Namespace
from contextlib import suppress
from pathlib import Path

from interpreter import CardwrightError, Rules, UsageError
from interpreter.catalogue import Card
from interpreter.describe import derive_all
from interpreter.files import FileType, check_target, is_standard_output, write_file, write_folder
from interpreter.project.discovery import find_pack, name_of
from interpreter.project.locate import locate
from repl import terminal
from repl.arguments import add_force_argument, add_game_arguments, bundle_from
from repl.printing.drawing.model import MOST_BLEED
from repl.printing.export import as_json, card_list
from repl.printing.listing import show_cards
from repl.printing.output import FILE_TYPES, Options, printed
from repl.printing.selection import Wanted, select
from repl.printing.sheets import PAPERS
from repl.printing.spreadsheet import CARD_WORKBOOK, as_csv, as_xlsx, card_rows, source_cells
from repl.printing.tabletop import url_prefix
from repl.status import FINE
from repl.table.language import Language, language_asked

_FILE_FORMATS = ("json", "csv", "xlsx", "html", "pdf")
_FOLDER_FORMATS = ("png", "tts")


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
    add(
        "--format",
        choices=("text", *_FILE_FORMATS, *_FOLDER_FORMATS),
        help="pdf and html make print sheets, png images, and tts a Tabletop Simulator object",
    )
    add("--output", "-o", type=Path, metavar="PATH", help="a file; for png and tts, a folder")
    add_force_argument(parser)
    add("--paper", choices=PAPERS, type=str.lower, default="a4", help="for sheets (default: a4)")
    summary = "run each card's edge this far past the cut (alone: 3 mm)"
    add("--bleed", type=_bleed, nargs="?", const=3, default=0, metavar="MM", help=summary)
    add("--backs", action=BooleanOptionalAction, help="draw the backs (default: yes, but for html)")
    add("--base-url", metavar="URL", help="for tts: the address where the images will be hosted")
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
        _print(cards, rules, language, format_, args)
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
    if format_ in _FOLDER_FORMATS and args.format:
        if args.output is None:
            raise UsageError(f"--format {format_} writes a folder. Name it: -o FOLDER")
    elif args.output and (format_ not in _FILE_FORMATS or suffix == "rules"):
        raise UsageError(
            f"--output writes a .json, .csv, .xlsx, .html or .pdf file, not {args.output}.\n"
            "For a folder of images, add --format png or --format tts."
        )
    elif format_ == "pdf" and args.output is None and sys.stdout.isatty():
        raise UsageError("A PDF cannot be shown here. Name a file for it: -o cards.pdf")
    elif format_ == "xlsx" and args.output is None:
        raise UsageError("A workbook needs a file to go to. Add: -o cards.xlsx")
    if format_ in FILE_TYPES and args.derived:
        raise UsageError("--derived goes with text, json, csv or xlsx. A card shows one text.")
    for option, is_given, formats in (
        ("--bleed", args.bleed, ("html", "pdf", "png")),
        ("--backs or --no-backs", args.backs is not None, ("html", "pdf", "png")),
        ("--base-url", args.base_url is not None, ("tts",)),
    ):
        if is_given and format_ not in formats:
            raise UsageError(f"{option} goes with --format {'|'.join(formats)}, not {format_}.")
    return format_


def _bleed(text: str) -> float:
    with suppress(ValueError):
        if 0 <= (length := float(text.lower().removesuffix("mm"))) <= MOST_BLEED:
            return length
    raise ArgumentTypeError(f"give a number of millimetres from 0 to {MOST_BLEED}, not {text!r}")


def _print(
    cards: list[Card], rules: Rules, language: Language, format_: str, args: Namespace
) -> None:
    file_type = FILE_TYPES[format_]
    if args.output and format_ not in _FOLDER_FORMATS:
        check_target(args.output, file_type, force=args.force)
    backs = format_ != "html" if args.backs is None else args.backs
    prefix = url_prefix(args.output, args.base_url) if format_ == "tts" else ""
    made = printed(cards, rules, language, Options(format_, args.paper, args.bleed, backs, prefix))
    terminal.show_diagnostics(made.warnings, sys.stderr)
    if isinstance(made.content, bytes):
        _write(made.content, file_type, args, made.summary)
    else:
        write_folder(args.output, made.content, file_type, force=args.force)
        terminal.show(f"Wrote {made.summary} to {args.output}.")
    if made.advice and args.output and not is_standard_output(args.output):
        terminal.show(made.advice, "faint")


def _write(content: str | bytes, file_type: FileType, args: Namespace, summary: str) -> None:
    data = content.encode(errors="replace") if isinstance(content, str) else content
    if args.output is None or is_standard_output(args.output):
        terminal.show_file(data)
    else:
        write_file(args.output, data, file_type, force=args.force)
        terminal.show(f"Wrote {summary} to {args.output}.")
