"""Print sheets: one self-contained page of HTML, with nine cards to a sheet of paper."""

import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from importlib.resources import files
from typing import Final

from attrs import evolve, frozen

from interpreter.catalogue import Box, Card, Face
from interpreter.files import FileType, starts_with
from repl import terminal
from repl.printing import fitting
from repl.printing.listing import facts, kind_of
from repl.table.language import Language

PAPERS: Final = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
CARDS_ON_A_SHEET: Final = 9
PRINT_SHEETS: Final = FileType(
    "a page of print sheets",
    starts_with(r"<!doctype html>\n(.*\n){4}<style>\n@page .*\n:root \{ --paper-width: "),
)
_COLOUR: Final = re.compile(r"#(?:[0-9a-f]{3}){1,2}|[a-z]{3,20}", re.IGNORECASE)
_CUT_MARKS: Final = "".join(
    f'<i class="cut {edge}" style="--at:{at}"></i>'
    for edge in ("top", "bottom", "left", "right")
    for at in range(4)
)
# What is kept of each part of a card that is too long. The last page has all of it.
_KEPT_OF_A_LINE, _KEPT_OF_THE_TEXT = 40, 300


@frozen
class Sheets:
    """`too_long` are the cards whose text goes on after the last sheet."""

    html: str
    count: int
    too_long: list[Card]


def sheets(cards: list[Card], box: Box, title: str, language: Language, paper: str) -> Sheets:
    drawn, in_full, too_long = [], [], []
    for card in cards:
        name, face = card.name, _face(card, box, language)
        size = fitting.size_for(name, face)
        if size is None:
            too_long.append(card)
            in_full.append(f"<div>{_parts(name, face)}</div>")
            name, face = _cut(name, _KEPT_OF_A_LINE), _shortened(face, language)
        drawn += [_card(name, face, size or fitting.SIZES[-1])] * card.copies
    pages = [
        f'<section class="sheet">{_CUT_MARKS}<div class="cards">\n'
        f"{''.join(drawn[at : at + CARDS_ON_A_SHEET])}</div></section>\n"
        for at in range(0, len(drawn), CARDS_ON_A_SHEET)
    ]
    return Sheets(_page(title, language, paper, "".join(pages), in_full), len(pages), too_long)


def _face(card: Card, box: Box, language: Language) -> Face:
    """A game that lays out no faces still gets its kinds and fields printed."""
    face = box.face(card.definition)
    if not (face.type or face.left or face.right or face.note):
        face = evolve(face, note="\n".join(facts(card, language)))
    return evolve(face, type=face.type or kind_of(card, language))


def _cut(text: str, length: int) -> str:
    text = " ".join(text.split())
    return text if len(text) <= length else f"{text[:length]}…"


def _see_the_end(language: Language) -> str:
    return language.t("Too long for a card: see the last page.")


def _shortened(face: Face, language: Language) -> Face:
    lines = (face.deck, face.type, face.left, face.right)
    deck, type_, left, right = (_cut(line, _KEPT_OF_A_LINE) for line in lines)
    text = _cut(face.text, _KEPT_OF_THE_TEXT)
    return Face(deck, type_, left, right, text, _see_the_end(language), face.colour)


def _text(text: str) -> str:
    return escape(terminal.inert(text))


def _element(tag: str, style: str, text: str) -> str:
    return f'<{tag} class="{style}">{_text(text)}</{tag}>' if text else ""


def _parts(name: str, face: Face) -> str:
    corners = _element("b", "first", face.left) + _element("b", "second", face.right)
    return (
        (f'<div class="corners">{corners}</div>' if corners else "")
        + _element("h2", "name", name)
        + _element("p", "type", face.type)
        + f'<p class="text">{_text(face.text)}</p>'
        + _element("p", "note", face.note)
        + _element("p", "deck", face.deck)
    )


def _card(name: str, face: Face, size: float) -> str:
    colour = f";--colour:{face.colour}" if _COLOUR.fullmatch(face.colour) else ""
    style = f"font-size:{size}pt{colour}"
    return f'<article class="card"><div style="{style}">{_parts(name, face)}</div></article>\n'


def _page(title: str, language: Language, paper: str, body: str, in_full: list[str]) -> str:
    style, script = (
        files(__package__).joinpath(name).read_text(encoding="utf-8")
        for name in ("sheets.css", "sheets.js")
    )
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    width, height = PAPERS[paper]
    advice = language.t("Print at 100% scale with no margins, and cut along the marks.")
    return f"""<!doctype html>
<html lang="{escape(language.code)}">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{_text(title)}</title>
<style>
@page {{ size: {width}mm {height}mm; }}
:root {{ --paper-width: {width}mm; --paper-height: {height}mm; }}
{style}</style>
<header><h1>{_text(title)}</h1><p>{_text(advice)}</p></header>
{body}<section id="in-full" data-notice="{_text(_see_the_end(language))}" \
data-smallest="{fitting.SIZES[-1]}">{"".join(in_full)}</section>
<script>{script}</script>
</html>
"""
