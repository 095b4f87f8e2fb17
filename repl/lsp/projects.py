"""Which game and packs each open file belongs to, and what the checker last said of them."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

from attrs import evolve, frozen

from interpreter.check.compose import check_bundle
from interpreter.errors import RulesError, UsageError
from interpreter.files import absolute
from interpreter.program.model import Program
from interpreter.project import discovery
from interpreter.project.archives import file_problem
from interpreter.project.bundle import Bundle, is_test
from interpreter.project.folders import Reader, children, is_rule_name
from interpreter.project.headers import header_in
from interpreter.project.locate import Location, locate
from interpreter.project.prelude import PRELUDE_FILE
from interpreter.syntax import parse
from interpreter.syntax.diagnostic import Diagnostic, distinct
from interpreter.syntax.nodes import PackHeader
from interpreter.translation.reading import TranslationFile
from repl.lsp.analysis import Analysis, AnalysisCache
from repl.lsp.documents import Document, Documents, file_of
from repl.lsp.index import Index

T = TypeVar("T")

_UNREADABLE = ("encoding", "too-big", "unreadable-file")


@frozen
class Snapshot:
    """With `problems`, the bundle is only a best effort: good for names, not for diagnostics."""

    location: Location | None
    bundle: Bundle | None
    problems: list[Diagnostic]


class Projects:
    def __init__(self, documents: Documents) -> None:
        self._documents = documents
        # Remembered, so that a half-typed header does not cut a file off from its game.
        self._locations: dict[str, Location] = {}
        self._caches: dict[Location, AnalysisCache] = defaultdict(AnalysisCache)

    def read(self, document: Document, changed: Mapping[str, str] | None = None) -> Snapshot:
        """What is on disk now, under the open buffers, under the `changed` texts."""
        overlay = self._documents.overlay()
        found, problems = _attempt(partial(self._locate, document), overlay, document)
        if (location := found or self._locations.get(document.file)) is None:
            return Snapshot(None, None, problems)
        self._locations[document.file] = location
        self.forget_closed()
        bundle, unreadable = _attempt(location.read, {**overlay, **(changed or {})}, document)
        return Snapshot(location, bundle, problems or unreadable)

    def analysis(self, document: Document) -> Analysis:
        snapshot = self.read(document)
        if snapshot.location is None or snapshot.bundle is None:
            return Analysis(Program(), [])
        return self._caches[snapshot.location].quick(snapshot.bundle, document)

    def diagnostics(self, document: Document, *, is_quick: bool) -> list[Diagnostic]:
        """Of all the files that are loaded with this one."""
        snapshot = self.read(document)
        found, bundle = snapshot.problems, snapshot.bundle
        if snapshot.location and bundle and not found:
            cache = self._caches[snapshot.location]
            found = (
                cache.quick_diagnostics(bundle, document) if is_quick else cache.diagnostics(bundle)
            )
        # The checker passes over some files, such as translations.
        source = document.source
        return distinct(
            [*found, *parse(source)[1], *TranslationFile(source.path, source.text, False).problems]
        )

    def forget_closed(self) -> None:
        opened = self._documents.open
        self._locations = {file: at for file, at in self._locations.items() if file in opened}
        wanted = set(self._locations.values())
        for location in self._caches.keys() - wanted:
            del self._caches[location]

    def workspace_index(self, document: Document) -> Index | None:
        """The document's game with its tests, all its variants and every pack known for it."""
        if (own := self._locations.get(document.file)) is None:
            return None
        overlay = self._documents.overlay()
        packs = list(own.packs)
        for pack in self._packs_near([own.game, *own.packs], overlay).values():
            with suppress(RulesError, UsageError):
                game = locate(pack, games=[own.game], overlay=overlay).game
                if file_of(game) == file_of(own.game):
                    packs.append(pack)
        variants = discovery.variants_of(own.game)
        with suppress(RulesError, UsageError):
            bundle = discovery.read_bundle(own.game, packs, variants, tests=True, overlay=overlay)
            return Index(check_bundle(bundle, tests=True)[0])
        return None

    def pack_titles(self, document: Document) -> list[str]:
        """What the document's header could say that it needs."""
        if (own := self._locations.get(document.file)) is None:
            return []
        overlay = self._documents.overlay()
        variants = discovery.variants_of(own.game).values()
        titles = [head.title.text for path in variants if (head := _header(path, overlay))]
        near = self._packs_near(list(own.packs), overlay)
        return titles + [title for title, path in near.items() if path not in own.packs]

    def _locate(self, document: Document, overlay: dict[str, str]) -> Location:
        if document.file == file_of(PRELUDE_FILE):
            return Location(absolute(discovery.find_game(discovery.shipped_games()[0])))
        games = [at.game for at in self._locations.values() if not at.packs]
        found = locate(document.path, games=games, overlay=overlay)
        packs = [absolute(pack) for pack in found.packs]
        # The list grows as it is read, so that the packs that those need are found too.
        for pack in packs:
            if (header := _header(pack, overlay)) and header.needs:
                near = self._packs_near([pack], overlay)
                needed = (near[need.text] for need in header.needs if need.text in near)
                packs += [path for path in needed if path not in packs]
        return evolve(found, game=absolute(found.game), packs=tuple(packs))

    def _packs_near(self, places: list[Path], overlay: dict[str, str]) -> dict[str, Path]:
        """By title: those beside these places, then those open in the editor or shipped."""
        beside = [path for place in places for path in children(place.parent)]
        opened = [pack for at in self._locations.values() for pack in at.packs]
        shipped = map(absolute, discovery.shipped_packs().values())
        found: dict[str, Path] = {}
        for path in dict.fromkeys((*beside, *opened, *shipped)):
            if header := _header(path, overlay):
                found.setdefault(header.title.text, path)
        return found


def _header(pack: Path, overlay: dict[str, str]) -> PackHeader | None:
    """The header of a file, or of a folder that is one pack."""
    headers = list(_headers(children(pack) if os.path.isdir(pack) else [pack], Reader(overlay)))
    return headers[0] if len(headers) == 1 else None


def _headers(paths: list[Path], reader: Reader) -> Iterator[PackHeader]:
    for path in paths:
        if is_rule_name(path.name) and not is_test(path.name):
            with suppress(RulesError):
                yield from filter(None, [header_in(reader.source(path).text)])


def _attempt(
    read: Callable[[dict[str, str]], T], overlay: dict[str, str], document: Document
) -> tuple[T | None, list[Diagnostic]]:
    """Files that cannot be read are reported, and then taken to be empty."""
    try:
        return read(overlay), []
    except RulesError as error:
        problems = list(error.diagnostics)
    except UsageError as error:
        return None, [file_problem(document.path, "unreadable-file", str(error))]
    emptied = {one.span.source.path: "" for one in problems if one.code in _UNREADABLE}
    with suppress(RulesError, UsageError):
        return read(overlay | emptied) if emptied else None, problems
    return None, problems
