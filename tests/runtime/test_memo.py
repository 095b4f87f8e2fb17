"""A remembered value, or a verb skipped as idle, follows every sort of change."""

import pytest

from interpreter import PlayError
from interpreter.runtime.compiled.layout import ZONE
from interpreter.runtime.state.game_state import Tracer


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


def coins(game):
    return [player["coins"] for player in game.view(0).to_dict()["players"]]


IDLE_BODIES = {
    "a local": "let rich = players where it.coins > 5\n  rich.coins = 5",
    "a loop": "repeat while active.coins > 5: active.coins -= 1",
    "a local that changes": (
        "let rich = players where it.coins > 5\n"
        "  repeat while rich:\n"
        "    rich.coins = 5\n"
        "    rich -= first(rich)"
    ),
}


@pytest.mark.parametrize("body", IDLE_BODIES)
def test_an_idle_verb_wakes_through(yard, body):
    run = "verb run by (you: player):\n  repeat 3 times:\n    tax\n    you.coins += 3\n  tax"
    assert coins(yard(f"verb tax:\n  {IDLE_BODIES[body]}\n{run}\n", log=False)) == [5, 0]


WAKINGS = {
    "its condition": ("you.table", "you.coins = 1"),
    "its owner": ("you.left.table", 'you.coins = 1\n  lull\n  put "Cup" into you.table'),
}


@pytest.mark.parametrize("change", WAKINGS)
def test_a_dormant_ability_is_offered_after_a_change_of(yard, change):
    place, statements = WAKINGS[change]
    game = yard(
        'verb lull:\n  for each you in players:\n    offer, asking "Well?":\n      else: stop\n'
        'card "Cup":\n  may use "Drink" during lull if you.coins > 0: you.coins += 10\n'
        f'verb run by (you: player):\n  put "Cup" into {place}\n  lull\n  {statements}\n  lull\n',
        log=False,
    )
    assert list(map(str, game.decision.options)) == ["Drink (Cup)", "Pass"]
    game.choose(0)
    assert coins(game) == [11, 0]


def test_one_goal_is_noticed_while_another_stays_unmet(yard):
    game = yard("""
        each player:
          win "Well stocked." when count(table) > 3
          win "Rich." when coins > 1
        verb run by (you: player):
          repeat 3 times:
            check_goals
            you.left.coins += 1
    """)
    assert (game.winners, coins(game)) == ([1], [0, 2])


def test_what_is_the_same_for_every_item_is_read_afresh_for_each_list(yard):
    game = yard("""
        verb run by (you: player):
          repeat 2 times:
            let rich = [0, 1, 2] where it >= you.coins
            say "{count(rich)}"
            you.coins += 2
    """)
    assert said(game) == ["3", "1"]


def test_a_thing_of_another_kind_has_an_empty_value(yard):
    game = yard("""
        kind gem is card:
          value shine: number = worth
          value glow: number = 7
        gem "Ruby"
        card "Cup"
        verb run by (you: player):
          say "{sum(all(card).shine)} {sum(all(card).glow)}"
    """)
    assert said(game) == ["1 7"]


def test_a_new_thing_is_listed_only_under_its_own_kinds(yard):
    game = yard("""
        kind gem is card
        gem "Ruby"
        card "Cup"
        verb run by (you: player):
          for each model in ["Cup", "Ruby", "Cup"]:
            say "{count(all(card))} {count(all(gem))}"
            create model into you.table
    """)
    assert said(game) == ["2 1", "3 1", "4 2"]


KEPT = """
    kind bag:
      inside: zone of card
    kind tray:
      lying: zone of card
    bag "Sack"
    tray "Salver"
    card "Cup"
    each card:
      value bagged: number = count(all(bag) where it == (if holder is bag then holder else nothing))
"""


@pytest.mark.parametrize(
    ("first", "change"),
    [
        ("pass", 'put "Cup" into "Sack".inside'),
        ('put "Cup" into "Salver".lying', 'recast "Salver" as bag'),
        ('recast "Salver" as bag', 'put "Cup" into "Salver".lying'),
    ],
)
def test_a_value_follows_the_kind_of_its_holder(yard, first, change):
    told = 'say "{"Cup".bagged}"'
    steps = "".join(f"      {step}\n" for step in (first, told, change, told))
    assert said(yard(f"{KEPT}    verb run by (you: player):\n{steps}")) == ["0", "1"]


@pytest.mark.parametrize("to", ["you.hand", "you.table", "heap", '"Sack".inside'])
@pytest.mark.parametrize(
    "start", ["pass", "put all(card) into pile", "put all(card) into you.hand"]
)
def test_a_pile_moves_as_its_cards_would_one_by_one(yard, start, to):
    rules = f"""
        kind bag:
          inside: zone of card
        bag "Sack"
        card "Cup" x6:
          while this in heap: modify you.coins by 1
        pile: zone of card
        heap: zone of card
        verb run by (you: player):
          put "Sack" into you.left.spare
          {start}
          {{}}
          wait
        each player:
          spare: zone of bag
    """
    together, singly = (
        yard(rules.format(move)).state
        for move in (f"put all(card) into {to}", f"for each one in all(card): put one into {to}")
    )
    assert together.columns[ZONE:] == singly.columns[ZONE:]
    assert list(map(len, together.live)) == list(map(len, singly.live))


def test_a_pile_cannot_go_into_one_of_its_own(yard):
    with pytest.raises(PlayError, match="held-by-itself"):
        yard("""
            card "Cup" x6
            each card:
              inside: zone of card
            verb run by (you: player): put all(card) into last(all(card)).inside
        """)


def test_a_fault_names_the_verbs_that_had_no_frames_yet(yard):
    rules = """
        verb share by (you: player) gives number: give 6 / you.coins
        verb pay by (you: player):
          you.left.coins = (share by you)
        verb run by (you: player):
          pay by you
    """
    told = []
    for tracer in (None, Tracer()):
        with pytest.raises(PlayError) as caught:
            yard(rules, tracer=tracer)
        told.append(str(caught.value))
    assert told[0] == told[1]
    assert all(f'in "{verb}"' in told[0] for verb in ("share", "pay", "run"))


def test_an_option_that_changes_nothing_itself_depends_on_what_follows(yard):
    game = yard("""
        verb pick gives number:
          choose number from [1, 2, 3]
          give number
        verb run by (you: player):
          choose one:
            "Three": require (pick) == 3
            "Four": require (pick) == 4
            "Neither": pass
    """)
    assert game.decision.keys == ("Three", "Neither")


def test_a_value_so_far_is_never_kept(yard):
    game = yard("""
        card "Big" x2:
          worth: 5
        card "Cap":
          modify (heavy where it.worth > 2).worth to 2
        value heavy: list of card = all(card) where it.worth > 2
        verb run by (you: player = you):
          put all(card) into you.table
          say "{you.table.worth}; {count(heavy)}; {you.table.worth}"
    """)
    assert game.view(0).log[1].text == "2, 2, 1; 0; 2, 2, 1"
