"""A report as one web page, with its charts drawn in and nothing to fetch or run."""

import html
from importlib.resources import files

from interpreter.simulation.verdicts import Data
from repl.report import sections
from repl.report.blocks import Bar, Block, Bullets, Histogram, Paragraph, Row, Table, Verbatim
from repl.terminal import counted, inert

_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Balance of {title}</title>
<style>
{style}</style>
<main>
<h1>{title}</h1>
<p>{facts}</p>
{body}
<p class="faint">In the charts, a dot is the measured figure, its band is the 95% range, and an
upright line is what it is measured against. Bots are not people: try any surprise at a table.</p>
</main>
</html>
"""
_TALL = 120
_LABEL_EVERY = 4


def _text(text: str) -> str:
    """In ASCII, so that the page is right whatever encoding a shell saves it in."""
    return html.escape(inert(text)).encode("ascii", "xmlcharrefreplace").decode()


def render(data: Data) -> str:
    title, facts = sections.heading(data)
    body = "\n".join(
        f"<section><h2>{_text(one.title)}</h2>\n{''.join(map(_block, one.blocks))}</section>"
        for one in (sections.verdict(data), *sections.details(data))
    )
    style = files("repl.report").joinpath("page.css").read_text(encoding="utf-8")
    return _PAGE.format(title=_text(title), facts=_text(facts), style=style, body=body)


def _block(block: Block) -> str:
    match block:
        case Paragraph(text, style):
            return f'<p class="{style}">{_text(text)}</p>\n'
        case Bullets(items):
            listed = "".join(f'<li class="{one.style}">{_text(one.text)}</li>\n' for one in items)
            return f"<ul>{listed}</ul>\n"
        case Verbatim(text):
            return f"<pre>{_text(text)}</pre>\n"
        case Table():
            return _table(block)
        case Histogram():
            return _histogram(block)


def _table(table: Table) -> str:
    has_chart = any(row.bar for row in table.rows)
    has_verdicts = has_chart or any(row.verdict for row in table.rows)

    def cells(tag: str, texts: list[str]) -> str:
        opening = [f'<{tag} class="label">'] * table.labels + [f"<{tag}>"] * len(texts)
        return "".join(f"{opening[at]}{_text(text)}</{tag}>" for at, text in enumerate(texts))

    def line(row: Row) -> str:
        chart = f'<td class="chart">{_bar(row.bar, table.scale) if row.bar else ""}</td>'
        extra = f'{chart * has_chart}<td class="verdict">{_text(row.verdict)}</td>' * has_verdicts
        opening = '<tr class="out">' if row.stands_out else "<tr>"
        return f"{opening}{cells('td', row.cells)}{extra}</tr>\n"

    low, high = table.scale
    ticks = "".join(f"<span>{tick:{table.ticks}}</span>" for tick in (low, (low + high) / 2, high))
    axis = (
        f'<th class="chart"><div class="axis">{ticks}</div></th>' * has_chart
        + "<th></th>" * has_verdicts
    )
    head, body = cells("th", table.headings) + axis, "".join(map(line, table.rows))
    return f'<div class="scroll"><table><tr>{head}</tr>\n{body}</table></div>\n'


def _bar(bar: Bar, scale: tuple[float, float]) -> str:
    def x(value: float) -> str:
        return f"{min(1, max(0, (value - scale[0]) / (scale[1] - scale[0]))):.1%}"

    def upright(sort: str, place: str, inset: int) -> str:
        return f'<line class="{sort}" x1="{place}" x2="{place}" y1="{inset}" y2="{26 - inset}"/>'

    shapes = [upright("grid", place, 0) for place in ("0", "50%", "100%")]
    shapes.append(f'<line class="range" x1="{x(bar.low)}" x2="{x(bar.high)}" y1="13" y2="13"/>')
    shapes += [] if bar.mark is None else [upright("mark", x(bar.mark), 5)]
    shapes.append(f'<circle cx="{x(bar.value)}" cy="13" r="4"/>')
    return f'<svg height="26" aria-hidden="true">{"".join(shapes)}</svg>'


def _histogram(histogram: Histogram) -> str:
    bins, shapes = histogram.bins, []
    tallest, step = max(count for _, count in bins), 1 / max(len(bins), 2 * _LABEL_EVERY)
    for at, (label, count) in enumerate(bins):
        height = -(-_TALL * count // tallest)
        shapes.append(
            f'<rect x="{at * step:.2%}" width="{0.9 * step:.2%}" y="{_TALL - height}" '
            f'height="{height}"><title>{label} turns: {counted(count, "game")}</title></rect>'
        )
        if at % _LABEL_EVERY == 0:
            shapes.append(f'<text x="{at * step:.2%}" y="{_TALL + 16}">{label}</text>')
    about = 'role="img" aria-label="Games by their number of turns"'
    return f'<svg height="{_TALL + 20}" {about}>{"".join(shapes)}</svg>\n'
