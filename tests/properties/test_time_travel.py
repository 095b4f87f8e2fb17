"""A fork, an undo and a resumed save are each the game itself, at any decision and from then on."""

import random

import pytest

from interpreter import resume
from interpreter.runtime.compiled.layout import ARRIVAL, KNOWN
from interpreter.runtime.saves import writer
from interpreter.runtime.saves.checksum import checksum
from interpreter.runtime.state.game_state import State
from tests.properties import telling
from tests.properties.sampling import answer_at_random, each_edition, played, seeds, started


def position(game):
    """In terms that do not depend on which copy of the rules it is played with."""
    state, decision = game.state, game.decision
    view = game.view(decision.seat if decision else 0)
    return {
        "checksum": checksum(state),
        "unseen": (
            state.columns[KNOWN].copy(),
            state.columns[ARRIVAL].copy(),
            state.clock,
            state.spent,
        ),
        "view": view.to_dict(),
        "options": telling.question(view),
        "answers": game.moment.count,
    }


def wander(game, seed):
    """Another way that the game could have gone, to be left behind."""
    chance = random.Random(f"astray {seed}")
    for _ in range(chance.choice((1, 5, 150))):
        if game.decision:
            answer_at_random(game, chance)


def by_fork(game, seed, _):
    copy = game.fork()
    wander(game, seed)
    return copy


def by_being_forked(game, seed, _):
    wander(game.fork(), seed)
    return game


def by_undo(game, seed, _):
    count = game.moment.count
    wander(game, seed)
    game.undo(game.moment.count - count)
    return game


def by_save(game, seed, folder):
    game.save(folder / "game.json")
    return resume(folder / "game.json")


def check_travel(rules, seed, ways, folder):
    """Takes each way in turn at some decision of one game, which must still end as it did."""
    model = played(rules, seed)
    answers = [moment.answer for moment in model.moment.path()[1:]]
    chance = random.Random(seed)
    stops = [
        chance.choice((0, len(answers), *chance.choices(range(len(answers)), k=10))) for _ in ways
    ]
    plain, game = started(rules, seed), started(rules, seed)
    for stop, way in zip(sorted(stops), chance.sample(ways, len(ways)), strict=True):
        for answer in answers[plain.moment.count : stop]:
            plain.choose(answer)
            game.choose(answer)
        game = way(game, seed, folder)
        assert position(game) == position(plain), f"seed {seed}, {way.__name__} at {stop}"
    for answer in answers[plain.moment.count :]:
        game.choose(answer)
    assert position(game) == position(model), f"seed {seed}, at the end"


@each_edition
def test_forks_undos_and_saves_change_nothing(edition, tmp_path):
    for seed in seeds(edition, 1):
        ways = [by_fork, by_being_forked, by_undo, by_save]
        check_travel(edition.rules, seed, ways, tmp_path)


def spoil_forks(patch, spoil):
    fork = State.fork

    def spoiled(state):
        copy = fork(state)
        spoil(state, copy)
        return copy

    patch.setattr(State, "fork", spoiled)


def share_the_dice(patch):
    spoil_forks(patch, lambda state, copy: setattr(copy, "chance", state.chance))


def forget_the_log(patch):
    spoil_forks(patch, lambda state, copy: setattr(copy, "log", state.log and state.log[1]))


def rewind_nothing(patch):
    patch.setattr("interpreter.Game._go_to", lambda game, moment: setattr(game, "moment", moment))


def save_the_wrong_answers(patch):
    transcript = writer.Recorder.transcript

    def one_short(recorder, state, moment):
        before = moment.previous or moment
        return transcript(recorder, before.rebuild(), before)

    patch.setattr(writer.Recorder, "transcript", one_short)


@pytest.mark.parametrize(
    ("sabotage", "way"),
    [
        (share_the_dice, by_being_forked),
        (forget_the_log, by_fork),
        (rewind_nothing, by_undo),
        (save_the_wrong_answers, by_save),
    ],
)
def test_a_copy_that_is_not_the_game_is_caught(parlour, monkeypatch, tmp_path, sabotage, way):
    rules = parlour("after wager by any who: who.coins += d6")
    check_travel(rules, 1, [way] * 3, tmp_path)
    sabotage(monkeypatch)
    with pytest.raises(AssertionError):
        for seed in range(5):
            check_travel(rules, seed, [way] * 3, tmp_path)
