"""The source of one Python function, and the only place where source is compiled.

Nothing that an author wrote is ever part of it. Names, texts and declarations reach the function
as `k0`, `k1`... in a table of its own, so the source has only our own words, and numbers.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache
from types import CodeType, FrameType, FunctionType
from typing import Any, Final, TypeVar

from interpreter.syntax.source import Span

T = TypeVar("T")
Function = Callable[..., Any]
Line = tuple[int, str, Span | None]  # its depth, its text, and the statement that it carries out

# Parts of the state that a function names without `state.` before them.
_SHORTHANDS: Final = re.compile(r"(?<![.\w])(columns|live|stack|tables)\b")
# One gets a variable if it is named more often than this. Most mentions of some are seldom reached.
_FEW_USES: Final = {"columns": 2, "live": 4, "stack": 2, "tables": 3}
_BUILTINS: Final = {one.__name__: one for one in (abs, enumerate, len, list, max, min, tuple)}
# No quotation marks, backslashes or double underscores: no text, and no way to Python's insides.
_PLAIN: Final = re.compile(r"(?!.*__)[\w\s()\[\]{}.,:=<>!+*/&|-]*", re.ASCII | re.DOTALL)
_SPANS: Final = "spans by line"
_TITLE: Final = "title of its frame"


class Script:
    def __init__(self, *parameters: str) -> None:
        self.parameters = ["state", *parameters]
        self.lines: list[Line] = []
        self.depth = 1
        self.span: Span | None = None
        self.title: str | None = None  # set if it may run without the frame that a trace would name
        self._table: dict[str, Any] = {}
        self._names: dict[int, str] = {}
        self.temporaries = 0

    def name(self, value: object) -> str:
        """How the function refers to any object."""
        if value is None or type(value) in (int, bool) or (type(value) is tuple and not value):
            return repr(value)
        return self.entry(value)

    def entry(self, value: object) -> str:
        """A name in the table. Sources that differ only in their tables are compiled once."""
        if id(value) not in self._names:
            self._names[id(value)] = name = f"k{len(self._names)}"
            self._table[name] = value
        return self._names[id(value)]

    def fixed(self, name: str) -> object:
        """What a name in the table stands for, or else None."""
        return self._table.get(name)

    def call(self, function: Function, *arguments: str | int) -> str:
        """A call whose first argument is the state."""
        return f"{self.name(function)}({', '.join(map(str, ('state', *arguments)))})"

    def temporary(self, value: str | None = None) -> str:
        self.temporaries += 1
        name = f"t{self.temporaries}"
        if value is not None:
            self.line(f"{name} = {value}")
        return name

    def hold(self, value: str) -> str:
        """For a value that is used more than once."""
        return value if value.isalnum() else self.temporary(value)

    def line(self, text: str) -> None:
        self.lines.append((self.depth, text, self.span))

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        count = len(self.lines)
        self.depth += 1
        yield
        if len(self.lines) == count:
            self.line("pass")
        self.depth -= 1

    def when(self, test: str) -> AbstractContextManager[None]:
        return nullcontext() if test == "True" else self.under(f"if {test}")

    def aside(self, write: Callable[[], T]) -> tuple[list[Line], T]:
        """Write the inside of a block before its header, which may depend on it."""
        kept, self.lines = self.lines, []
        self.depth += 1
        result = write()
        self.depth -= 1
        lines, self.lines = self.lines, kept
        return lines, result

    def either(self, test: str, one: Callable[[], str], other: Callable[[], str]) -> str:
        """One value or the other. Each has its lines only where it is wanted."""
        then, otherwise = self.aside(one), self.aside(other)
        if not (then[0] or otherwise[0]):
            return f"({then[1]} if {test} else {otherwise[1]})"
        result = self.temporary()
        for header, (lines, value) in ((f"if {test}", then), ("else", otherwise)):
            with self.under(header):
                self.lines += lines
                self.line(f"{result} = {value}")
        return result

    def give(self, value: str) -> None:
        self.line(f"return {value}")

    def become(self, function: FunctionType) -> None:
        body = "\n".join([" " * depth + text for depth, text, _ in self.lines])
        uses = Counter(_SHORTHANDS.findall(body))
        used = sorted(name for name, times in uses.items() if times > _FEW_USES[name])
        body = _SHORTHANDS.sub(lambda it: it[0] if it[0] in used else f"state.{it[0]}", body)
        opening = [f" {name} = state.{name}" for name in used]
        source = "\n".join([f"def rule({', '.join(self.parameters)}):", *opening, body or " pass"])
        # A copy, as Python tunes each code object to the table that it runs with.
        code = _compiled(source).replace()
        spans = [None] * (2 + len(opening)) + [span for _, _, span in self.lines]
        function.__globals__.update(self._table)
        function.__globals__.update({_SPANS: spans if any(spans) else None, _TITLE: self.title})
        function.__code__ = code


@lru_cache(maxsize=4096)
def _compiled(source: str) -> CodeType:
    assert _PLAIN.fullmatch(source), source
    module = compile(source, "<rules>", "exec")
    return next(one for one in module.co_consts if isinstance(one, CodeType))


_FIRST_CALL: Final = "def rule(*given): return finish()(*given)"


def lazily(write: Callable[[], Script]) -> Function:
    """A function that is written when first called, and from then on is what was written."""

    def finish() -> Function:
        write().become(itself)
        return itself

    table = {"__builtins__": _BUILTINS, "finish": finish}
    itself: FunctionType = FunctionType(_compiled(_FIRST_CALL), table)
    return itself


def span_at(python_frame: FrameType, line: int) -> Span | None:
    """The statement that a line of a traceback was carrying out, if any."""
    spans: list[Span | None] | None = python_frame.f_globals.get(_SPANS)
    return spans[line] if spans else None


def title_of_unmade(python_frame: FrameType) -> str | None:
    """That of the verb that it was running, if its frame was not yet made."""
    title: str | None = python_frame.f_globals.get(_TITLE)
    return None if "frame" in python_frame.f_locals else title


def tuple_of(items: list[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
