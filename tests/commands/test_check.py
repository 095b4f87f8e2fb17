import json
import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from repl import watching

HEADER = 'pack "Mine" for my-game\n'
MISSPELT = HEADER + 'card "Gold":\n  on play:\n    eran 3\n'


def found(run):
    return [
        (one["code"], Path(one["file"]).as_posix(), one["line"])
        for one in json.loads(run.out)["diagnostics"]
    ]


def test_a_clean_game(write, cardwright):
    assert cardwright("check", "my-game") == (0, "No mistakes found.\n", "")


def test_a_mistake_is_shown_in_place(write, cardwright):
    run = cardwright("check", write("mine.rules", MISSPELT))
    assert run.status == 1
    for part in ("mine.rules:4:5", "eran 3", 'did you mean "earn"?', "Found 1 error."):
        assert part in run.out


def test_json(write, cardwright):
    run = cardwright("check", "--format", "json", write("mine.rules", MISSPELT))
    (one,) = json.loads(run.out)["diagnostics"]
    assert list(one) == ["file", "line", "column", "severity", "code", "message", "hint"]
    assert (run.status, one["file"], one["line"], one["column"]) == (1, "mine.rules", 4, 5)


@pytest.mark.parametrize(
    ("text", "code"),
    [("", "no-header"), ('card "Gold"', "no-header"), ('pack "A" for chess', "unknown-name")],
)
def test_a_file_with_no_game(write, cardwright, text, code):
    run = cardwright("check", write("a.rules", text), "--format", "json")
    assert (run.status, found(run)) == (1, [(code, "a.rules", 1)])


@pytest.mark.parametrize("word", ["pak", "Pack"])
def test_a_slip_in_the_header_is_not_called_a_missing_header(write, cardwright, word):
    run = cardwright("check", write("a.rules", HEADER.replace("pack", word)), "--format", "json")
    ((code, _, line),) = found(run)
    assert (run.status, line) == (1, 1)
    assert code != "no-header"


def test_files_that_are_indented_throughout(write, cardwright):
    game = Path("my-game/game.rules")
    write(game, textwrap.indent(game.read_text(), "  "))
    assert cardwright("check", write("a.rules", "  " + HEADER)).out == "No mistakes found.\n"


def test_a_games_own_warnings(write, cardwright):
    write("my-game/size.rules", 'warn "Too few cards" if count(all(card)) < 16\n')
    assert cardwright("check", "my-game").out == "No mistakes found.\n"
    run = cardwright("check", write("a.rules", HEADER + 'remove "Silver"'))
    assert run.status == 0
    assert "Too few cards" in run.out


def test_a_game_covers_its_variants_and_says_each_thing_once(write, cardwright):
    write("my-game/extra.rules", 'card "Tin":\n  wroth: 1\n')
    write("my-game/variants/rich.rules", MISSPELT)
    assert found(cardwright("check", "my-game", "--format", "json")) == [
        ("unknown-name", "my-game/extra.rules", 2),
        ("unknown-name", "my-game/variants/rich.rules", 4),
    ]


def test_packs_named_together_meet_but_those_of_a_collection_do_not(write, cardwright):
    for name in "ab":
        write(f"all/{name}.rules", f'pack "{name}" for my-game\nchange "Copper":\n  worth: 3\n')
    run = cardwright("check", "all/a.rules", "all/b.rules")
    assert run.status == 0
    for part in ("pack-conflict", "a.rules:3", "b.rules:3", "Found 1 warning."):
        assert part in run.out
    assert cardwright("check", "all").out == "No mistakes found.\n"


def test_a_game_far_from_its_pack_can_be_named_with_it(write, cardwright):
    write("a/b/mine.rules", HEADER)
    os.renames("my-game", "far/away")
    assert cardwright("check", "a/b/mine.rules").status == 1
    assert cardwright("check", "a/b/mine.rules", "far/away").status == 0


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["chekc"], 'Did you mean "check"?'),
        (["check", "gone.rules"], "gone.rules"),
        (["check", "notes.md"], "not a rule file"),
        (["check", "empty"], "no .rules files"),
        (["check", "my-game", "--format", "xml"], "invalid choice"),
        (["check", "my-game", "--pack", "gone"], 'no pack called "gone"'),
        (["--loud"], "unrecognized"),
    ],
)
def test_wrong_usage(write, cardwright, words, message):
    write("notes.md", "")
    os.mkdir("empty")
    run = cardwright(*words)
    assert (run.status, run.out) == (2, "")
    assert message in run.err


def test_colour_needs_a_terminal_and_no_objection(write, cardwright, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b" not in cardwright("check", "my-game").out
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "\x1b[32m" in cardwright("check", "my-game").out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in cardwright("check", "my-game").out


def test_escapes_in_names_and_lines_stay_text(write, cardwright):
    run = cardwright("check", write("a\x1b[2J.rules", MISSPELT.replace("3", "3 # \x1b[2J")))
    assert "[2J" in run.out
    assert "\x1b" not in run.out


def test_watch_runs_again_only_after_a_save(write, cardwright, monkeypatch):
    path = write("mine.rules", MISSPELT)
    edits = [lambda: None, path.unlink, lambda: write(path, HEADER), lambda: None]

    def pause(_):
        if not edits:
            raise KeyboardInterrupt
        edits.pop(0)()

    monkeypatch.setattr(watching.time, "sleep", pause)
    run = cardwright("check", "--watch", path)
    verdicts = [line for line in run.out.splitlines() if "ound" in line]
    assert (run.status, verdicts) == (0, ["Found 1 error.", "No mistakes found."])
    assert "mine.rules" in run.err


def spawn(*words, stdout=subprocess.PIPE, **environment):
    environment = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[2]), **environment}
    command = [sys.executable, "-m", "repl", *words]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, env=environment)


def test_a_terminal_without_unicode(write):
    run = spawn("check", write("a.rules", MISSPELT.replace("eran", "賺")), PYTHONIOENCODING="ascii")
    assert (run.returncode, run.stderr) == (1, b"")
    assert rb"\u8cfa" in run.stdout


def test_a_reader_that_has_left(write):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        assert spawn("words", "my-game", stdout=pipe).stderr == b""
