"""What must hold of any rules that `check` accepts, however senseless they are."""

import re
from contextlib import contextmanager, suppress

from interpreter import PlayError
from interpreter.bots import decide, make_bot
from interpreter.catalogue import Box
from interpreter.describe import derive_all
from interpreter.runtime.state.game_state import Tracer

# What a terminal would obey, or would draw as something else.
LIVE_TEXT = re.compile("[\0-\t\v-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@contextmanager
def noting(case):
    """Adds a text, or what a function then gives, to any failure."""
    try:
        yield
    except BaseException as error:
        error.add_note(case() if callable(case) else case)
        raise


def assert_inert(text):
    found = LIVE_TEXT.search(text)
    assert not found, f"live text: {text[max(0, found.start() - 60) : found.end() + 20]!r}"


def read_cards(rules, things):
    box = Box(rules)
    for thing in things:
        with suppress(PlayError):
            box.card(thing)
            box.face(thing)
    derive_all(rules.program, things)


def _attempt(work):
    """Its result, or None if a rule failed."""
    try:
        return work()
    except PlayError as error:
        assert_inert(str(error) + error.for_seat(0))
        return None


def _position(game):
    return game.turn, game.winners, game.state.chance.position, game.state.columns[:4]


def _seen(game, seat):
    view = _attempt(lambda: game.view(seat).to_dict())
    return view, _attempt(lambda: game.score(seat))


def _agree(quick, plain, what):
    """A short cut may skip a rule that would have failed, but may never add a failure."""
    assert plain is None or quick == plain, f"short cuts change {what}: {quick} != {plain}"[:2000]
    return plain is not None


def play_both_ways(start, chance, most_decisions):
    """`start(tracer)` gives a game. Plays it with the short cuts and without, and counts moves."""
    quick, plain = (_attempt(lambda one=one: start(one)) for one in (None, Tracer()))
    if not _agree(quick and True, plain and True, "the set-up"):
        return 0
    for count in range(most_decisions):
        _agree(_position(quick), _position(plain), "the position")
        _agree(quick.state.columns[6:], plain.state.columns[6:], "a field")
        if quick.decision is None or chance.random() < 0.03:
            seat = quick.decision.seat if quick.decision else 0
            for one, other in zip(_seen(quick, seat), _seen(plain, seat), strict=True):
                _agree(one, other, "what a seat sees")
        if quick.decision is None:
            return count
        keys = [_attempt(lambda game=game: game.decision.keys) for game in (quick, plain)]
        if not _agree(*keys, "the options"):
            return count
        index = chance.randrange(len(keys[0]))
        if chance.random() < 0.01:
            _attempt(lambda: decide(make_bot("greedy", 1), quick))
        done = [_attempt(lambda g=game, i=index: g.choose(i) or True) for game in (quick, plain)]
        if not _agree(*done, "whether a rule fails"):
            return count
    return most_decisions
