"""Drawings as pixels, by way of PDF, and as PNG and JPEG files."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO, Final

from repl.printing.drawing.model import DPI, MM_IN_AN_INCH, Drawing, with_bleed
from repl.printing.drawing.pdf import as_pdf

if TYPE_CHECKING:
    from PIL.Image import Image

_SIGNATURE: Final = "Drawn by Cardwright"
# Pixels drawn past each edge and then dropped, so that no edge is blended with white.
_SPARE: Final = 2


def pixels_for(length: float, dpi: float = DPI) -> int:
    return max(round(length / MM_IN_AN_INCH * dpi), 1)


def rendered(drawings: Sequence[Drawing], dpi: float = DPI, bleed: float = 0) -> Iterator[Image]:
    """One image in RGB for each drawing."""
    import pypdfium2

    spare = _SPARE * MM_IN_AN_INCH / dpi
    with pypdfium2.PdfDocument(as_pdf(with_bleed(one, bleed + spare) for one in drawings)) as pdf:
        for drawing, page in zip(drawings, pdf, strict=True):
            size = drawing.rect.inset(-bleed)
            width, height = pixels_for(size.width, dpi), pixels_for(size.height, dpi)
            image = page.render(scale=dpi / 72).to_pil()
            left, top = (image.width - width) // 2, (image.height - height) // 2
            yield image.crop((left, top, left + width, top + height)).convert("RGB")
            page.close()


def as_png(image: Image) -> bytes:
    from PIL.PngImagePlugin import PngInfo

    file, info = BytesIO(), PngInfo()
    info.add_text("Comment", _SIGNATURE)
    image.save(file, "PNG", dpi=(DPI, DPI), pnginfo=info, compress_level=3)
    return file.getvalue()


def as_jpeg(image: Image) -> bytes:
    file = BytesIO()
    image.save(file, "JPEG", quality=90, subsampling=0, comment=_SIGNATURE)
    return file.getvalue()


def is_ours(file: BinaryIO) -> bool:
    """Whether `as_png` or `as_jpeg` made it."""
    return _SIGNATURE.encode() in file.read(200)
