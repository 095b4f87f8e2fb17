"""What an explanation is made of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from attrs import field, frozen

from interpreter.syntax.source import Span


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
