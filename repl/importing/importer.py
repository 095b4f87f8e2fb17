"""An import from start to end: read the sheets, merge their cards into the pack, check, write."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from interpreter import Rules, limits
from interpreter.program.types import Kind
from interpreter.syntax.words import quoted
from repl.importing.art import ART, pictures_to_copy
from repl.importing.blocks import Block
from repl.importing.destination import Destination, Imported, open_destination
from repl.importing.entries import Entries, Entry
from repl.importing.history import History
from repl.importing.identities import Identities
from repl.importing.mapping import Mapping, read_mapping
from repl.importing.merging import CARDS_FILE, Merger
from repl.importing.notes import Notes, SheetError, Topic, cited, some
from repl.importing.pack_files import PackFiles
from repl.importing.reading.files import read_sheets
from repl.importing.reading.headings import Headings
from repl.importing.reading.rows import Row
from repl.importing.reading.tables import card_rows, carried_source
from repl.importing.stand_ins import StandIns
from repl.importing.texts import Texts
from repl.importing.vocabulary import Vocabulary
from repl.table.language import languages

_LITERAL = re.compile(r'"(?:[^"\\]|\\.)*"|\b\d+\b')
_WORDS_IN_A_LINE = 10  # more than an imported line has on average
_KINDS_FILE = "kinds.rules"


class Listed(NamedTuple):
    """A card of the sheet, as the pack now has it."""

    name: str
    kind: str
    copies: int
    is_unwritten: bool


@frozen
class Outcome:
    """`written` are the files that changed. `roles` are those of the pack."""

    notes: Notes
    written: list[str]
    cards: list[Listed]
    roles: list[str]


def import_cards(
    file: Path, folder: Path, game: str | None, title: str, sheet_name: str | None = None
) -> Outcome:
    """Nothing is written unless the result passes the checker."""
    sheets = read_sheets(file)
    destination = open_destination(folder, game, title, lambda: carried_source(sheets))
    mapping = read_mapping(destination.game or folder)
    files, notes = destination.files, Notes()
    rules = destination.rules(files)
    for own_notes in (notes, Notes()):
        one = _Pass(destination, mapping, rules, files, own_notes)
        headings = Headings(mapping, [field.name for field in one.vocabulary.fields], one.spellings)
        entries = one.merge(card_rows(sheets, sheet_name, headings, mapping, own_notes))
        before, files = files, one.files.texts()
        if files == before:
            break
        # A change to a model reaches the cards that are `like` it, whose own rows then have a say.
        if not one.has_models:
            rules = destination.rules(one.files.texts(without=one.repeats(files)))
            break
        rules = destination.rules(files)
    art = [(str(one.values[ART].fact), one.place) for one in entries if ART in one.values]
    destination.extras |= pictures_to_copy(art, file, folder, notes)
    roles = [role.name for role in rules.roles if role.author.pack.is_added]
    return Outcome(notes, destination.write(files), list(map(one.listed, entries)), roles)


class _Pass:
    def __init__(
        self,
        destination: Destination,
        mapping: Mapping,
        rules: Rules,
        files: dict[str, str],
        notes: Notes,
    ) -> None:
        self._destination, self._mapping, self._rules = destination, mapping, rules
        self._notes, self._record = notes, destination.record
        self.spellings = languages(rules.bundle)["en"].spellings
        self.vocabulary = Vocabulary(rules.program, self.spellings)
        self.files = PackFiles(destination.folder, files)
        is_pack = destination.game is not None
        self._own = [
            one
            for one in rules.program.definitions
            if one.author.pack.is_added == is_pack and one.name in self.files.things
        ]
        self._stand_ins = StandIns(rules.program, mapping, self._own, destination.title, notes)
        self._merger = Merger(rules, self.files, self._stand_ins, notes)
        self.has_models = any(one.node and one.node.like for one in self._own)
        self._added: dict[Entry, Block] = {}

    def merge(self, tables: list[list[Row]]) -> list[Entry]:
        rows = [row for table in tables for row in table]
        read = Entries(rows, self.vocabulary, self._mapping, self.spellings, self._notes).read()
        identities = Identities(self._rules.program, self._own, self._notes)
        listed = identities.settle(read, self._stand_ins.names(read))
        history = History(self._record, listed)
        for entry, thing in identities.renamed(listed, history.missing(self._own)):
            entry.known = thing
        entries = self._in_play(listed)
        self._stand_ins.supply(entries)
        self._refuse_too_many(entries)
        self._notes.raise_errors()
        self._declare()
        self._write(entries, history)
        for name in history.missing(self._own):
            self._take_out(name, "is no longer in the sheet")
        return entries

    def listed(self, entry: Entry) -> Listed:
        thing, program = entry.known, self._rules.program
        block = self.files.things.get(thing.name) if thing else self._added[entry]
        is_unwritten = bool(
            block.find("unwritten") if block else thing and program.is_unwritten(thing)
        )
        copies = entry.copies or (thing.copies if thing else 1)
        return Listed(entry.name, entry.kind.name, copies, is_unwritten)

    def repeats(self, files: dict[str, str]) -> set[Block]:
        """New cards that differ from an earlier one only in their texts and numbers.

        Checking them finds nothing more, unless the pack is near a limit or rules name them.
        """
        if sum(len(text.encode(errors="replace")) for text in files.values()) > limits.PACK_BYTES:
            raise SheetError(f"The pack would be over the limit of {limits.PACK_BYTES:,} bytes.")
        whole, fields = "".join(files.values()), len(self._rules.program.fields)
        values = self._things * (fields + len(self.vocabulary.new_fields))
        if values > limits.STORED_VALUES or _WORDS_IN_A_LINE * whole.count("\n") > limits.WORDS:
            return set()
        quotes, first = Counter(_LITERAL.findall(whole)), dict[str, Block]()
        for entry, block in self._added.items():
            lines = [line for member in block.members for line in member.lines]
            shape = _LITERAL.sub("", "\n".join([entry.kind.name, *lines]))
            is_named = quotes[quoted(entry.name)] > 1 or self._stand_ins.model(entry.kind)
            first.setdefault(entry.name if is_named else f"\n{shape}", block)
        return set(self._added.values()) - set(first.values())

    def _in_play(self, entries: list[Entry]) -> list[Entry]:
        for entry in entries:
            thing = entry.known
            if thing and not entry.has_kind:
                entry.kind = thing.kind
            if thing and thing.name != entry.name and self.files.is_named_elsewhere(thing.name):
                note = f"{cited(thing.name)} keeps its name, since other lines use it"
                self._notes.add(Topic.TO_CHECK, note, entry.place)
                entry.name = thing.name
            if entry.copies == 0:
                self._notes.add(Topic.SKIPPED, "Set aside, with a count of 0", entry.place)
                if thing:
                    self._take_out(thing.name, "has a count of 0")
        return [entry for entry in entries if entry.copies != 0]

    def _refuse_too_many(self, entries: list[Entry]) -> None:
        kept = set(self._rules.program.definitions) - {entry.known for entry in entries}
        self._things = sum(thing.copies for thing in kept)
        for entry in entries:
            self._things += entry.copies or 1
            if self._things > limits.THINGS:
                raise entry.place.error(
                    f"with this row, the game is over the limit of {limits.THINGS:,} cards. "
                    "If the counts are really ids, give their column another heading."
                )

    def _declare(self) -> None:
        for lines in self.vocabulary.declarations():
            self.files.add(_KINDS_FILE, Block(lines, above=[""]))
        kinds, fields = [one.name for one in self.vocabulary.new_kinds], self.vocabulary.new_fields
        for sort, names in (("kinds", kinds), ("fields", fields)):
            if names:
                self._notes.add(Topic.ASSUMED, f"New {sort}, in {_KINDS_FILE}: {some(names, 30)}")
        for name in self._stand_ins.owners:
            self._merger.add_stand_in(name)

    def _write(self, entries: list[Entry], history: History) -> None:
        files, merger = self.files, self._merger
        blocks = {one: files.things.get(one.known.name) for one in entries if one.known}
        changed = [
            one
            for one in blocks
            if one.known and (merger.has_new_text(one) or one.kind is not one.known.kind)
        ]
        new = [entry for entry in entries if not entry.known]
        texts = Texts(self._rules, self._mapping, entries)
        matches, earlier = texts.match(new + changed), texts.match_earlier(changed)
        homes: dict[Kind | None, str] = {}
        for entry, block in blocks.items():
            if block and entry.kind.chain()[:2] == self.vocabulary.card.chain()[:2]:
                homes[entry.kind] = homes[None] = files.home(block)
        for entry in entries:
            if entry.known:
                before, block = self._record.pop(entry.known.name, None), blocks[entry]
                is_edited = not (before and block and before.digest == block.digest)
                merger.update(
                    entry, before, (earlier[entry], matches[entry]) if entry in earlier else None
                )
            else:
                file = homes.get(entry.kind) or homes.get(None) or CARDS_FILE
                block, is_edited = merger.add(entry, matches[entry], file), False
                self._added[entry] = block
                if not self._destination.is_new or blocks:
                    self._notes.add(Topic.CHANGED, "New", entry.place)
            if block:
                digest = "" if is_edited else block.digest
                self._record[entry.name] = Imported(
                    history.sheet_of(entry), list(entry.values), digest
                )

    def _take_out(self, name: str, why: str) -> None:
        """Its lines are deleted only if they are all the import's own."""
        block, before = self.files.things.get(name), self._record.get(name)
        if (
            block
            and before
            and before.digest == block.digest
            and not self.files.is_named_elsewhere(name)
        ):
            self.files.delete(block)
            del self._record[name]
            self._notes.add(Topic.CHANGED, f"{cited(name)} {why}, and is deleted")
        elif self._rules.program.definitions.named(name) and self.files.set_aside(name, CARDS_FILE):
            self._notes.add(Topic.CHANGED, f'{cited(name)} {why}, and is set aside by "remove"')
