"""A console on a real terminal, local or remote, through prompt_toolkit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from prompt_toolkit import PromptSession
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.history import DummyHistory, FileHistory, History, InMemoryHistory
from prompt_toolkit.input import Input
from prompt_toolkit.input.typeahead import clear_typeahead
from prompt_toolkit.output import ColorDepth, Output
from prompt_toolkit.renderer import print_formatted_text
from prompt_toolkit.styles import Style

from interpreter.syntax.excerpt import printable
from repl.table.console.base import LONGEST_LINE, Console, Prompt, Suggestion
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.render.theme import STYLES

_MENU_ROWS = 6


class TerminalConsole(Console):
    """Given a `history_file`, what a lone player types is remembered between games.

    Only one that `is_local` has this process's signals.
    """

    def __init__(
        self,
        keyboard: Input,
        screen: Output,
        *,
        colour: bool = True,
        history_file: Path | None = None,
        is_local: bool = False,
    ) -> None:
        self.keyboard, self.screen, self._history_file = keyboard, screen, history_file
        self.depth = ColorDepth.DEPTH_4_BIT if colour else ColorDepth.DEPTH_1_BIT
        self._style = Style.from_dict(STYLES)
        self._sessions: dict[str | None, PromptSession[str]] = {}
        self._has_flash = False
        self.encoding, self.is_local = screen.encoding(), is_local

    def ring(self) -> None:
        self.screen.bell()

    @property
    def width(self) -> int:
        # Terminals differ over a character in the last column.
        return max(20, self.screen.get_size().columns - 1)

    def _formatted(self, lines: Iterable[Line]) -> StyleAndTextTuples:
        return [
            (f"class:{style.replace(' ', ',')}" if style else "", self.drawable(words))
            for style, words in text.joined(lines, ("", "\n"))
        ]

    def _print(self, lines: Iterable[Line]) -> None:
        self._unflash()
        print_formatted_text(
            self.screen, self._formatted(lines), self._style, color_depth=self.depth
        )

    def _unflash(self) -> None:
        if self._has_flash:
            self.screen.write_raw("\r")
            self.screen.erase_end_of_line()
        self._has_flash = False

    def write(self, lines: Iterable[Line]) -> None:
        self._print([*lines, []])

    def flash(self, line: Line) -> None:
        self._print([text.clipped([("faint", "  … "), *line], self.width)])
        self._has_flash = True

    def clear(self) -> None:
        self._unflash()
        # A doubled Enter must not open the next player's screen.
        clear_typeahead(self.keyboard)
        # Some terminals push an erased screen into the scrollback, so that is erased last.
        self.screen.write_raw("\x1b[H\x1b[2J\x1b[3J")
        self.screen.flush()

    def read(self, prompt: Prompt) -> str:
        while True:
            with suppress(KeyboardInterrupt):
                return self._session(prompt).prompt()

    async def read_async(self, prompt: Prompt) -> str:
        """As `read`, for a server with many consoles on one event loop."""
        while True:
            with suppress(KeyboardInterrupt):
                session = self._session(prompt)
                return await session.prompt_async(handle_sigint=False, set_exception_handler=False)

    def _session(self, prompt: Prompt) -> PromptSession[str]:
        """Each history has a session, so no kill ring, undo stack or search is shared either."""
        self._unflash()
        if prompt.history not in self._sessions:
            self._sessions[prompt.history] = PromptSession(
                history=self.history_named(prompt.history),
                input=self.keyboard,
                output=self.screen,
                style=self._style,
                color_depth=self.depth,
                include_default_pygments_style=False,
                reserve_space_for_menu=_MENU_ROWS,
            )
            self._sessions[prompt.history].default_buffer.on_text_changed += cut_short
        session = self._sessions[prompt.history]
        session.message = self._formatted([prompt.label])
        session.completer = Suggester(prompt.suggest) if prompt.suggest else None
        session.bottom_toolbar = self._toolbar(session, prompt.toolbar) if prompt.toolbar else None
        return session

    def _toolbar(self, session: PromptSession[str], make: Callable[[str], list[Line]]) -> Any:
        return lambda: self._formatted(
            [("", " "), *line] for line in make(session.default_buffer.text)
        )

    def history_named(self, name: str | None) -> History:
        if name is None:
            return DummyHistory()
        if name == "alone" and self._history_file is not None:
            with suppress(OSError):
                self._history_file.parent.mkdir(parents=True, exist_ok=True)
                self._history_file.open("a+b").close()
                return _KeptHistory(self._history_file)
        return _BriefHistory()


def cut_short(buffer: Buffer) -> None:
    """The line is still refused as too long, but no longer slows every key."""
    if len(buffer.text) > LONGEST_LINE + 1:
        buffer.text = buffer.text[: LONGEST_LINE + 1]


class _Worthwhile(History):
    def append_string(self, string: str) -> None:
        """A number means something else at the next question."""
        if not string.strip().isdecimal():
            super().append_string(string)


class _BriefHistory(_Worthwhile, InMemoryHistory):
    pass


class _KeptHistory(_Worthwhile, FileHistory):
    def store_string(self, string: str) -> None:
        with suppress(OSError):
            super().store_string(string)


class Suggester(Completer):
    def __init__(self, suggest: Callable[[str], Iterable[Suggestion]]) -> None:
        self._suggest = suggest

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        if not (typed or event.completion_requested):  # Enter came before the menu could
            return
        for whole, label, meaning in self._suggest(typed):
            yield Completion(printable(whole), -len(typed), printable(label), printable(meaning))
