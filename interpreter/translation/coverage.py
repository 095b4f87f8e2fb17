"""Setting the translations of a game and its packs beside their wording."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

from interpreter.program.model import Program
from interpreter.program.pack import Pack
from interpreter.project.bundle import Bundle
from interpreter.translation.inventory import Wording, wording_of
from interpreter.translation.phrasebook import Entry, plain
from interpreter.translation.reading import Block, TranslationFile, translation_files


class Coverage:
    """`interface` are the files that come with the program, which every game can count on."""

    def __init__(
        self, bundle: Bundle, program: Program, interface: Sequence[TranslationFile] = ()
    ) -> None:
        self.bundle, self.program, self.interface = bundle, program, interface
        self.files = translation_files(bundle)
        self.packs = list(program.packs[1:])  # the game, its parts, then the variants and packs

    @property
    def subjects(self) -> list[Pack]:
        """The game is looked at alone, since what is added to it can hide some of its wording."""
        return [pack for pack in self.packs if pack.is_added] or self.packs

    @cached_property
    def _authors(self) -> dict[str, Pack]:
        return {file.source.path: pack for pack in self.packs for file in pack.files}

    @cached_property
    def _wording(self) -> list[Wording]:
        found = wording_of(self.program, self.packs)
        return sorted(found, key=lambda one: (one.span.source.path, one.span.line, one.span.column))

    @cached_property
    def _blocks(self) -> list[tuple[Pack, Block]]:
        """A `lang` folder belongs with the nearest rule files around it."""
        homes = {Path(path).parent: pack for path, pack in reversed(self._authors.items())}
        found = []
        for file in self.files:
            around = (homes[folder] for folder in Path(file.path).parents if folder in homes)
            owner = self._authors.get(file.path) or next(around, self.packs[0])
            found += [(owner, block) for block in file.blocks]
        return found

    def codes(self, pack: Pack) -> list[str]:
        """The languages that it has begun."""
        return list(dict.fromkeys(block.code for owner, block in self._blocks if owner is pack))

    def blocks(self, pack: Pack, code: str) -> list[Block]:
        return [block for owner, block in self._blocks if owner is pack and block.code == code]

    def entries(self, pack: Pack, code: str) -> list[Entry]:
        return [entry for block in self.blocks(pack, code) for entry in block.entries]

    def gaps(self, pack: Pack, code: str, *, optional: bool = False) -> list[Wording]:
        """One part of a game never counts on another, which may be deleted."""
        helpers = (
            block
            for owner, block in self._blocks
            if owner.name in pack.sees or (pack.name in owner.sees and owner.is_added)
        )
        done = {
            plain(entry.original)
            for block in (*self._interface_blocks(), *helpers)
            if block.code == code
            for entry in block.entries
            if entry.parts
        }
        missing: dict[str, Wording] = {}
        for one in self._wording:
            is_wanted = one.needed or (optional and one.text.strip())
            if is_wanted and self._authors.get(one.span.source.path) is pack:
                missing.setdefault(plain(one.text), one)
        return [one for key, one in missing.items() if key not in done]

    def interface_gaps(self, code: str) -> list[Entry]:
        """The interface's wording is whatever its shipped translations translate."""
        own = list(self._interface_blocks())
        blocks = [block for block in (*own, *(b for _, b in self._blocks)) if block.code == code]
        done = {plain(entry.original) for block in blocks for entry in block.entries if entry.parts}
        wanted = {plain(entry.original): entry for block in own for entry in block.entries}
        return [entry for key, entry in wanted.items() if key not in done]

    def stale(self, pack: Pack, code: str) -> list[Entry]:
        """Its entries for wording that nothing has."""
        return [one for one in self.entries(pack, code) if plain(one.original) not in self._known]

    @cached_property
    def _known(self) -> set[str]:
        own = (entry.original for block in self._interface_blocks() for entry in block.entries)
        return set(map(plain, (*own, *(one.text for one in self._wording))))

    def _interface_blocks(self) -> Iterator[Block]:
        return (block for file in self.interface for block in file.blocks)
