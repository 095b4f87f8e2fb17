"""The writer: what it replaces, what it keeps, and what a failure leaves."""

import errno
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from interpreter import files
from interpreter.errors import OverwriteError, WriteError
from interpreter.files import (
    FileType,
    create_file,
    edit_file,
    starts_with,
    write_file,
    write_folder,
)

ROOT = Path(__file__).parents[1]
NOTE = FileType("a note", starts_with("note\n"))
OLD, NEW, OTHER = b"note\nold", b"note\nnew", b"my novel"
IN_A_PROCESS = """
import os, signal, sys
from pathlib import Path
from interpreter.files import *
NOTE = FileType("a note", starts_with("note"))
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "out"


def held(folder):
    found = {one.relative_to(folder).as_posix(): one for one in folder.rglob("*")}
    return {name: one.read_bytes() if one.is_file() else None for name, one in found.items()}


def failing(error, after=0):
    calls = iter(range(after))

    def call(*_):
        if next(calls, None) is None:
            raise error

    return call


def run(script, **options):
    return subprocess.run([sys.executable, "-c", IN_A_PROCESS + script], cwd=ROOT, **options)


@pytest.mark.parametrize("before", [None, b"", OLD, b"\xef\xbb\xbfnote\r\nold"])
def test_an_earlier_output_or_an_empty_file_is_replaced(path, before):
    if before is not None:
        path.write_bytes(before)
    write_file(path, NEW, NOTE)
    assert held(path.parent) == {"out": NEW}


def test_another_file_is_replaced_only_by_force(path):
    path.write_bytes(OTHER)
    with pytest.raises(OverwriteError, match=r"is not a note\.\n.*--force"):
        write_file(path, NEW, NOTE)
    assert held(path.parent) == {"out": OTHER}
    write_file(path, NEW, NOTE, force=True)
    assert held(path.parent) == {"out": NEW}


@pytest.mark.parametrize("force", [False, True])
def test_a_read_only_file_is_never_replaced(path, force):
    path.write_bytes(OLD)
    path.chmod(0o444)
    with pytest.raises(WriteError, match=r"it is read-only\.$"):
        write_file(path, NEW, NOTE, force=force)
    with pytest.raises(WriteError, match="it is read-only"):
        edit_file(path, OLD, NEW)
    assert held(path.parent) == {"out": OLD}


@pytest.mark.parametrize(
    "name, reason",
    [
        ("folder", "it is a folder"),
        ("missing/out", "there is no folder .*missing"),
        ("file/out", "Not a directory"),
        ("loop", "symbolic links"),
        ("x" * 300, "too long"),
        ("a\0b", "no file can have that name"),
        ("\ud800", "no file can have that name"),
    ],
    ids=ascii,
)
def test_a_name_that_cannot_be_written_gets_its_reason(tmp_path, name, reason):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").write_bytes(OTHER)
    (tmp_path / "loop").symlink_to("loop")
    before = held(tmp_path)
    with pytest.raises(WriteError, match=reason):
        write_file(tmp_path / name, NEW, NOTE, force=True)
    assert held(tmp_path) == before


def test_a_new_file_follows_the_umask_and_an_old_one_keeps_its_permissions(tmp_path):
    kept, secret = tmp_path / "kept", FileType("a secret", bool, private=True)
    kept.write_bytes(OLD)
    kept.chmod(0o660)
    os.utime(kept, (0, 0))
    umask = os.umask(0o022)
    try:
        for name, file_type in (("new", NOTE), ("private", secret), ("kept", secret)):
            write_file(tmp_path / name, NEW, file_type)
    finally:
        os.umask(umask)
    modes = {one.name: one.stat().st_mode & 0o777 for one in tmp_path.iterdir()}
    assert modes == {"new": 0o644, "private": 0o600, "kept": 0o660}
    assert kept.stat().st_mtime > 0


def test_a_symbolic_link_stands_for_its_target(path, tmp_path):
    link = tmp_path / "link"
    link.symlink_to(path.name)
    write_file(link, OLD, NOTE)
    write_file(link, NEW, NOTE)
    assert link.is_symlink() and path.read_bytes() == NEW
    path.write_bytes(OTHER)
    with pytest.raises(OverwriteError):
        write_file(link, NEW, NOTE)


def test_another_hard_link_keeps_the_old_content(path, tmp_path):
    path.write_bytes(OLD)
    os.link(path, tmp_path / "backup")
    write_file(path, NEW, NOTE)
    assert held(tmp_path) == {"out": NEW, "backup": OLD}


def test_a_pipe_and_a_terminal_are_written_to(path):
    os.mkfifo(path)
    pipe, (screen, terminal) = os.open(path, os.O_RDONLY | os.O_NONBLOCK), os.openpty()
    for target, reader in ((path, pipe), (Path(os.ttyname(terminal)), screen)):
        write_file(target, b"note", NOTE)
        assert os.read(reader, 100) == b"note"
    assert path.is_fifo()
    for one in (pipe, screen, terminal):
        os.close(one)


def test_standard_output_is_added_to_when_it_is_a_file(path):
    path.write_bytes(OTHER)
    with path.open("ab") as log:
        run("write_file(Path('/dev/fd/1'), b'!', NOTE)", stdout=log, check=True)
    assert held(path.parent) == {"out": OTHER + b"!"}


@pytest.mark.parametrize("has_hard_links", [True, False])
def test_creating_a_file_never_replaces_one(path, tmp_path, monkeypatch, has_hard_links):
    if not has_hard_links:
        monkeypatch.setattr(os, "link", failing(OSError(errno.EPERM, "Not permitted")))
    (tmp_path / "dangling").symlink_to("nowhere")
    create_file(path, OLD)
    for taken in (path, tmp_path / "dangling"):
        with pytest.raises(OverwriteError):
            create_file(taken, NEW)
    assert held(tmp_path) == {"out": OLD, "dangling": None}


def test_an_edit_gives_way_to_a_newer_one(path):
    path.write_bytes(OTHER)
    with pytest.raises(WriteError, match="has just changed it"):
        edit_file(path, OLD, NEW)
    edit_file(path, OTHER, NEW)
    assert held(path.parent) == {"out": NEW}


def test_a_folder_is_checked_whole_before_any_of_it_is_replaced(tmp_path):
    folder = tmp_path / "a" / "b"
    write_folder(folder, {"1": OLD, "in/2": OTHER, "mine": OTHER})
    before, again = held(folder), {"1": NEW, "in/2": NEW, "3": NEW}
    for file_type, reason in ((None, "1: it exists.$"), (NOTE, "2: it exists, and is not a note")):
        with pytest.raises(WriteError, match=reason):
            write_folder(folder, again, file_type)
        assert held(folder) == before
    write_folder(folder, again, NOTE, force=True)
    assert held(folder) == {**before, **again}
    with pytest.raises(WriteError, match="is not a folder"):
        write_folder(folder / "mine", again, NOTE, force=True)


WRITES = {
    "replace": (0, lambda home: write_file(home / "out", NEW, NOTE)),
    "create": (0, lambda home: create_file(home / "new", NEW)),
    "edit": (0, lambda home: edit_file(home / "out", OLD, NEW)),
    "new folder": (1, lambda home: write_folder(home / "a" / "b", {"1": NEW, "c/2": NEW})),
    "old folder": (1, lambda home: write_folder(home, {"out": NEW, "c/1": NEW, "2": NEW}, NOTE)),
}


@pytest.mark.parametrize(
    "error", [OSError(errno.ENOSPC, "Disk full"), KeyboardInterrupt()], ids=repr
)
@pytest.mark.parametrize("name", WRITES)
def test_a_failure_leaves_everything_as_it_was(path, monkeypatch, name, error):
    path.write_bytes(OLD)
    successes, write = WRITES[name]
    monkeypatch.setattr(os, "fsync", failing(error, after=successes))
    with pytest.raises(WriteError if isinstance(error, OSError) else KeyboardInterrupt) as raised:
        write(path.parent)
    assert ".saving-" not in str(raised.value)
    assert held(path.parent) == {"out": OLD}


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_signal_waits_for_the_write_and_then_ends_the_process(path, number):
    done = run(
        f"signal.signal({number}, signal.SIG_DFL)\n"
        f"os.fsync = lambda _: signal.raise_signal({number})\n"
        f"write_file(Path({str(path)!r}), b'note', NOTE)"
    )
    assert (done.returncode, held(path.parent)) == (-number, {"out": b"note"})


def test_what_a_killed_process_left_is_removed_later(path, tmp_path):
    stale, recent, mine = f".saving-{'a' * 16}", f".saving-{'b' * 16}", ".saving-accounts"
    for name in (stale, recent, mine):
        (tmp_path / name).write_bytes(OLD)
    for name in (stale, mine):
        os.utime(tmp_path / name, (0, 0))
    write_file(path, NEW, NOTE)
    assert set(held(tmp_path)) == {"out", recent, mine}


@pytest.mark.parametrize("refusals", [2, 100])
def test_windows_refuses_to_replace_a_file_that_is_open(path, monkeypatch, refusals):
    replace, left = os.replace, iter(range(refusals, 0, -1))

    def as_on_windows(source, target):
        if next(left, 0):
            raise PermissionError(errno.EACCES, "Access is denied")
        replace(source, target)

    path.write_bytes(OLD)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(os, "replace", as_on_windows)
    monkeypatch.setattr(files, "_RETRY_SECONDS", (0, 0, 0))
    if refusals == 2:
        write_file(path, NEW, NOTE)
    else:
        with pytest.raises(WriteError, match="another program has it open"):
            write_file(path, NEW, NOTE)
    assert held(path.parent) == {"out": NEW if refusals == 2 else OLD}
