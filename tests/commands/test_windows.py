"""What differs on Windows, with the platform simulated."""

import errno
import io
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from interpreter import shell
from repl import terminal
from repl.cli import main

SIMULATE = ["--games", "2", "--jobs", "1", "--bot", "random"]


@pytest.fixture
def windows(write, cardwright, monkeypatch):
    """Call it to become Windows. A first run imports the libraries that look at the platform."""

    def become(*first_run):
        cardwright(*first_run or ("check", "my-game"))
        monkeypatch.delenv("PYTHONIOENCODING", raising=False)
        monkeypatch.setattr(sys, "platform", "win32")

    return become


def redirected(monkeypatch, raw):
    """Standard output as Python makes it for a pipe on a Western European Windows."""
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, "cp1252", newline="\r\n"))
    return raw


@pytest.mark.parametrize(
    "word, quoted",
    [
        (r"C:\packs\金幣.rules", r"C:\packs\金幣.rules"),
        ("--pack", "--pack"),
        ("", '""'),
        ("Hook's pack", '"Hook\'s pack"'),
        ("a,b", '"a,b"'),
        ("a&calc", '"a&calc"'),
        ("pygls>=3,<4", '"pygls>=3,<4"'),
        ("@home", '"@home"'),
        ("my pack\\", '"my pack\\\\"'),
        (r"\\pc\C$\pack", r'"\\pc\C$\pack"'),
        ("$(calc) `x", '"`$(calc) ``x"'),
        ("a”; calc", '"a`”; calc"'),
        ('a" & calc', '"a"" & calc"'),
    ],
)
def test_a_word_is_quoted_for_cmd_and_powershell(monkeypatch, word, quoted):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.quote(word) == quoted


def test_powershell_gets_its_own_line_for_a_program_in_quotes(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert shell.command(r"C:\python.exe", "-V") == r"  C:\python.exe -V"
    assert shell.command(r"C:\A B\python.exe", "-V").endswith('\n  & "C:\\A B\\python.exe" -V')


def test_what_new_makes_and_prints_works_as_it_stands(windows, cardwright):
    windows("new", "game", "first")
    run = cardwright("new", "game", "coin race")
    assert 'cardwright check "coin race"  ' in run.out and "'" not in run.out
    assert b"\r" not in Path("coin race/game.rules").read_bytes()
    assert cardwright("check", "coin race", "#", "explains", "any", "mistake").status == 0
    assert 'No test has "#"' in cardwright("test", "-k", "#", "coin race").err


def test_a_folder_that_powershell_completed_is_found(windows, cardwright):
    windows("new", "game", "coin race")
    assert cardwright("check", './coin race" --format json').out.startswith("{")


def test_wildcards_are_expanded(windows, cardwright, write):
    windows("fmt", "my-game")
    for name in ("[old] a.rules", "[old] b.rules"):
        write(name, 'card  "A"')
    assert cardwright("fmt", "[old]*.rules").out.endswith("2 files tidied.\n")
    assert "nothing*" in cardwright("fmt", "nothing*").err


@pytest.mark.parametrize(
    "words",
    [
        ["cards", "--format", "text"],
        ["cards", "--format", "csv"],
        ["simulate", "--format", "csv", *SIMULATE],
    ],
    ids=" ".join,
)
def test_redirected_output_is_utf8(windows, write, monkeypatch, words):
    game = Path("my-game/game.rules")
    write(game, game.read_text("utf-8") + '\ncard "金幣":\n  on play: say "!"\n')
    windows(*words, "my-game")
    raw = redirected(monkeypatch, io.BytesIO())
    assert main([*words, "my-game"]) == 0
    assert "金幣" in raw.getvalue().decode() and b"\r\r" not in raw.getvalue()
    assert raw.getvalue().startswith(b"\xef\xbb\xbf") == ("csv" in words)


def test_a_closed_pipe_ends_the_command_quietly(windows, monkeypatch, capsys):
    class Closed(io.BytesIO):
        is_read = False

        def write(self, data):
            if not self.is_read:
                raise OSError(errno.EINVAL, "Invalid argument")
            return len(data)

    windows()
    pipe = redirected(monkeypatch, Closed())
    assert (main(["check", "my-game"]), capsys.readouterr().err) == (1, "")
    pipe.is_read = True


@pytest.mark.parametrize("is_console", [True, False])
def test_colour_is_switched_on_for_a_console(monkeypatch, capsys, is_console):
    calls = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: calls.append("on"))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: is_console)
    terminal.set_up()
    assert calls == ["on"] * is_console
