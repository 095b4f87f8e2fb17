"""Where someone is looking: the cursor, the page, and how far each pane is scrolled."""

from __future__ import annotations

from typing import Final

from attrs import define

TABLE: Final = "table"
LOG: Final = "log"
NOTEBOOK: Final = "notebook"
RESULT: Final = "result"
TURNING_POINTS: Final = "turning points"
REPLY: Final = "reply"  # the answer to a command, if it is too long to go by the prompt


@define
class Navigation:
    """`cursor` is an index of the scene's choices, and `thing` is the id under the mouse.

    `page` is one of the names above, or the number of a block of the board. Drawing a frame
    brings each offset back within its pane.
    """

    cursor: int | None = None
    thing: str = ""
    page: str = TABLE
    page_offset: int = 0  # rows down from the top
    log_offset: int = 0  # rows up from the end
    first_option: int = 0

    def turn_to(self, page: str) -> None:
        self.page, self.page_offset, self.log_offset = page, 0, 0
