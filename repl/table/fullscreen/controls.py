"""What the keys and the mouse do. An answer or a command always ends up as a typed line."""

from __future__ import annotations

from typing import Protocol

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.filters import Condition, has_completions, is_searching
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType

from repl.table.fullscreen.frame import NEWS, PAGE, TAB, Frame
from repl.table.fullscreen.lines import THING
from repl.table.fullscreen.navigation import LOG, TABLE, Navigation
from repl.table.fullscreen.panes.question import OPTION
from repl.table.fullscreen.scene import Scene

_WHEEL_ROWS = 2


class Controlled(Protocol):
    navigation: Navigation
    frame: Frame

    @property
    def buffer(self) -> Buffer: ...

    @property
    def open_scene(self) -> Scene | None:
        """None unless the question on the screen is waiting for an answer."""

    @property
    def is_playing(self) -> bool: ...

    @property
    def pointed(self) -> int | None: ...

    def submit(self, line: str, *, is_typed: bool = False) -> None: ...
    def take(self, choice: int) -> None: ...
    def advise(self, message: str) -> None: ...
    def interrupt(self) -> None: ...
    def end_input(self) -> None: ...


class Controls:
    def __init__(self, display: Controlled) -> None:
        self._display = display
        self.bindings = bindings = KeyBindings()
        is_empty = Condition(lambda: not display.buffer.text)
        is_free = ~is_searching & ~has_completions
        has_choices = Condition(lambda: bool(display.open_scene and display.open_scene.choices))
        picks = is_free & has_choices & (is_empty | Condition(lambda: display.pointed is not None))
        bindings.add("down", filter=picks)(lambda _: self._move(1))
        bindings.add("up", filter=picks)(lambda _: self._move(-1))
        # Meant for options that have not come yet, it must not bring back an old answer.
        is_early = is_free & is_empty & ~has_choices & Condition(lambda: display.is_playing)
        bindings.add("up", filter=is_early)(lambda _: None)
        bindings.add("right", filter=is_free & is_empty)(lambda _: self._turn(1))
        bindings.add("left", filter=is_free & is_empty)(lambda _: self._turn(-1))
        bindings.add("pagedown")(lambda _: self._scroll(display.frame.step))
        bindings.add("pageup")(lambda _: self._scroll(-display.frame.step))
        bindings.add("enter", filter=~is_searching)(self._enter)
        # In a line, Escape may be the start of an editing key such as Alt-B.
        bindings.add("escape", filter=is_free & is_empty, eager=True)(self._escape)
        bindings.add("escape", filter=has_completions)(lambda _: display.buffer.cancel_completion())
        bindings.add("f1")(lambda _: display.submit("help"))
        bindings.add("c-d", filter=is_empty & ~is_searching)(lambda _: display.end_input())
        bindings.add("c-c", filter=~is_searching)(self._cancel)
        bindings.add(Keys.SIGINT)(self._cancel)
        bindings.add(Keys.BracketedPaste)(self._paste)

    def _move(self, by: int) -> None:
        display, scene = self._display, self._display.open_scene
        assert scene is not None
        at = display.pointed
        # Up goes first to the last option, so that no quiet offer is taken for it.
        first = 0 if by > 0 else max(0, len(scene.options) - 1)
        display.buffer.reset()
        display.navigation.cursor = first if at is None else (at + by) % len(scene.choices)
        display.navigation.thing = ""

    def _turn(self, by: int) -> None:
        pages, at = self._display.frame.pages, self._display.navigation
        if at.page in pages:
            at.turn_to(pages[(pages.index(at.page) + by) % len(pages)])

    def _scroll(self, rows: int, *, is_log: bool = False) -> None:
        at = self._display.navigation
        if is_log or at.page in (TABLE, LOG):
            at.log_offset = max(0, at.log_offset - rows)
        else:
            at.page_offset = max(0, at.page_offset + rows)

    def _enter(self, _: KeyPressEvent) -> None:
        """No option is picked for you, so an Enter too many answers nothing."""
        display, scene, typed = self._display, self._display.open_scene, self._display.buffer.text
        if not typed and display.navigation.cursor is not None:
            display.take(display.navigation.cursor)
        elif not typed and scene and len(scene.options) > 1:
            display.advise(scene.t("Pick an option with Up and Down, or type its number or name."))
        else:
            display.submit(typed, is_typed=True)

    def _escape(self, _: KeyPressEvent) -> None:
        """It undoes one thing at a time, and last of all a half-made play."""
        display, at, scene = self._display, self._display.navigation, self._display.open_scene
        if at.page != TABLE or at.log_offset:
            at.turn_to(TABLE)
        elif scene and scene.options and scene.seat.is_mid_play:
            display.submit("back")
        else:
            at.cursor, at.thing = None, ""

    def _cancel(self, _: KeyPressEvent) -> None:
        self._display.buffer.reset()
        self._display.navigation.cursor = None
        self._display.interrupt()

    def _paste(self, event: KeyPressEvent) -> None:
        event.current_buffer.insert_text(" ".join(event.data.splitlines()))

    def mouse(self, event: MouseEvent) -> object:
        """Gives NotImplemented if nothing has changed, which saves drawing."""
        display, at = self._display, self._display.navigation
        tags = self._tags_at(event.position.x, event.position.y)
        choice, thing = _tagged(tags, OPTION), _tagged(tags, THING)
        if event.event_type in (MouseEventType.SCROLL_UP, MouseEventType.SCROLL_DOWN):
            by = 1 if event.event_type is MouseEventType.SCROLL_DOWN else -1
            if choice and display.open_scene:
                self._move(by)
            else:
                self._scroll(by * _WHEEL_ROWS, is_log=NEWS in tags and PAGE not in tags)
            return None
        is_click = (
            event.event_type is MouseEventType.MOUSE_DOWN and event.button is MouseButton.LEFT
        )
        if not is_click and event.event_type is not MouseEventType.MOUSE_MOVE:
            return NotImplemented
        if is_click and (page := _tagged(tags, TAB)):
            at.turn_to(page)
            return None
        # Passing over the board must not move the cursor, since the board follows the cursor.
        meant = int(choice) if choice else self._choice_about(thing) if is_click else None
        before = at.cursor, at.thing
        at.thing = thing if meant is None else ""
        if meant is not None and display.open_scene and (is_click or not display.buffer.text):
            if is_click and at.cursor == meant:
                display.take(meant)
                return None
            display.buffer.reset()
            at.cursor = meant
        return NotImplemented if before == (at.cursor, at.thing) else None

    def _choice_about(self, thing: str) -> int | None:
        scene = self._display.open_scene
        found = [at for at, one in enumerate(scene.options if scene else ()) if thing in one.things]
        return found[0] if len(found) == 1 else None

    def _tags_at(self, x: int, y: int) -> list[str]:
        """`x` counts characters, not cells."""
        rows = self._display.frame.rows
        for style, words in rows[y] if 0 <= y < len(rows) else ():
            if (x := x - len(words)) < 0:
                return style.split()
        return []


def _tagged(tags: list[str], start: str) -> str:
    return next((one.removeprefix(start) for one in tags if one.startswith(start)), "")
