"""The installed fonts: which one has a character, how wide a text is, and subsets to embed.

No system font is read, so a drawing is the same on every computer.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import Enum
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby
from typing import Any, Final, NamedTuple

from attrs import frozen

from interpreter.errors import UsageError

REGULAR, SEMIBOLD, BOLD = 400, 600, 700
# Glyphs are measured in thousandths of the type size, as PDF measures them.
UNITS: Final = 1000
_CJK_LANGUAGES: Final = ("zh", "ja", "ko")


class Family(Enum):
    """Each is a package, and the font's file inside it."""

    TEXT = "fontpkg_source_sans_3", "files/SourceSans3[wght].ttf"
    TITLE = "fontpkg_bitter", "files/Bitter[wght].ttf"
    # Despite its name, it has the Chinese and Korean forms too. The language picks them.
    CJK = "noto_cjk_sans_jp_regular", "NotoSansCJKjp-Regular.otf"


@frozen(cache_hash=True)
class Font:
    """With no `family`, it is for characters that no installed font has."""

    family: Family | None
    weight: int = REGULAR
    language: str = "en"

    @property
    def has_weights(self) -> bool:
        """If not, bold is made by thickening the outlines."""
        return self.family is not Family.CJK


class Glyph(NamedTuple):
    """`text` is what it stands for, which is empty for all but the first glyph of a cluster."""

    id: int
    text: str
    advance: int
    x_offset: int
    y_offset: int


def runs(text: str, font: Font) -> Iterator[tuple[str, Font]]:
    """The text in stretches, each with the nearest font to `font` that can draw it."""
    for family, characters in groupby(text, lambda one: _family_for(one, font.family)):
        yield "".join(characters), _variant(font, family)


@cache
def _variant(font: Font, family: Family | None) -> Font:
    if family is not Family.CJK:
        return Font(family, font.weight, font.language)
    is_local = font.language.partition("-")[0] in _CJK_LANGUAGES
    weight = font.weight if font.weight >= BOLD else REGULAR  # small thickened type would blot
    return Font(family, weight, font.language if is_local else "zh-TW")


@lru_cache(maxsize=20_000)
def _family_for(character: str, wanted: Family | None) -> Family | None:
    for family in (wanted or Family.TEXT, Family.TEXT, Family.CJK):
        # Shaping also finds a letter that the font builds from a base and an accent.
        if all(glyph.id for glyph in shape(character, Font(family))):
            return family
    return None


@lru_cache(maxsize=50_000)
def width_of(text: str, font: Font) -> float:
    """In units of the type size. Where there is no font, it is an estimate."""
    if font.family is None:
        return sum(1.1 if ord(one) >= 0x2300 else 0.55 for one in text)
    return sum(glyph.advance for glyph in shape(text, font)) / UNITS


def shape(text: str, font: Font) -> list[Glyph]:
    uharfbuzz = _harfbuzz()
    if not text:
        return []
    buffer = uharfbuzz.Buffer()
    buffer.add_codepoints(list(map(ord, text)))
    buffer.direction, buffer.language = "ltr", font.language
    if font.family is Family.CJK:
        buffer.script = "Hani"  # punctuation alone would not get its local form
    buffer.guess_segment_properties()
    uharfbuzz.shape(_loaded(font.family, font.weight), buffer, {"liga": False})
    starts = [info.cluster for info in buffer.glyph_infos]
    ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
    return [
        Glyph(
            info.codepoint,
            text[info.cluster : ends.pop(info.cluster, 0)],
            position.x_advance,
            position.x_offset,
            position.y_offset,
        )
        for info, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
    ]


def plain_advance(glyph: int, font: Font) -> int:
    """Without kerning."""
    return int(_loaded(font.family, font.weight).get_glyph_h_advance(glyph))


def subset_of_characters(font: Font, characters: Iterable[str], *, is_kerned: bool = True) -> bytes:
    """A font file that a browser can shape with."""
    request = _subset_request(font)
    request.unicode_set.update(set(map(ord, characters)))
    request.layout_feature_tag_set.discard(int.from_bytes(b"liga"))
    if not is_kerned:
        request.layout_feature_tag_set.clear()
    return bytes(request.subset(_face(font.family)).blob.data)


def subset_of_glyphs(font: Font, glyphs: Iterable[int]) -> bytes:
    """A font file in which those glyphs keep their ids."""
    request, flags = _subset_request(font), _harfbuzz().SubsetFlags
    request.flags |= flags.RETAIN_GIDS | flags.NOTDEF_OUTLINE
    request.glyph_set.update(set(glyphs))
    request.layout_feature_tag_set.clear()
    return bytes(request.subset(_face(font.family)).blob.data)


def _subset_request(font: Font) -> Any:
    uharfbuzz = _harfbuzz()
    request = uharfbuzz.SubsetInput()
    request.flags = uharfbuzz.SubsetFlags.NO_HINTING
    if font.has_weights:
        request.pin_axis_location(_face(font.family), "wght", font.weight)
    return request


@cache
def _face(family: Family | None) -> Any:
    uharfbuzz = _harfbuzz()
    package, name = (family or Family.TEXT).value
    return uharfbuzz.Face(files(package).joinpath(name).read_bytes())


@cache
def _loaded(family: Family | None, weight: int) -> Any:
    uharfbuzz = _harfbuzz()
    font = uharfbuzz.Font(_face(family))
    font.scale = (UNITS, UNITS)
    font.set_variations({"wght": weight})
    return font


def _harfbuzz() -> Any:
    try:
        import uharfbuzz
    except ModuleNotFoundError:
        raise UsageError(
            "Drawing cards needs the package uharfbuzz: pip install uharfbuzz\n"
            "On Windows for ARM, it works only in Python for x64."
        ) from None
    return uharfbuzz
