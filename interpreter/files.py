"""The one way that Cardwright writes a file. docs/commands.md states the rules for users.

A file is written under a temporary name beside its target, and then renamed. So at every instant
the target holds all of its old bytes or all of the new. To add a type of output, declare a
`FileType` beside the code that makes it, and pass that to `write_file` or `write_folder`.
"""

import errno
import os
import re
import shutil
import signal
import stat
import sys
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO, Final

from attrs import frozen

from interpreter.errors import OverwriteError, WriteError

_HEAD_BYTES: Final = 65_536
_TEMPORARY: Final = re.compile(r"\.saving-[0-9a-f]{16}")
_STALE_SECONDS: Final = 60
_RETRY_SECONDS: Final = (0.01, 0.05, 0.2, 0.5)
# Ctrl-C raises an exception. These end the process without running any clean-up.
_FATAL_SIGNALS: Final = [
    one for one in signal.Signals if one.name in ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
]


@frozen
class FileType:
    """A type of output. `recognises` is given an existing file, and says whether it is one.

    `name` completes "it is not ...". A new file of a `private` type is for its owner alone.
    """

    name: str
    recognises: Callable[[BinaryIO], bool]
    private: bool = False


def head(file: BinaryIO) -> str:
    """The start of a file as text, whatever its line ends, and without a byte-order mark."""
    return file.read(_HEAD_BYTES).decode("utf-8-sig", "replace").replace("\r\n", "\n")


def starts_with(*patterns: str) -> Callable[[BinaryIO], bool]:
    """Recognises a file whose `head` matches any of the regular expressions."""
    return lambda file: re.match("|".join(patterns), head(file)) is not None


def write_file(path: Path, data: bytes, file_type: FileType, *, force: bool = False) -> None:
    """Replaces only an empty file or one of the same type; with `force`, any that is writable.

    A symbolic link is followed, and a pipe or terminal is written to. Raises WriteError.
    """
    check_target(path, file_type, force=force)
    with _reporting(path):
        if is_standard_output(path):
            # Opening it again would truncate a file that the shell is appending to.
            with open(1, "wb", closefd=False) as output:
                output.write(data)
        elif path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            replace_file(path, data, private=file_type.private)


def check_target(path: Path, file_type: FileType, *, force: bool = False) -> None:
    """Raises the WriteError that `write_file` would. Call it before slow work."""
    with _reporting(path):
        try:
            status = path.stat()
        except FileNotFoundError:
            _check_folder(path)
            return
        if stat.S_ISCHR(status.st_mode) or stat.S_ISFIFO(status.st_mode):
            return
        if is_standard_output(path):
            return
        _check_replaceable(path)
        if status.st_size and not force:
            with path.open("rb") as file:
                if not file_type.recognises(file):
                    raise OverwriteError(path, f"it exists, and is not {file_type.name}")


def create_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """Raises OverwriteError if anything has that name, even what another process has just made."""
    with _reporting(path), _temporary(path) as temporary:
        _fill(temporary, data, private=private)
        try:
            os.link(temporary, path)
        except OSError:
            if os.path.lexists(path):
                raise OverwriteError(path, "it exists") from None
            os.rename(temporary, path)  # FAT and some network drives have no hard links


def edit_file(path: Path, before: bytes, after: bytes) -> None:
    """Rewrites a user's own file, unless it has been changed since it held `before`."""
    with _reporting(path):
        _check_replaceable(path)
        if path.read_bytes() != before:
            raise WriteError(path, "another program has just changed it")
        replace_file(path, after)


def write_folder(
    path: Path,
    files: Mapping[str, bytes],
    file_type: FileType | None = None,
    *,
    force: bool = False,
) -> None:
    """Writes files by their paths inside a folder, and makes any folder that is missing.

    A new folder appears whole. In an existing one, each file is treated as by `write_file`, or with
    no `file_type` as by `create_file`, and other files stay. A failure removes all that was added.
    """
    with _reporting(path), _deferring_signals(), ExitStack() as undo:
        if path.is_dir():
            taken = [name for name in files if os.path.lexists(path / name)]
            for name in taken:
                if file_type is None:
                    raise WriteError(path / name, "it exists")
                check_target(path / name, file_type, force=force)
            for name in sorted(files, key=taken.__contains__):
                if name not in taken:
                    _make_folders((path / name).parent, undo)
                    undo.callback(_remove, path / name)
                replace_file(path / name, files[name])
        elif os.path.lexists(path):
            raise WriteError(path, "it exists, and is not a folder")
        else:
            _make_folders(path.parent, undo)
            with _temporary(path) as temporary:
                temporary.mkdir()
                for name, data in files.items():
                    (temporary / name).parent.mkdir(parents=True, exist_ok=True)
                    _fill(temporary / name, data)
                _rename(temporary, path)
        undo.pop_all()


def replace_file(path: Path, data: bytes, *, private: bool = False) -> None:
    """The atomic step alone, with no guard: only for Cardwright's own caches. Raises OSError.

    The file keeps its permissions. Any other hard link to it keeps the old bytes.
    """
    target = Path(os.path.realpath(path))
    with _temporary(target) as temporary:
        _fill(temporary, data, private=private, like=target if target.exists() else None)
        _rename(temporary, target)


def is_standard_output(path: Path) -> bool:
    """Whether a path such as /dev/stdout leads to where this process prints."""
    try:
        status = path.stat()
        # Windows numbers every device 0.
        return status.st_ino != 0 and os.path.samestat(status, os.fstat(1))
    except (OSError, ValueError):
        return False


def absolute(path: str | Path) -> Path:
    """Without `..`, and with links left as they are, so that a file keeps the name it was given."""
    return Path(os.path.abspath(path))


def _check_replaceable(path: Path) -> None:
    mode = path.stat().st_mode
    if not stat.S_ISREG(mode):
        raise WriteError(path, "it is a folder" if stat.S_ISDIR(mode) else "it is not a file")
    # A rename ignores the file's permissions, and os.access ignores them for root.
    if not (mode & 0o222 and os.access(path, os.W_OK)):
        raise WriteError(path, "it is read-only")
    _check_folder(path)


def _check_folder(path: Path) -> None:
    folder = Path(os.path.realpath(path)).parent if path.is_symlink() else path.parent
    if not folder.is_dir():
        raise WriteError(path, f"there is no folder {folder}")
    if not os.access(folder, os.W_OK):
        raise WriteError(path, "its folder is read-only")


@contextmanager
def _reporting(path: Path) -> Iterator[None]:
    """Names the target in an error, and never the temporary file."""
    if "\0" in str(path):
        raise WriteError(path, "no file can have that name")
    try:
        yield
    except OSError as error:
        raise WriteError(path, error.strerror or str(error)) from None
    except UnicodeEncodeError:
        raise WriteError(path, "no file can have that name") from None


def _fill(path: Path, data: bytes, *, private: bool = False, like: Path | None = None) -> None:
    """Makes a new file, with the owner and permissions of `like` as far as the system allows."""
    mode = 0o600 if private or like else 0o666
    with open(path, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
        if like is not None:
            if sys.platform != "win32":
                status = like.stat()
                with suppress(OSError):
                    os.fchown(file.fileno(), -1, status.st_gid)
                    os.fchown(file.fileno(), status.st_uid, -1)
            with suppress(OSError):
                shutil.copystat(like, path)
                os.utime(path)
        file.write(data)
        file.flush()
        os.fsync(file.fileno())


def _rename(source: Path, target: Path) -> None:
    """Windows refuses while any program has either open, as a virus scanner does for a moment."""
    if sys.platform != "win32":
        os.replace(source, target)
        return
    for pause in _RETRY_SECONDS:
        with suppress(PermissionError):
            os.replace(source, target)
            return
        time.sleep(pause)
    raise PermissionError(errno.EACCES, "another program has it open. Close it, and try again")


def _make_folders(folder: Path, undo: ExitStack) -> None:
    for one in reversed([folder, *folder.parents]):
        if not os.path.lexists(one):
            one.mkdir(exist_ok=True)
            undo.callback(_remove_if_empty, one)


def _remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _remove(path: Path) -> None:
    with suppress(OSError):
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink()


@contextmanager
def _temporary(beside: Path) -> Iterator[Path]:
    """A name for a file or folder, which is removed however the block ends."""
    _remove_stale(absolute(beside.parent))
    path = beside.parent / f".saving-{os.urandom(8).hex()}"
    with _deferring_signals():
        try:
            yield path
        finally:
            _remove(path)


@cache
def _remove_stale(folder: Path) -> None:
    """Clears what a power cut or SIGKILL left. A recent one may belong to a running process."""
    with suppress(OSError):
        for name in filter(_TEMPORARY.fullmatch, os.listdir(folder)):
            if time.time() - (folder / name).lstat().st_mtime > _STALE_SECONDS:
                _remove(folder / name)


@contextmanager
def _deferring_signals() -> Iterator[None]:
    """A signal that would kill the process does so when the block has ended."""
    is_main = threading.current_thread() is threading.main_thread()
    fatal = [one for one in _FATAL_SIGNALS if is_main and signal.getsignal(one) == signal.SIG_DFL]
    received: list[int] = []
    try:
        for one in fatal:
            signal.signal(one, lambda number, _: received.append(number))
        yield
    finally:
        for one in fatal:
            signal.signal(one, signal.SIG_DFL)
        if received:
            signal.raise_signal(received[0])
