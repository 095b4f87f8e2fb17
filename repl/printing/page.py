"""Print sheets as one page of HTML, which has no script and needs no other file."""

from collections.abc import Sequence
from html import escape
from typing import Final

from interpreter.files import FileType, starts_with
from repl import terminal
from repl.printing.drawing.model import Drawing, number
from repl.printing.drawing.svg import SvgWriter, font_css
from repl.table.language import Language

PRINT_SHEETS: Final = FileType(
    "a page of print sheets",
    starts_with(r"<!doctype html>\n(.*\n){4}<style>\n@page .*\n:root \{ --paper-width: "),
)
_POLICY: Final = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:"
_STYLE: Final = """\
* { margin: 0; }
/* A sheet as tall as the paper can be rounded up on to a blank page. */
.sheet { width: var(--paper-width); height: calc(var(--paper-height) - 1mm); overflow: hidden; }
.sheet + .sheet { break-before: page; }
.sheet > svg { display: block; }
@media print { header { display: none; } }
@media screen {
  body { background: #ddd; color: #111; font-family: sans-serif; }
  header, .sheet { width: var(--paper-width); margin: 6mm auto; }
  .sheet { background: white; }
}
"""


def as_html(pages: Sequence[Drawing], title: str, language: Language) -> str:
    width, height, writer = number(pages[0].width), number(pages[0].height), SvgWriter()
    title = escape(terminal.inert(title).replace("\n", " "))
    advice = language.t("Print at 100% scale with no margins, and cut along the marks.")
    body = "".join(f'<section class="sheet">{writer.svg(page)}</section>\n' for page in pages)
    return f"""<!doctype html>
<html lang="{escape(language.code)}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{_POLICY}">
<title>{title}</title>
<style>
@page {{ size: {width}mm {height}mm; margin: 0; }}
:root {{ --paper-width: {width}mm; --paper-height: {height}mm; }}
{_STYLE}{font_css(pages)}</style>
<header><h1>{title}</h1><p>{escape(terminal.inert(advice))}</p></header>
{body}</html>
"""
