"""Supplying what a game needs and a sheet lacks: a required field, or the role that owns a deck."""

from itertools import takewhile

from attrs import evolve

from interpreter.program.model import Definition, Field, Program
from interpreter.program.types import TEXT, Kind
from interpreter.syntax import nodes
from interpreter.syntax.words import quoted
from repl.importing.blocks import Block, Member
from repl.importing.entries import Entry
from repl.importing.mapping import Mapping
from repl.importing.notes import Notes, Topic, cited, some
from repl.importing.values import Value, required_fields, stand_in_value


class StandIns:
    """`owners` are the things to declare, by name. `shared` is the line that most cards need."""

    def __init__(
        self, program: Program, mapping: Mapping, own: list[Definition], title: str, notes: Notes
    ) -> None:
        self._program, self._mapping, self._own = program, mapping, own
        self._title, self._notes = title, notes
        self.owners: dict[str, Kind] = {}
        self.shared: tuple[Kind, str, str] | None = None

    def model(self, kind: Kind) -> Block | None:
        """The game's first stand-in, if it is of this kind. The others are its belongings."""
        match self._mapping.stand_ins:
            case [Block(node=nodes.Thing(kind=word)) as first, *_] if word.text == kind.name:
                return first
        return None

    def names(self, entries: list[Entry]) -> set[str]:
        """Those that stand-ins may be about to take."""
        kinds = {entry.kind for entry in entries} | {thing.kind for thing in self._own}
        if not self._mapping.stand_ins or any(map(self.model, kinds)):
            return set()
        owners = {name for entry in entries for name in entry.owners.values()}
        return owners or {self._title}

    def supply(self, entries: list[Entry]) -> None:
        """Gives each entry the lines that it must have."""
        required = {
            kind: required_fields(self._program, kind) for kind in {entry.kind for entry in entries}
        }
        listed = [entry for entry in entries if self.model(entry.kind)]
        for entry in entries:
            for field in required[entry.kind]:
                if field.name in entry.owners:
                    self._name_owner(entry, field)
                elif field.name in entry.values or self.model(entry.kind):
                    continue
                elif entry.known and entry.known.formula(field) and not field.derived:
                    entry.blank.discard(field.name)
                elif isinstance(field.type, Kind) and self.model(field.type):
                    entry.assumed[field.name] = value = quoted(
                        self._usual_owner(field.type, listed)
                    )
                    self.shared = (field.kind, field.name, value)
                else:
                    entry.assumed[field.name] = value = self._if_blank(field)
                    if not field.derived:
                        note = f"With no {field.name} given, it is {value}"
                        self._notes.add(Topic.ASSUMED, note, entry.place)

    def _if_blank(self, field: Field) -> str:
        for column in self._mapping.columns:
            if column.fills == field.name and column.if_blank:
                is_quoted = field.type is TEXT or isinstance(field.type, Kind)
                return quoted(column.if_blank) if is_quoted else column.if_blank
        return stand_in_value(self._program, field)

    def _usual_owner(self, kind: Kind, listed: list[Entry]) -> str:
        known = [one.name for one in listed] or [one.name for one in self._own if one.kind is kind]
        if not known:
            self.owners[self._title] = kind
        return known[0] if known else self._title

    def _name_owner(self, entry: Entry, field: Field) -> None:
        name = " ".join(entry.owners[field.name].split())
        assert isinstance(field.type, Kind)
        if self.model(field.type):
            self.owners[name] = field.type
            entry.values[field.name] = Value(quoted(name), name)
        else:
            known = [
                one.name for one in self._program.definitions if field.type in one.kind.lineage
            ]
            cause = f"there is no {field.type.name} called {cited(name)}. It can be: {some(known)}"
            self._notes.error(entry.place, cause)

    def blocks(self, name: str) -> list[Block]:
        """All of the game's stand-ins, for an owner of this name."""
        old, new = quoted(self._mapping.title)[1:-1], quoted(name)[1:-1]

        def named(lines: list[str]) -> list[str]:
            return [line.replace(old, new) for line in lines]

        return [
            evolve(
                block,
                head=named(block.head),
                above=["", *named(_comment_above(block))],
                members=[
                    Member(named(one.lines), one.field, named(one.above)) for one in block.members
                ],
            )
            for block in self._mapping.stand_ins
        ]


def _comment_above(block: Block) -> list[str]:
    return list(takewhile(str.strip, block.above[::-1]))[::-1]
