"""Where a state differs from what is printed on its things."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import compress, count
from operator import ne
from typing import Any

from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.state.game_state import State


def changes(state: State, columns: Iterable[int]) -> Iterator[tuple[int, list[int], list[Any]]]:
    """Each of these columns that differs, with the rows that do, and the column as printed.

    A thing that was made in play is printed like the first copy of its model.
    """
    copies, models = state.compiled.layout.copies, state.columns[MODEL]
    originals = [copies[model][0] for model in models[len(state.printed[MODEL]) :]]
    for at in columns:
        column, printed = state.columns[at], state.printed[at]
        if column is printed:
            continue
        if len(column) > len(printed):
            printed = printed + [printed[row] for row in originals]
        if column != printed:
            yield at, list(compress(count(), map(ne, column, printed))), printed
