"""Reading what `cardwright cards` draws, with a PDF viewer's library and an XML parser."""

import re
from xml.etree import ElementTree

import pypdfium2

from repl.printing.drawing.colours import Colour

SVG = "{http://www.w3.org/2000/svg}"
MM = 72 / 25.4


class Pdf:
    def __init__(self, path):
        self.pages = list(pypdfium2.PdfDocument(path.read_bytes()))

    def text(self, page):
        return " ".join(self.pages[page].get_textpage().get_text_range().split())

    def size(self, page):
        return tuple(round(length / MM, 1) for length in self.pages[page].get_size())

    def image(self, page):
        """Four pixels to the millimetre."""
        return self.pages[page].render(scale=4 / MM).to_pil().convert("RGB")


def extent(image, colour):
    """The box around all pixels of a colour, in millimetres of a `Pdf.image`."""
    from PIL import Image, ImageChops

    apart = ImageChops.difference(image, Image.new("RGB", image.size, colour))
    mask = ImageChops.lighter(ImageChops.lighter(*apart.split()[:2]), apart.split()[2])
    box = mask.point(lambda level: 255 * (level < 6)).getbbox()
    return box and tuple(edge / 4 for edge in box)


def is_near(pixel, colour):
    wanted = Colour.of(colour) if isinstance(colour, str) else colour
    return all(abs(a - b) < 12 for a, b in zip(pixel, wanted, strict=True))


def sheets_in(html):
    return [ElementTree.fromstring(one) for one in re.findall(r'(?s)"sheet">(.*?)</section>', html)]


def words_in(element):
    """Each run of text that is drawn."""
    return [text.text for text in element.iter(f"{SVG}text")]
