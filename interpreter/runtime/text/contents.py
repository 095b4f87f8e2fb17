"""What the game and the players hold, as JSON data."""

from __future__ import annotations

from typing import Any, Final

from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.data import HIDDEN, NOTHING, Thing
from interpreter.runtime.state.changes import changes
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text.wording import Reader

_DEEPEST: Final = 20


class Contents:
    """Describes the things of a masked state."""

    def __init__(self, masked: State, read: Reader) -> None:
        self._state, self._read, layout = masked, read, masked.compiled.layout
        text = layout.column("text")
        self._columns = [at for at in (*layout.settable, *layout.zones) if at != text]
        self._changed: dict[int, list[int]] = {}
        for at, rows, _ in changes(masked, self._columns):
            for row in rows:
                self._changed.setdefault(row, []).append(at)

    def whole(self, subject: Thing) -> dict[str, Any]:
        """Its name, and every stored field of its kind."""
        fields, changed = self._state.compiled.layout.fields, self._changed.get(subject, ())
        kinds = self._state.columns[MODEL][subject].kind.lineage
        columns = [at for at in self._columns if fields[at].kind in kinds or at in changed]
        return self._described(subject, columns, 0)

    def _described(self, subject: Thing, columns: list[int], depth: int) -> dict[str, Any]:
        layout, changed = self._state.compiled.layout, self._changed
        data = {"name": self._plain(subject)}
        for at in columns:
            value = self._state.columns[at][subject]
            if at in layout.zones and depth < _DEEPEST:
                data[layout.fields[at].name] = [
                    "?"
                    if item is HIDDEN
                    else self._described(item, changed[item], depth + 1)
                    if item in changed
                    else self._plain(item)
                    for item in value
                ]
            else:
                data[layout.fields[at].name] = self._plain(value)
        return data

    def _plain(self, value: object) -> Any:
        if value is HIDDEN or value is NOTHING:
            return "?" if value is HIDDEN else None
        if type(value) is Thing and value >= self._state.compiled.layout.first_card:
            return self._read.voice.word(self._state.columns[MODEL][value].name)
        if isinstance(value, tuple):
            return [self._plain(item) for item in value]
        return value if type(value) in (int, bool) else str(self._read(value))
