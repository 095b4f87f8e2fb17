"""Setting pieces out on sheets of paper, with cut marks, and with each back behind its front."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from attrs import frozen

from repl.printing.drawing import paths
from repl.printing.drawing.colours import BLACK, Colour
from repl.printing.drawing.fonts import BOLD
from repl.printing.drawing.model import MM_IN_A_POINT, Copy, Drawing, Item, Moved, Shape
from repl.printing.drawing.paths import Path, Rect, Segment
from repl.printing.layout.typesetting import Typesetter
from repl.printing.pieces import Piece

PAPERS: Final = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
_MARGIN: Final = 6.5  # from the paper's edge to a cut. Home printers cannot reach nearer.
_MARK_GAP, _MARK_LENGTH, _CROSS = 1.0, 4.0, 1.2
# Outer backs run this far past the cut, since printers shift the second side a little.
_BACK_SPREAD: Final = 2.0


@frozen
class _Grid:
    """The places on an upright sheet. If `is_turned`, pieces lie on their sides."""

    cells: list[Rect]
    is_turned: bool


def sheets(pieces: Sequence[Piece], paper: str, bleed: float, *, backs: bool) -> list[Drawing]:
    """With `backs`, every second page goes behind the one before, turned on its long edge."""
    page, pages = Rect(0, 0, *PAPERS[paper]), []
    for size in dict.fromkeys(piece.size for piece in pieces):
        grids = (_grid(page, size, bleed, is_turned) for is_turned in (False, True))
        grid = max(grids, key=lambda one: len(one.cells))
        copies = [piece for piece in pieces if piece.size == size for _ in range(piece.copies)]
        for start in range(0, len(copies), len(grid.cells)):
            placed = list(zip(grid.cells, copies[start : start + len(grid.cells)], strict=False))
            pages.append(_fronts(placed, bleed, grid.is_turned))
            if backs:
                pages.append(_backs(placed, bleed, grid.is_turned, page))
    return [Drawing(page.width, page.height, tuple(items)) for items in pages]


def _grid(page: Rect, size: tuple[float, float], bleed: float, is_turned: bool) -> _Grid:
    width, height = size[::-1] if is_turned else size

    def starts(length: float, room: float) -> list[float]:
        step = length + 2 * bleed
        count = int((room - 2 * _MARGIN + 2 * bleed) // step)
        return [(room - count * step) / 2 + bleed + at * step for at in range(count)]

    across, down = starts(width, page.width), starts(height, page.height)
    return _Grid([Rect(x, y, width, height) for y in down for x in across], is_turned)


def _fronts(placed: list[tuple[Rect, Piece]], bleed: float, is_turned: bool) -> Iterator[Item]:
    for cell, piece in placed:
        yield _placed(piece.front, cell, bleed, 90 * is_turned)
    cells = [cell for cell, _ in placed]
    yield Shape(_cut_marks(cells, bleed), None, BLACK, 0.2)
    yield Shape(_corner_crosses(cells), None, Colour(150, 150, 150), 0.12)


def _backs(
    placed: list[tuple[Rect, Piece]], bleed: float, is_turned: bool, page: Rect
) -> Iterator[Item]:
    for spread in (bleed,) if bleed >= _BACK_SPREAD else (_BACK_SPREAD, bleed):
        for cell, piece in placed:
            behind = Rect(page.right - cell.right, cell.y, cell.width, cell.height)
            yield _placed(piece.back, behind, spread, -90 * is_turned)


def _placed(drawing: Drawing, cell: Rect, bleed: float, degrees: int) -> Item:
    centred = Moved((Copy(drawing, bleed),), -drawing.width / 2, -drawing.height / 2)
    return Moved((centred,), *cell.centre, degrees=degrees)


def _cut_marks(cells: list[Rect], bleed: float) -> Path:
    """At both ends of every cut, clear of the cards."""
    across = sorted({round(x, 3) for cell in cells for x in (cell.x, cell.right)})
    down = sorted({round(y, 3) for cell in cells for y in (cell.y, cell.bottom)})
    near, far = bleed + _MARK_GAP, bleed + _MARK_GAP + _MARK_LENGTH
    path: list[Segment] = []
    for end, way in ((0, -1), (-1, 1)):
        for x in across:
            path += paths.line([(x, down[end] + way * near), (x, down[end] + way * far)])
        for y in down:
            path += paths.line([(across[end] + way * near, y), (across[end] + way * far, y)])
    return tuple(path)


def _corner_crosses(cells: list[Rect]) -> Path:
    """They guide the last cuts, when the margins and their marks have been cut off."""
    corners = {(x, y) for one in cells for x in (one.x, one.right) for y in (one.y, one.bottom)}
    path: list[Segment] = []
    for x, y in sorted(corners):
        path += paths.line([(x - _CROSS, y), (x + _CROSS, y)])
        path += paths.line([(x, y - _CROSS), (x, y + _CROSS)])
    return tuple(path)


def texts_in_full(fronts: Iterable[Drawing], paper: str, language: str) -> list[Drawing]:
    """Pages for the cards whose text is cut short."""
    page, size, pitch = Rect(0, 0, *PAPERS[paper]), 10 * MM_IN_A_POINT, 4.8
    room = page.inset(15)
    typesetter, lines = Typesetter(language), []
    for front in fronts:
        for block in (typesetter.prose(front.title, BOLD), typesetter.prose(front.description)):
            lines += block.lines(room.width - 1, size)
        lines.append(typesetter.prose(""))
    per_page, pages = int(room.height / pitch), []
    for start in range(0, len(lines), per_page):
        items: list[Item] = []
        for at, line in enumerate(lines[start : start + per_page]):
            rect = Rect(room.x, room.y + at * pitch, room.width, pitch)
            items += line.drawn(rect, size, BLACK, is_centred=False)
        pages.append(Drawing(page.width, page.height, tuple(items)))
    return pages
