"""The notebook, the guide, hints, the ending and rematches."""

import json
from random import Random

import pytest

from interpreter import UsageError, resume
from interpreter.program.tips import tips_in
from interpreter.project.discovery import read_bundle
from interpreter.referee import Autosave, Seating, Table
from interpreter.runtime import Rules, known_of_players
from interpreter.runtime.inspection import roles_held
from interpreter.runtime.text.wording import ENGLISH
from tests.referee.support import question, table_of, take
from tests.shipped import GAMES, rules_of

CAST = ["Emi", "Vampire", "Unknown", "George", "Allie"]


@pytest.fixture(scope="module")
def sandbox():
    return Rules.from_bundle(read_bundle("shadow-hunters", [], []), sandbox=True)


def staged(rules, *statements, cast=CAST):
    game = rules.new_game(5, 1, cast, first=0)
    for statement in statements:
        game.execute(statement)
    return game


def roles(game, seat, rival):
    return {str(one.name) for one in known_of_players(game, seat, ENGLISH)[rival].roles}


def answered(card, reader, reply):
    return (
        f'put "{card}" into p1.reading',
        f"recipient = {reader}",
        f'answer "{card}" by {reader} as {reply}',
    )


def test_a_hermit_card_narrows_the_roles_for_its_giver_alone(sandbox):
    game = staged(sandbox, *answered("Hermit's Spell", "p2", "yes"))
    shadows = {"Unknown", "Ultra Soul", "Vampire", "Valkyrie", "Werewolf", "Wight"}
    assert roles(game, 0, 1) == shadows
    assert len(roles(game, 3, 1)) == 19
    giver, bystander = (known_of_players(game, seat, ENGLISH)[1].clues[0] for seat in (0, 3))
    assert (giver.text, giver.card) == (
        "Player 1 passed Hermit's Spell: it fitted.",
        "Hermit's Spell",
    )
    assert "Spell" not in bystander.text and not bystander.card


def test_a_liar_is_never_ruled_out(sandbox):
    game = staged(sandbox, *answered("Hermit's Spell", "p2", "no"))
    assert "Unknown" in roles(game, 0, 1) and "Vampire" not in roles(game, 0, 1)


def test_damage_that_was_lived_through_counts_after_healing(sandbox):
    game = staged(sandbox, "p2.damage = 12", "heal 5 from p2")
    assert roles(game, 3, 1) == {
        "Vampire",
        "Valkyrie",
        "Werewolf",
        "Wight",
        "Gregor",
        "Daniel",
        "David",
    }


def test_a_side_whose_seats_are_taken_is_ruled_out_for_the_rest(sandbox):
    game = staged(sandbox, *answered("Hermit's Spell", "p2", "yes"), "reveal p3")
    assert not roles(game, 0, 3) & {"Vampire", "Werewolf", "Wight"}
    assert "Vampire" in roles(game, 4, 3)


@pytest.mark.parametrize("seed", range(3))
def test_the_true_role_is_always_possible(seed):
    game, dice = rules_of("shadow-hunters").new_game(6, seed), Random(seed)
    truth = [role.name for role in roles_held(game, ())]
    while game.decision is not None:
        count = len(game.decision.options)
        game.choose(count - 1 if game.decision.quiet else dice.randrange(count))
        if game.moment.count % 200 == 0:
            for seat in (0, 3):
                known = known_of_players(game, seat, ENGLISH)
                assert all(truth[at] in [r.name for r in known[at].roles] for at in range(6))


def test_a_notebook_is_the_same_however_the_secrets_lie(sandbox):
    games = [
        staged(sandbox, *answered("Hermit's Spell", "p2", "yes"), cast=cast)
        for cast in (CAST, ["Emi", "Wight", "Bob", "Vampire", "Gregor"])
    ]
    one, other = (Table(game, Seating.of(5, 1)).notebook(0) for game in games)
    assert [rival.to_dict() for rival in one] == [rival.to_dict() for rival in other]


def test_marks_and_the_guide_are_kept_in_the_save(tmp_path):
    table = table_of("villainous", 1, autosave=Autosave(tmp_path / "game.json"))
    assert question(table).tips == () and table.guide(0, True)
    first = question(table).tips
    assert len(first) == 2 and "Objective" in first[0]
    table.mark(0, 1, " in  a hurry ")
    take(table, "")
    again = Table.resume(tmp_path / "game.json")
    again.advance()
    assert [rival.mark for rival in again.notebook(0)] == ["in a hurry"]
    assert again.notebook(1)[0].mark == ""
    assert question(again).tips == question(table).tips != ()
    assert not set(first) & set(question(again).tips)
    with pytest.raises(UsageError, match="at most 60"):
        table.mark(0, 1, "x" * 61)


@pytest.mark.parametrize("game", GAMES)
def test_each_tip_is_for_a_question_that_the_game_asks(game):
    program = rules_of(game).program
    wanted = [call.arguments[1] for call in tips_in(program) if call.arguments[1]]
    others = [text.template.source for text in program.texts if text not in wanted]
    others.append("You may")
    assert wanted
    for words in (one.template.source for one in wanted):
        assert any(words in text for text in others), words


def test_an_option_that_reveals_its_chooser_is_marked():
    game = rules_of("shadow-hunters").new_game(5, 1, ["George"], first=0)
    table = Table(game, Seating.of(5, 1, ["random"]))
    table.advance()
    update = table.updates(0).to_dict()
    assert [one["reveals"] for one in update["question"]["options"]] == [True, False]
    assert [one["reveals"] for one in update["offers"]] == [True]
    take(table, "Demolish")
    assert table.updates(0).revealing == frozenset()


def test_a_hint_is_an_option_and_changes_nothing():
    table = table_of("crazy-eights", 1)
    asked, moment = question(table), table.game.moment
    assert table.hinter(0, asked.id)() in [option.key for option in asked.options]
    assert table.game.moment is moment and question(table).id == asked.id


@pytest.mark.parametrize("game", GAMES)
def test_the_ending_says_who_won_and_how_it_turned(game):
    bot = "greedy" if game == "villainous" else "random"  # a random Villain seldom wins
    table = Table(rules_of(game).new_game(seed=2), Seating((bot,) * rules_of(game).players[1]))
    assert table.updates(0).ending is None
    table.advance()
    update = table.updates(0)
    results, points = update.ending.results, update.ending.turning_points
    assert [one.seat for one in results if one.won] == table.game.winners
    assert [str(one.role) for one in results] == [
        role.name if role else "" for role in roles_held(table.game, ())
    ]
    assert len(points) == 4 and sorted(points) == list(points)
    public = [line.text for line in table.updates(None).view.log]
    assert all(line in public for point in points for line in point.lines)
    assert json.loads(json.dumps(update.to_dict()))["ending"]["results"][0]["seat"] == 0


def test_whoever_goes_first_starts_with_no_power_and_a_save_keeps_it(tmp_path):
    game = rules_of("villainous").new_game(3, 1, first=1)
    players = game.view(None).to_dict()["players"]
    assert (game.view(None).active, [one["power"] for one in players]) == (1, [2, 0, 1])
    game.choose(0)
    game.save(tmp_path / "game.json")
    again = resume(tmp_path / "game.json")
    assert (again.salvage, again.setup) == (None, game.setup)


def test_a_game_that_decides_who_starts_refuses_to_be_told():
    with pytest.raises(UsageError, match="decides who starts"):
        table_of().game.rules.new_game(first=1)


def test_a_rematch_keeps_the_seats_and_passes_the_start_on():
    game = rules_of("villainous").new_game(2, 1, ["Jafar"], first=0)
    table = Table(game, Seating.of(2, 1, ["random"], ["Ann"]))
    table.mark(0, 1, "rude")
    again = table.rematch()
    assert again.seating == table.seating and again.notebook(0)[0].mark == ""
    assert (again.game.setup.cast, again.game.setup.first) == (("Jafar",), 1)
    assert again.game.setup.seed != 1
