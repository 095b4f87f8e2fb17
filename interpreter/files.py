"""What every part needs of the file system."""

import os
import shutil
import tempfile
from pathlib import Path


def replace_file(path: Path, data: bytes, *, keep_mode: bool = False) -> None:
    """At every instant the file holds all of its old bytes, or all of the new.

    It ends up private to its owner, unless it keeps the mode that it had.
    """
    handle, draft = tempfile.mkstemp(prefix=".saving-", dir=path.parent)
    try:
        with open(handle, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(handle)
        if keep_mode:
            shutil.copymode(path, draft)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)


def absolute(path: str | Path) -> Path:
    """Without `..`, and with links left as they are, so that a file keeps the name it was given."""
    return Path(os.path.abspath(path))
