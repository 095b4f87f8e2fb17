"""Reading a picture that a rule file names, without leaving its game's or pack's folder or zip.

Pictures are not part of a `Bundle`, so saves and worker processes never carry them.
"""

import os
import unicodedata
from pathlib import Path, PureWindowsPath

from interpreter import limits
from interpreter.errors import RulesError
from interpreter.project import archives
from interpreter.project.bundle import Bundle
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.source import Span

_INSIDE = 'Put a copy in the pack\'s folder, and name it like this: "art/picture.png"'


def read_picture(bundle: Bundle, span: Span, name: str) -> bytes | None:
    """The file called `name` beside the rule file of `span`, or in a folder of its pack above that.

    A name finds the same file on every platform: either slash will do, and so will other capitals.
    Gives None if there is none, as with rules that come from a save. Raises RulesError.
    """

    def refusal(code: str, cause: str, hint: str = "") -> RulesError:
        return RulesError([Diagnostic(code, f'the picture "{name}" {cause}', span, hint=hint)])

    wanted = PureWindowsPath(name)
    if wanted.anchor or ".." in wanted.parts:
        raise refusal("outside-pack", "is outside its pack", _INSIDE)
    homes = _folders_around(bundle, Path(span.source.path))
    path = next(filter(None, (_find(home, wanted.parts) for home in homes)), None)
    if path is None:
        return None
    if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(homes[-1])):
        raise refusal("outside-pack", "is a link to something outside its pack", _INSIDE)
    try:
        if not archives.is_file(path):
            raise refusal("unreadable-file", "is not an ordinary file")
        data = archives.read_start(path, limits.PICTURE_BYTES + 1)
    except OSError as error:
        raise refusal("unreadable-file", f"cannot be read: {error.strerror}") from error
    if len(data) > limits.PICTURE_BYTES:
        cause = f"is larger than {limits.PICTURE_BYTES:,} bytes"
        raise refusal("too-big", cause, "Save a smaller copy: 1,000 pixels across is plenty.")
    return data


def _folders_around(bundle: Bundle, rule_file: Path) -> list[Path]:
    """From the file's own folder up to that of its game or pack."""
    for folder in bundle.folders:
        root = Path(folder.location)
        if folder.is_on_disk and rule_file.is_relative_to(root):
            inner = rule_file.relative_to(root)
            if any(file.name == inner.as_posix() for file in folder.files):
                return [root / parent for parent in inner.parents]
    return []


def _find(path: Path, parts: tuple[str, ...]) -> Path | None:
    """Only a listed name is opened, so Windows' devices, such as CON, never are."""
    for part in parts:
        try:
            names = archives.names_in(path)
        except OSError:
            return None
        key = _folded(part)
        alike = [part] if part in names else [one for one in names if _folded(one) == key]
        if not alike or archives.is_ignored(part):
            return None
        path /= min(alike)
    return path


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
