"""The time to draw a 45-card Villain: `python -m tests.benchmarks.printing`.

Each figure is the CPU time of a whole command, start-up included.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageFilter

from interpreter.catalogue import cards_of
from tests.shipped import rules_of

COMMAND = [sys.executable, "-m", "repl", "cards", "villainous", "--deck", "Jafar"]


def illustrated(folder, suffix, size):
    """A pack that gives each of Jafar's cards, and his board, its own grainy picture."""
    pack = folder / suffix
    pack.mkdir()
    bands = [Image.effect_noise(size, 60).filter(ImageFilter.BoxBlur(2)) for _ in "RGB"]
    Image.merge("RGB", bands).save(first := pack / f"first.{suffix}", quality=92, compress_level=1)
    for card in cards_of(rules_of("villainous")):
        os.link(first, pack / f"{card.name}.{suffix}")
    kinds = ("card", "location", "villain")
    lines = "".join(f'each {kind}:\n  art = "{{name}}.{suffix}"\n' for kind in kinds)
    (pack / "pack.rules").write_text(f'pack "Art" for villainous\n{lines}')
    return ["--pack", str(pack)]


def measure(title, output, *words):
    before = os.times()
    subprocess.run([*COMMAND, *words, "-o", output], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    seconds = sum(after[2:4]) - sum(before[2:4])
    size = sum(one.stat().st_size for one in (output.iterdir() if output.is_dir() else [output]))
    print(f"{title:45} {seconds:5.1f} s {size / 1e6:6.1f} MB")


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pdf = folder / "cards.pdf"
        measure("PDF", pdf)
        measure("PDF, in Chinese", pdf, "--lang", "zh-TW")
        measure("PDF, with 12-megapixel JPEGs", pdf, *illustrated(folder, "jpg", (4000, 3000)))
        measure("PDF, with 4-megapixel PNGs", pdf, *illustrated(folder, "png", (2000, 2000)))
        measure("PNG", folder / "images", "--format", "png")
        measure("Tabletop Simulator", folder / "tabletop", "--format", "tts")


if __name__ == "__main__":
    main()
