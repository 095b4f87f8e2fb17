"""A console that keeps one seat's table on the screen while lines are typed at it."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from typing import Final

from attrs import Factory, define
from prompt_toolkit.application import Application
from prompt_toolkit.clipboard import InMemoryClipboard
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import History
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.styles import Style

from interpreter.referee import Rival, Table
from repl.table.console.base import Console, Prompt, Suggestion
from repl.table.console.interactive import Suggester, TerminalConsole
from repl.table.fullscreen import frame, lines, widgets
from repl.table.fullscreen.controls import Controls
from repl.table.fullscreen.frame import Extras, Frame, FrameLayout
from repl.table.fullscreen.log import Remark
from repl.table.fullscreen.navigation import LOG, REPLY, RESULT, TABLE, Navigation
from repl.table.fullscreen.panes.hints import key_hints
from repl.table.fullscreen.scene import Look, Scene
from repl.table.fullscreen.theme import STYLES
from repl.table.input import matching
from repl.table.prompting import option_meant
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.screen import Screen
from repl.table.seat import Seat

_MOST_REMARKS: Final = 200
_MOST_REPLY_ROWS: Final = 20_000
_NO_PROMPT: Final = Prompt([])


@define
class _Memory:
    """One seat's last look, and the one before, which stands until the table has moved on."""

    last: Look
    before: Look
    remarks: list[Remark] = Factory(list)
    rivals: tuple[Rival, ...] | None = None


class Display(Console):
    """Until it has a seat to `follow`, and once it is closed, it is the scrolling `terminal`.

    Nothing is drawn unless an event loop is running `next_line`, or has run `open`.
    """

    is_full_screen = True

    def __init__(self, terminal: TerminalConsole) -> None:
        self._terminal, self.encoding = terminal, terminal.encoding
        self.navigation, self.frame = Navigation(), Frame([], [], 1)
        self._seat: Seat | None = None
        self._scene: Scene | None = None
        self._table: Table | None = None
        self._memories: dict[int | None, _Memory] = {}
        self._reply: list[Line] = []
        self.prompt, self._question_id = _NO_PROMPT, ""
        self._histories: dict[str | None, History] = {}
        self._typed: deque[str] = deque()
        self._has_news = asyncio.Event()
        self._is_reading = self._has_ended = self.is_showing = False
        self.is_interrupted = self._has_shown_result = False
        self._running: asyncio.Task[None] | None = None
        self._controls = Controls(self)
        self.app = Application[None](
            style=Style.from_dict(STYLES),
            include_default_pygments_style=False,
            key_bindings=self._controls.bindings,
            full_screen=True,
            mouse_support=True,
            erase_when_done=True,
            color_depth=terminal.depth,
            enable_page_navigation_bindings=False,
            min_redraw_interval=0.01,
            max_render_postpone_time=0.005,
            terminal_size_polling_interval=0.5 if terminal.is_local else None,
            input=terminal.keyboard,
            output=terminal.screen,
        )
        # How long a lone Escape waits, in case it starts another key.
        self.app.ttimeoutlen, self.app.timeoutlen = 0.025, 0.3
        self._new_input(None)

    # As a console

    @property
    def width(self) -> int:
        columns = self._terminal.width
        return frame.main_width(columns + 1) - 1 if self.is_showing else columns

    def write(self, lines: Iterable[Line]) -> None:
        if not self.is_showing:
            return self._terminal.write(lines)
        reply = self._reply
        reply += (one for one in lines if text.plain(one).strip() or reply)
        del reply[:-_MOST_REPLY_ROWS]
        if len(reply) > frame.SHORT_REPLY:
            self.navigation.turn_to(REPLY)
        self.refresh()

    def tell(self, message: str, style: str = "") -> None:
        if self._seat is None:
            return super().tell(message, style)
        remark = Remark(self._seat.view.log_length, text.styled(message, style))
        remarks = self._memories[self._seat.number].remarks
        remarks[:] = [*remarks[-_MOST_REMARKS:], remark]
        self.refresh()

    def follow(self, seat: Seat) -> None:
        if seat.table is not self._table:
            self._table, self._memories = seat.table, {}
        first = Look(None, seat.screen.read)
        memory = self._memories.setdefault(seat.number, _Memory(first, first))
        if memory.last.lines > seat.screen.read:  # the game has gone back
            memory.last = memory.last._replace(lines=seat.screen.read)
        # Between seats the public board can lag behind the log, so as to hide a private stop.
        if self._seat is None and seat.number is None and seat.table.shared_screen:
            self.navigation.turn_to(LOG)
        self._seat, self.is_showing = seat, True
        self.refresh()

    def point_at(self, option: int) -> None:
        self.navigation.cursor = option

    def flash(self, line: Line) -> None:
        self.refresh()

    def refresh(self) -> None:
        """Have the seat's update read again."""
        self._scene = None
        self.app.invalidate()

    def clear(self) -> None:
        """Forget all that the last seat saw or typed. Its history is kept for its next turn."""
        self._seat, self._reply, self.prompt = None, [], _NO_PROMPT
        self.navigation, self.frame = Navigation(), Frame([], [], 1)
        # A doubled Enter must not open the next player's screen.
        self._typed.clear()
        self.app.key_processor.empty_queue()
        clear_typeahead(self._terminal.keyboard)
        self._new_input(None)
        self.refresh()

    def read(self, prompt: Prompt) -> str:
        raise RuntimeError("A display is read with next_line.")

    # Running

    async def open(self) -> None:
        if self.is_showing and self._running is None:
            running = self.app.run_async(
                set_exception_handler=False, handle_sigint=self._terminal.is_local
            )
            self._running = asyncio.create_task(running)
            self._running.add_done_callback(lambda _: self.end_input())
            await asyncio.sleep(0)

    async def close(self) -> None:
        """Give the terminal back, and write there any result, and whatever is still unread."""
        running, self._running, self.is_showing = self._running, None, False
        self.fail(None)
        if running is not None:
            await asyncio.wait([running])
            running.cancelled() or running.exception()  # `next_line` has reported it
        reply, seat, self._reply, self._seat = self._reply, self._seat, [], None
        with suppress(OSError):  # the terminal has hung up
            if seat is not None and seat.view.is_over:
                Screen(self._terminal, seat.language).ending(seat.update)
            if reply:
                self._terminal.write(reply)

    def fail(self, error: BaseException | None) -> None:
        """Stop drawing, and have `next_line` raise the error."""
        if self.app.future is not None and not self.app.future.done():
            self.app.exit(exception=error or EOFError())

    async def next_line(self, prompt: Prompt) -> str:
        """Raises EOFError when there will be no more."""
        if not self.is_showing:
            return await self._terminal.read_async(prompt)
        self.prompt, self._is_reading, self.is_interrupted = prompt, True, False
        if prompt.history != self._history_name:
            self._new_input(prompt.history, self.buffer.text)
        self.refresh()
        await self.open()
        try:
            while not self._typed:
                self.check_open()
                self._has_news.clear()
                await self._has_news.wait()
        except EOFError:
            self._reply = []
            raise
        finally:
            self._is_reading = False
        self._note_look()
        self._reply, self.navigation, self._has_shown_result = [], Navigation(), False
        self.refresh()
        return self._typed.popleft()

    def check_open(self) -> None:
        """Raises EOFError once the input has ended, or else the error that stopped the drawing."""
        if self._running is not None and self._running.done():
            self._running.result()
        if self._has_ended:
            raise EOFError

    def _note_look(self) -> None:
        if self._seat is None:
            return
        view, memory = self._seat.view, self._memories[self._seat.number]
        if memory.last.view is not view:
            memory.before, memory.last = memory.last, Look(view, view.log_length)
        memory.remarks[:] = [one._replace(is_new=False) for one in memory.remarks]

    # For the controls

    @property
    def scene(self) -> Scene | None:
        if self._scene is None and (seat := self._seat) is not None:
            first = Look(None, seat.screen.read)
            memory = self._memories.setdefault(seat.number, _Memory(first, first))
            look = memory.before if memory.last.view is seat.view else memory.last
            # While the bots play, a notebook that is a few moves old will do.
            self._scene = Scene(
                seat, look, memory.remarks, None if self._is_reading else memory.rivals
            )
            memory.rivals = self._scene.rivals
            asked = f"{seat.question_id} {[one.key for one in self._scene.choices]}"
            if asked != self._question_id:
                self._question_id, self.navigation.cursor = asked, None
            is_over = self._scene.view.is_over
            if is_over and not self._has_shown_result and self.navigation.page != REPLY:
                self.navigation.turn_to(RESULT)
            self._has_shown_result = is_over
        return self._scene

    @property
    def open_scene(self) -> Scene | None:
        is_open = self._is_reading and not self._typed and not frame.is_too_small(*self._size)
        return self.scene if is_open else None

    @property
    def is_playing(self) -> bool:
        return self._seat is not None and "play" in self._seat.powers

    @property
    def pointed(self) -> int | None:
        """The choice that the cursor is on, or else that the typed words mean."""
        scene, typed = self.open_scene, self.buffer.text
        if scene is None or not typed.strip():
            return None if scene is None else self.navigation.cursor
        meant = option_meant(scene.seat, typed) if scene.choices else None
        return next(
            (at for at, one in enumerate(scene.choices) if meant and one.key == meant.key), None
        )

    def submit(self, line: str, *, is_typed: bool = False) -> None:
        self.buffer.reset(append_to_history=is_typed)
        self._typed.append(line)
        self.navigation.cursor = None
        self._has_news.set()

    def take(self, choice: int) -> None:
        if (scene := self.open_scene) is not None and choice < len(scene.choices):
            is_offer = choice >= len(scene.options)
            self.submit(str(scene.choices[choice]) if is_offer else str(scene.numbers[choice]))

    def advise(self, message: str) -> None:
        self._reply = []
        self.say(message, "warning")

    def interrupt(self) -> None:
        self.is_interrupted = not self._is_reading

    def end_input(self) -> None:
        self._has_ended = True
        self._has_news.set()

    # Drawing

    @property
    def _size(self) -> tuple[int, int]:
        rows, columns = self._terminal.screen.get_size()
        return columns, rows

    def _new_input(self, history: str | None, typed: str = "") -> None:
        """Each history has its own line, so no kill ring, undo stack or search is shared either."""
        if history not in self._histories:
            self._histories[history] = self._terminal.history_named(history)
        self._history_name = history
        completer = Suggester(self._suggest)
        self.buffer = widgets.new_buffer(self._histories[history], completer, self._completes)
        self.buffer.insert_text(typed, fire_event=False)
        self.buffer.on_text_changed += self._forget_cursor
        canvas = widgets.Canvas(self._draw, self._controls.mouse)
        self.app.layout = widgets.layout_of(canvas, self.buffer, self._label, self._hints)
        self.app.clipboard = InMemoryClipboard()

    def _forget_cursor(self, _: object) -> None:
        self.navigation.cursor, self.navigation.thing = None, ""

    def _suggest(self, typed: str) -> Iterable[Suggestion]:
        suggest = self.prompt.suggest
        return suggest(typed) if suggest and self._is_reading else ()

    def _completes(self) -> bool:
        """Unasked, the menu keeps off the options while the words could mean one of them."""
        scene = self.open_scene
        if scene is None:
            return False
        return not matching.options_meant(self.buffer.text, scene.choices, scene.seat.language)

    def _draw(self) -> Iterable[StyleAndTextTuples]:
        try:
            scene, at, ids = self.scene, self.pointed, set[str]()
            if scene is None:
                self.frame = Frame(list(self._reply), [], 1)
            else:
                notice = self.prompt.notice() if self.prompt.notice else ""
                extras = Extras(self._reply, notice)
                self.frame = FrameLayout(scene, self.navigation, at, extras, self._size).draw()
                ids = set(() if at is None else scene.choices[at].things)
        except Exception as error:  # it would otherwise be lost in the event loop
            self.fail(error)
            return []
        return [widgets.formatted(row, self.drawable, ids) for row in self.frame.rows]

    def _label(self) -> StyleAndTextTuples:
        label = lines.cut(self.prompt.label, self._size[0] - 8)
        return widgets.formatted(
            label if self._is_reading else lines.restyled(label, "old"), self.drawable
        )

    def _hints(self) -> StyleAndTextTuples:
        scene = self.scene
        if scene is None or frame.is_too_small(*self._size):
            return []
        room = (
            self._size[0]
            - text.width(self.prompt.label)
            - max(12, text.cells(self.buffer.text) + 4)
        )
        is_away = self.navigation.page != TABLE
        hints = key_hints(scene, self.pointed, room, is_reading=self._is_reading, is_away=is_away)
        return widgets.formatted(hints, self.drawable)
