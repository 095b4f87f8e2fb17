"""Making the drawn formats of `cardwright cards`: HTML, PDF, PNG and Tabletop Simulator."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Final

from attrs import frozen

from interpreter.catalogue import Card
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic
from repl import terminal
from repl.printing.drawing.pdf import PDF, as_pdf
from repl.printing.images import CARD_IMAGE, png_files
from repl.printing.layout.designer import Designer
from repl.printing.page import PRINT_SHEETS, as_html
from repl.printing.pieces import Piece, missing_characters, pieces_of, too_long
from repl.printing.sheets import sheets, texts_in_full
from repl.printing.tabletop import TABLETOP_FILE, tabletop_files
from repl.table.language import Language

FILE_TYPES: Final = {"html": PRINT_SHEETS, "pdf": PDF, "png": CARD_IMAGE, "tts": TABLETOP_FILE}


@frozen
class Options:
    """`url_prefix` goes before the name of each image in a saved object."""

    format: str
    paper: str
    bleed: float
    backs: bool
    url_prefix: str


@frozen
class Output:
    """`content` is one file, or a folder's files by name. `summary` completes "Wrote ..."."""

    content: bytes | dict[str, bytes]
    summary: str
    advice: str
    warnings: list[Diagnostic]


def printed(cards: Sequence[Card], rules: Rules, language: Language, options: Options) -> Output:
    designer, title = Designer(rules, language), language.voice().word(rules.title)
    pieces = pieces_of(cards, designer)
    is_paged = options.format in ("html", "pdf")
    warnings = [*designer.problems, *too_long(designer, has_last_page=is_paged)]
    if options.format != "html":
        warnings += missing_characters(pieces)
    content: bytes | dict[str, bytes]
    if is_paged:
        pages = sheets(pieces, options.paper, options.bleed, backs=options.backs)
        count, noun = (
            (len(pages) // 2, "two-sided sheet") if options.backs else (len(pages), "sheet")
        )
        extent = f"on {terminal.counted(count, noun)}"
        pages += texts_in_full(map(designer.front, designer.too_long), options.paper, language.code)
        if options.format == "pdf":
            content = as_pdf(pages, title, two_sided=options.backs)
        else:
            content = as_html(pages, title, language).encode(errors="replace")
    else:
        if options.format == "png":
            content = png_files(pieces, options.bleed, backs=options.backs)
        else:
            content = tabletop_files(pieces, terminal.inert(title), options.url_prefix)
        extent = f"in {terminal.counted(len(content), 'file')}"
    return Output(content, f"{_counted(pieces)} {extent}", _advice(options), warnings)


def _advice(options: Options) -> str:
    if options.format == "pdf":
        sides = ", on both sides, flipped on the long edge" if options.backs else ""
        return f"Print it at 100% scale{sides}."
    if options.format != "tts":
        return ""
    if options.url_prefix.startswith("file:"):
        images = "Only you will see the images, until they are hosted: see --base-url."
    else:
        images = f"Upload the images to {options.url_prefix}"
    return f"Copy the .json file into Tabletop Simulator's Saves/Saved Objects folder.\n{images}"


def _counted(pieces: Sequence[Piece]) -> str:
    boards = sum(piece.copies for piece in pieces if piece.is_board)
    counts = {"card": sum(piece.copies for piece in pieces) - boards, "board": boards}
    return " and ".join(terminal.counted(count, noun) for noun, count in counts.items() if count)
