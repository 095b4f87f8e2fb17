"""Two real games that differ only in how some shuffles fell, where one seat never looked.

The twin is played from its set-up with the same answers, so it owes nothing to `resample`, to
masking, or to the runtime's record of who knows what. Where another seat is made an offer in only
one of the two, it declines: so one comparison tries both laws of secrecy.
"""

import random
from collections import Counter
from contextlib import contextmanager
from typing import NamedTuple
from unittest import mock

from interpreter.program.ir import CODE, FIRST_LOCAL
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.state import visibility, zones
from interpreter.runtime.state.game_state import Tracer
from interpreter.runtime.text import narration
from tests.properties import telling

# Verbs by which a game's rules let the table learn something of a hidden thing without showing it.
TELLING_VERBS = {"Shadow Hunters": {"match"}}
_TRIES = 8


class Witness(Tracer):
    """Notes each thing that comes before one seat's observers."""

    parts_at_a_hint = False  # or only if the seat is then told something else

    def __init__(self, rules, seat):
        self._observers, self._telling = 1 << seat, TELLING_VERBS.get(rules.title, ())
        self.seat, self.seen, self.hints = seat, [], []

    def _sees_into(self, state, zone, holder):
        return visibility.field_viewers(state, zone, holder) & self._observers

    def began(self, state, event):
        verb, (item, where) = event[CODE].verb.name, event[FIRST_LOCAL : FIRST_LOCAL + 2]
        is_put_in_sight = verb == "put" and where and self._sees_into(state, *where)
        if is_put_in_sight or (
            verb == "show" and visibility.mask_of_all(state, where) & self._observers
        ):
            self.seen.append(item)
        elif verb in self._telling:
            self.hints.append(narration.spell_event(state, event))

    def look_round(self, state):
        """A zone can be opened with its things already in it."""
        layout = state.compiled.layout
        for zone in sorted(layout.secret):
            for held in filter(None, state.columns[zone]):
                if self._sees_into(state, zone, state.columns[layout.holder][held[0]]):
                    self.seen += held


@contextmanager
def _after_each_shuffle(arrange):
    shuffle = zones.shuffle

    def and_arrange(state, zone, holder):
        position = state.chance.position
        shuffle(state, zone, holder)
        if len(held := state.columns[zone][holder]) > 1 and zone in state.compiled.layout.secret:
            state.writable(zone)[holder] = arrange(position, held)

    with mock.patch.object(zones, "shuffle", and_arrange):
        yield


class Parted(Exception):
    """The two games no longer have the same history, so they may look different."""


class Stretch(NamedTuple):
    """What others did, and what the seat was told, up to one of its decisions."""

    deeds: list
    told: dict
    seen: list
    hints: list
    answer: int | None = None


class World:
    def __init__(self, model, tracer):
        setup, self.seat, self.tracer = model.setup, tracer.seat, tracer
        self.game = model.rules.new_game(
            setup.players, setup.seed, setup.cast, turn_cap=setup.turn_cap, tracer=self.tracer
        )
        self.offers = []  # each that another seat declined
        self._lines = self._seen = self._hints = 0

    def wait(self, answer):
        """Let the others play. A deed is an answer but Pass, with the place where it was given."""
        game, tracer, deeds, visits = self.game, self.tracer, [], Counter()
        tracer.look_round(game.state)
        while (decision := game.decision) is not None and decision.seat != self.seat:
            place = game.turn, decision.seat, decision.route, len(deeds)
            visits[place] += 1
            index = answer(decision, (place, visits[place]))
            if decision.can_pass and index == len(decision.options) - 1:
                self.offers.append(place)
            else:
                deeds.append(((place, visits[place]), decision.keys[index]))
            game.choose(index)
            tracer.look_round(game.state)
        view = game.view(self.seat)
        told = {
            "lines": telling.lines(view, self._lines),
            "options": telling.question(view),
            "private moments": view.private_moments,
        }
        models = game.state.columns[MODEL]
        seen = [models[item] for item in dict.fromkeys(tracer.seen[self._seen :])]
        stretch = Stretch(deeds, told, seen, tracer.hints[self._hints :])
        self._lines += len(told["lines"])
        self._seen, self._hints = len(tracer.seen), len(tracer.hints)
        return stretch


def _relive(model, tracer, length, tell):
    """The model game, as far as the seat's decision of that number."""
    answers, stretches, shuffles = [one.answer for one in model.moment.path()[1:]], [], {}

    def note(position, order):
        shuffles[position] = order, len(tracer.seen)
        return order

    with _after_each_shuffle(note):
        world = World(model, tracer)
        for number in range(length):
            stretch = world.wait(lambda *_: answers[world.game.moment.count])
            stretches.append(stretch._replace(answer=answers[world.game.moment.count]))
            if number < length - 1:
                world.game.choose(stretches[-1].answer)
    unseen = {
        position: (order, set(order) - set(tracer.seen[since:]))
        for position, (order, since) in shuffles.items()
    }
    return world, stretches, unseen, tell(world.game, tracer.seat)


def _rearranger(unseen, seed):
    """Things that the seat goes on to see fall where they did. The rest may fall anywhere."""

    def arrange(position, held):
        if position not in unseen:
            return held
        order, free = unseen[position]
        if len(held) != len(order) or set(order) - free - set(held):
            raise Parted
        chance, newcomers = random.Random(f"{seed} {position}"), sorted(set(held) - set(order))
        new = [item if item in held else newcomers.pop() for item in order]
        places = [at for at, item in enumerate(order) if item in free]
        for _ in range(chance.choice((0, 1, 3, len(places))) if len(places) > 1 else 0):
            one, other = chance.sample(places, 2)
            new[one], new[other] = new[other], new[one]
        return tuple(new)

    return arrange


def _follow(twin, stretch, where):
    script = dict(stretch.deeds)

    def answer(decision, place):
        if place in script and script[place] in decision.keys:
            return decision.keys.index(script[place])
        if place in script or not decision.can_pass:
            raise Parted
        return len(decision.options) - 1

    own = twin.wait(answer)
    if own.deeds != stretch.deeds or own.seen != stretch.seen or twin.game.decision is None:
        raise Parted
    if own.hints != stretch.hints and twin.tracer.parts_at_a_hint:
        raise Parted
    if own.told != stretch.told:
        if own.hints != stretch.hints:
            raise Parted
        raise telling.Leak(stretch.told, own.told, where)


def compare_with_a_twin(model, seed, tell, witness=Witness):
    """Raises Leak if a seat can tell a finished game from a twin. Counts what was tried."""
    chance, tally = random.Random(seed), Counter()
    seats = [moment.seat for moment in model.moment.path()[1:]]
    seat = chance.choice(seats)
    length = chance.randint(1, seats.count(seat))
    true, stretches, unseen, told = _relive(model, witness(model.rules, seat), length, tell)
    for attempt in range(_TRIES):
        where = f"Seed {model.setup.seed}, seat {seat}, twin {attempt}"
        try:
            with _after_each_shuffle(_rearranger(unseen, f"{seed} {attempt}")):
                twin = World(model, witness(model.rules, seat))
                for number, stretch in enumerate(stretches):
                    if number:
                        twin.game.choose(stretches[number - 1].answer)
                    _follow(twin, stretch, f"{where}, its decision {number}")
                    tally["decisions"] += 1
                if telling.secrets(twin.game) == telling.secrets(true.game):
                    continue
                if (own := tell(twin.game, seat)) != told:
                    raise telling.Leak(told, own, where)
        except Parted:
            continue
        tally.update(twins=1, with_other_offers=twin.offers != true.offers)
        break
    return tally
