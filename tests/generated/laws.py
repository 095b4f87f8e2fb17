"""What must hold of any cards that `check` passes. Each law takes a pack and a seed.

It plays a game or two, raises AssertionError if the law is broken, and counts what it tried.
"""

from collections import Counter
from contextlib import contextmanager
from itertools import zip_longest
from random import Random

from interpreter import PlayError
from interpreter.bots import decide, make_bot
from interpreter.program.ir import CODE, FIRST_LOCAL, THIS
from interpreter.runtime.compiled.layout import MODEL
from interpreter.runtime.compiled.stages import UNTIL
from interpreter.runtime.data import GAME
from interpreter.runtime.saves.checksum import checksum
from interpreter.runtime.state.game_state import Tracer
from interpreter.runtime.text.narration import position
from interpreter.runtime.vm import machine
from tests.generated.abilities import OPTIONAL
from tests.invariants import placed_things
from tests.properties import telling

# The stated limits, and arithmetic.
EXCUSED = {"too-large", "too-many", "endless-rule", "divide-by-zero", "no-such-die"}
_MOST_DECISIONS = 1_500
_TURN_VERBS = {"give_turn", "start_turn", "end_turn"}


@contextmanager
def within_the_limits(tally):
    try:
        yield
    except PlayError as error:
        if error.diagnostic.code not in EXCUSED:
            raise
        tally[error.diagnostic.code] += 1


def eager_key(decision, chance, keys=None):
    """At random, but mostly playing cards, and seldom giving a secret away."""
    keys = list(keys or decision.keys)
    if decision.quiet and not (OPTIONAL in "".join(keys) and chance.random() < 0.1):
        return keys[-1] if chance.random() < 0.99 else chance.choice(keys)
    weights = [1 if key == "Pass" else 12 if "Play a Card" in key else 4 for key in keys]
    return chance.choices(keys, weights)[0]


def take(game, key):
    game.choose(game.decision.keys.index(key))


def positions(game, seed):
    chance = Random(seed)
    while game.decision and game.moment.count < _MOST_DECISIONS:
        yield game
        take(game, eager_key(game.decision, chance))


def _log(game, seat):
    return [str(line.text) for line in game.view(seat).log]


def _assert_same(one, other, what):
    if one != other:
        raise AssertionError(str(telling.Leak({what: one}, {what: other}, "Two games")))


def _assert_same_story(one, other):
    for seat in range(one.players):
        pairs = list(zip_longest(_log(one, seat), _log(other, seat)))
        _assert_same([left for left, _ in pairs], [right for _, right in pairs], "logs")
    assert one.winners == other.winners
    assert one.state.chance.position == other.state.chance.position


def a_card_in_no_game_changes_no_game(pack, seed):
    """Beside the shipped game: the pack's cards are in the box, undealt or set aside."""
    game = pack.start(seed, pack.others, pack.turns // 2, is_left_out=True)
    plain = pack.shipped.new_game(seed=seed, cast=pack.others, turn_cap=pack.turns // 2)
    chance = Random(seed)
    while plain.decision and game.decision and plain.decision.keys == game.decision.keys:
        key = eager_key(plain.decision, chance)
        take(plain, key)
        take(game, key)
    _assert_same_story(plain, game)
    _assert_same(*(one.decision and one.decision.keys for one in (plain, game)), "options")
    return Counter(decisions=game.moment.count)


def a_declined_play_changes_nothing(pack, seed):
    """Turning down all that is optional gives the game in which none of it was offered."""
    tally, chance, cast = Counter(), Random(seed), pack.cast(seed)
    with within_the_limits(tally):
        game, plain = (pack.start(seed, cast, pack.turns, has_options=one) for one in (True, False))
        while game.decision and game.moment.count < _MOST_DECISIONS:
            keys = [key for key in game.decision.keys if not key.startswith(OPTIONAL)]
            tally["declined"] += len(game.decision.keys) - len(keys)
            if keys == ["Pass"]:
                take(game, "Pass")
            elif plain.decision and list(plain.decision.keys) == keys:
                key = eager_key(plain.decision, chance)
                take(plain, key)
                take(game, key)
            else:
                _assert_same_story(plain, game)
                _assert_same(plain.decision and list(plain.decision.keys), keys, "options")
        _assert_same_story(plain, game)
        if not game.decision:
            plain.state.writable(plain.state.compiled.layout.column("has_options"))[GAME] = True
            assert checksum(plain.state) == checksum(game.state), "the positions differ"
            assert not game.state.spent.keys() - plain.state.spent.keys(), "an ability was spent"
    return tally


class _Cashier(Tracer):
    thorough = False

    def __init__(self):
        self.paid = 0

    def changed(self, state, field, subject, old, new):
        if field.name == "overdraft":
            raise AssertionError("a cost was not paid, and what it buys was given")
        self.paid += field.name == "payments"


def an_impossible_play_changes_nothing(pack, seed):
    """Doing what `can` rules out leaves no trace, and nothing follows a cost that was not paid."""
    tally, cashier = Counter(), _Cashier()
    with within_the_limits(tally):
        for game in positions(pack.start(seed, pack.cast(seed), pack.turns, cashier), seed):
            if game.moment.count % 7 == 0:
                state = game.state.fork()
                state.stack = [machine.event_of(state, "try_the_impossible", state.active)]
                machine.run(state)
                asked = state.question and state.question.asker.span.text
                assert not asked, f"an impossible play asks: {asked}"
                changed = set(position(state).items()) ^ set(position(game.state).items())
                assert not changed, f"an impossible play did something: {changed}"
                assert state.chance.position == game.state.chance.position
                assert state.effects == game.state.effects
                tally["positions"] += 1
    return tally + Counter(payments=cashier.paid)


class _Clock(Tracer):
    """Counts the turns that each player has finished."""

    def __init__(self):
        self.turns = Counter()

    def began(self, state, event):
        if event[CODE].verb.name == "end_turn":
            self.turns[event[FIRST_LOCAL]] += 1


def _waits_for_a_turn(effect):
    endings = [one.code for one in effect.entries if one.code.stage == UNTIL]
    watched = [getattr(code, "watched", None) for code in endings or [effect.entries[0].code]]
    return all(verb and verb.name in _TURN_VERBS for verb in watched)


def every_lasting_effect_ends(pack, seed):
    """One that waits for a turn is over once each remaining player has finished three."""
    tally, clock, begun = Counter(), _Clock(), {}
    with within_the_limits(tally):
        for game in positions(pack.start(seed, pack.cast(seed), 2 * pack.turns, clock), seed):
            state = game.state
            playing = pack.playing(state)
            for stamp, effect in state.effects.items():
                since = clock.turns - begun.setdefault(stamp, clock.turns.copy())
                is_overdue = min((since[player] for player in playing), default=0) > 2
                span = effect.entries[0].code.span
                assert not (is_overdue and _waits_for_a_turn(effect)), f"{span.place} never ends"
            at_work = {one for live in state.live for one in live if one.code.ability.lasting}
            assert at_work == {one for effect in state.effects.values() for one in effect.entries}
            assert all(depth < len(state.stack) for depth, _ in state.durings)
    return tally + Counter(effects=len(begun))


class Coverage(Tracer):
    thorough = False

    def __init__(self):
        self.cards = set()

    def fired(self, state, ability, frame):
        self.cards.add(state.columns[MODEL][frame[THIS]])

    def generated(self):
        return [card for card in self.cards if card and card.name.startswith("Made")]


def no_play_error(pack, seed):
    """With every question, line and board put into words, and now and then a bot's thinking."""
    tally, coverage = Counter(), Coverage()
    with within_the_limits(tally):
        game = pack.start(seed, pack.cast(seed), pack.turns, coverage)
        for _ in positions(game, seed):
            decision, count = game.decision, game.moment.count
            assert all(map(str, decision.options)) and str(decision.prompt)
            if count % 20 == 0:
                assert game.view(decision.seat).board
                placed_things(game.state)
            if count % 20 == 10:
                decide(make_bot("greedy", seed), game)
        for seat in range(game.players):
            game.view(seat).to_dict()
    return tally + Counter(cards=len(coverage.generated()))
