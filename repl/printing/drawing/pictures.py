"""Turning a stranger's picture file into pixels of our own, no larger than they are needed.

The file's own bytes never reach an output, so neither does a photograph's location.
"""

from __future__ import annotations

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import TYPE_CHECKING, Final, Literal

from attrs import frozen

from interpreter import limits

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS: Final = ("PNG", "JPEG", "WEBP", "GIF", "BMP")
SUFFIXES: Final = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


class PictureError(Exception):
    """Its text completes "the picture ..."."""


@frozen(eq=False)
class Picture:
    """A JPEG in RGB, or a PNG in RGBA if any of it is transparent."""

    data: bytes
    format: Literal["jpeg", "png"]
    width: int
    height: int


def pixels_in(data: bytes) -> int:
    """Reads only the file's header. Raises PictureError."""
    with _opened(data) as image:
        return image.width * image.height


def resized(data: bytes, width: float, height: float, *, crop: bool) -> Picture:
    """For a box of that many pixels: cropped about its middle to fill it, or else whole.

    A small picture is not enlarged. Raises PictureError.
    """
    from PIL import Image, ImageOps

    with _opened(data) as original:
        longest = round(max(width, height))
        original.draft(None, (longest, longest))  # a JPEG can be decoded at a fraction of its size
        ImageOps.exif_transpose(original, in_place=True)
        image = _in_true_colour(original)
        scale = (max if crop else min)(width / image.width, height / image.height)
        across, down = min(image.width, width / scale), min(image.height, height / scale)
        left, top = (image.width - across) / 2, (image.height - down) / 2
        size = [max(round(length * min(scale, 1)), 1) for length in (across, down)]
        kept = (left, top, min(left + across, image.width), min(top + down, image.height))
        image = image.resize((size[0], size[1]), Image.Resampling.LANCZOS, kept, reducing_gap=2)
        return _encoded(_in_srgb(image, original.info.get("icc_profile")))


@contextmanager
def _opened(data: bytes) -> Iterator[Image]:
    from PIL import Image, UnidentifiedImageError

    too_large = f"has more than {limits.PICTURE_PIXELS:,} pixels"
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(BytesIO(data), formats=_FORMATS) as image,
        ):
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise PictureError(too_large)
            if max(image.size) > limits.PICTURE_SIDE:
                raise PictureError(f"is more than {limits.PICTURE_SIDE:,} pixels long")
            yield image
    except Image.DecompressionBombError:
        raise PictureError(too_large) from None
    except UnidentifiedImageError:
        raise PictureError("is not a PNG, JPEG, WebP, GIF or BMP file") from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise PictureError(f"is damaged: {error}") from None


def _in_true_colour(image: Image) -> Image:
    if image.mode.startswith("I"):
        image = image.point(lambda level: level / 257)  # converting would clip 16 bits to 8
    mode = "CMYK" if image.mode == "CMYK" else "RGBA" if image.has_transparency_data else "RGB"
    return image if image.mode == mode else image.convert(mode)


def _in_srgb(image: Image, profile: bytes | None) -> Image:
    mode = "RGBA" if image.mode == "RGBA" else "RGB"
    if profile:
        from PIL import ImageCms

        # As in a browser, a profile that does not suit the picture is passed over.
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode=mode) or image
            )
    return image.convert(mode)


def _encoded(image: Image) -> Picture:
    file, image.info = BytesIO(), {}
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(file, "PNG")
        return Picture(file.getvalue(), "png", *image.size)
    image.convert("RGB").save(file, "JPEG", quality=92, subsampling=0)
    return Picture(file.getvalue(), "jpeg", *image.size)
