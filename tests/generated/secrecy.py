"""The law of secrets: two games that differ only in what a seat cannot know look alike to it.

A card may act on a secret in the open, as by hurting only a Shadow. The games then differ in what
the seat can know, so they are compared only while the same things are done in both.
"""

import json
from collections import Counter
from random import Random

from interpreter.bots import decide, make_bot
from interpreter.explain import topics, why_line, why_not, why_topic
from interpreter.program.ir import CODE, FIRST_LOCAL
from interpreter.referee import Seating, Table
from interpreter.runtime.compiled.layout import EVERYONE, KNOWN, MODEL, ZONE
from interpreter.runtime.data import Thing
from interpreter.runtime.questions.asking import _FAILED
from interpreter.runtime.state import log
from interpreter.runtime.text import wording
from tests.generated.laws import Coverage, positions, within_the_limits
from tests.generated.packs import FILE
from tests.properties import telling, twins

_AMOUNTS = {"deal", "heal", "gain", "lose"}
_BOTS = 30
_MOST_PASSES = 12
_MOST_COMPARED = 40


def _alike_for_copies(state, value):
    if type(value) is tuple:
        return [_alike_for_copies(state, item) for item in value]
    is_card = type(value) is Thing and value >= state.compiled.layout.first_card
    return state.columns[MODEL][value] if is_card else value


class Bystander(twins.Witness):
    """Also notes what is done in the open, and what the seat is told on purpose."""

    parts_at_a_hint = True
    _read = None

    def began(self, state, event):
        super().began(state, event)
        verb = event[CODE].verb.name
        if verb in _AMOUNTS:
            self.hints.append((verb, *event[FIRST_LOCAL : FIRST_LOCAL + 2]))
        elif verb == "put":
            self.hints.append(event[FIRST_LOCAL + 1])

    def look_round(self, state):
        """An option that was in doubt fails in the open."""
        super().look_round(state)
        news, self._read = log.read_log(state.log, self._observers, self._read), state.log
        self.hints += [_FAILED for line, _ in news if getattr(line, "text", None) is _FAILED]

    def changed(self, state, field, subject, old, new):
        is_hidden = state.columns[ZONE][subject] in state.compiled.layout.secret
        if not (field.is_secret or is_hidden):
            self.hints.append((field, _alike_for_copies(state, (subject, new))))

    def said(self, state, frame):
        line = state.log[0]
        if line.audience == EVERYONE:
            self.hints.append(line.text.template.source)
        elif line.audience & self._observers:
            self.hints.append(wording.plain(state, line.text))


class Answers:
    """Equal to another's if the bot gives the same answer, or else about as often each answer."""

    def __init__(self, game):
        self._game = game.fork()

    def _spread(self, bots):
        return Counter(decide(make_bot("greedy", seed), self._game) for seed in range(bots))

    def __eq__(self, other):
        if self._spread(1) == other._spread(1):
            return True
        return (self._spread(_BOTS) - other._spread(_BOTS)).total() <= _BOTS // 3

    __hash__ = None

    def __repr__(self):
        return repr(self._spread(_BOTS))


def _guessed(game, seat, seed):
    state = game.resample(seat, seed).state
    layout = state.compiled.layout
    secret = [at for at, field in layout.stored.items() if field.is_secret]
    return [_alike_for_copies(state, tuple(filter(None, state.columns[at]))) for at in secret]


def _explanations(game, seat):
    lines, known = game.view(seat).log_length, topics(game, seat)
    derived = [one for one in known if one.field.derived]
    return [
        why_not(game, seat),
        why_line(game, seat, lines - 1),
        [why_topic(game, one) for one in Random(lines).sample(derived, 4)],
    ]


def _update(game, seat):
    table = Table(game.fork(), Seating.of(game.players, game.players), private_stops=False)
    table.stop_at_offers(seat, True)
    table._auto[seat].apply_requests(game.turn)
    table.advance()
    assert table.game.moment is game.moment
    update = table.updates(seat)
    table_id = update.cursor.split("-")[0]  # drawn at random
    return json.loads(json.dumps(update.to_dict()).replace(table_id, ""))


def all_that_is_told(game, seat):
    told = telling.by_the_library(game, seat) | {"explanations": _explanations(game, seat)}
    told["guesses"] = [_guessed(game, seat, seed) for seed in range(2)]
    # The table answers a question with one option itself, and plays on.
    if game.decision and game.decision.seat == seat and len(game.decision.options) > 1:
        told |= {"update": _update(game, seat), "bot": Answers(game)}
    return told


def _play_on(game, seat, index):
    """Answer, and let the others pass until someone has a real choice. Gives what the seat saw."""
    witness = Bystander(game.rules, seat)
    game.trace(witness)
    game.choose(index)
    for _ in range(_MOST_PASSES):
        if not (decision := game.decision) or decision.seat == seat or not decision.can_pass:
            break
        game.choose(len(decision.options) - 1)
    witness.look_round(game.state)
    game.trace(None)
    return witness


def _compare_one_answer(game, index, seat, seed, tell):
    """In two deals of the secrets. What the answer brings before the seat is the same in both."""
    pinned = game.fork()
    for item in _play_on(game.fork(), seat, index).seen:
        pinned.state.writable(KNOWN)[item] |= 1 << seat
    deal, start, found = pinned.resampler(seat), game.view(seat).log_length, []
    for world in (deal(2 * seed, seed), deal(2 * seed + 1, seed)):
        witness = _play_on(world, seat, min(index, len(world.decision.options) - 1))
        others = world.decision and world.decision.seat != seat and world.decision.route
        found.append((world, (witness.hints, witness.seen, others)))
    (one, done), (other, also_done) = found
    if done != also_done:
        return Counter(parted=1)
    told = [tell(world, seat, start) for world in (one, other)]
    if told[0] != told[1]:
        raise telling.Leak(*told, f"Seat {seat}, after answer {game.moment.count}")
    return Counter(answers=1)


def _news(game, seat, start):
    view = game.view(seat)
    return {"lines": telling.lines(view, start), "options": telling.question(view)}


def _everything(game, seat, start):
    return {**_news(game, seat, start), **all_that_is_told(game, seat)}


def _is_asked_by_a_generated_card(game):
    return bool(game.decision) and game.state.question.asker.span.source.path.endswith(FILE)


def a_seat_is_told_no_secret(pack, seed):
    """At each answer that brings a generated card into it, and over a whole twin game."""
    tally, chance, coverage = Counter(), Random(seed), Coverage()
    with within_the_limits(tally):
        game, before = pack.start(seed, pack.cast(seed), pack.turns, coverage), None
        for _ in positions(game, seed):
            is_of_interest = coverage.generated() or _is_asked_by_a_generated_card(game)
            if before and is_of_interest and tally.total() < _MOST_COMPARED:
                for seat in {game.decision.seat, chance.randrange(game.players)}:
                    is_thorough = seat == game.decision.seat and tally["answers"] % 8 == 3
                    tell = _everything if is_thorough else _news
                    tally += _compare_one_answer(before, game.moment.answer, seat, seed, tell)
            before = game.fork()
            coverage.cards.clear()
        if game.moment.count:
            game.trace(None)
            game.undo(game.moment.count * 2 // 3)
            tally += twins.compare_with_a_twin(game, seed, all_that_is_told, Bystander)
    return tally
