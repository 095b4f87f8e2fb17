"""Which card each row is: a new one, one of the pack's, or one of the game's own."""

from collections.abc import Iterator
from itertools import count

from interpreter.describe import written_text
from interpreter.program import ir
from interpreter.program.model import Definition, Program
from interpreter.spelling import fold
from repl.csv_escaping import without_guard
from repl.importing.entries import Entry
from repl.importing.notes import Notes, Topic, cited
from repl.importing.reading.headings import PACK
from repl.importing.reading.sheet import clean
from repl.printing.spreadsheet import cell_text


class Identities:
    """`own` are the things of the folder's files."""

    def __init__(self, program: Program, own: list[Definition], notes: Notes) -> None:
        self._program, self._notes = program, notes
        self._own = {thing.name: thing for thing in own}
        self._exported = {_as_read(thing.name): thing.name for thing in own}
        self._folded = {thing.name.casefold(): thing for thing in own}

    def settle(self, entries: list[Entry], reserved: set[str]) -> list[Entry]:
        """Sets each one's `known`, and gives them distinct names. Rows that agree become one."""
        named: dict[str, Entry] = {}
        numbers: dict[str, Iterator[int]] = {}
        alike: dict[object, Entry] = {}
        typed = {entry.name for entry in entries}
        for entry in entries:
            if entry.name not in self._own:
                entry.name = self._exported.get(entry.name, entry.name)
            content = (entry.name, entry.kind, entry.text, repr(entry.values), repr(entry.owners))
            if (twin := alike.setdefault(content, entry)) is not entry:
                twin.copies = sum(1 if one is None else one for one in (twin.copies, entry.copies))
                self._notes.add(Topic.ASSUMED, "A repeated row adds copies", entry.place)
                continue
            name = entry.name
            while entry.name in named or entry.name in reserved or self._clashes(entry):
                entry.name = f"{name} ({next(numbers.setdefault(name, count(2)))})"
            if entry.name != name:
                note = f"The name {cited(name)} is taken, so this is {cited(entry.name)}"
                self._notes.add(Topic.ASSUMED, note, entry.place)
            named[entry.name] = entry
            entry.known = self._own.get(entry.name) or self._of_the_game(entry)
            recased = self._folded.get(entry.name.casefold())
            if not entry.known and recased and recased.name not in typed:
                entry.known = recased
                typed.add(recased.name)
        return list(named.values())

    def _clashes(self, entry: Entry) -> bool:
        """With a thing of another sort, such as a card that is named after one of the actions."""
        things = self._program.definitions.named(entry.name)
        rivals = [one for one in things if one.author.is_core or one.name in self._own]
        return any(
            one.kind.chain()[:2] != entry.kind.chain()[:2]
            for one in rivals
            if entry.has_kind or one is self._program.game
        )

    def _of_the_game(self, entry: Entry) -> Definition | None:
        """A card of one of the game's parts is meant only if the row puts it in that part."""
        named = {one.fact for one in entry.values.values() if isinstance(one.fact, str)}
        for thing in self._program.definitions.named(entry.name):
            exprs = (one.expr for one in thing.settings.values() if isinstance(one.expr, ir.Named))
            is_with = any(one.definition.name in named for one in exprs)
            is_listed = fold(entry.row.cell(PACK)) == fold(thing.author.pack.name)
            if thing.author.is_core or is_with or is_listed:
                return thing
        return None

    def renamed(self, entries: list[Entry], gone: list[str]) -> Iterator[tuple[Entry, Definition]]:
        """A new card and a missing one are the same if they alone share a kind and a text."""
        sides: dict[object, tuple[list[Entry], list[Definition]]] = {}
        for entry in entries:
            if not entry.known and entry.text:
                sides.setdefault((entry.kind, entry.text), ([], []))[0].append(entry)
        for thing in filter(None, map(self._own.get, gone)):
            key = (thing.kind, written_text(self._program, thing))
            sides.get(key, ([], []))[1].append(thing)
        return ((new[0], old[0]) for new, old in sides.values() if len(new) == len(old) == 1)


def _as_read(name: str) -> str:
    """A name after its way to a sheet and back."""
    return " ".join(without_guard(clean(cell_text(name))).split())
