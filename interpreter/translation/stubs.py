"""The lines that a translator has still to fill in, and the files that they belong in."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from attrs import frozen

from interpreter.program.pack import Pack
from interpreter.project.bundle import SUFFIX
from interpreter.project.discovery import name_of
from interpreter.translation.coverage import Coverage
from interpreter.translation.inventory import header_of
from interpreter.translation.phrasebook import plain


@frozen
class Stubs:
    """`text` goes at the end of the file. Of the `missing` lines, it adds `added`."""

    path: Path
    text: str
    added: int
    missing: int


class _Line(NamedTuple):
    original: str
    topic: str
    quoted: str


def stubs(coverage: Coverage, pack: Pack, code: str, *, everything: bool, optional: bool) -> Stubs:
    """With `everything`, also those of the interface and of all that the pack is built on."""
    wanted: dict[str, tuple[str, str]] = {}
    for original, topic, quoted in _missing(coverage, pack, code, everything, optional):
        wanted.setdefault(plain(original), (topic, quoted))
    waiting = {plain(entry.original) for entry in coverage.entries(pack, code)}
    new = [stub for key, stub in wanted.items() if key not in waiting]
    lines, above = [f'translation "{code}":'], None
    for topic, quoted in new:
        if topic != above:
            lines += [""] * (above is not None) + [f"  # {' '.join(topic.split())}"]
        lines.append(f'  {quoted}: ""')
        above = topic
    return Stubs(_home(coverage, pack, code), "\n".join(lines) + "\n", len(new), len(wanted))


def _missing(
    coverage: Coverage, pack: Pack, code: str, everything: bool, optional: bool
) -> Iterator[_Line]:
    for one in coverage.packs:
        if one is pack or (everything and one.name in pack.sees):
            prefix = "" if one is pack else f"{one.name}: "
            for gap in coverage.gaps(one, code, optional=optional):
                yield _Line(gap.text, prefix + Path(gap.span.source.path).name, gap.quoted)
    if everything:
        for entry in coverage.interface_gaps(code):
            yield _Line(entry.original, "The interface", entry.span.text)


def _home(coverage: Coverage, pack: Pack, code: str) -> Path:
    """A pack that is one file keeps its translations in that file."""
    if begun := coverage.blocks(pack, code):
        return Path(begun[-1].span.source.path)
    header = header_of(pack)
    first = Path(header.span.source.path if header else pack.files[0].source.path)
    folder = next(
        one
        for one in coverage.bundle.folders
        if any(Path(one.path_of(file)) == first for file in one.files)
    )
    home = first.parent if header else Path(folder.location)
    others = (file for one in coverage.packs if one is not pack for file in one.files)
    is_shared = header is not None and any(Path(f.source.path).parent == home for f in others)
    was_named_alone = home == Path(folder.location) and name_of(home) != folder.name
    return first if is_shared or was_named_alone else home / "lang" / f"{code}{SUFFIX}"
