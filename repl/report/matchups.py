"""The table of each role against each other, in a game for two."""

from collections.abc import Iterator

from interpreter.simulation.verdicts import Data
from repl.report.blocks import Paragraph, Row, Section, Table

_FEWEST_ROLES = 3  # with fewer, the table of roles says it all
_SEATS = ("seat 1", "seat 2")


def sections(data: Data) -> Iterator[Section]:
    cells = {(one["role"], one["rival"]): one for one in data["matchups"]}
    is_added = {one["role"]: one["added"] for one in data["matchups"]}
    if len(is_added) < _FEWEST_ROLES:
        return
    rivals = [name for name in is_added if not is_added[name]] or list(is_added)
    rows = []
    for role in sorted(is_added, key=lambda name: not is_added[name]):
        met = [cells.get((role, rival)) for rival in rivals]
        if is_added[role]:
            for seat, words in enumerate(_SEATS):
                rates = [one and one["seats"][seat] for one in met]
                rows.append(_row(f"{role}, {words}", rates, stands_out=True))
        else:
            rows.append(_row(role, met))
    note = (
        "How often the role on the left beats each rival, with the number of games in brackets. "
        "Luck alone moves a rate by up to 18 points in 30 games, and 10 points in 100."
    )
    table = Table(["Wins against", "All", *rivals], rows, is_grid=True)
    yield Section("Matchups", [table, Paragraph(note, "faint")])


def _row(label: str, rates: list[Data | None], *, stands_out: bool = False) -> Row:
    known = [one for one in rates if one]
    whole = {key: sum(one[key] for one in known) for key in ("won", "played")}
    return Row([label, *map(_cell, [whole, *rates])], stands_out=stands_out)


def _cell(rate: Data | None) -> str:
    if not rate or not rate["played"]:
        return "-"
    return f"{rate['won'] / rate['played']:.0%} ({rate['played']:,})"
