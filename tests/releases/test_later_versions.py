"""The pinned saves under stand-ins for what a later version may add. Each takes a sample."""

from unittest.mock import patch

import pytest

from interpreter import Rules, RulesError, resume
from interpreter.check import compose, final_checks
from interpreter.runtime.questions import asking
from interpreter.runtime.text import narration, wording
from interpreter.runtime.vm import machine
from interpreter.syntax import parse, source_from_text
from tests.future_grammar import new_keywords
from tests.releases.corpus import seen, snapshot

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

SAMPLE = ("night-market-half", "villainous-2-half", "crazy-eights-4-half")


@pytest.fixture(scope="module", params=SAMPLE)
def saves(request, unpacked, tmp_path_factory):
    """One game in format 1, as pinned, and in today's format."""
    pinned = unpacked / "111bbfd" / "saves" / f"{request.param}.json"
    migrated = tmp_path_factory.mktemp("migrated") / pinned.name
    resume(pinned).save(migrated)
    return pinned, migrated


def assert_open_whole(saves):
    """Gives the games."""
    games = [resume(path) for path in saves]
    for game in games:
        assert snapshot(game, saves[0]) == seen(saves[0])
    return games


def larger_prelude(addition):
    source = compose.read_prelude().source
    file, mistakes = parse(source_from_text(source.path, source.text + addition))
    assert not mistakes
    return patch.object(compose, "read_prelude", lambda: file)


def test_new_built_in_words(saves, monkeypatch):
    """The games have their own `discard`, `damage` and `power`. The runtime keeps `answered`."""
    words = """
verb discard (item: thing):
  say "A built-in discard."

each player:
  damage: number
  power: number
  answered: number
"""
    take = machine.take

    def counting(state, option):
        state.writable(state.compiled.layout.column("answered"))[state.question.chooser] += 1
        take(state, option)

    monkeypatch.setattr(machine, "take", counting)
    with larger_prelude(words):
        for game in assert_open_whole(saves):
            column = game.state.columns[game.state.compiled.layout.column("answered")]
            assert sum(column) == game.moment.count


def test_a_new_check(saves, monkeypatch):
    check = final_checks.check

    def stricter(program, report, *others):
        report.error("unwise", program.game.span, "no game is good enough")
        check(program, report, *others)

    monkeypatch.setattr(final_checks, "check", stricter)
    game, _ = assert_open_whole(saves)
    with pytest.raises(RulesError, match="no game is good enough"):
        Rules.from_bundle(game.rules.bundle)


def test_new_keywords(saves):
    with new_keywords("discard", "deal", "damage", "card", "target", "hunter"):
        assert_open_whole(saves)


def test_an_extra_optional_offer(saves):
    offer = """
after give_turn to any player:
  offer by player:
    "Concede": win player.left
"""
    answers = resume(saves[0]).moment.count
    with larger_prelude(offer):
        for game in assert_open_whole(saves):
            assert game.moment.count == answers + game.turn


class Stop:
    """A private stop before a question, which then is asked again."""

    def __init__(self, span):
        self.span = span

    def take(self, state, frame, option):
        return -1


def test_extra_private_stops(saves, monkeypatch):
    answers, take = resume(saves[0]).moment.count, machine.take

    def stopping(state, option):
        was_stop = isinstance(state.question.asker, Stop)
        take(state, option)
        if state.question and not was_stop:
            stop = Stop(state.question.asker.span)
            state.question = state.question._replace(asker=stop, options=(asking.PASS,))

    monkeypatch.setattr(machine, "take", stopping)
    for path in saves:
        game = resume(path)
        if len(game.decision.options) == 1 and game.decision.can_pass:
            game.choose(0)
        assert game.moment.count == 2 * answers
        assert snapshot(game, saves[0]) == seen(saves[0])


def test_other_wording(saves, monkeypatch):
    monkeypatch.setattr(narration, "spell", lambda *_: "otherwise")
    monkeypatch.setattr(wording.Reader, "_write_thing", lambda reader, *_: None)
    expected = seen(saves[0])
    for path in saves:
        game = resume(path)
        assert [game.turn, list(game.decision.keys)] == [
            expected["turn"],
            expected["decision"]["keys"],
        ]
