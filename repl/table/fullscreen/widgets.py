"""The prompt_toolkit parts of the screen: a canvas for the frame, and the line being typed."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set
from functools import lru_cache
from typing import Any

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import Completer
from prompt_toolkit.filters import Condition
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.layout import (
    BufferControl,
    CompletionsMenu,
    Float,
    FloatContainer,
    FormattedTextControl,
    HSplit,
    Layout,
    UIContent,
    UIControl,
    VSplit,
    Window,
)
from prompt_toolkit.mouse_events import MouseEvent
from prompt_toolkit.widgets import SearchToolbar

from repl.table.console.interactive import cut_short
from repl.table.fullscreen.lines import THING
from repl.table.render.text import Line

_MENU_ROWS = 8


@lru_cache(maxsize=4096)
def _classes(style: str, pointed: frozenset[str]) -> str:
    names = [one for one in style.split() if one[0] != "@"]
    is_pointed = any(one.removeprefix(THING) in pointed for one in style.split() if one[0] == "@")
    names += ["pointed"] if is_pointed else []
    return f"class:{','.join(names)}" if names else ""


def formatted(
    line: Line, drawable: Callable[[str], str], pointed: Set[str] = frozenset()
) -> StyleAndTextTuples:
    """The things whose ids are `pointed` stand out."""
    ids = frozenset(pointed)
    return [(_classes(style, ids), drawable(words)) for style, words in line]


class Canvas(UIControl):
    def __init__(
        self, draw: Callable[[], Iterable[StyleAndTextTuples]], mouse: Callable[[MouseEvent], Any]
    ) -> None:
        self._draw, self._mouse = draw, mouse

    def create_content(self, width: int, height: int) -> UIContent:
        rows = list(self._draw())
        return UIContent(rows.__getitem__, len(rows), show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        return self._mouse(mouse_event)


def new_buffer(history: History, completer: Completer, completes: Callable[[], bool]) -> Buffer:
    return Buffer(
        history=history,
        completer=completer,
        complete_while_typing=Condition(completes),
        multiline=False,
        on_text_changed=cut_short,
    )


def layout_of(
    canvas: Canvas,
    buffer: Buffer,
    label: Callable[[], StyleAndTextTuples],
    hints: Callable[[], StyleAndTextTuples],
) -> Layout:
    search = SearchToolbar()
    control = BufferControl(buffer, search_buffer_control=search.control)
    # Otherwise a line stays scrolled sideways after the window has been narrow.
    typing = Window(control, height=1, get_horizontal_scroll=lambda _: 0)
    before, after = (
        Window(FormattedTextControl(one), height=1, dont_extend_width=True)
        for one in (label, hints)
    )
    menu = Float(CompletionsMenu(_MENU_ROWS, scroll_offset=1), xcursor=True, ycursor=True)
    rows = HSplit([Window(canvas), search, VSplit([before, typing, after])])
    return Layout(FloatContainer(rows, [menu]), focused_element=typing)
