"""The parts that a report is made of, whether it is printed or drawn."""

from attrs import Factory, frozen

from repl.terminal import Style


@frozen
class Bar:
    """A value with its interval, and a mark for what it is measured against."""

    value: float
    low: float
    high: float
    mark: float | None = None


@frozen
class Row:
    """A `minor` row is left out of a short report."""

    cells: list[str]
    bar: Bar | None = None
    verdict: str = ""
    stands_out: bool = False
    minor: bool = False


@frozen
class Table:
    """The first `labels` columns are words, and the rest figures.

    Bars run over `scale`, whose `ticks` have that format. One that `is_grid` has any number of
    columns.
    """

    headings: list[str]
    rows: list[Row]
    labels: int = 1
    scale: tuple[float, float] = (0.0, 1.0)
    ticks: str = ".0%"
    is_grid: bool = False


@frozen
class Histogram:
    bins: list[tuple[str, int]]


@frozen
class Paragraph:
    text: str
    style: Style = "plain"


@frozen
class Bullets:
    items: list[Paragraph]


@frozen
class Verbatim:
    text: str


Block = Paragraph | Bullets | Verbatim | Table | Histogram


@frozen
class Section:
    title: str
    blocks: list[Block] = Factory(list)


def percent(share: float | None) -> str:
    return "-" if share is None else f"{100 * share:.1f}%"


def points(difference: float) -> str:
    return f"{round(100 * difference, 1) + 0.0:+.1f}"


def listed(names: list[str], most: int = 8) -> str:
    if len(names) > most:
        names = [*names[: most - 1], f"{len(names) - most + 1:,} more"]
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
