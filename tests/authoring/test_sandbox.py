"""The author's loop: typing the language, trace, reload and record."""

import random
import shlex

import pytest

from interpreter import Rules, resume
from interpreter.project.discovery import read_bundle
from interpreter.referee import autosave
from repl.table.opening import reopen
from repl.table.sources import SOURCES, Sources
from tests.explain.support import Desk
from tests.explain.test_secrecy import play_on

PACK = """pack "Mine" for shadow-hunters

white "Zap":
  on play:
    choose target from others
    deal 2 to target
"""


@pytest.fixture
def desk():
    return Desk("shadow-hunters", "players.damage = 0")


def test_statements_change_the_game_and_expressions_do_not(desk):
    assert "p2.damage" in desk.type("p2.damage = 4")
    moment = desk.game.moment
    assert desk.type("p2.damage + 1") == "5"
    assert desk.type("p2.role") == '["Unknown"]'
    assert desk.game.moment is moment


def test_a_block_is_undone_and_saved_like_an_answer(desk, tmp_path):
    desk.type("for each one in others:\nuntil end_turn of p1:\nmodify one.armour by +2")
    assert desk.type("players.armour") == "[0, 2, 2, 2]"
    desk.game.save(tmp_path / "game.json")
    assert len(resume(tmp_path / "game.json").state.effects) == 3
    desk.game.undo()
    assert desk.type("players.armour") == "[0, 0, 0, 0]"


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("heel 1 from p1", 'did you mean "heal"?'),
        ("p1.damag", 'did you mean "damage"?'),
        ("p1 chooses 2", "only in a test"),
        ("expect p1.damage == 9", "p1.damage is 0"),
        ("if yes:\np1.damage = 3\nroll 0", "The game is as it was."),
        ("xyzzy", "is not an option or a command"),
    ],
)
def test_a_mistake_is_explained_and_changes_nothing(desk, line, told):
    moment = desk.game.moment
    assert told in desk.type(line)
    assert desk.game.moment is moment and desk.type("p1.damage") == "0"


def test_a_statement_that_is_stopped_says_why(desk):
    desk.type("fallen += p2")
    assert "The dead cannot be hurt." in desk.type("deal 1 to p2")


@pytest.mark.parametrize(
    ("choice", "why"),
    [
        ("choose one_dead from fallen\ndeal 1 to one_dead", "The dead cannot be hurt."),
        ("choose 1 to 2 dead from fallen\nheal 1 from first(dead)", "The dead cannot be healed."),
        ('choose one:\n"Hurt": deal 1 to p2', "The dead cannot be hurt."),
        ("choose item from p1.gear\ntake item", "there is nothing to choose"),
    ],
)
def test_a_choice_that_is_left_empty_says_why(desk, choice, why):
    desk.type("fallen += p2")
    assert why in desk.type(f"if yes:\n{choice}")


def test_trace_shows_the_verbs_asked_for(desk):
    desk.type("trace deal")
    assert desk.type("deal 2 to p2").split("\n")[:2] == [
        "| deal 2 to p2 by p1 as effect",
        "|   p2.damage = 2  (was 0)",
    ]
    assert "|" not in desk.type("heal 1 from p2")
    desk.type("trace off")
    assert "|" not in desk.type("deal 2 to p2")


@pytest.fixture
def author(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/pack.rules").write_text(PACK)
    rules = Rules.from_bundle(read_bundle("shadow-hunters", ["mine"]), sandbox=True)
    desk = Desk("shadow-hunters", "players.damage = 0", 'play "Zap"', "p3", rules=rules)
    desk.table.notes[SOURCES] = Sources.named("shadow-hunters", ["mine"], []).to_notes()
    desk.edit = lambda old, new: (tmp_path / "mine/pack.rules").write_text(PACK.replace(old, new))
    return desk


def test_reload_says_where_the_game_first_differs(author):
    assert author.type("reload") == "No rule file has changed."
    author.edit("deal 2 to target", 'deal 1 + 1 to target\n  text: "Zap."')
    assert "Zap." in author.type("reload")
    author.edit("deal 2 to target", 'deal 3 to target\n  text: "Zap."')
    answer = author.type("reload")
    assert "before: Player 3 takes 2 damage" in answer and "now:    Player 3 takes 3" in answer
    assert author.type("p3.damage") == "3"


def test_a_broken_edit_loses_nothing(author):
    game = author.game
    author.edit("deal 2", "dael 2")
    assert "pack.rules:6" in author.type("reload")
    author.edit("from others", "from [you]")
    assert 'the answer "p3" no longer fits' in author.type("reload")
    author.type("no")
    assert author.game is game and author.type("p3.damage") == "2"
    author.type("reload")
    author.type("yes")
    assert author.game.decision.keys == ("p1",)


def test_only_an_autosave_remembers_where_the_rule_files_are(author, tmp_path):
    own = autosave.home() / "saves" / "sandbox.json"
    own.parent.mkdir(parents=True, exist_ok=True)
    for path in (own, tmp_path / "sent.json"):
        author.table.save_copy(path)
        assert (SOURCES in reopen(path)[0].notes) == (path is own)
    own.unlink()


def test_a_trace_of_a_long_loop_is_cut_short(desk):
    desk.type("trace")
    lines = desk.type("repeat 2000 times: p2.extra_turns += 1").split("\n")
    assert len(lines) == 500 and lines[-1] == "| ..."


def run_as_told(cardwright, answer):
    return cardwright(*shlex.split(answer.split("\n")[-1])[1:])


def test_record_writes_into_the_authors_pack_and_never_over_a_file(author, cardwright, tmp_path):
    author.type('record Zap "hurts" {a lot}')
    answer = author.type('record Zap "hurts" {a lot}')
    assert "expect p3.damage == 2" in (tmp_path / "mine/zap-hurts-a-lot.test.rules").read_text()
    assert "zap-hurts-a-lot-2.test.rules" in answer
    assert "1 passed, 0 failed" in run_as_told(cardwright, answer).out


def test_record_takes_a_title_that_is_not_valid_text(author, cardwright, tmp_path):
    answer = author.type("record caf\udce9")
    assert 'test "caf?"' in (tmp_path / "mine/caf.test.rules").read_text()
    assert "1 passed, 0 failed" in run_as_told(cardwright, answer).out


@pytest.mark.parametrize(("name", "answers"), [("shadow-hunters", 400), ("villainous", 80)])
def test_a_game_in_full_swing_is_recorded(name, answers, cardwright, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    desk = Desk(name)
    desk.table.notes[SOURCES] = Sources.named(name, [], []).to_notes()
    play_on(desk.game, random.Random(1), answers)
    answer = desk.type("record swing")
    assert "what makes" not in answer
    assert (tmp_path / "swing.rules").read_text().count("expect") > 1
    assert "1 passed, 0 failed" in run_as_told(cardwright, answer).out


def test_a_name_without_its_quotes_is_shown_them(desk):
    assert '"Dynamite"' in desk.type("play Dynamite")


def test_a_part_of_the_board_typed_alone_is_shown_its_command(desk):
    assert 'Did you mean "board areas"?' in desk.type("areas")
