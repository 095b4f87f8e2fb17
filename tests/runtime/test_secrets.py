"""Nothing reaches a seat unless it follows from what the seat knows, or is told on purpose.

Each case is played twice: the second player holds the Ace, worth 5, or the Two, worth 2.
"""

import textwrap
from collections import Counter

import pytest

from interpreter import PlayError, load

TABLE = """
card "Ace":
  worth: 5
card "Two":
  worth: 2
{more}
pile: zone of card, seen by nobody
each player:
  stash: number = 0, at least 0, at most 3, seen by this
  value total: number = sum(hand.worth)
value rival: player = last(players)
value held: card = first(rival.hand)
verb poke (target: player):
  target.coins += 1
verb announce (news: text):
  say "{{news}}"
replace verb set_up:
  put all(card) into pile
  shuffle pile
  put first(pile where it == "{card}") into rival.hand
  rival.stash = {stash}
verb run by (you: player):
{body}
  wait
"""


@pytest.fixture
def twins(yard):
    def started(body, more=""):
        body = textwrap.indent(textwrap.dedent(body).strip(), "  ")
        cases = ({"card": "Ace", "stash": 3}, {"card": "Two", "stash": 1})
        return [yard(TABLE.format(body=body, more=more, **case)) for case in cases]

    return started


def said(game, seat):
    return [str(line.text) for line in game.view(seat).log]


def options(game):
    return [str(option) for option in game.decision.options]


LINES = {
    'say "It is {held.name}."': ("It is ?.", "It is Ace."),
    'say "Worth {held.worth + 1} to {rival}."': ("Worth ? to Player 2.", "Worth 6 to Player 2."),
    'say "{rival.total} in {count(rival.hand)}."': ("? in 1.", "5 in 1."),
    'say "Stash: {rival.stash}."': ("Stash: ?.", "Stash: 3."),
    'let n = held.worth\nlet m = n * 2\nsay "Twice: {m}."': ("Twice: ?.", "Twice: 10."),
    'announce "Worth {held.worth}."': ("Worth ?.", "Worth 5."),
    'say "So {if held.worth > 3 then "high" else "low"}."': ("So ?.", "So high."),
    'let n = 0\nif held.worth > 3: n = 1\nsay "High: {n}."': ("High: ?.", "High: 1."),
    'let n = 0\nfor each c in rival.hand where it.worth > 3: n += 1\nsay "{n}."': ("?.", "1."),
    'say "Rich: {players where it.total > 3}."': ("Rich: ?.", "Rich: Player 2."),
    'say "Has it: {"Ace" in rival.hand}."': ("Has it: ?.", "Has it: yes."),
    'say "{"Ace".holder is card} {"Ace".worth}."': ("no 5.", "no 5."),
    'held.worth += 1\nsay "{"Ace".worth}."': ("?.", "6."),
    'say "Owner: {"Ace".owner}."': ("Owner: ?.", "Owner: Player 2."),
    'say "{held.worth > 3 and you.coins > 0}."': ("no.", "no."),
    'say "Worth {(appraise held)}."': ("Worth ?.", "Worth 5."),
    'say "Able: {can (need held)}."': ("Able: ?.", "Able: yes."),
}
VERBS = """
verb appraise (card: card) gives number:
  if card.worth > 3: give 5
  give 0
verb need (card: card):
  require card.worth > 3
  rival.coins += 1
"""


@pytest.mark.parametrize("body", LINES)
def test_a_line_hides_what_its_reader_cannot_know(twins, body):
    one, other = twins(body, VERBS)
    assert (said(one, 0), said(one, 1)) == tuple([line] for line in LINES[body])
    assert said(other, 0) == said(one, 0) == said(one, None)


@pytest.mark.parametrize(
    "body",
    [
        'say "Worth {held.worth}." to you',
        'show held\nsay "Worth {held.worth}."',
        'let n = held.worth\nshow held\nsay "Worth {n}."',
        'say "Worth {openly(held.worth)}."',
        'let n = held.worth\nyou.coins += n\nsay "Worth {n}."',
        'let found = first(rival.hand where it.worth > 3)\nshow found\nsay "Worth {found.worth}."',
    ],
)
def test_a_secret_can_be_told_on_purpose(twins, body):
    assert said(twins(body)[0], 0) == ["Worth 5."]


BOTH = ["Player 1", "Player 2"]
QUESTIONS = {
    "choose p from players\nrequire p.total > 3\npoke p": ["Player 2"],
    "choose p from players where it.total < 3\npoke p": BOTH,
    "let poor = players where it.total < 3\nchoose p from poor\npoke p": BOTH,
    "choose p from players\nif p.stash > 2: require no\npoke p": BOTH,
    "choose p from players\nchoose c from p.hand where it.worth > 3\nshow c": ["Player 2"],
    "choose p from players\nshow first(p.hand where it.worth > 3)": ["Player 2"],
    "choose p from players\nrequire p.total > 3 and p.coins > 0 or p == you\npoke p": ["Player 1"],
    "choose n from 1 to rival.stash\nyou.coins = n": ["1", "2", "3"],
    "choose n from 4 to held.worth\nyou.coins = n": ["4", "5"],
    'choose word from rival.hand.name\nsay "{word}"': ["Ace", "Two"],
    'choose guess from all(card)\nsay "{guess}"': ["Ace", "Two"],
    "choose 1 picks from players where it.total > 3\npoke picks": ["Player 2"],
    'choose one:\n  "High" if held.worth > 3: poke you\n  "Any": poke you': ["High", "Any"],
    'choose p from players, showing "{p}: {p.total}"\npoke p': ["Player 1: 0", "Player 2: ?"],
    'choose one:\n  "Take {held.worth}": poke you\n  "No": poke you': ["Take ?", "No"],
}


@pytest.mark.parametrize("body", QUESTIONS)
def test_options_follow_from_what_the_chooser_knows(twins, body):
    assert [options(game) for game in twins(body)] == [QUESTIONS[body]] * 2


def test_a_prompt_hides_a_secret(twins):
    for game in twins('choose p from players, asking "Beat {held.worth}?"\npoke p'):
        assert str(game.decision.prompt) == "Beat ??"


@pytest.mark.parametrize("test", [" where it.total < 3", "\nrequire p.total < 3"])
def test_an_option_that_was_in_doubt_fails_in_the_open(twins, test):
    rich, poor = twins(f"choose p from players{test}\npoke p")
    for game in (rich, poor):
        game.choose(1)
    assert [game.view(0).to_dict()["players"][1]["coins"] for game in (rich, poor)] == [0, 1]
    assert (said(rich, 0), said(rich, 1)) == (["That comes to nothing."], [])


def test_a_card_can_mean_to_tell(twins):
    games = twins("choose p from openly(players where it.total < 3)\npoke p")
    assert list(map(options, games)) == [["Player 1"], BOTH]


def test_options_that_cannot_be_hidden_are_refused_with_the_fix(twins):
    with pytest.raises(PlayError, match=r"(?s)secret-told.*openly"):
        twins(
            "choose n from 1 to rival.debt\nyou.coins = n",
            "each player:\n  debt: number, seen by this",
        )


def ace_with(ability):
    return f'change "Ace":\n  while this in you.hand:\n    {ability}\n'


@pytest.mark.parametrize(
    ("ability", "needed"),
    [
        ("forbid poke you", "yes"),
        ("modify you.coins by 1", "p.coins == 0"),
        ("modify you.coins by 1", "p.coins > 0 or p == you"),
    ],
)
def test_a_hidden_cards_ability_takes_no_option_away(twins, ability, needed):
    games = twins(f"choose p from players\nrequire {needed}\npoke p", ace_with(ability))
    assert list(map(options, games)) == [BOTH, BOTH]


def test_a_number_that_a_hidden_card_might_change_is_unknown(twins):
    games = twins('say "{you.coins} and {rival.coins}."', ace_with("modify you.coins by 1"))
    assert [said(game, 0) for game in games] == [["0 and ?."]] * 2


@pytest.mark.parametrize(
    ("body", "more"),
    [
        ("poke rival", ace_with('may use "Dodge" before poke you: you.coins += 9')),
        ("poke rival", ace_with("after poke you:\n      may choose _n from 1 to 2")),
        ("may choose c from rival.hand where it.worth > 3 by rival\nshow c", ""),
    ],
)
def test_a_seat_has_a_private_moment_whether_or_not_it_is_asked(twins, body, more):
    asked, unasked = twins(body, more)
    assert (asked.decision.seat, unasked.decision is None or unasked.decision.seat) in (
        (1, 0),
        (1, True),
    )
    assert asked.view(0).private_moments == unasked.view(0).private_moments == (1,)


def test_a_seat_can_count_its_own_deck(yard):
    game = yard("""
        card "Ace"
        card "Two"
        each player:
          deck: zone of card, seen by nobody
        verb run by (you: player):
          put all(card) into you.table
          put you.table into you.deck
          shuffle you.deck
          choose one:
            "Has the Ace" if "Ace" in you.deck: wait
            "Has no Two" if not (you.deck where it == "Two"): wait
            "Ace on top" if first(you.deck) == "Ace": wait
            "Two on top" if first(you.deck) == "Two": wait
    """)
    assert options(game) == ["Has the Ace", "Ace on top", "Two on top"]


def test_the_board_shows_no_number_that_it_cannot_know(twins):
    board = """
verb show_board:
  board_panel "Hands"
  for each p in players:
    let total = p.total
    board_row ["{p} {total} {p.stash}"]
    if p.total > 3: board_cell "rich"
    else: board_cell "poor"
"""
    for game in twins("pass", board):
        rows = [[str(cell.lines[0]) for cell in row] for row in game.view(0).board[0].rows]
        assert rows == [["Player 1 0 0", "poor"], ["Player 2 ? ?"]]


DUEL = """
verb pick by (you: player) gives number:
  choose sign from 1 to 3
  give sign
verb answer (sign: number):
  choose reply from 1 to 3 by rival
  rival.coins = if reply == sign then 1 else 0
"""
UNTOLD = {
    "a result": "let sign = (pick by you)\nanswer sign",
    "a roll": "let sign = d3\nwait\nanswer sign",
    "a branch": "let sign = 0\nchoose one:\n"
    '  "A": sign = 1\n  "B": sign = 2\n  "C": sign = 3\nanswer sign',
    "an argument": 'choose one:\n  "A": answer 1\n  "B": answer 2\n  "C": answer 3',
    "an effect": "choose sign from 1 to 3\nuntil poke: modify you.coins by sign * 0\nanswer sign",
    "a line that does not tell it": 'choose sign from 1 to 3\nsay "{you} has picked."\nanswer sign',
}


def wins_in_guesses(game):
    """For each reply, in how many of the second player's guesses it matches."""
    found = Counter()
    for seed in range(30):
        for reply in range(3):
            guess = game.resample(1, seed)
            guess.choose(reply)
            found[reply] += guess.view(1).to_dict()["players"][1]["coins"]
    return found


@pytest.mark.parametrize("case", UNTOLD)
def test_a_guess_holds_no_untold_answer_or_roll(twins, case):
    game, spreads = twins(UNTOLD[case], DUEL)[0], []
    for index in range(2):
        played = game.rules.new_game(seed=index * 2 + 1)
        played.choose(index)
        spreads.append(wins_in_guesses(played))
    assert spreads[0] == spreads[1] and max(spreads[0].values()) < 20


def test_a_guess_keeps_an_answer_that_was_told(twins):
    game = twins('choose sign from 1 to 3\nsay "It is {sign}."\nanswer sign', DUEL)[0]
    game.choose(2)
    assert +wins_in_guesses(game) == {2: 30}


def test_a_guess_does_not_move_a_card_that_is_known_by_name(twins):
    game = twins("choose guess from all(card)\nyou.coins = if guess in rival.hand then 1 else 0")[0]
    hits = 0
    for seed in range(40):
        guess = game.resample(0, seed)
        guess.choose(0)
        hits += guess.view(0).to_dict()["players"][0]["coins"]
    assert 10 < hits < 30


def test_an_ability_that_waits_for_a_reveal_puts_nothing_in_doubt(tmp_path):
    pack = tmp_path / "giant.rules"
    pack.write_text(
        'pack "Giant" for shadow-hunters\n'
        'character "Giant":\n  faction: hunter\n  hp: 9\n  initial: G\n'
        "  while you.revealed:\n    modify you.hp by +2\n    modify others.hp by -1\n"
        "after set_up: reveal first(players) as forced\n"
    )
    game = load("shadow-hunters", [pack]).new_game(4, 1, ["Emi", "George", "Vampire", "Wight"])
    view = game.view(1).to_dict()
    assert "Player 1 is revealed: Emi, a Hunter with 10 HP!" in view["log"]
    assert "0/10" in str(view["board"])
