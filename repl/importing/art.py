"""Bringing the pictures that a sheet names from its folder into the pack."""

from pathlib import Path, PureWindowsPath
from typing import Final

from interpreter import RulesError, limits
from interpreter.project.bundle import Bundle, Folder, RuleFile
from interpreter.project.pictures import read_picture
from interpreter.syntax.source import Source, Span
from repl.importing.notes import Notes, Place, Topic, cited

ART: Final = "art"
_ENDINGS: Final = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp")


def picture_name(cell: str) -> str:
    """A pack cannot name a file outside itself, so such a path, or a URL, keeps only its end."""
    path = PureWindowsPath(cell)
    is_outside = path.anchor or ".." in path.parts or "://" in cell
    return path.name.strip(".") if is_outside else "/".join(path.parts)


def pictures_to_copy(
    named: list[tuple[str, Place]], sheet: Path, folder: Path, notes: Notes
) -> dict[str, bytes]:
    """Those that the pack lacks. Only picture files in or below the sheet's folder are read."""
    found: dict[str, bytes] = {}
    size = 0
    for name, place in named:
        try:
            if name in found or _picture(folder / "pack.rules", name) is not None:
                continue
            data = _picture(sheet, name) if name.casefold().endswith(_ENDINGS) else None
        except RulesError as error:
            notes.add(Topic.TO_CHECK, f"Not copied: {error.diagnostics[0].message}", place)
            continue
        if data is None:
            notes.add(
                Topic.TO_CHECK, f"Its picture is not beside the sheet: put it in {folder}", place
            )
        elif (size := size + len(data)) > limits.ARCHIVE_BYTES:
            raise place.error(
                f"with {cited(name)}, the pictures pass {limits.ARCHIVE_BYTES:,} bytes."
            )
        else:
            found[name] = data
    return found


def _picture(beside: Path, name: str) -> bytes | None:
    """As a rule file in that place would find it."""
    home = Folder(beside.name, (RuleFile(beside.name, ""),), str(beside.parent))
    return read_picture(Bundle(home), Span(Source(str(beside), ""), 1, 1, 1, 1), name)
