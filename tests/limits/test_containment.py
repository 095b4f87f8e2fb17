"""Rules and saves reach no file outside their pack and no Python, and their text stays text."""

import ast
import io
import json
import os
import re
from pathlib import Path

import pytest

from interpreter import load
from interpreter.runtime.saves import writer
from interpreter.runtime.saves.format import digest
from tests.fuzz.oracles import assert_inert
from tests.limits.shapes import IDLE, Shape

ROOT = Path(__file__).parents[2]
DIARY = "verb    dear_diary  ?\n"  # a mistake, so that reading it would quote it
READERS = ("check yard", "test yard", "cards yard", "words yard", "play yard --humans 0")
WRITERS = ("fmt yard", "translate yard --lang fr", "new pack mine --for yard")


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("1\nboard\nlog\ncard coin\nrules\n1\n1\n"))


@pytest.fixture
def private(tmp_path):
    """A folder outside the pack, which must be neither read nor changed."""
    for name in ("diary.rules", "pack/diary.rules"):
        (tmp_path / "private" / name).parent.mkdir(exist_ok=True)
        (tmp_path / "private" / name).write_text(DIARY)
    before = sorted((tmp_path / "private").rglob("*"))
    yield tmp_path / "private"
    assert sorted((tmp_path / "private").rglob("*")) == before
    assert {one.read_text() for one in before if one.is_file()} == {DIARY}


@pytest.mark.parametrize(
    ("link", "target"),
    [
        ("more.rules", "diary.rules"),
        ("more.test.rules", "diary.rules"),
        ("cards", "."),
        ("testing", "."),
        ("variants", "."),
        ("variants/peek.rules", "diary.rules"),
        ("templates", "."),
        ("templates/pack/peek.rules", "diary.rules"),
        ("lang", "."),
        ("lang/fr.rules", "diary.rules"),
        ("lang/fr.rules", "not-yet.rules"),
    ],
)
def test_no_command_follows_a_link_out(cardwright, private, link, target):
    path = Shape(None, IDLE).write(Path("yard")) / link
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(private / target)
    runs = [cardwright(*words.split()) for words in (*READERS, *WRITERS)]
    assert not any("dear_diary" in run.out + run.err for run in runs)
    assert any("error[outside-pack]" in run.out + run.err for run in runs)
    assert not Path("mine").exists()


def test_a_lone_file_is_not_translated_through_a_link(cardwright, private):
    Path("shared").mkdir()
    Path("shared/mine.rules").write_text('pack "Mine" for crazy-eights\nafter win: say "Hooray"\n')
    Path("shared/lang").symlink_to(private)
    run = cardwright("translate", "shared/mine.rules", "--lang", "fr")
    assert "dear_diary" not in run.out + run.err


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_not_waited_for(cardwright):
    os.mkfifo(Shape(None, IDLE).write(Path("yard")) / "slow.rules")
    for words in (*READERS, "fmt yard"):
        run = cardwright(*words.split())
        assert "not an ordinary file" in run.out + run.err


@pytest.mark.parametrize("header", ['crazy-eights needs "../private/diary"', "../private"])
def test_a_header_names_no_path(cardwright, private, header):
    Path("pack").mkdir()
    Path("pack/pack.rules").write_text(f'pack "Mine" for {header}\n')
    run = cardwright("check", "pack")
    assert run.status == 1
    assert "dear_diary" not in run.out + run.err


def write_save(change):
    game = load(Shape(None, IDLE).write(Path("yard"))).new_game(seed=1)
    content = writer.to_dict(game.to_save({}))
    del content["digest"]
    change(content)
    Path("save.json").write_text(json.dumps(content | {"digest": digest(content)}))


@pytest.mark.parametrize("name", ["../private/diary.rules", "a/../../diary.rules", "/diary.rules"])
def test_a_save_names_no_path(cardwright, private, name):
    for change in (
        lambda content: content["rules"]["game"].update(name=name),
        lambda content: content["rules"]["game"]["files"].update({name: ""}),
    ):
        write_save(change)
        assert "rules are damaged" in cardwright("resume", "save.json").err


def test_a_save_shows_its_own_text_and_not_a_file_of_the_same_name(cardwright, private):
    files = {"diary.rules": "verb forged ?"}
    write_save(lambda content: content["rules"].update(game={"name": "private", "files": files}))
    assert "verb forged" in (said := cardwright("resume", "save.json").err)
    assert "dear_diary" not in said


@pytest.mark.parametrize(
    "expression", ["you.__class__", '__import__("os")', 'open("x", "w")', "you.name.__doc__"]
)
def test_the_names_of_python_mean_nothing(cardwright, expression):
    Shape(None, f'verb run: say "{{{expression}}}"\n').write(Path("yard"))
    assert re.match(r"error\[(unknown-|wrong-type)", cardwright("check", "yard").out)


def test_python_is_compiled_in_one_place_only():
    banned = {"eval", "exec", "compile", "__import__", "pickle", "marshal", "subprocess"}
    found = []
    for path in (*ROOT.glob("interpreter/**/*.py"), *ROOT.glob("repl/**/*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case (
                    ast.Call(func=ast.Name(id=name))
                    | ast.ImportFrom(module=name)
                    | ast.alias(name=name)
                ) if name in banned:
                    found.append((path.relative_to(ROOT).as_posix(), name))
    assert sorted(found) == [
        ("interpreter/runtime/codegen/script.py", "compile"),
        ("interpreter/syntax/cache/trees.py", "pickle"),  # its unpickler makes only nodes
    ]


ALIVE = "\x1b]0;title\x07\x1b[2J\x9b\u202e\b"
MARKUP = "[bold]<b>%s\\{0.x\\}</b>"


@pytest.mark.parametrize("odd", [ALIVE, *ALIVE[-3:], MARKUP], ids=ascii)
def test_text_stays_text(cardwright, odd):
    rules = f"""
        # {odd}
        card "Coin{odd}":
          text: "{odd}"
          face_left: "{odd}"
          warn "{odd}" if yes
        change "Yard":
          text: "{odd}"
        verb show_board: board_row ["{odd}"]
        verb run:
          say "{odd} {{all(card)}}"
          may "{odd}", asking "{odd}": win players as "{odd}"
        test "{odd}":
          expect "{odd}" == ""
    """
    Shape(None, rules).write(Path("yard"))
    Path("yard", f"{odd[:3].replace('/', '')}.rules").write_text("verb  spare\n")
    commands = (*READERS, "play yard", "fmt yard", "simulate yard --games 1 --jobs 1 --bot random")
    for words in commands:
        run = cardwright(*words.split())
        assert_inert(run.out + run.err)
        if odd == MARKUP and words.startswith(("play", "cards")):
            assert "[bold]<b>%s{0.x}</b>" in run.out
