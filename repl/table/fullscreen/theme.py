"""The styles that the full screen adds. Each that carries meaning shows without colour too."""

from typing import Final

from repl.table.render.theme import STYLES as COMMON

# A later style wins over an earlier one.
STYLES: Final = {
    **COMMON,
    "icon": "nobold",
    "above": "ansimagenta",
    "below": "ansigreen",
    "places": "underline",
    "here": "ansicyan bold",
    "changed": "ansiyellow bold underline",
    "change": "ansiyellow bold",
    "news": "ansiyellow",
    "old": "dim nobold",
    "tip": "ansigreen",
    "page": "reverse",
    "status": "ansidefault reverse",
    "pointed": "reverse",
    "cursor": "ansidefault reverse",
}
