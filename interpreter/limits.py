"""The limits that make a stranger's pack safe to load and play. See docs/limits.md."""

from typing import Final

FILE_BYTES: Final = 1_000_000
PACK_BYTES: Final = 20_000_000
NESTING: Final = 50
THINGS: Final = 20_000
LIST_ITEMS: Final = 20_000
TEXT_CHARACTERS: Final = 20_000
NUMBER: Final = 10**9
STEPS: Final = 1_000_000
EVENT_DEPTH: Final = 200
BOT_TURNS: Final = 2_000
BOT_DECISIONS: Final = 5_000  # in one turn
