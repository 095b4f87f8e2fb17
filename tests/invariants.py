"""What must hold in any game, whatever its rules."""

import random
from collections import Counter

from interpreter.program import ir
from interpreter.program.types import item_of
from interpreter.runtime.compiled.layout import MODEL, NO_ZONE, ZONE
from interpreter.runtime.saves.checksum import checksum


def placed_things(state):
    """Every thing in a zone, having checked that each is in one and knows which."""
    layout, columns = state.compiled.layout, state.columns
    found = Counter()
    for zone in layout.zones:
        for holder, held in enumerate(columns[zone]):
            for item in held:
                assert (columns[ZONE][item], columns[layout.holder][item]) == (zone, holder)
                found[item] += 1
    assert set(found.values()) <= {1}, "a thing is in two places"
    assert set(found) == {row for row, zone in enumerate(columns[ZONE]) if zone != NO_ZONE}
    return set(found)


def creatable(program):
    """The things that some `create` in the rules could copy."""
    bodies = [getattr(one, "body", ()) for one in (*program.verbs, *program.abilities)]
    calls = [call for body in bodies for call in ir.calls_in(body) if call.verb.name == "create"]
    kinds = {item_of(call.arguments[0].type) for call in calls}
    return {one for one in program.definitions if kinds & one.kind.lineage}


def try_every_option(game):
    decision = game.decision
    labels = [str(option) for option in decision.options]
    assert labels
    assert all(label.strip() for label in labels)
    assert str(decision.prompt).strip()
    assert len(set(decision.keys)) == len(labels)
    for index in range(len(labels)):
        game.fork().choose(index)


def discreet_answer(game, chance):
    """At random, but quiet offers are mostly passed, or every secret would be out in one turn."""
    decision = game.decision
    count = len(decision.options)
    return count - 1 if decision.quiet and chance.random() < 0.98 else chance.randrange(count)


def play_checked(game, seed, *, check_every=1, pick=None):
    """Play to the end, checking at every so many decisions. Gives the answers."""
    chance, answers = random.Random(seed), []
    things, placed = len(game.state.columns[MODEL]), placed_things(game.state)
    while (decision := game.decision) is not None:
        if len(answers) % check_every == 0:
            try_every_option(game)
            before, placed = placed, placed_things(game.state)
            assert before <= placed, "a thing has vanished"
        answers.append(pick(game) if pick else chance.randrange(len(decision.options)))
        game.choose(answers[-1])
    assert placed <= placed_things(game.state), "a thing has vanished"
    made = game.state.columns[MODEL][things:]
    assert set(made) <= creatable(game.rules.program), "a thing has appeared"
    assert game.winners or game.hit_turn_cap
    return answers


def ending(game):
    views = [game.view(seat).to_dict() for seat in range(game.players)]
    return game.winners, game.turn, checksum(game.state), views


def check_short_cuts(game, tracer):
    """Play a game again under a thorough tracer, which has nothing remembered or skipped."""
    setup, log = game.setup, game.state.keeps_log
    quick, plain = (
        game.rules.new_game(
            setup.players, setup.seed, setup.cast, turn_cap=setup.turn_cap, log=log, tracer=one
        )
        for one in (None, tracer)
    )
    for moment in game.moment.path()[1:]:
        assert quick.decision.keys == plain.decision.keys, "a short cut changed the options"
        quick.choose(moment.answer)
        plain.choose(moment.answer)
    assert ending(game) == ending(plain), "a short cut changed the ending"
