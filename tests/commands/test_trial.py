"""The games with which `check` ends."""

import json

import pytest

from interpreter import limits

FAILS = "10 / (turn_number - turn_number)"
HUNTERS = 'pack "Mine" for shadow-hunters\n'
VILLAINS = 'pack "Mine" for villainous\n'
BROKEN = {
    "a line": HUNTERS + 'white "Census":\n  on play: say "Each has {FAILS}."',
    "a label": HUNTERS
    + 'black "Dart":\n  on play:\n    choose _one from others, showing "{_one}: {FAILS}"',
    "a prompt": HUNTERS
    + 'black "Dart":\n  on play:\n    choose _one from others, asking "Who gets {FAILS}?"',
    "a changed card": HUNTERS + 'change "Handgun":\n  after attack by you: heal FAILS from you',
    "a character": HUNTERS + 'character "Zed" like "Allie":\n  after start_turn: say "{FAILS}"',
    "a dear card": VILLAINS
    + 'effect "Tax":\n  deck: "Ursula"\n  cost: 6\n  on play: say "Each pays {FAILS}."',
    "a card of Fate": VILLAINS
    + 'hero "Bard":\n  deck: "Jafar"\n  strength: 2\n  on play: say "He sings {FAILS}."',
    "a status": 'pack "Mine" for my-game\ncard "Gem":\n  on play: earn 1\n'
    + 'after earn:\n  until win:\n    modify you.status to "{FAILS}"',
}


@pytest.mark.parametrize("text", BROKEN.values(), ids=BROKEN)
def test_what_fails_in_play_is_found_with_its_line(text, write, cardwright):
    run = cardwright("check", write("a.rules", text.replace("FAILS", FAILS)), "--format", "json")
    (error,) = (one for one in json.loads(run.out)["diagnostics"] if one["severity"] == "error")
    assert run.status == 1 and error["message"] == "a number was divided by 0"
    assert error["line"] == text.count("\n") + 1 and "trial game" in error["hint"]


def test_a_card_that_only_one_size_of_table_uses_is_played(write, cardwright):
    rare = 'card "Rare":\n  copies_used: if count(players) == 3 then 1 else 0\n'
    write("my-game/more.rules", f'{rare}  on play: say "{{{FAILS}}}"\n')
    assert "trial game of 3 players" in cardwright("check", "my-game").out


def test_one_card_of_a_games_own_folder_is_found_and_always_in_the_same_way(write, cardwright):
    fillers = "".join(f'card "Filler {n}" x9:\n  on play: earn 1\n' for n in range(20))
    write("my-game/more.rules", f'{fillers}card "Dud":\n  on play: say "{{{FAILS}}}"\n')
    run = cardwright("check", "my-game")
    assert run.status == 1 and "more.rules:42" in run.out
    assert cardwright("check", "my-game") == run


def test_the_rules_of_test_files_take_no_part(write, cardwright):
    write("my-game/testing/odd.rules", f'after earn: say "{{{FAILS}}}"')
    assert cardwright("check", "my-game") == (0, "No mistakes found.\n", "")


def test_a_card_that_could_not_be_played_is_named(write, cardwright, monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_DECISIONS", 300)
    text = VILLAINS + 'effect "Moon":\n  deck: "Ursula"\n  cost: 900\n  on play: gain 1'
    run = cardwright("check", write("a.rules", text))
    assert run.status == 0 and "worth a test: Moon." in run.out


@pytest.mark.parametrize("pack", ["night-market", "snow-queen"])
def test_every_card_of_a_fan_pack_is_played(pack, cardwright):
    assert cardwright("check", pack) == (0, "No mistakes found.\n", "")
