"""What an explanation is made of."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import Final

from attrs import evolve, field, frozen

from interpreter.syntax.source import Span

MOST_LINES: Final = 40


def _kept(reasons: Iterable[Reason]) -> tuple[Reason, ...]:
    return tuple(dict.fromkeys(reasons))


@frozen
class Reason:
    """A sentence, the rule line behind it, and the reasons for it in turn."""

    text: str
    span: Span | None = None
    because: tuple[Reason, ...] = field(default=(), converter=_kept)

    def outline(self, depth: int = 0) -> Iterator[tuple[int, Reason]]:
        yield depth, self
        for reason in self.because:
            yield from reason.outline(depth + 1)

    def __str__(self) -> str:
        return "\n".join(
            "  " * depth + one.text + (f" ({one.span.place})" if one.span else "")
            for depth, one in self.outline()
        )


def abridged(reasons: Sequence[Reason], more: str) -> list[Reason]:
    """At most MOST_LINES lines, with the deepest left out. A last line, `more`, then says so."""
    kept: set[tuple[int, ...]] = set()
    pending = deque[tuple[tuple[int, ...], Reason]](((at,), one) for at, one in enumerate(reasons))
    while pending and len(kept) < MOST_LINES - 1:
        path, reason = pending.popleft()
        kept.add(path)
        pending += (((*path, at), one) for at, one in enumerate(reason.because))

    def pruned(path: tuple[int, ...], whole: Sequence[Reason]) -> list[Reason]:
        return [
            evolve(one, because=pruned((*path, at), one.because))
            for at, one in enumerate(whole)
            if (*path, at) in kept
        ]

    return [*pruned((), reasons), Reason(more)] if pending else list(reasons)
