"""Colours in sRGB: reading them, mixing them, and keeping text legible on them."""

from __future__ import annotations

import re
from typing import Final, NamedTuple

# The least contrast that WCAG 2 asks of small text.
_LEGIBLE: Final = 4.5


class Colour(NamedTuple):
    red: int
    green: int
    blue: int

    @classmethod
    def of(cls, digits: str) -> Colour:
        return cls(*bytes.fromhex(digits.removeprefix("#")))

    def __str__(self) -> str:
        return f"#{bytes(self).hex()}"

    def mixed(self, other: Colour, share: float) -> Colour:
        """`share` is how much of the result is `other`."""
        return Colour(*(round(a + (b - a) * share) for a, b in zip(self, other, strict=True)))

    def darker(self, share: float) -> Colour:
        return self.mixed(BLACK, share)

    def lighter(self, share: float) -> Colour:
        return self.mixed(WHITE, share)

    @property
    def luminance(self) -> float:
        red, green, blue = (
            part / 3294.6 if part <= 10 else float(((part / 255 + 0.055) / 1.055) ** 2.4)
            for part in self
        )
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue

    def contrast(self, other: Colour) -> float:
        dark, light = sorted((self.luminance, other.luminance))
        return (light + 0.05) / (dark + 0.05)

    def legible_on(self, background: Colour) -> Colour:
        """Itself, made as much darker or lighter as it needs to be."""
        limit = max(BLACK, WHITE, key=background.contrast)
        tries = (self.mixed(limit, tenths / 10) for tenths in range(10))
        return next((one for one in tries if one.contrast(background) >= _LEGIBLE), limit)


BLACK: Final = Colour(0, 0, 0)
WHITE: Final = Colour(255, 255, 255)


def colour_named(text: str) -> Colour | None:
    """ "#205080", "#258", or one of the names in CSS."""
    if re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", text):
        return Colour.of(text if len(text) == 7 else "".join(digit * 2 for digit in text[1:]))
    name = text.lower().replace(" ", "")
    if name not in colour_names():
        return None
    from PIL import ImageColor

    return Colour(*ImageColor.getrgb(name)[:3])


def colour_names() -> list[str]:
    from PIL import ImageColor

    return list(ImageColor.colormap)
