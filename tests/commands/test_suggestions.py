"""Command lines as a newcomer types them."""

import io
import shlex

import pytest

from interpreter import Rules
from interpreter.project.discovery import read_bundle

PACK = 'pack "Mine" for shadow-hunters\nwhite "Tea":\n  on play: heal 1 from you\n'


@pytest.mark.parametrize("line", ["cards mine", "cards shadow-hunters --from mine"])
def test_naming_a_pack_lists_its_cards(write, cardwright, line):
    write("mine/pack.rules", PACK)
    run = cardwright(*line.split())
    assert "Tea" in run.out and "Dynamite" not in run.out


def test_a_pack_finds_a_game_of_ones_own(write, cardwright):
    write("mine.rules", 'pack "Mine" for my-game\n# A nap.\nverb doze\n')
    assert "A nap." in cardwright("words", "mine.rules", "doze").out


def test_the_command_that_new_suggests_plays_as_the_new_role(write, cardwright, monkeypatch):
    suggested = cardwright("new", "villain", "sea-witch").out.splitlines()[-1]
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run = cardwright(*shlex.split(suggested, comments=True)[1:], "--bot", "random")
    assert "Player 1 is Sea Witch" in run.out


def test_one_word_of_a_name_casts_it():
    rules = Rules.from_bundle(read_bundle("villainous"))
    assert [role.name for role in rules.cast_of(["hook", "JOHN"])] == [
        "Captain Hook",
        "Prince John",
    ]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("play shadow hunters", "one word: shadow-hunters"),
        ("play shadow-hunters night-market", "--pack night-market"),
        ("print", "cardwright cards GAME -o cards.html"),
        ("villainous", "cardwright play villainous"),
        ("new card tea", "go in a pack"),
    ],
)
def test_a_near_miss_is_shown_the_command(write, cardwright, line, advice):
    run = cardwright(*line.split())
    assert run.status == 2 and advice in run.err


def test_the_version_is_shown_even_in_a_checkout_that_is_not_installed(cardwright, monkeypatch):
    monkeypatch.setattr("importlib.metadata.distributions", lambda name: iter(()))
    assert cardwright("--version").out.startswith("cardwright (not installed")
