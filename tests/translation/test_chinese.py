"""The shipped Traditional Chinese. That `check` finds no gap in it is in tests/test_rules.py."""

import csv
import io
import random
import re
import shutil

import pytest

from interpreter import load
from interpreter.project.discovery import find_game, shipped_games, shipped_packs, variants_of
from interpreter.translation.coverage import Coverage
from repl.table.input import registry
from repl.table.language import interface_sheets, language_named
from repl.table.render import text
from tests.shipped import rules_of
from tests.table.support import play
from tests.translation.interface import interface_wording

PACKS = {
    "shadow-hunters": ["night-market", "witching-hour"],
    "villainous": ["snow-queen", "three-rogues"],
    "crazy-eights": [],
    "tidewater": [],
}
# Keys of the keyboard, and the one ability whose Chinese name is in English.
KEPT = {"Enter", "Tab", "Ctrl", "MY", "GOD", "all", "on", "off"}


def chinese(game):
    return language_named("zh-TW", rules_of(game).bundle)


def english_in(written):
    commands = {word for one in registry.commands({"play", "local"}) for word in one.name.split()}
    return set(re.findall("[A-Za-z]{2,}", re.sub(r"[\w-]+\.rules", "", written))) - KEPT - commands


def test_the_interface_has_no_gaps_mistakes_or_stale_lines():
    [sheet] = interface_sheets()
    translated = [one.original for block in sheet.blocks for one in block.entries if one.parts]
    assert sheet.problems == ()
    # Add to or take from repl/lang/zh-TW.rules.
    assert sorted(translated) == sorted(interface_wording())


@pytest.mark.parametrize("game", PACKS)
def test_everything_shipped_is_translated_and_agrees_with_the_interface(game):
    assert set(PACKS) == set(shipped_games())
    assert {pack for packs in PACKS.values() for pack in packs} == set(shipped_packs())
    rules = load(game, PACKS[game], list(variants_of(game)))
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    assert [gap.text for pack in coverage.packs for gap in coverage.gaps(pack, "zh-TW")] == []
    entries = [one for block in interface_sheets()[0].blocks for one in block.entries]
    entries += [one for pack in coverage.packs for one in coverage.entries(pack, "zh-TW")]
    last = {one.original: one.parts for one in entries}
    assert [one.original for one in entries if one.parts != last[one.original]] == []


@pytest.mark.parametrize("game", PACKS)
def test_a_whole_game_shows_no_english_and_fits_the_screen(game):
    chance, looks = random.Random(1), ["help", "rules", "secrets", "recap", "card 1", "？？", "99"]

    def answer(prompt):
        if looks:
            return looks.pop()
        return (
            chance.choice(["why", "why not"]) if chance.random() < 0.03 else chance.choice("11123")
        )

    cast = ["約翰親王", "紅心王后"] if game == "villainous" else None
    console = play(*[answer] * 3_000, game=game, language=chinese(game), cast=cast)
    assert console.game.decision is None and "遊戲結束" in console.all
    assert english_in(console.all) == set()
    assert max(map(text.cells, console.all.split("\n"))) <= 80


def test_a_realm_lines_up():
    console = play(game="villainous", language=chinese("villainous"))
    grid = [line for line in console.screens[0] if line.startswith(tuple("┌│├└"))][:6]
    edges = {
        tuple(text.cells(line[:at]) for at, char in enumerate(line) if char in "┌┬┐│├┼┤└┴┘")
        for line in grid
    }
    assert len(grid) == 6 and len(edges) == 1


@pytest.mark.parametrize("game", PACKS)
def test_cards_are_listed_and_printed_without_english(cardwright, game):
    words = ["cards", game, "--lang", "zh-TW", *(f"--pack={pack}" for pack in PACKS[game])]
    listed = cardwright(*words).out
    assert english_in(listed) == set()
    assert max(map(text.cells, listed.split("\n"))) <= 80
    page = cardwright(*words, "--format", "html").out
    assert (
        english_in(re.sub(r"<(style|script)>.*?</\1>|<.*?>|&\w+;", " ", page, flags=re.S)) == set()
    )
    table = cardwright(*words, "--format", "csv").out.removeprefix("\ufeff")
    assert english_in(table) == set() and len(list(csv.reader(io.StringIO(table)))) > 25


def john(*lines, code="zh-TW"):
    language = language_named(code, rules_of("villainous").bundle)
    return play(*lines, game="villainous", language=language, cast=["Prince John", "Ursula"])


@pytest.mark.parametrize("code", ["zh-TW", "en"])
@pytest.mark.parametrize("name", ["諾丁罕", "諾丁", "Nottingham", "nott"])
def test_either_language_answers_in_either_language(code, name):
    log = john(name, code=code).game.view(0).log
    assert "Prince John moves to Nottingham." in [line.text for line in log]


@pytest.mark.parametrize(
    "line",
    ["card 羅賓漢", "card羅賓", "查牌 羅賓漢", "查牌羅賓漢", "ｃａｒｄ　robin", "查牌 robin"],
)
def test_a_command_is_taken_as_an_input_method_types_it(line):
    assert "都少拿1點" in john(line).last


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("為什麼 玩家1 權力", "玩家1的權力是"),
        ("why 玩家1的權力", "玩家1的權力是"),
        ("為什麼不能消滅", "消滅"),
        ("why not消滅", "消滅"),
    ],
)
def test_why_understands_chinese(line, answer):
    said = john("教堂", line).last
    assert answer in said and "沒有符合" not in said


def test_a_villain_can_be_deleted_with_its_translation(cardwright, tmp_path):
    game = shutil.copytree(find_game("villainous"), tmp_path / "fewer")
    for villain in ("captain-hook", "jafar", "maleficent", "prince-john"):
        shutil.rmtree(game / "villains" / villain)
    rules = load(game)
    coverage = Coverage(rules.bundle, rules.program, interface_sheets())
    for pack in coverage.packs:
        assert coverage.gaps(pack, "zh-TW") == coverage.stale(pack, "zh-TW") == []
    assert "烏蘇拉" in cardwright("cards", str(game), "--lang", "zh-TW").out
