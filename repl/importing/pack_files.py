"""A pack's rule files, open for editing: finding a card's blocks, and adding new ones."""

from collections import defaultdict
from collections.abc import Container
from itertools import count
from pathlib import Path
from typing import Final

from interpreter.program.types import Kind
from interpreter.project.bundle import is_test, is_translation
from interpreter.syntax import nodes, parse, source_from_text
from interpreter.syntax.words import quoted
from repl.importing.blocks import INDENT, Block, blocks_of, text_of

_FULL: Final = 500_000  # bytes, which leaves a file room to grow


class PackFiles:
    """`things` and `changes` are by name. Call `touch` for a block that has been edited."""

    def __init__(self, folder: Path, files: dict[str, str]) -> None:
        self._before, self._touched = files, set[str]()
        self._blocks: dict[str, list[Block]] = {}
        self._homes: dict[Block, str] = {}
        self._sizes = {name: len(text.encode(errors="replace")) for name, text in files.items()}
        self._defaults: dict[str, list[nodes.Defaults]] = defaultdict(list)
        self._shared: dict[str, tuple[Kind, str, str]] = {}
        self.things: dict[str, Block] = {}
        self.changes: dict[str, list[Block]] = defaultdict(list)
        self._removals: dict[str, Block] = {}
        for name, text in files.items():
            if not (is_test(name) or is_translation(name)):
                self._open(name, parse(source_from_text(str(folder / name), text))[0])

    def _open(self, name: str, file: nodes.File) -> None:
        self._blocks[name] = blocks_of(file)
        for block in self._blocks[name]:
            self._homes[block] = name
            match block.node:
                case nodes.Thing(name=title):
                    self.things[title.text] = block
                case nodes.Change(name=title):
                    self.changes[title.text].append(block)
                case nodes.Removal(name=title):
                    self._removals[title.text] = block
                case nodes.Defaults() as defaults:
                    self._defaults[name].append(defaults)

    def texts(self, without: Container[Block] = ()) -> dict[str, str]:
        return self._before | {
            name: text_of(one for one in self._blocks[name] if one not in without).strip("\n")
            + "\n"
            for name in sorted(self._touched)
        }

    def home(self, block: Block) -> str:
        return self._homes[block]

    def touch(self, block: Block) -> None:
        self._touched.add(self._homes[block])

    def is_named_elsewhere(self, name: str) -> bool:
        """Whether a rule, a test or a translation quotes the name."""
        quotes = sum(text.count(quoted(name)) for text in self._before.values())
        return quotes > 1 + (name in self._removals)

    def file_with_room(self, wanted: str) -> str:
        stem = wanted.removesuffix(".rules")
        names = (f"{stem}-{number}.rules" if number > 1 else wanted for number in count(1))
        return next(name for name in names if self._sizes.get(name, 0) < _FULL)

    def share(self, file: str, kind: Kind, field: str, value: str) -> None:
        """Opens a new file with a line that all the cards below it have."""
        if file not in self._blocks:
            head = [f"each {kind.name} below:", f"{INDENT}{field}: {value}"]
            self.add(file, Block(head, above=[""]))
            self._shared[file] = (kind, field, value)

    def inherits(self, file: str, kind: Kind, field: str, value: str) -> bool:
        """Whether a card at the end of the file has that line already."""
        if shared := self._shared.get(file):
            return shared[0] in kind.lineage and shared[1:] == (field, value)
        lineage = {one.name for one in kind.lineage}
        lines = (
            one
            for above in self._defaults[file]
            if above.kind.text in lineage
            for one in above.members
        )
        given = [one for one in lines if isinstance(one, nodes.Setting) and one.name.text == field]
        return bool(given) and given[-1].value.span.text == value

    def add(self, file: str, block: Block, after: Block | None = None) -> None:
        blocks = self._blocks.setdefault(file, [Block([])])
        blocks.insert(blocks.index(after) + 1 if after else len(blocks) - 1, block)
        self._homes[block] = file
        self._sizes[file] = self._sizes.get(file, 0) + len("\n".join(block.lines).encode())
        self._touched.add(file)

    def delete(self, block: Block) -> None:
        """The comments above it stay."""
        blocks = self._blocks[self._homes[block]]
        at = blocks.index(block)
        del blocks[at]
        if any(map(str.strip, block.above)):
            blocks[at].above[:0] = block.above
        self.touch(block)

    def set_aside(self, name: str, file: str) -> bool:
        """False if it is aside already. Its lines stay, and rules that name it still check."""
        if name in self._removals:
            return False
        own = self.things.get(name)
        self._removals[name] = removal = Block([f"remove {quoted(name)}"], above=[""])
        self.add(self._homes[own] if own else file, removal, own)
        return True

    def bring_back(self, name: str) -> bool:
        if removal := self._removals.pop(name, None):
            self.delete(removal)
        return removal is not None
