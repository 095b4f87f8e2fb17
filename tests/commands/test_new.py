import re
from pathlib import Path

import pytest

from interpreter.resources import resource

TEMPLATES = [(path.parts[-3], path.name) for path in resource("rules").glob("*/templates/*/")]
SOME_PASSED = re.compile(r"[1-9]\d* passed, 0 failed.\n")


@pytest.mark.parametrize(("game", "sort"), sorted(TEMPLATES))
def test_every_template_is_clean_and_has_a_passing_test(write, cardwright, game, sort):
    run = cardwright("new", sort, "sea witch", "--for", game)
    assert f"cardwright play {game} --pack 'sea witch'" in run.out
    assert f'pack "Sea Witch" for {game}' in Path("sea witch/pack.rules").read_text("utf-8")
    assert cardwright("check", "sea witch").out == "No mistakes found.\n"
    assert SOME_PASSED.fullmatch(cardwright("test", "sea witch").out)


def test_a_new_game_and_a_pack_for_it(write, cardwright):
    assert cardwright("new", "game", "金幣 race").status == 0
    assert cardwright("new", "pack", "more", "--for", "金幣 race", "--title", "Más").status == 0
    assert 'pack "Más" for 金幣-race' in Path("more/pack.rules").read_text("utf-8")
    for folder in ("金幣 race", "more"):
        assert cardwright("check", folder).out == "No mistakes found.\n"
        assert SOME_PASSED.fullmatch(cardwright("test", folder).out)


def test_nothing_is_overwritten(write, cardwright):
    mine = write("mine/game.rules", "my work")
    run = cardwright("new", "game", "mine")
    assert (run.status, mine.read_text(), len(list(mine.parent.iterdir()))) == (2, "my work", 1)


@pytest.mark.parametrize("title", ['a "b"', "{you}", "a\nb", "!?"])
def test_a_title_that_would_break_the_rules_is_refused(write, cardwright, title):
    assert cardwright("new", "game", "mine", f"--title={title}").status == 2
    assert not Path("mine").exists()
