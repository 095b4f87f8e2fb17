"""Drawings as the pages of a PDF, with outlines kept as outlines and text that can be searched."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from io import BytesIO
from typing import Any, Final, assert_never

from interpreter.files import FileType, starts_with
from repl.printing.drawing import fonts
from repl.printing.drawing.colours import Colour
from repl.printing.drawing.fonts import Family, Font
from repl.printing.drawing.model import (
    MM_IN_A_POINT,
    Clipped,
    Copy,
    Drawing,
    Image,
    Item,
    Moved,
    Shape,
    Text,
    number,
)
from repl.printing.drawing.paths import Path, box
from repl.printing.drawing.pictures import Picture

PDF: Final = FileType(
    "a PDF that Cardwright made", starts_with(r"%PDF-1\.7\n(.*\n){2,8}<</Producer \(Cardwright\)")
)
_OPERATORS: Final = {"M": "m", "L": "l", "C": "c", "Z": "h"}
_THICKENING: Final = 0.0001  # of the type size for each unit of weight, in a font with no bold


def as_pdf(pages: Iterable[Drawing], title: str = "", *, two_sided: bool = False) -> bytes:
    """The same drawings always give the same bytes."""
    document = _Document(title, two_sided)
    for page in pages:
        document.add_page(page)
    return document.finish()


class _Document:
    """All pages and forms share one dictionary of resources."""

    def __init__(self, title: str, two_sided: bool) -> None:
        import pydyf

        self._pydyf, self._pdf = pydyf, pydyf.PDF()
        # A list of information normally comes last. This copy is where `PDF` can find it.
        self._add({"Producer": "(Cardwright)"})
        self._pdf.info.update(Producer="(Cardwright)", Title=_string(title))
        duplex = "/DuplexFlipLongEdge" if two_sided else "/Simplex"
        self._pdf.catalog["ViewerPreferences"] = f"<</PrintScaling /None /Duplex {duplex}>>"
        self._objects, self._fonts, self._states = (pydyf.Dictionary() for _ in range(3))
        resources = {"XObject": self._objects, "Font": self._fonts, "ExtGState": self._states}
        self._resources = self._add(resources)
        self._names: dict[Copy | Picture, str] = {}
        self._glyphs: dict[Font, dict[int, str]] = defaultdict(dict)

    def add_page(self, page: Drawing) -> None:
        scale, height = 1 / MM_IN_A_POINT, page.height / MM_IN_A_POINT
        start = f"{_numbers(scale, 0, 0, -scale, 0, height, places=6)} cm"
        entries = {
            "Type": "/Page",
            "Parent": self._pdf.pages.reference,
            "MediaBox": f"[0 0 {_numbers(page.width * scale, height)}]",
            "Resources": self._resources,
            "Contents": self._add({}, self._content(page.items, start)),
        }
        self._pdf.add_page(self._pydyf.Dictionary(entries))

    def finish(self) -> bytes:
        for font, glyphs in self._glyphs.items():
            self._fonts[_font_name(font)] = self._embed(font, glyphs)
        file = BytesIO()
        self._pdf.write(file)
        return file.getvalue()

    def _add(self, entries: dict[str, Any], data: bytes | None = None) -> str:
        """Adds a dictionary or, with `data`, a stream. Gives a reference to it."""
        if data is None:
            added = self._pydyf.Dictionary(entries)
        else:
            added = self._pydyf.Stream([data], entries, compress="Filter" not in entries)
        self._pdf.add_object(added)
        return str(added.reference.decode())

    def _content(self, items: Iterable[Item], start: str = "") -> bytes:
        return "\n".join([start, "1 J 1 j", *self._steps(items)]).encode()

    def _steps(self, items: Iterable[Item]) -> Iterator[str]:
        for item in items:
            yield "q"
            match item:
                case Shape():
                    yield from self._shape(item)
                case Text():
                    yield from self._text(item)
                case Image(rect, picture):
                    yield f"{_numbers(rect.width, 0, 0, -rect.height, rect.x, rect.bottom)} cm"
                    yield f"/{self._name(picture)} Do"
                case Clipped(rect, inside):
                    yield f"{_outline(box(rect))} W n"
                    yield from self._steps(inside)
                case Moved(inside, x, y, scale, degrees):
                    angle = math.radians(degrees)
                    cos, sin = scale * math.cos(angle), scale * math.sin(angle)
                    yield f"{_numbers(cos, sin, -sin, cos, x, y, places=5)} cm"
                    yield from self._steps(inside)
                case Copy():
                    yield f"/{self._name(item)} Do"
                case _:
                    assert_never(item)
            yield "Q"

    def _shape(self, shape: Shape) -> Iterator[str]:
        if shape.opacity < 1:
            opacity = number(shape.opacity)
            self._states[f"A{opacity}"] = f"<</ca {opacity} /CA {opacity}>>"
            yield f"/A{opacity} gs"
        if shape.fill:
            yield f"{_colour(shape.fill)} rg"
        if shape.line:
            yield f"{_colour(shape.line)} RG {number(shape.line_width)} w"
        yield _outline(shape.path)
        yield "B*" if shape.fill and shape.line else "f*" if shape.fill else "S"

    def _text(self, text: Text) -> Iterator[str]:
        font, colour = text.font, _colour(text.colour)
        yield f"{colour} rg BT /{_font_name(font)} 1 Tf"
        if font.weight > fonts.REGULAR and not font.has_weights:
            width = text.size * (font.weight - fonts.REGULAR) * _THICKENING
            yield f"{colour} RG {number(width, 3)} w 2 Tr"
        yield f"{_numbers(text.size, 0, 0, -text.size, text.x, text.y)} Tm ["
        for glyph in fonts.shape(text.text, font):
            meanings = self._glyphs[font]
            meanings[glyph.id] = meanings.get(glyph.id) or glyph.text
            kerning = fonts.plain_advance(glyph.id, font) - glyph.advance + glyph.x_offset
            shown = f"{-glyph.x_offset or ''}<{glyph.id:04x}>{kerning or ''}"
            rise = number(glyph.y_offset / fonts.UNITS, 3)
            yield f"] TJ {rise} Ts [{shown}] TJ 0 Ts [" if glyph.y_offset else shown
        yield "] TJ ET"

    def _name(self, shared: Copy | Picture) -> str:
        if shared not in self._names:
            name = self._names[shared] = f"X{len(self._names)}"
            self._objects[name] = (
                self._form(shared) if isinstance(shared, Copy) else self._image(shared)
            )
        return self._names[shared]

    def _form(self, copy: Copy) -> str:
        contents = copy.contents()
        rect = contents.rect
        entries = {
            "Type": "/XObject",
            "Subtype": "/Form",
            "BBox": f"[{_numbers(rect.x, rect.y, rect.right, rect.bottom)}]",
            "Resources": self._resources,
        }
        return self._add(entries, self._content(contents.items))

    def _image(self, picture: Picture) -> str:
        entries = {
            "Type": "/XObject",
            "Subtype": "/Image",
            "Width": picture.width,
            "Height": picture.height,
            "BitsPerComponent": 8,
            "ColorSpace": "/DeviceRGB",
        }
        if picture.format == "jpeg":
            return self._add({**entries, "Filter": "/DCTDecode"}, picture.data)
        from PIL.Image import open as open_image

        image = open_image(BytesIO(picture.data))
        mask = self._add({**entries, "ColorSpace": "/DeviceGray"}, image.getchannel("A").tobytes())
        return self._add({**entries, "SMask": mask}, image.convert("RGB").tobytes())

    def _embed(self, font: Font, glyphs: dict[int, str]) -> str:
        """As a composite font whose codes are glyph ids: ISO 32000-1, section 9.7."""
        data = fonts.subset_of_glyphs(font, glyphs)
        tag = "".join(chr(ord("A") + byte % 26) for byte in sha256(data).digest()[:6])
        name = f"/{tag}+{_font_name(font)}"
        is_cff = data.startswith(b"OTTO")
        file = self._add({"Subtype": "/OpenType"} if is_cff else {"Length1": len(data)}, data)
        descriptor = {
            "Type": "/FontDescriptor",
            "FontName": name,
            "Flags": 4,
            "FontBBox": "[-1000 -500 3000 1300]",
            "ItalicAngle": 0,
            "Ascent": 880,
            "Descent": -220,
            "CapHeight": 690,
            "StemV": 80,
            "FontFile3" if is_cff else "FontFile2": file,
        }
        widths = " ".join(f"{one} [{fonts.plain_advance(one, font)}]" for one in sorted(glyphs))
        descendant = {
            "Type": "/Font",
            "Subtype": "/CIDFontType0" if is_cff else "/CIDFontType2",
            "BaseFont": name,
            "CIDSystemInfo": "<</Registry (Adobe) /Ordering (Identity) /Supplement 0>>",
            "FontDescriptor": self._add(descriptor),
            "W": f"[{widths}]",
            **({} if is_cff else {"CIDToGIDMap": "/Identity"}),
        }
        entries = {
            "Type": "/Font",
            "Subtype": "/Type0",
            "BaseFont": name,
            "Encoding": "/Identity-H",
            "DescendantFonts": f"[{self._add(descendant)}]",
            "ToUnicode": self._add({}, _unicode_map(glyphs)),
        }
        return self._add(entries)


def _font_name(font: Font) -> str:
    language = "".join(filter(str.isalnum, font.language))
    return (
        f"{(font.family or Family.TEXT).name}-{font.weight}-{language}{'' if font.family else '-0'}"
    )


def _unicode_map(glyphs: dict[int, str]) -> bytes:
    pairs = [f"<{one:04x}> <{_utf16(text)}>" for one, text in glyphs.items() if one and text]
    blocks = [pairs[at : at + 100] for at in range(0, len(pairs), 100)]  # the most in one block
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange <0000> <ffff> endcodespacerange",
        *("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()


def _utf16(text: str) -> str:
    return text.encode("utf-16-be", "replace").hex()


def _string(text: str) -> str:
    return f"<feff{_utf16(text)}>"


def _outline(path: Path) -> str:
    return " ".join(f"{_numbers(*numbers)} {_OPERATORS[command]}" for command, numbers in path)


def _colour(colour: Colour) -> str:
    return _numbers(*(part / 255 for part in colour), places=4)


def _numbers(*values: float, places: int = 2) -> str:
    return " ".join([number(value, places) for value in values])
