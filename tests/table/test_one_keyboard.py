"""Sharing a keyboard gives nothing away."""

import re

import pytest

from interpreter import load
from interpreter.referee import Seating, Table
from repl.table.language import ENGLISH
from repl.table.local_game import LocalGame
from repl.table.render import text
from tests.explain.support import sandbox_rules
from tests.table.support import ORCHARD, Script, play, table_of


def test_each_screen_holds_one_seats_secrets():
    lines = ["", "eat", "secrets", "back", "rest", "", "eat", "secrets"]
    console = play(*lines, humans=2, is_screen=True)
    screens = ["\n".join(screen) for screen in console.screens]
    holds = [("Red Apple" in one, "Quince" in one, "Pass the keyboard" in one) for one in screens]
    public = (False, False, True)
    assert holds == [public, (True, False, False), public, (False, True, False), (False,) * 3]


def test_history_and_completion_are_each_seats_own():
    seen = []

    def look(prompt):
        seen.append((prompt.history, [one.text for one in prompt.suggest("")]))
        return "1"

    play("", "eat", look, "", "eat", look, humans=2, is_screen=True)
    assert seen[0][0] != seen[1][0]
    assert seen[1][1] == ["Quince", "Medlar", "Sing"]


def onlookers_screens(first):
    """Everyone attacks when they can and otherwise passes, as far as the first death."""
    cast = [first, "Franklin", "Vampire", "George"]
    table, secret_offers = table_of("shadow-hunters", 4, 4, 3, cast), []

    def answer(prompt):
        decision = table.game.decision
        if prompt.history is None:
            return "quit" if table.game.turn > 24 else ""
        secret_offers.extend(key for key in decision.keys if key.startswith("Counterattack"))
        attacks = [at for at, key in enumerate(decision.keys) if key.startswith("Attack")]
        return str(local.seats[decision.seat].numbers[attacks[0] if attacks else -1])

    console = Script(iter(lambda: answer, None))
    local = LocalGame(table, console, ENGLISH)
    local.play()
    screens = [one for one in console.screens if any("Pass the keyboard" in row for row in one)]
    return screens[:20], secret_offers


def test_who_is_handed_the_keyboard_does_not_tell_a_role():
    with_offers, offers = onlookers_screens("Werewolf")
    without, none = onlookers_screens("Wight")
    assert offers and not none
    assert len(without) == 20
    assert with_offers == without


def missed_attack(attacker, target, takes=()):
    """Who is handed the keyboard, and what is asked, from the attack to the next turn."""
    rules = sandbox_rules("shadow-hunters")
    game = rules.new_game(5, 1, [attacker, target, "Franklin", "Vampire", "George"], first=0)
    handed, asked = [], []
    while not game.decision.keys[0].startswith("Use the"):
        game.choose(len(game.decision.options) - 1)
    game.execute("p2.area = p1.area\np2.damage = 3")
    table = Table(game, Seating.of(5, 5))
    is_attacking = False

    def answer(prompt):
        nonlocal is_attacking
        if prompt.history is None:
            handed.extend([text.plain(prompt.label)] * is_attacking)
            return ""
        seat = local.seats[table.waiting_for]
        keys = [option.key for option in seat.options]
        if seat.view.turn > 1:
            return "quit"
        if keys[0].startswith("Attack"):
            table.game.state.rolls, is_attacking = (3, 3), True
            return str(seat.numbers[0])
        asked.extend(key.partition(":")[0] for key in keys if is_attacking and key != "Pass")
        return next((one for one in takes if one in "".join(keys)), str(seat.numbers[-1]))

    local = LocalGame(table, Script(iter(lambda: answer, None)), ENGLISH)
    local.play()
    seats = [int(one.split()[1][0]) for one in handed if one.startswith("Player")]
    return seats, asked, [line.text for line in table.game.view(None).log]


@pytest.mark.parametrize("attacker", ["Wight", "Valkyrie", "Charles"])
@pytest.mark.parametrize("target", ["Gregor", "Allie", "Werewolf"])
def test_a_missed_attack_takes_two_hand_overs_whoever_they_are(attacker, target):
    seats, asked, _ = missed_attack(attacker, target)
    assert seats[:3] == [2, 1, 2]  # the third is for the next turn
    assert ("Horn of War Outbreak" in asked) == (attacker == "Valkyrie")
    assert ("Mother's Love" in asked) == (target == "Allie")
    assert ("Counterattack" in asked) == (target == "Werewolf")
    assert seats == missed_attack("Wight", "Gregor")[0]


def test_an_answer_given_early_holds_unless_the_other_player_acts():
    _, asked, log = missed_attack("Valkyrie", "Allie", ["Horn"])
    assert asked.count("Horn of War Outbreak") == 1 and "Player 1 uses Horn of War Outbreak!" in log
    seats, asked, _ = missed_attack("Valkyrie", "Allie", ["Mother"])
    assert asked.count("Horn of War Outbreak") == 2
    assert seats == missed_attack("Wight", "Allie", ["Mother"])[0]


def test_a_second_secret_question_costs_no_further_hand_over(tmp_path):
    def hand_overs(questions):
        pack = tmp_path / "whisper.rules"
        pack.write_text(
            'pack "Whisper" for orchard\nafter set_up:\n  private_moment for players\n'
            f'  repeat {questions} times:\n    offer by nth(players, 2), asking "Whisper?":\n'
            '      "Whisper": pass\n'
        )
        table = Table(load(ORCHARD, [pack]).new_game(3, 1), Seating.of(3, 3))

        def answer(prompt):
            is_done = table.game.decision.prompt == "What do you do?"
            return "" if prompt.history is None else "quit" if is_done else "pass"

        console = Script(iter(lambda: answer, None))
        LocalGame(table, console, ENGLISH).play()
        return re.findall(r"Pass the keyboard to Player (\d)", console.all)

    assert hand_overs(2) == hand_overs(0) == ["1", "2", "3", "1"]


@pytest.mark.parametrize(("game", "players"), [("shadow-hunters", 4), ("villainous", 3)])
@pytest.mark.parametrize("columns", [40, 80, 140])
def test_every_line_fits(game, players, columns):
    console = play(*["1"] * 40, "board", "help", game=game, players=players, columns=columns)
    widest = max(text.cells(line) for reply in console.replies for line in reply)
    assert widest == columns


def test_a_condition_in_the_hand_does_not_show_in_the_hand_overs():
    def hand_overs(card):
        game = sandbox_rules("villainous").new_game(2, 1, ["Ursula", "Prince John"])
        game.execute(f'put p2.hand into p2.deck.cards\nput "{card}" into p2.hand\np1.power = 6')
        table = Table(game, Seating.of(2, 2))

        def answer(prompt):
            if prompt.history is None:
                return ""
            options = local.seats[table.waiting_for].options
            return "quit" if table.game.turn > 1 and len(options) > 2 else str(len(options))

        console = Script(iter(lambda: answer, None))
        local = LocalGame(table, console, ENGLISH)
        local.play()
        return re.findall(
            r"Pass the keyboard to Player (\d)", console.all
        ), "step in" in console.all

    assert hand_overs("Greed") == (["1", "2", "1", "2"], True)
    assert hand_overs("Rhino Guards") == (["1", "2", "1", "2"], False)
