"""Rectangles, and outlines made of lines and curves."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Final, Literal, NamedTuple, TypeAlias

from attrs import frozen

Point: TypeAlias = tuple[float, float]
# How far a cubic curve's handles reach to make a quarter of a circle, for a radius of 1.
_ARC: Final = 0.5523


class Segment(NamedTuple):
    """As in SVG: move, line, cubic curve or close."""

    command: Literal["M", "L", "C", "Z"]
    numbers: tuple[float, ...] = ()


Path: TypeAlias = tuple[Segment, ...]


@frozen
class Rect:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> Rect:
        return cls(left, top, right - left, bottom - top)

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> Rect:
        return cls(x - width / 2, y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> Point:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, across: float, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def cut(self, height: float) -> tuple[Rect, Rect]:
        """Its top `height`, and the rest."""
        rest = Rect(self.x, self.y + height, self.width, self.height - height)
        return Rect(self.x, self.y, self.width, height), rest

    def columns(self, count: int) -> list[Rect]:
        width = self.width / max(count, 1)
        return [Rect(self.x + at * width, self.y, width, self.height) for at in range(count)]


def line(points: Iterable[Point]) -> Path:
    return tuple(Segment("L" if at else "M", point) for at, point in enumerate(points))


def polygon(points: Iterable[Point]) -> Path:
    return (*line(points), Segment("Z"))


def box(rect: Rect, radius: float = 0) -> Path:
    left, top, right, bottom = rect.x, rect.y, rect.right, rect.bottom
    r = min(radius, rect.width / 2, rect.height / 2)
    if r <= 0:
        return polygon([(left, top), (right, top), (right, bottom), (left, bottom)])
    h = r * (1 - _ARC)
    segments = (
        Segment("M", (left + r, top)),
        Segment("L", (right - r, top)),
        Segment("C", (right - h, top, right, top + h, right, top + r)),
        Segment("L", (right, bottom - r)),
        Segment("C", (right, bottom - h, right - h, bottom, right - r, bottom)),
        Segment("L", (left + r, bottom)),
        Segment("C", (left + h, bottom, left, bottom - h, left, bottom - r)),
        Segment("L", (left, top + r)),
        Segment("C", (left, top + h, left + h, top, left + r, top)),
        Segment("Z"),
    )
    is_round = rect.width == rect.height == 2 * r
    return tuple(one for one in segments if not (is_round and one.command == "L"))


def circle(x: float, y: float, radius: float) -> Path:
    return box(Rect.around(x, y, 2 * radius, 2 * radius), radius)


def parse(text: str) -> Path:
    """SVG's absolute M, L, Q, C and Z; and also `O x y radius` and `R x y width height radius`."""
    path: list[Segment] = []
    for command, rest in re.findall(r"([A-Z])([^A-Z]*)", text):
        numbers = tuple(map(float, rest.split()))
        points = list(zip(numbers[::2], numbers[1::2], strict=False))
        match command:
            case "M":
                path += line(points)
            case "L":
                path += (Segment("L", point) for point in points)
            case "Q":
                (x, y), (end_x, end_y) = points
                start_x, start_y = path[-1].numbers[-2:]
                first = (start_x + 2 * x) / 3, (start_y + 2 * y) / 3
                second = (end_x + 2 * x) / 3, (end_y + 2 * y) / 3
                path.append(Segment("C", (*first, *second, end_x, end_y)))
            case "C":
                path.append(Segment("C", numbers))
            case "O":
                path += circle(*numbers)
            case "R":
                path += box(Rect(*numbers[:4]), numbers[4])
            case "Z":
                path.append(Segment("Z"))
            case _:
                raise ValueError(f"unknown path command {command}")
    return tuple(path)


def stretched(path: Path, rect: Rect) -> Path:
    """A path drawn in a square of 100, moved to fill `rect`."""
    scales, offsets = (rect.width / 100, rect.height / 100), (rect.x, rect.y)
    return tuple(
        Segment(
            command, tuple(n * scales[at % 2] + offsets[at % 2] for at, n in enumerate(numbers))
        )
        for command, numbers in path
    )
