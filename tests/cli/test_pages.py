"""The packs that the README and the page on packs show are real."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def examples(page):
    return re.findall(r"^```(\w*)\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.M | re.S)


def test_the_readmes_first_card(write, cardwright):
    blocks = examples("README.md")
    start = next(text for _, text in blocks if text.startswith("cardwright new"))
    card = next(text for language, text in blocks if not language)
    assert cardwright(*start.split()[1:]).status == 0
    pack = Path("my-pack/pack.rules")
    write(pack, pack.read_text("utf-8") + card)
    assert cardwright("check", "my-pack").out == "No mistakes found.\n"


def test_the_page_on_packs(write, cardwright):
    packs = [text for language, text in examples("docs/packs.md") if not language]
    paths = [write(f"{at}.rules", text) for at, text in enumerate(packs)]
    assert len(paths) == 2
    assert cardwright("check", *paths).out == "No mistakes found.\n"
