"""Each row of a sheet as a card in the game's words: its kind, its fields and its text."""

import re
from collections import defaultdict
from collections.abc import Callable
from functools import cache, partial

from attrs import Factory, define

from interpreter import limits
from interpreter.program.model import Definition
from interpreter.program.types import NUMBER, TEXT, Kind, ListOf, Type, describe
from interpreter.spelling import fold
from interpreter.syntax.words import quoted
from repl.importing.art import ART, picture_name
from repl.importing.mapping import ANY, Cell, Mapping
from repl.importing.notes import Notes, Place, Topic, cited
from repl.importing.reading.headings import KIND, PACK, ROLES, Heading
from repl.importing.reading.headings import TEXT as TEXT_ROLE
from repl.importing.reading.rows import Row, is_blank
from repl.importing.reading.sheet import whole_number
from repl.importing.values import Value, Values, default_of, type_of
from repl.importing.vocabulary import Slot, Vocabulary


@define(eq=False)
class Entry:
    """`text` and `copies` are None if the sheet has no such column, and `blank` are empty cells.

    `assumed` lines are written only if the card lacks them. `owners` are names, by field, of things
    that nothing declares yet. `stray` are numbers of the game's that its kind has no field for.
    """

    row: Row
    name: str
    kind: Kind
    copies: int | None
    has_kind: bool
    text: str | None = None
    values: dict[str, Value] = Factory(dict)
    cells: dict[str, str] = Factory(dict)
    blank: set[str] = Factory(set)
    assumed: dict[str, str] = Factory(dict)
    unimplied: dict[str, str] = Factory(dict)  # lines that another text would have assumed
    owners: dict[str, str] = Factory(dict)
    stray: list[str] = Factory(list)
    known: Definition | None = None

    @property
    def place(self) -> Place:
        return self.row.place


class Entries:
    def __init__(
        self,
        rows: list[Row],
        vocabulary: Vocabulary,
        mapping: Mapping,
        spellings: Callable[[str], list[str]],
        notes: Notes,
    ) -> None:
        self._rows, self._vocabulary, self._mapping, self._notes = rows, vocabulary, mapping, notes
        self._meaning, self._slot = cache(mapping.meaning), cache(vocabulary.slot)
        self._spellings = cache(spellings)
        self._values = Values(vocabulary.program, self._thing_named, self._spellings)
        self._value = cache(self._values.of)
        self._columns: dict[str, list[str]] = defaultdict(list)
        self._filled: dict[str, set[str]] = defaultdict(set)
        self._listed: dict[str, list[tuple[str, Kind]]] = defaultdict(list)
        for row in rows:
            if kind := vocabulary.kind(row.cell(KIND)):
                self._listed[fold(row.name)].append((row.name, kind))
            for heading, cell in row.cells.items():
                if not is_blank(cell):
                    self._columns[fold(heading.column.name)].append(cell)
                    self._filled[fold(row.cell(KIND))].add(heading.fills)
        # Where every card is in one strange deck, that is whose cards they are.
        decks = {self._extra_deck(row) for row in rows}
        self._has_extra_decks = len(decks) > 1

    def read(self) -> list[Entry]:
        return [self._entry(row) for row in self._rows]

    def _thing_named(self, name: str, kind: Kind) -> str | None:
        key, things = fold(name), self._vocabulary.things
        for spelling in (key, key + fold(kind.name)):
            known = [(one.name, one.kind) for one in things.get(spelling, ())]
            found = [
                one for one, its in self._listed.get(spelling, []) + known if kind in its.lineage
            ]
            if found:
                return name if name in found else found[0]
        fitting = (one for one in self._vocabulary.program.definitions if kind in one.kind.lineage)
        translated = [] if name.isascii() else fitting
        return next((one.name for one in translated if name in self._spellings(one.name)), None)

    def _extra_deck(self, row: Row) -> str:
        for heading, cell in sorted(row.cells.items(), key=lambda pair: -pair[0].rank):
            if heading.column.extra_decks and not is_blank(cell):
                slot = self._slot(self._vocabulary.card, heading.fills)
                is_known = self._meaning(heading.fills, cell) or (
                    slot and self._value(cell, slot.type)
                )
                return "" if is_known else cell
        return ""

    def _entry(self, row: Row) -> Entry:
        cells = sorted(row.cells.items(), key=lambda pair: pair[0].rank)
        meanings = {
            heading: meaning
            for heading, cell in cells
            if heading.fills and cell and (meaning := self._meaning(heading.fills, cell))
        }
        said = [one for one in (row.section, *meanings.values()) if one]
        sets = dict(_pair(line) for meaning in said for line in meaning.sets)
        deck = self._extra_deck(row) if self._has_extra_decks else ""
        kind = self._deck_kind(deck, row) if deck else self._kind(row, said, sets)
        entry = Entry(row, row.name, kind, row.copies, bool(deck or said or row.cell(KIND)))
        texts, remarks = [], []
        for heading, cell in cells:
            if heading.fills == TEXT_ROLE:
                texts.append(_worded(heading, cell))
            elif (heading.fills in (*ROLES, PACK) and not (deck and heading.fills == KIND)) or (
                deck and heading.column.extra_decks
            ):
                continue
            elif heading not in meanings and not self._fill(entry, heading, cell):
                remarks.append(f"{heading.column.name}: {cell}{'.' * cell[-1].isalnum()}")
        if texts or remarks:
            entry.text = "\n".join(filter(None, texts + remarks))
            if len(entry.text) > limits.CELL_CHARACTERS:
                cause = f"its text is over the limit of {limits.CELL_CHARACTERS:,} characters."
                self._notes.error(row.place, cause)
        for field, cell in sets.items():
            self._set(entry, field, cell)
        self._imply(entry)
        self._print(entry)
        return entry

    def _print(self, entry: Entry) -> None:
        """Puts on the card's face the cells that it would not otherwise show."""
        faces: dict[str, list[str]] = defaultdict(list)
        for heading, cell in entry.row.cells.items():
            field, wording = _pair(heading.column.prints)
            is_stored = heading.fills in entry.values or (heading.fills and cell == "0")
            if field == TEXT_ROLE:
                bare = _unworded(heading, cell)
                if is_stored and entry.text and bare not in entry.text:
                    text = entry.text.removesuffix(wording.partition(ANY)[0].strip()).strip()
                    entry.text = f"{text}\n{wording.replace(ANY, bare)}".strip()
            elif field and self._vocabulary.card in entry.kind.lineage:
                entry.blank.add(field)
                if not (is_stored or is_blank(cell)):
                    faces[field].append(wording.replace(ANY, cell))
        for field, texts in faces.items():
            self._set(entry, field, "\n".join(texts))

    def _imply(self, entry: Entry) -> None:
        for column in self._mapping.columns:
            opening = column.wording.partition(ANY)[0].strip()
            lines = entry.assumed if opening and opening in (entry.text or "") else entry.unimplied
            for field, cell in map(_pair, column.implies):
                slot = self._slot(entry.kind, field)
                if slot and (value := self._value(cell, slot.type)):
                    lines[field] = value.source

    def _kind(self, row: Row, said: list[Cell], sets: dict[str, str]) -> Kind:
        """Of the kinds that the type can mean, the one that suits the other cells."""
        word, vocabulary = row.cell(KIND), self._vocabulary
        meant = next((one.kinds for one in said if one.under == KIND and one.kinds), ())
        kinds = list(filter(None, map(vocabulary.kind, meant or [word])))
        if not kinds and is_blank(word):
            if any(heading.fills == KIND for heading in row.cells):
                plain = f"A card with no type is a plain {vocabulary.card.name}"
                self._notes.add(Topic.ASSUMED, plain, row.place)
            return vocabulary.card
        if not kinds:
            return self._own_kind(word)
        return max(kinds, key=lambda kind: sum(self._has(kind, *pair) for pair in sets.items()))

    def _own_kind(self, word: str) -> Kind:
        vocabulary, filled = self._vocabulary, self._filled[fold(word)]
        other = self._meaning(KIND, ANY) or Cell(ANY, sets=(f"face_type: {ANY}",))
        parents = list(filter(None, map(vocabulary.kind, other.kinds))) or [vocabulary.card]
        parent = max(parents, key=lambda kind: sum(bool(self._slot(kind, one)) for one in filled))
        pairs = [_pair(line.replace(ANY, word)) for line in other.sets]
        lines = [f"{field} = {quoted(text)}" for field, text in pairs]
        return vocabulary.own_kind(word, parent, lines)

    def _deck_kind(self, deck: str, row: Row) -> Kind:
        """The game would shuffle a card into its usual decks, so these are not cards to it."""
        note = f"The game has no deck {cited(deck)}, so its cards print but are not dealt"
        self._notes.add(Topic.ASSUMED, note, row.place)
        vocabulary, word = self._vocabulary, f"{deck} card"
        thing = vocabulary.program.builtin_kind("thing")
        if (known := vocabulary.kind(word)) and known.parent is thing:
            return known
        return vocabulary.own_kind(word, thing, [f"face_deck = {quoted(deck)}"])

    def _has(self, kind: Kind, field: str, cell: str) -> bool:
        """Whether the kind gives the field that value already."""
        slot = self._slot(kind, field)
        formula = default_of(kind, slot.field) if slot and slot.field else None
        value = self._value(cell, slot.type) if slot else None
        return bool(formula and value and formula.expr.span.text == value.source)

    def _set(self, entry: Entry, field: str, cell: str) -> None:
        slot = self._slot(entry.kind, field)
        if self._has(entry.kind, field, cell):
            entry.blank.add(field)
        elif slot and (value := self._value(cell, slot.type)):
            entry.values[field] = value

    def _fill(self, entry: Entry, heading: Heading, cell: str) -> bool:
        """False if the cell does not fit its field, and so has to go in the text."""
        slot = self._slot(entry.kind, heading.fills) if heading.fills else None
        if slot is None:
            is_empty = is_blank(cell) or (heading.fills and cell == "0")
            if is_empty:
                entry.blank.update(self._vocabulary.old_names(entry.kind, heading.column.name))
                return True
            slot = self._own_slot(entry, heading, cell)
        if is_blank(cell) and (not cell or slot.type is not TEXT):
            entry.blank.add(slot.name)
            return True
        cell = picture_name(cell) if slot.name == ART else cell
        value = self._value(_unworded(heading, cell), slot.type)
        if value is None and slot.field and slot.field.required and isinstance(slot.type, Kind):
            entry.owners[slot.name] = cell
            return True
        entry.cells[slot.name] = cell
        if value is None:
            note = f"{cited(heading.title)} is not {_described(slot.type)}, so it went in the text"
            self._notes.add(Topic.TO_CHECK, note, entry.place)
            entry.blank.add(slot.name)
        elif not (
            slot.field and slot.type is not NUMBER and self._has(entry.kind, slot.name, cell)
        ):
            entry.values[slot.name] = value
        else:
            entry.blank.add(slot.name)
        return value is not None

    def _own_slot(self, entry: Entry, heading: Heading, cell: str) -> Slot:
        title = heading.column.name
        fields = self._vocabulary.program.fields.named(heading.fills)
        is_rule = any(one.type is NUMBER and not one.author.pack.is_added for one in fields)
        if is_rule and not is_blank(cell):
            entry.stray.append(cell)
        cells = self._columns[fold(title)]
        return self._vocabulary.own_slot(
            entry.kind, title, heading.index, partial(self._type_of, title, cells)
        )

    def _type_of(self, title: str, cells: list[str]) -> Type:
        odd = [cell for cell in cells if whole_number(cell) is None]
        if 0 < len(odd) <= len(cells) / 2:
            note = f"The column {cited(title)} is text, since {cited(odd[0])} is not a whole number"
            self._notes.add(Topic.TO_CHECK, note)
        return type_of(cells)


def _pair(line: str) -> tuple[str, str]:
    field, _, cell = line.partition(":")
    return field.strip(), cell.strip()


def _worded(heading: Heading, cell: str) -> str:
    if is_blank(cell):
        return ""
    opening = heading.column.wording.partition(ANY)[0].strip()
    return cell if cell.startswith(opening) else heading.column.wording.replace(ANY, cell)


def _unworded(heading: Heading, cell: str) -> str:
    """What stands for the "..." of the column's wording, or else the whole cell."""
    if heading.column.wording == ANY:
        return cell
    before, _, after = (re.escape(one.strip()) for one in heading.column.wording.partition(ANY))
    found = re.fullmatch(rf"(?is)(?:{before})?(.*?)(?:{after})?\.?", cell)
    return found[1].strip() if found else cell


def _described(type_: Type) -> str:
    item = type_.item if isinstance(type_, ListOf) else type_
    return "a whole number" if item is NUMBER else f"{describe(item)} that the game knows"
