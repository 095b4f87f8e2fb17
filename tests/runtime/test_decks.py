"""Families of cards, kinds with several parents, copies by number of players, and stacked zones."""

import pytest

from interpreter.errors import PlayError, RulesError

RUN = "\nverb run by (you: player):\n  "
KINDS = "kind red is card\nkind blue is card\n"


def log(game, seat=0):
    return [line.text for line in game.view(seat).log][1:]


@pytest.mark.parametrize(
    "rules, message",
    [
        ('card "{worth} {suit}":\n  worth: 1, 2', 'no values are given for "suit"'),
        ('card "{worth}":\n  worth: 1, range(1, 3)', '"1" is given twice'),
        ('card "{worth}":\n  worth: range(3, 1)', "cannot be counted out"),
        ('card "{worth}":\n  worth: 1, 1 + 1', "cannot be put in a name"),
        ('card "{worth}":\n  worth: []', "no values"),
        ('card "{worth}":\n  worth: range(1, 99999999)', "would declare more than"),
        ('card "{worth}":\n  worth: "a", "b"', "a number is needed"),
        (f"{KINDS}kind both is red and rde", "no kind of thing"),
        (f"{KINDS}kind both is red and card", "repeats another"),
        (f"{KINDS}kind both is red and player", "one sort of thing"),
        (f"{KINDS}kind a is red and b\nkind b is blue and a", "a kind of itself"),
        (f'{KINDS}kind both is red and blue\nred "Rose"\nsky: blue = "Rose"', "a blue is needed"),
        ("total: number, stacked", "only applies to a zone"),
    ],
)
def test_a_mistake_is_explained(yard_rules, rules, message):
    with pytest.raises(RulesError, match=message):
        yard_rules(f"{rules}{RUN}pass")


def test_a_kind_has_the_abilities_of_each_parent_and_the_first_ones_defaults(yard):
    rules = """
kind red is card:
  worth = 2
  on tap: say "Red."
kind blue is card:
  worth = 3
  on tap: say "Blue."
kind both is red and blue
both "Plum"
verb tap (card: card): resolve card
"""
    game = yard(f'{rules}{RUN}tap "Plum"\n  say "{{sum(all(blue).worth)}}"')
    assert log(game) == ["Red.", "Blue.", "2"]


def test_a_card_hidden_as_one_of_its_kinds_is_hidden_as_the_other(yard):
    rules = f"""{KINDS}
kind both is red and blue
both "{{worth}}":
  worth: 1, 2
each player:
  reds: zone of red, seen by owner
verb weigh (card: blue): say "{{card.worth}}"
"""
    game = yard(
        f"{rules}{RUN}put all(red) into you.reds\n  shuffle you.reds\n  weigh first(you.reds)"
    )
    assert log(game, 1) == ["?"] != log(game, 0)


def test_spare_copies_are_left_out_of_lists_too(yard):
    rules = 'card "Ant" x5:\n  copies_used: count(players)\nants: list of card = ["Ant"]'
    assert log(yard(f'{rules}{RUN}say "{{count(ants)}} {{count(all(card))}}"')) == ["2 2"]


def test_more_copies_cannot_be_used_than_there_are(yard):
    with pytest.raises(PlayError, match='2 players would use 6 copies of "Ant"'):
        yard(f'card "Ant" x5:\n  copies_used: 3 * count(players){RUN}pass')


@pytest.mark.parametrize(
    "option, change, offered",
    [("", 1, 4), (", stacked", 1, 2), (", stacked", 7, 3)],
    ids=["not stacked", "alike", "one has changed"],
)
def test_copies_in_a_stacked_zone_are_one_option(yard, option, change, offered):
    rules = f'card "Ant" x3\ncard "Bee"\nshop: zone of card{option}'
    steps = f'put all(card) into shop\n  let ant = copy("Ant", 2)\n  ant.worth = {change}'
    game = yard(f"{rules}{RUN}{steps}\n  choose _card from shop")
    assert len(game.decision.options) == offered
