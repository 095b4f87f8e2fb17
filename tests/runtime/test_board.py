"""The board as data and as text: what the verbs draw, and what is drawn unasked."""

import json
import textwrap

import pytest

from interpreter import PlayError, RulesError, Voice, load
from interpreter.referee import Seating, Table
from interpreter.runtime import Counter, Token
from tests.shipped import rules_of

CARDS = 'card "Ace"\ncard "King"\ncard "Jack" x3\n'
GEM = '\ncard "Gem":\n  worth: 3'


def text_of(view):
    lines = []
    for panel in view.board:
        lines += [panel.title, " | ".join(panel.headings)]
        lines += [" | ".join("; ".join(cell.lines) for cell in row) for row in panel.rows]
    return [line for line in lines if line]


def names(part):
    return [piece.name for piece in part.pieces]


@pytest.fixture
def table(yard):
    def made(run="pass", board=None, more=""):
        def block(lines):
            return textwrap.indent(textwrap.dedent(lines).strip(), "  ")

        rules = (
            f"{CARDS}{textwrap.dedent(more)}\nverb run by (you: player):\n{block(run)}\n  wait\n"
        )
        return yard(rules + (f"verb show_board:\n{block(board)}\n" if board else ""))

    return made


def test_a_game_with_no_board_gets_one(table):
    game = table(
        """
        put "Ace" into you.hand
        put "King" into you.left.table
        put (all(card) where it == "Jack") into stock
        you.coins = 3
        "King".worth = 5
        leader = you.left
        """,
        more="stock: zone of card, seen by nobody\nleader: player\nnever_set: number = 4",
    )
    table_ = ["On the table", "Stock: 3 face down", "Players"]
    table_ += ["Player | Coins | Table | Hand | Notes", "Player 1 | 3 | nothing | 1 face down | "]
    table_ += ["Player 2 | 0 | King (Worth 5) | nothing | Leader"]
    assert text_of(game.view(None)) == text_of(game.view(1))[:6] == table_
    assert text_of(game.view(0)) == [*table_, "Only you see", "Hand", "Ace | Worth 1"]
    private = game.view(0).sections[-1]
    assert (private.owner, private.secrecy) == (0, "private_panel")


def test_a_secret_field_is_a_question_mark_and_never_its_printed_value(table):
    more = "each player:\n  bid: number = 7, seen by owner\n  sly: truth = no, seen by owner"
    games = [
        table(f"you.bid = {bid}\nyou.sly = {sly}", more=more)
        for bid, sly in [(7, "no"), (2, "yes")]
    ]
    assert text_of(games[0].view(1)) == text_of(games[1].view(1))
    assert "Player 1 | nothing | nothing | ? | ?" in text_of(games[0].view(1))
    assert text_of(games[1].view(0))[-1] == "Hand: nothing · Bid 2 · Sly"


def test_a_number_that_a_secret_modifies_is_a_question_mark(table):
    more = "each player:\n  bid: number = 7, unshown, seen by owner\n  modify coins by bid"
    game = table("you.bid = 2\nyou.coins = 1", more=more)
    assert [game.view(seat).sections[0].parts[0].value for seat in (0, 1)] == ["3", "?"]


def test_a_dealt_role_stays_covered(table):
    game = table(
        'put "Ace" into you.role', more="each player:\n  role: zone of card, seen by owner, dealt"
    )
    holding = [one for one in game.view(0).sections if "Ace" in str(one.parts)]
    assert [one.secrecy for one in holding] == ["covered_panel"]


def test_places_are_found_with_their_cards_and_pawns(table):
    game = table(
        """
        put all(room) into house
        put "Ace" into "Attic".loot
        you.room = "Hall"
        """,
        more="""
        kind room:
          loot: zone of card
        room "Hall"
        room "Attic"
        house: zone of room
        each player:
          room: room
        """,
    )
    assert text_of(game.view(0))[:3] == ["House", "Hall | Attic", "Player 1 | Loot: Ace"]
    hall = game.view(0).sections[0].places[0]
    assert [(one.label, one.owner) for one in hall.parts] == [("", 0)]


def test_parts_go_in_the_panel_a_cell_or_on_a_thing(table):
    game = table(
        'put ["Ace", "King"] into you.table\nput copy("Jack", 1) into you.hand',
        """
        board_panel "Mine" with ["A", "B"] for first(players)
        board_counter "Wounds" at "2" of "5" as bad
        board_row
        board_cards "Ace"
        board_cell "Held:"
        board_cards first(players).hand
        board_cards "King" on "Ace"
        board_token ["tired"] on "Ace" as faint
        board_token "crown" on first(players)
        """,
    )
    assert text_of(game.view(1)) == [
        "Mine: Wounds 2 of 5, crown",
        "A | B",
        "Ace (tired); + King | Held:; 1 face down",
    ]
    [section] = game.view(1).sections
    assert (section.owner, section.brief) == (0, ("Wounds 2 of 5", "crown"))
    assert section.parts[0] == Counter("Wounds", "2", "5", "bad")
    [ace] = section.rows[0].cells[0].parts[0].pieces
    assert (ace.style, names(ace.parts[0]), type(ace.parts[1])) == ("faint", ["King"], Token)


def test_a_grid_wraps_and_a_ring_is_grouped(table):
    drawing = """
    board_panel "Map"
    board_row ["a", "b", "c"] with "Sky"
    board_places ["Ace", "King", copy("Jack", 1)] as LAYOUT by 2 with "Pair"
    board_token on copy("Jack", 1) for last(players)
    """
    grid = table(board=drawing.replace("LAYOUT", "place_grid")).view(0)
    assert text_of(grid) == ["Map", "Ace | King", "a | b", "Jack", "c", "Player 2"]
    ring = table(board=drawing.replace("LAYOUT", "place_ring")).view(0)
    assert text_of(ring)[1:] == [
        "Pair | Sky |  | Here",
        "1 | a | Ace | ",
        "1 | b | King | ",
        "2 | c | Jack | Player 2",
    ]
    assert ring.sections[0].rows[0].is_above


def test_a_pile_merges_copies_and_a_card_has_two_sides(table):
    game = table(
        "put all(card) into you.table",
        'board_cards first(players).table with "Heap" as card_pile',
        'card "Day":\n  face_reverse: "King"',
    )
    assert text_of(game.view(0)) == ["Heap | Ace, King, Jack \u00d73, Day"]
    day = game.view(0).sections[0].parts[0].pieces[-1]
    assert (day.face, day.reverse) == ("Day", "King")


def test_an_onlooker_gets_no_private_panel(table):
    game = table(board='board_panel "Own" as private_panel\nboard_panel ""\nboard_row ["more"]')
    assert [(one.owner, one.secrecy) for one in game.view(1).sections] == [(1, "private_panel")] * 2
    assert game.view(None).sections == ()


def test_what_lies_on_a_thing_that_is_not_drawn_is_not_lost(table):
    game = table('put "Ace" into you.table', 'board_token "cursed" on "Ace"')
    assert text_of(game.view(1)) == ["Player 1", "Ace (cursed)"]


def test_things_that_lie_on_each_other_end(table):
    board = 'board_cards "Ace"\nrepeat 50 times: board_cards all(card) on all(card)'
    [part] = table(board=board).view(0).sections[0].parts[:1]
    assert names(part) == ["Ace"]
    assert " more" in "".join(text_of(table(board=board).view(0)))


@pytest.mark.parametrize(
    "drawing, message",
    [
        ('repeat 5001 times: board_token "x"', "more than 5,000"),
        ('board_row\nrepeat 101 times: board_cards "Ace"', "more than 100 cells"),
        ("board_places all(card)", "more than 100 cells"),
    ],
)
def test_a_board_has_limits(table, drawing, message):
    game = table(board=drawing, more='card "Pip" x100')
    with pytest.raises(PlayError, match=message):
        _ = game.view(0).sections


@pytest.mark.parametrize("field", ["value x: number = 1, unshown", "x: number, shown, unshown"])
def test_only_a_stored_field_is_shown_or_not(table, field):
    with pytest.raises(RulesError, match='"unshown" only applies to'):
        table(more=field)


def test_a_pack_adds_what_the_board_does_not_show(write):
    pack = write(
        "tolls.rules",
        textwrap.dedent("""
        pack "Tolls" for villainous
        each player:
          tolls: number = 0
          tally: number = 0, unshown
          favours: number = 0
          vault: zone of card
        each location:
          mud: number = 0, at most 2
          modify heroes.strength by -mud
        change "Prince John":
          progress: "({you.favours} favours, {count(you.vault)} in the vault)"
        after set_up:
          let john = first(players)
          john.tolls = 2
          john.tally = 9
          john.favours = 4
          put "Nutsy" into john.vault
          "Nottingham".mud = 1
        """),
    )
    view = load("villainous", [pack]).new_game(2, 1, ["Prince John", "Jafar"]).view(1)
    shown = "\n".join(text_of(view))
    for expected in ("Power 0, Tolls 2", "Mud 1 of 2", "Vault | Nutsy", "4 favours"):
        assert shown.count(expected) == 1
    assert [word for word in ("Tally", "Favours", "Mud 0", "Tolls 0") if word in shown] == []
    assert view.sections[0].brief[-2:] == ("Tolls 2", "Nutsy")


def test_labels_are_translated(table):
    game = table("you.coins = 3")
    assert "Pièces" in game.view(0, Voice({"coins": "pièces"})).board[0].headings


def as_json(name, players, cast=None):
    game = rules_of(name).new_game(players, 1, cast)
    table = Table(game, Seating.of(players, players), private_stops=False)
    table.advance()
    return json.loads(json.dumps(table.updates(table.waiting_for).to_dict()))


def test_a_realm_travels_as_places_that_options_name():
    update = as_json("villainous", 2, ["Prince John", "Jafar"])
    realm = next(one for one in update["board"] if one["owner"] == update["seat"])
    assert (realm["layout"], len(realm["places"])) == ("place_grid", 4)
    assert [row["is_above"] for row in realm["rows"]] == [True, False, False, False]
    assert realm["rows"][1]["cells"][0]["parts"][0]["layout"] == "icon_row"
    pawn = {"type": "token", "label": [], "owner": update["seat"], "style": "plain"}
    assert realm["places"][0]["parts"] == [pawn]
    named = [one for option in update["question"]["options"] for one in option["things"]]
    assert named == [place["id"] for place in realm["places"][1:]]
    assert update["board"][-1]["secrecy"] == "private_panel"


def test_a_hidden_character_is_only_in_a_covered_panel():
    update = as_json("shadow-hunters", 4, ["Emi", "George", "Vampire", "Werewolf"])
    ring = update["board"][0]
    assert (ring["layout"], ring["group"], len(ring["places"])) == ("place_ring", 2, 6)
    own = ["Emi", "George", "Vampire", "Werewolf"][update["seat"]]
    assert [one["secrecy"] for one in update["board"] if own in str(one)] == ["covered_panel"]


def test_the_log_follows_play_undo_and_the_voice(yard):
    game = yard('verb run by (you: player):\n  repeat:\n    choose n from [1, 2]\n    say "{n}"\n')

    def log(voice=None):
        return [line.text for line in game.view(0, voice).log]

    game.choose(0)
    assert log() == ["Ready.", "1"]
    game.choose(0)
    assert log() == ["Ready.", "1", "1"]
    game.undo(2)
    game.choose(1)
    assert log() == ["Ready.", "2"]
    assert log(Voice({"Ready.": "Prêt."})) == ["Prêt.", "2"]


def test_a_shown_value_is_drawn_for_those_who_can_work_it_out(table):
    more = "each player:\n  value purse: number = sum(hand.worth), shown" + GEM
    game = table('put "Ace" into you.hand', more=more)
    assert "Player 1 | nothing | 1 face down | ?" in text_of(game.view(1))
    assert "Player 2 | nothing | nothing | 0" in text_of(game.view(0))
    assert "Purse 1" in text_of(game.view(0))


@pytest.mark.parametrize(
    ("formula", "row"),
    [("coins + 2", "3 | nothing | nothing | 5"), ("9 / count(table)", "3 | nothing | nothing | ?")],
)
def test_the_score_is_drawn_unasked(table, formula, row):
    lines = text_of(table("you.coins = 3", more=f"each player:\n  final_score = {formula}").view(1))
    assert {"Player | Coins | Table | Hand | Score", f"Player 1 | {row}"} <= set(lines)


def test_a_score_that_is_a_field_is_drawn_once(table):
    game = table("you.coins = 3", more="each player:\n  final_score = coins")
    assert "Player | Coins | Table | Hand" in text_of(game.view(0))


def test_your_own_card_turns_face_up_once_shown_to_all_but_not_for_a_peek(table):
    more = "each player:\n  value purse: number = sum(hand.worth), shown" + GEM
    unseen, peeked, shown = (
        text_of(table(f'put "Ace" into you.hand\n{step}', more=more).view(0))
        for step in ("", "show you.hand to you.left", "show you.hand")
    )
    assert peeked == unseen
    assert "Player 1 | nothing | Ace | 1" in shown
