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
from types import CodeType, FunctionType
from typing import Any, Final, NamedTuple, TypeVar

from interpreter.runtime.data import COMPILING, Function
from interpreter.runtime.vm.machine import SPANS_BY_LINE
from interpreter.syntax.source import Span

T = TypeVar("T")

# Parts of the state that a function names without `state.` before them.
_SHORTHANDS: Final = re.compile(r"(?<![.\w])(columns|live|stack|tables)\b")
# One gets a variable if it is named more often than this.
_FEW_USES: Final = 2
_BUILTINS: Final = {one.__name__: one for one in (abs, len, tuple)}
# No quotation marks, backslashes or double underscores: no text, and no way to Python's insides.
_PLAIN: Final = re.compile(r"(?!.*__)[\w\s()\[\]{}.,:=<>!+*/&|-]*", re.ASCII | re.DOTALL)


class Line(NamedTuple):
    depth: int
    text: str
    span: Span | None  # of the statement that it carries out


class Script:
    def __init__(self, *parameters: str) -> None:
        self.parameters = ["state", *parameters]
        self.lines: list[Line] = []
        self.depth = 1
        self.span: Span | None = None
        self.table: dict[str, Any] = {}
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
            self.table[name] = value
        return self._names[id(value)]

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
        self.lines.append(Line(self.depth, text, self.span))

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

    def source(self) -> tuple[list[str], list[Span | None]]:
        """The function's lines, and the statement that each carries out."""
        body = "\n".join([" " * depth + text for depth, text, _ in self.lines]) or " pass"
        uses = Counter(_SHORTHANDS.findall(body))
        used = sorted(name for name, times in uses.items() if times > _FEW_USES)
        body = _SHORTHANDS.sub(lambda it: it[0] if it[0] in used else f"state.{it[0]}", body)
        opening = [f"def rule({', '.join(self.parameters)}):"]
        opening += [f" {name} = state.{name}" for name in used]
        spans = [span for _, _, span in self.lines] or [None]
        return opening + body.split("\n"), [*[None] * len(opening), *spans]

    def function(self) -> FunctionType:
        lines, spans = self.source()
        # A copy, as Python tunes each code object to the table that it runs with.
        code = _compiled("\n".join(lines)).replace()
        by_line = [None, *spans] if any(spans) else None
        return FunctionType(code, {**self.table, "__builtins__": _BUILTINS, SPANS_BY_LINE: by_line})


@lru_cache(maxsize=4096)
def _compiled(source: str) -> CodeType:
    if not _PLAIN.fullmatch(source):
        raise ValueError(f"generated code holds more than plain words and numbers: {source!r}")
    module = compile(source, "<rules>", "exec")
    return next(one for one in module.co_consts if isinstance(one, CodeType))


def lazily(write: Callable[[], Script]) -> Function:
    """A function that is generated when first called, and from then on is what was generated."""
    stub = _compiled("def rule(*given): return finish()(*given)")

    def finish() -> Function:
        with COMPILING:
            if itself.__code__ is stub:
                written = write().function()
                itself.__globals__.update(written.__globals__)
                itself.__code__ = written.__code__
        return itself

    itself: FunctionType = FunctionType(stub, {"__builtins__": _BUILTINS, "finish": finish})
    return itself


def tuple_of(items: list[str]) -> str:
    return f"({''.join(f'{item}, ' for item in items)})"
