"""A remembered value, or a verb skipped as idle, follows every sort of change."""

import pytest


def said(game):
    return [str(line.text) for line in game.view(None).log][1:]


CHANGES = {
    "a field": ("value wealth: number = you.coins", "you.coins = 1"),
    "a zone": (
        'card "Cup"\nvalue wealth: number = count(you.table)',
        'put "Cup" into you.table',
    ),
    "a zone held in a value": (
        'card "Cup"\nvalue place: zone of card = you.table\nvalue wealth: number = count(place)',
        'put "Cup" into you.table',
    ),
    "a modifier coming into play": (
        'value wealth: number = 0\ncard "Cup":\n  modify wealth by 1',
        'put "Cup" into you.table',
    ),
    "a lasting effect": (
        "value wealth: number = 0",
        "until wait: modify wealth by 1",
    ),
    "a modifier's guard": (
        "value wealth: number = 0\nwhile first(players).coins > 0: modify wealth by 1",
        "you.coins = 1",
    ),
    "the active player": (
        "value wealth: number = 0\nmodify wealth by you.seat - 1",
        "give_turn to you.left",
    ),
    "the past": (
        'verb knock: say "" to []\nvalue wealth: number = if happened(knock) then 1 else 0',
        "knock",
    ),
    "a kind": (
        'kind gem is card\ncard "Cup"\nvalue wealth: number = count(all(gem))',
        'recast "Cup" as gem',
    ),
    "a new thing": (
        'card "Cup"\nvalue wealth: number = count(all(card)) - 1',
        'create "Cup" into you.table',
    ),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_value_follows(yard, change):
    rules, statement = CHANGES[change]
    run = f'verb run by (you: player):\n  say "{{wealth}}"\n  {statement}\n  say "{{wealth}}"'
    assert said(yard(f"{rules}\n{run}\n")) == ["0", "1"]


def test_a_modifier_follows_its_card_to_another_player(yard):
    game = yard("""
        card "Cup":
          modify you.coins by 1
        verb run by (you: player):
          put "Cup" into you.table
          say "{you.coins} {you.left.coins}"
          put "Cup" into you.left.table
          say "{you.coins} {you.left.coins}"
    """)
    assert said(game) == ["1 0", "0 1"]


def test_a_value_follows_an_ignored_rule(yard):
    game = yard("""
        value wealth: number = 0
        rule "Wages": modify wealth by 1
        card "Strike":
          ignore "Wages"
        verb run by (you: player):
          say "{wealth}"
          put "Strike" into you.table
          say "{wealth}"
    """)
    assert said(game) == ["1", "0"]


def test_forks_remember_apart(yard):
    game = yard("""
        value wealth: number = sum(players.coins)
        verb run by (you: player):
          say "{wealth}"
          choose amount from [3, 4]
          you.coins = amount
          wait
          say "{wealth}"
    """)
    fork = game.fork()
    for step in range(2):
        game.choose(0)
        fork.choose(1 - step)
    assert (said(game), said(fork)) == (["0", "3"], ["0", "4"])


@pytest.mark.parametrize("log", [True, False])
def test_an_idle_verb_wakes_for_work_and_for_hooks(yard, log):
    game = yard(
        """
        verb tax:
          for each player in players where it.coins > 5: player.coins = 5
        card "Cup":
          after tax: you.left.coins += 1
        verb run by (you: player):
          repeat 3 times:
            tax
            you.coins += 3
          tax
          put "Cup" into you.table
          tax
          tax
        """,
        log=log,
    )
    assert [player["coins"] for player in game.view(0).to_dict()["players"]] == [5, 2]


def test_a_goal_is_noticed_when_its_card_changes_hands(yard):
    game = yard("""
        card "Cup":
          win "Rich." when you.coins > 0
        verb run by (you: player):
          you.left.coins = 1
          put "Cup" into you.table
          repeat 2 times:
            check_goals
            put "Cup" into you.left.table
    """)
    assert game.winners == [1]


@pytest.mark.parametrize("step", ['put "Cup" into you.table', 'create "Cup" into you.table'])
def test_a_card_hears_the_built_in_verb_that_brings_it_into_play(yard, step):
    game = yard(f"""
        card "Cup":
          after {step.split()[0]} into you.table: say "Here."
        verb run by (you: player):
          {step}
          wait
    """)
    assert said(game) == ["Here."]
