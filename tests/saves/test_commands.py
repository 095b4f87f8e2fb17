"""`resume` and `replay`, given a save that is spoilt or no longer plays as it did."""

import codecs
import io
import json

import pytest

from interpreter import SaveError, resume
from interpreter.referee import autosave
from interpreter.runtime.saves.reader import read_save
from tests.saves.support import MARKET, answer, content_of, played, table_of, write_save

NOTES = {"bots": [None, None, None], "names": ["Ann", "Bo"], "autosave": True}
MOVES = ("1 Buy", "2 Work", "3 Rest", "1 Buy", "2 Rob {victim}: p1")
NO_REST = ('"Rest":', '"Rest" if no:')
BROKEN = ("shuffle stall", "shufle stall")


@pytest.fixture
def typed(cardwright, monkeypatch, tmp_path):
    monkeypatch.setattr(autosave, "home", lambda: tmp_path / "home")
    monkeypatch.chdir(tmp_path)

    def run(lines, *words):
        monkeypatch.setattr("sys.stdin", io.StringIO(lines))
        result = cardwright(*words)
        return result._replace(out=" ".join(result.out.split()))

    return run


def finished():
    return answer(played(*MOVES, "3 Retire"), "1 Pass", "2 Pass", "3 Pass")


def test_resume_says_why_and_goes_on_in_a_new_save(typed, path, version):
    before = write_save(path, content_of(played(*MOVES), version, NOTES), NO_REST).read_bytes()
    run = typed("work\n", "resume", path)
    assert run.status == 0 and "The game opens in turn 3, earlier than it was saved." in run.out
    assert "The save is left as it was" in run.out and path.read_bytes() == before
    (new,) = autosave.known_saves()
    assert new != path and resume(new).turn == 4


def test_the_reason_is_translated(typed, path):
    write_save(path, content_of(played(*MOVES), notes=NOTES), NO_REST)
    assert "現在已經不能選了" in typed("", "resume", path, "--lang", "zh-TW").out


def test_an_autosave_of_format_1_carries_on_in_format_2(typed, path):
    game = played(*MOVES)
    write_save(path, content_of(game, 1, NOTES))
    assert "left as it was" not in typed("rest\n", "resume", path).out
    assert json.loads(path.read_bytes())["version"] == 2
    assert "Bo robs Ann." in typed("", "replay", path, "--log").out


def test_the_prompt_saves_the_log_in_its_language_and_with_its_names(typed, path):
    words = ("--humans", 3, "--names", "Ann", "--lang", "zh-TW", "--save", path)
    typed("rest\nrest\n", "play", MARKET, *words)
    assert [line.text for line in read_save(path).log[-2:]] == ["Ann rests.", "玩家2 rests."]


def test_replay_plays_what_holds_and_then_reads_the_log(typed, path):
    before = write_save(path, content_of(finished(), notes=NOTES), NO_REST).read_bytes()
    run = typed("", "replay", path, "--all", "--seat", 1)
    live, saved = run.out.split("The rest, as it was saved")
    assert "Bo has" in live and "The replay stops here" in live and "no longer offered" in live
    assert " has " not in saved and "Player 3 rests." in saved and "You like it. (secret)" in saved
    assert saved.endswith("Player 3 wins.") and run.status == 0 and path.read_bytes() == before
    assert "Player 3 rests." in typed("end\n", "replay", path).out


def test_replay_reads_the_log_if_no_decision_holds(typed, path):
    write_save(path, content_of(finished()), ("shuffle stall", "sky = heavy_rain"))
    assert "Player 2 robs Player 1." in typed("", "replay", path, "--all").out


@pytest.mark.parametrize("change", [BROKEN, ("shuffle stall", "let _n = (roll 0)")])
def test_the_log_can_be_read_when_the_rules_no_longer_start(typed, path, change):
    write_save(path, content_of(finished(), notes=NOTES), change)
    run = typed("", "replay", path, "--seat", 1)
    assert run.status == 0 and "cannot be played again" in run.out and "error[" in run.out
    assert "You like it." in run.out and run.out.endswith("Player 3 wins.")
    assert "You like it." not in typed("", "replay", path, "--seat", 2).out
    run = typed("", "resume", path)
    assert run.status == 1 and "Its log can still be read" in run.err


def test_format_1_has_no_log_to_fall_back_on(typed, path):
    write_save(path, content_of(finished(), 1), BROKEN)
    run = typed("", "replay", path)
    assert run.status == 1 and "shufle" in run.err
    run = typed("", "replay", path, "--log")
    assert run.status == 1 and "holds no log" in run.err


@pytest.mark.parametrize("change", [NO_REST, BROKEN])
@pytest.mark.parametrize("flag", ["--log", "--all"])
def test_the_log_of_a_game_in_progress_keeps_its_secrets(typed, path, change, flag):
    write_save(path, content_of(played(*MOVES), notes=NOTES), change)
    assert typed("", "replay", path, flag, "--seat", 1).status == 2
    out = typed("", "replay", path, flag).out
    assert "robs" in out and not any(word in out for word in ("Figs", "Salt", "Lamp", "like it"))


def test_a_saved_log_stays_text(typed, path):
    write_save(path, content_of(played()) | {"log": [[1, "a\x1b[2J\nb"]]})
    out = typed("", "replay", path, "--log").out
    assert "[2J b" in out and "\x1b" not in out


def resealed(**changes):
    return lambda path: write_save(path, json.loads(path.read_bytes()) | changes)


def rewritten(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (rewritten(lambda data: data[:900]), "it is cut short or damaged"),
        (rewritten(lambda data: data.decode().encode("utf-16")[:900]), "cut short or damaged"),
        (rewritten(lambda data: data.replace(b"robs", b"hugs", 1)), "edited or damaged"),
        (rewritten(lambda data: b""), "it is empty"),
        (rewritten(lambda data: b"PK\x03\x04\xff"), "it is not a save"),
        (rewritten(lambda data: b'{"format": "other", "version": 9}'), "it is not a save"),
        (rewritten(lambda data: b"[" * 100_000), "it is not a save"),
        (
            rewritten(lambda data: b'{"format": "cardwright-save", "version": 3}'),
            "newer Cardwright",
        ),
        (resealed(version=0), "edited or damaged"),
        (resealed(players=10**9), "edited or damaged"),
        (resealed(answers=[[1, 1, 99, "", None]]), "edited or damaged"),
        (resealed(answers=[[1, 1, 0, "", {"do": "win players"}]]), "edited or damaged"),
        (resealed(answers=["Pass"]), "edited or damaged"),
        (resealed(questions=[[1, 2]]), "edited or damaged"),
        (resealed(end=[]), "edited or damaged"),
        (resealed(winners=[4]), "edited or damaged"),
        (resealed(log=[[1]]), "edited or damaged"),
        (resealed(rules={}), "The saved rules are damaged"),
    ],
)
def test_a_bad_save_gets_its_reason_and_is_left_untouched(typed, path, spoil, reason):
    played(*MOVES).save(path, NOTES)
    spoil(path)
    before = path.read_bytes()
    for words in (["resume"], ["replay"], ["replay", "--log"]):
        run = typed("rest\n", *words, path)
        assert (run.status, run.out) == (1, "") and reason in run.err and path.name in run.err
    if before:
        with pytest.raises(SaveError):
            played().save(path)
    assert path.read_bytes() == before and autosave.known_saves() == []


@pytest.mark.parametrize("name", ["missing.json", ".", "a\0b"])
def test_what_is_no_file_is_a_save_error(name):
    with pytest.raises(SaveError, match="Cannot open"):
        resume(name)


@pytest.mark.parametrize(
    "encode",
    [lambda text: codecs.BOM_UTF8 + text.encode(), lambda text: text.encode("utf-16")],
)
def test_a_save_that_an_editor_has_laid_out_again_still_opens(path, version, encode):
    game = played(*MOVES)
    content = json.loads(write_save(path, content_of(game, version)).read_bytes())
    text = json.dumps(content, indent=2, sort_keys=True).replace("\n", "\r\n")
    path.write_bytes(encode(text))
    assert table_of(resume(path)) == table_of(game)
