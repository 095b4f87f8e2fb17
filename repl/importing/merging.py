"""Writing cards into a pack's files: new blocks for new cards, and the least edits for the rest."""

from collections.abc import Callable
from functools import cache, cached_property, partial
from typing import Final

from interpreter import Rules
from interpreter.catalogue import Box, Card, Fact
from interpreter.describe import written_text
from interpreter.program.model import Definition
from interpreter.syntax.excerpt import shortened
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.source import Span
from interpreter.syntax.words import quoted
from repl.csv_escaping import without_guard
from repl.importing.blocks import Block, Member, new_block, setting
from repl.importing.destination import Imported
from repl.importing.entries import Entry
from repl.importing.matching.matcher import Match
from repl.importing.notes import Notes, Topic, cited
from repl.importing.pack_files import PackFiles
from repl.importing.reading.sheet import clean
from repl.importing.stand_ins import StandIns
from repl.importing.values import required_fields
from repl.importing.vocabulary import is_constant
from repl.printing.spreadsheet import cell_text

CARDS_FILE: Final = "cards.rules"
_STAND_INS_FILE: Final = "board.rules"
_UNWRITTEN: Final = "unwritten"


class Merger:
    """`rules` are those of the pack as it stands."""

    def __init__(self, rules: Rules, files: PackFiles, stand_ins: StandIns, notes: Notes) -> None:
        self._rules, self._files, self._stand_ins, self._notes = rules, files, stand_ins, notes
        self._card: Callable[[Definition], Card] = cache(lambda thing: self._box.card(thing))
        self._required = cache(partial(required_fields, rules.program))

    @cached_property
    def _box(self) -> Box:
        return Box(self._rules)

    def add(self, entry: Entry, match: Match, file: str) -> Block:
        if self._stand_ins.model(entry.kind):
            return self.add_stand_in(entry.name, entry)
        file = self._files.file_with_room(file)
        if self._stand_ins.shared:
            self._files.share(file, *self._stand_ins.shared)
        rules = _members(match)
        lines = {"text": quoted(entry.text)} if entry.text else {}
        lines |= {field: value.source for field, value in entry.values.items()}
        lines |= {field: one for field, one in entry.assumed.items() if field not in lines}
        settings = [
            setting(field, value)
            for field, value in lines.items()
            if all(field != one.field for one in rules)
            and not self._files.inherits(file, entry.kind, field, value)
        ]
        block = new_block(entry.kind.name, entry.name, _shown(entry.copies), settings + rules)
        block.below = [block.indent + line for line in match.comment]
        self._files.add(file, block)
        return block

    def add_stand_in(self, name: str, entry: Entry | None = None) -> Block:
        """With what the sheet says of it, and those of its belongings that it still names."""
        block, *belongings = self._stand_ins.blocks(name)
        for field, value in entry.values.items() if entry else ():
            block.set(field, value.source)
        if entry and entry.text:
            block.set("text", quoted(entry.text))
        named = "\n".join(block.lines)
        for one in [block] + [one for one in belongings if _quoted_name(one) in named]:
            self._files.add(_STAND_INS_FILE, one)
        self._notes.add(Topic.ASSUMED, f"{cited(name)} is a stand-in, in {_STAND_INS_FILE}")
        return block

    def has_new_text(self, entry: Entry) -> bool:
        if entry.text is None or entry.known is None:
            return False
        written = written_text(self._rules.program, entry.known)
        if entry.text == written or (entry.text and self._says(entry.known, entry.text)):
            return False
        return bool(entry.text or written)

    def _says(self, thing: Definition, text: str) -> bool:
        return bool(thing.copies) and _reads_as(self._card(thing).text, text)

    def update(
        self, entry: Entry, before: Imported | None, redo: tuple[Match, Match] | None
    ) -> None:
        """`redo` is what its old text and its new text match, if its text or kind has changed."""
        thing = entry.known
        assert thing is not None
        own, changes = self._files.things.get(thing.name), []
        block = own or next(iter(self._files.changes[thing.name]), None)
        fresh = block is None
        block = block or new_block("change", thing.name, None, [])
        blocks = [block, *(one for one in self._files.changes[thing.name] if one is not block)]
        if self._files.bring_back(thing.name):
            changes.append("is back")
        changes += self._update_head(entry, thing, blocks, own is not None)
        changes += self._update_fields(entry, thing, blocks, before)
        if self.has_new_text(entry):
            _put(blocks, "text", quoted(entry.text or "") if entry.text or not own else None)
            changes.append("new text")
        if redo and own and _replace_rules(own, *redo):
            if redo[0].rules != redo[1].rules:
                changes.append("unwritten" if redo[1].rules is None else "new rules")
            kept = entry.values.keys() | {member.field for member in _members(redo[1])}
            for field, value in entry.unimplied.items():
                member = own.find(field)
                if member and field not in kept and member.lines == [f"{field}: {value}"]:
                    own.drop(member)
        elif redo and "new text" in changes:
            note = f"{cited(entry.name)} has a new text, and keeps the rules that it had"
            self._notes.add(Topic.TO_CHECK, note, entry.place)
        for field, value in entry.assumed.items():
            if own and changes and not own.find(field) and not self._has(thing, field):
                own.set(field, value)
        if changes:
            if fresh:
                self._files.add(CARDS_FILE, block)
            for one in blocks:
                self._files.touch(one)
            self._notes.add(Topic.CHANGED, f"{cited(entry.name)}: {', '.join(changes)}")

    def _has(self, thing: Definition, name: str) -> bool:
        """From a model, or from an `each ... below`."""
        own = self._files.things[thing.name].node
        lines = [one.expr.span for field, one in thing.settings.items() if field.name == name]
        return any(own and not _is_inside(span, own.span) for span in lines)

    def _update_head(
        self, entry: Entry, thing: Definition, blocks: list[Block], is_own: bool
    ) -> list[str]:
        changes = []
        counted = next((one for one in blocks[::-1] if one.copies), blocks[0])
        copies = thing.copies or counted.copies or 1
        if entry.copies and entry.copies != copies:
            changes.append(f"copies {copies} → {entry.copies}")
            counted.rename(
                copies=_shown(entry.copies) if is_own and counted is blocks[0] else entry.copies
            )
        if is_own and entry.name != thing.name:
            changes.append(f"was {cited(thing.name)}")
            blocks[0].rename(name=entry.name, copies=blocks[0].copies)
        if entry.kind is not thing.kind and is_own:
            changes.append(f"{thing.kind.name} → {entry.kind.name}")
            blocks[0].rename(opening=entry.kind.name, copies=blocks[0].copies)
        elif entry.kind is not thing.kind:
            note = f"{cited(thing.name)} is one of the game's own, and stays its kind"
            self._notes.add(Topic.TO_CHECK, note, entry.place)
        return changes

    def _update_fields(
        self, entry: Entry, thing: Definition, blocks: list[Block], before: Imported | None
    ) -> list[str]:
        changes = []
        formulas = {
            field.name for field, one in thing.settings.items() if not is_constant(one.expr)
        }
        for name, value in entry.values.items():
            member = next(filter(None, (block.find(name) for block in blocks[::-1])), None)
            if name in formulas or (member and member.lines == [f"{name}: {value.source}"]):
                continue
            facts = self._card(thing).fields if thing.copies else {}
            is_kept = entry.kind is thing.kind or member is not None
            if is_kept and name in facts and _reads_as(facts[name], cell_text(value.fact)):
                continue
            old = f"{_brief(facts[name])} → " if name in facts else ""
            changes.append(f"{name} {old}{_brief(value.fact)}")
            _put(blocks, name, value.source)
        required = {field.name for field in self._required(entry.kind)}
        was_set = before.fields if before and before.fields is not None else sorted(entry.blank)
        lost = set(was_set) if entry.kind is not thing.kind else entry.blank.intersection(was_set)
        for name in sorted(lost - entry.values.keys() - formulas - required):
            is_stated = thing.copies and name in (facts := self._card(thing).fields)
            if is_stated and _reads_as(facts[name], entry.cells.get(name, "")):
                continue
            if _put(blocks, name, None):
                changes.append(f"no {name}")
        return changes


def _put(blocks: list[Block], field: str, value: str | None) -> bool:
    """Sets or deletes the line that has the last word. False if there was none."""
    for block in blocks[::-1]:
        if member := block.find(field):
            block.drop(member) if value is None else block.set(field, value)
            return True
    if value is not None:
        blocks[0].set(field, value)
    return False


def _members(match: Match) -> list[Member]:
    if match.rules is None:
        return [setting(_UNWRITTEN, "yes")]
    openings = (rule[0].partition(":")[0] for rule in match.rules)
    return [
        Member(list(rule), opening if opening.isidentifier() else "")
        for rule, opening in zip(match.rules, openings, strict=True)
    ]


def _replace_rules(block: Block, old: Match, new: Match) -> bool:
    """Only if the card has just the rules that its old text gives. Any others are its author's."""
    written = {member.code for member in _members(old)}
    generated = [member for member in block.members if member.code in written]
    others = [member for member in block.members if member not in generated]
    if len(generated) != len(written) or any(not member.field for member in others):
        return False
    for member in generated:
        block.drop(member)
    for member in _members(new):
        if earlier := member.field and block.find(member.field):
            block.drop(earlier)
        block.members.append(member)
    block.below = [line for line in block.below if line.strip() not in old.comment]
    block.below += [block.indent + line for line in new.comment]
    return True


def _reads_as(fact: Fact, cell: str) -> bool:
    """Also as an exported sheet would show it."""
    return cell == fact or clean(cell) == without_guard(clean(cell_text(fact)))


def _brief(fact: Fact) -> str:
    return shortened(" ".join(cell_text(fact).split()), 30)


def _shown(copies: int | None) -> int | None:
    return copies if copies != 1 else None


def _quoted_name(block: Block) -> str:
    return scan_row(block.head[0], 1).tokens[1].text


def _is_inside(inner: Span, outer: Span) -> bool:
    return inner.source.path == outer.source.path and outer.line <= inner.line <= outer.end_line
