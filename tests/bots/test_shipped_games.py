"""The bots in the shipped games. tests/benchmarks/bots.py measures how well they play."""

import pytest

from interpreter import Rules, load
from interpreter.project.discovery import read_bundle, shipped_rules
from tests.bots.playing import first_answer, play


@pytest.fixture(scope="module")
def sandbox():
    return Rules.from_bundle(read_bundle("shadow-hunters"), sandbox=True)


def asking(question, reader, by):
    card = f'"Hermit\'s {question}"'
    return [
        f"put {card} into {by}.reading",
        f"pass_card {card} to {reader} by {by}",
        f"put {card} into {card}.deck.discards",
    ]


def attacks_after(sandbox, cast, statements, seeds=12):
    """Whom p1 attacks, for several seeds, once those statements have run."""
    game = sandbox.new_game(4, 1, cast)
    game.execute('living.area = "Church"')
    for statement in statements:
        game.execute(statement)
    game.execute("offer_attack by p1")
    return [first_answer(game, "greedy", seed).rpartition(" ")[2] for seed in range(seeds)]


@pytest.mark.parametrize(
    ("cast", "enemy"),
    [
        (["Emi", "George", "Vampire", "Wight"], "p3"),
        (["Emi", "Wight", "Vampire", "George"], "p2"),
    ],
)
def test_a_bot_attacks_the_enemy_that_its_hermit_card_found(sandbox, cast, enemy):
    asked = [*asking("Spell", enemy, by="p1"), f"{enemy}.damage = 0"]
    assert attacks_after(sandbox, cast, asked).count(enemy) >= 8


def test_a_bot_spares_the_friend_that_its_hermit_card_found(sandbox):
    cast = ["Emi", "George", "Vampire", "Wight"]
    asked = asking("Spell", "p2", by="p1")
    attacks = attacks_after(sandbox, cast, asked, seeds=48)
    assert attacks.count("p3") + attacks.count("p4") >= 42  # 32 by chance; Unknown may lie


def test_a_bot_learns_nothing_from_another_players_hermit_card(sandbox):
    asked = asking("Spell", "p2", by="p3")
    one = attacks_after(sandbox, ["Emi", "George", "Vampire", "Wight"], asked)
    asked = asking("Slap", "p2", by="p3")
    assert one == attacks_after(sandbox, ["Emi", "Wight", "Vampire", "George"], asked)
    assert "p2" in one


def test_a_bot_strikes_back_at_whoever_keeps_attacking_it(sandbox):
    cast = ["Emi", "George", "Vampire", "Wight"]
    assert attacks_after(sandbox, cast, ["p4.attacked = [p1, p1, p1]"]).count("p4") >= 7


def test_greedy_beats_random_at_crazy_eights(shipped):
    games = [shipped("crazy-eights").new_game(2, seed) for seed in range(6)]
    for game in games:
        play(game, ["random", "greedy"])
    assert sum(game.winners == [1] for game in games) >= 5


def test_a_fan_villain_with_no_score_still_wins():
    rules = load("villainous", [shipped_rules() / "villainous/templates/villain"])
    game = rules.new_game(2, 1, ["My Villain", "Ursula"], turn_cap=80, log=False)
    play(game, ["greedy", "random"])
    assert game.winners == [0]
