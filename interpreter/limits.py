"""The limits that make a stranger's pack safe to load and play. See docs/limits.md."""

from typing import Final

# Reading
FILE_BYTES: Final = 1_000_000
PACK_BYTES: Final = 20_000_000
PACK_FILES: Final = 5_000
PACKS: Final = 500
WORDS: Final = 1_000_000  # words, signs and line ends, in a game and its packs together
LINE_WORDS: Final = 50_000
NESTING: Final = 50
FILE_MISTAKES: Final = 100
ARCHIVE_BYTES: Final = 200_000_000  # a zip or a workbook, with its pictures

# Importing
SHEET_BYTES: Final = 20_000_000
SHEET_CELLS: Final = 1_000_000
SHEET_COLUMNS: Final = 500
CELL_CHARACTERS: Final = 10_000
SHEET_COPIES: Final = 1_000

# Checking
MISTAKES: Final = 1_000
DECLARATIONS: Final = 2_000  # of each sort, things apart
NAMESAKES: Final = 100
LOCALS: Final = 500
SHARED_LINES: Final = 3_000_000
SEATS: Final = 50
THINGS: Final = 20_000
STORED_VALUES: Final = 2_000_000  # things times fields
ABILITIES: Final = 200_000  # counted once for each copy

# Playing
NUMBER: Final = 10**9
LIST_ITEMS: Final = 20_000
TEXT_CHARACTERS: Final = 20_000
TEXT_DEPTH: Final = 100
STEPS: Final = 1_000_000
EVENT_DEPTH: Final = 200
ENDINGS_TRIED: Final = 300  # for each pick of a `choose` of several
LOG_LINES: Final = 50_000
KEPT_ITEMS: Final = 5_000_000
SURVEY_STEPS: Final = 5_000_000  # for all `warn` lines together, or all cards' faces
MOVES_FOLLOWED: Final = 20_000  # of hidden things, by the guesses of bots
ENDLESS_TESTS: Final = 3
BOT_TURNS: Final = 2_000
BOT_DECISIONS: Final = 5_000  # in one turn
TUNED_VALUES: Final = 12
TRIAL_DECISIONS: Final = 6_000  # in all the games with which `check` ends
TRIAL_TURNS: Final = 200  # in one of them
TRIAL_SECONDS: Final = 10  # of processor time, for rules whose every decision is slow

# Showing
BOARD_PARTS: Final = 5_000
BOARD_COLUMNS: Final = 100
BOARD_PIECES: Final = 5_000  # things, and parts on them. The rest are only counted.
SHOWN_CHARACTERS: Final = 1_000_000  # in one board, list of options or stretch of the log
SHORTENED_TO: Final = 120

# Printing
PICTURE_BYTES: Final = 30_000_000
PICTURE_PIXELS: Final = 52_000_000
PICTURE_SIDE: Final = 20_000
ALL_PICTURE_PIXELS: Final = 3_000_000_000
PRINTED_CARDS: Final = 5_000  # with their copies
FACE_PARTS: Final = 24  # on one board, or in one row of symbols
FACE_KEYWORDS: Final = 200

# Weights
WEIGHTS_BYTES: Final = 8_000_000
FEATURES: Final = 50_000

# Saves
SAVE_BYTES: Final = 50_000_000
SAVE_ENTRIES: Final = 3_000_000
