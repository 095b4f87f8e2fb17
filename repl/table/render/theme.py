"""The styles of the table, in the terminal's own sixteen colours so that any background suits."""

from typing import Final

from repl.table.render.text import SEAT_COLOURS

_SEATS: Final = ("cyan", "magenta", "yellow", "green", "blue", "red", "brightmagenta", "brightcyan")

# A later style wins over an earlier one.
STYLES: Final = {
    "plain": "",
    "thing": "bold",
    "number": "",
    "hidden": "italic",
    "player": "",
    **{f"seat{at}": f"ansi{_SEATS[at]}" for at in range(SEAT_COLOURS)},
    "strong": "bold",
    "faint": "ansibrightblack nobold",
    "good": "ansigreen",
    "bad": "ansired",
    "warning": "ansiyellow",
    "secret": "ansimagenta italic",
    "title": "bold",
    "heading": "italic",
    "question": "bold",
    "key": "ansicyan",
    "rule": "ansibrightblack",
    # prompt_toolkit's own
    "bottom-toolbar": "reverse",
    "completion-menu": "bg:default default",
    "completion-menu.completion": "bg:ansigray ansiblack",
    "completion-menu.completion.current": "bg:ansicyan ansiblack noreverse underline",
    "completion-menu.meta.completion": "bg:ansibrightblack ansiwhite",
    "completion-menu.meta.completion.current": "bg:ansicyan ansiblack",
}
