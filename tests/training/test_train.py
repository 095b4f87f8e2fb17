"""`cardwright train`, as it is typed."""

from pathlib import Path

import pytest

from interpreter import load
from interpreter.bots.learned.weights import Weights
from interpreter.training import trainer
from interpreter.training.learner import Learner
from tests.training.support import ORCHARD, answers, trained

FEAST = 'pack "Feast" for orchard\ncard "Feast":\n  on play: you.apples += 40\n'


def weights_in(path):
    return Weights.from_bytes(Path(path).read_bytes(), str(path))


def test_it_learns_what_pays_only_later(orchard):
    rules = load(orchard)
    assert answers(rules, "greedy", "greedy")[0] == ["Pick"] * 4
    for name in ("learned:orchard/bots.weights", "quick", "expert"):
        found, winners = answers(rules, name, "greedy")
        assert (found[0], found[-1], winners) == ("Plant", "Pick", [0])


def test_it_carries_on_and_shows_its_strength(orchard, cardwright):
    run = cardwright("train", "orchard", "-o", "orchard/bots.weights", "--games", 4, "--jobs", 1)
    assert run.status == 0
    assert "which has had 300 games" in run.out
    assert run.out.splitlines()[3].split()[1:8] == ["4", "6", "of", "6", "30", "of", "30"]
    assert "the default bots now play by it" in run.out
    assert weights_in("orchard/bots.weights").games == 304


def test_a_seed_gives_the_same_file_on_any_number_of_processes(orchard):
    one, two = (
        trained(orchard, Path(f"{jobs}.weights"), "--fresh", "--games", 12, "--jobs", jobs)
        for jobs in (1, 2)
    )
    assert one.read_bytes() == two.read_bytes()


def test_a_pack_starts_from_its_game_and_its_weights_travel_in_its_zip(orchard, cardwright):
    Path("feast").mkdir()
    Path("feast/pack.rules").write_text(FEAST)
    trained("orchard", "feast/bots.weights", "--pack", "feast", "--games", 160)
    own, games = weights_in("feast/bots.weights"), weights_in("orchard/bots.weights")
    assert own.games > games.games and own.met > games.met
    assert cardwright("zip", "feast").status == 0
    (orchard / "bots.weights").unlink()
    rules = load("orchard", ["feast.zip"])
    assert rules.bundle.packs[0].weights.data == Path("feast/bots.weights").read_bytes()
    assert answers(rules, "quick", "greedy")[0] == ["Feast"] * 4


def test_ctrl_c_keeps_the_work(orchard, cardwright, monkeypatch):
    real = trainer.Trainer._round

    def pressed(self, done):
        if self.games > 10:
            raise KeyboardInterrupt
        real(self, done)

    monkeypatch.setattr(trainer.Trainer, "_round", pressed)
    run = cardwright("train", "orchard", "-o", "new.weights", "--fresh", "--jobs", 1)
    assert run.status == 130
    assert weights_in("new.weights").games == 20


@pytest.fixture
def learning_badly(monkeypatch):
    real = Learner.learn
    monkeypatch.setattr(Learner, "learn", lambda self, played, *_: real(self, played, -1, 0))


def test_weights_that_have_got_worse_are_not_kept(orchard, cardwright, learning_badly):
    before = weights_in("orchard/bots.weights")
    words = "-o", "orchard/bots.weights", "--games", 60, "--jobs", 1, "--seed", 1
    assert cardwright("train", "orchard", *words).out.splitlines()[-4].endswith(" no")
    assert answers(load(orchard), "quick", "greedy")[1] == [0]
    assert weights_in("orchard/bots.weights").games < before.games + 60


def test_weights_that_have_not_beaten_greedy_are_no_default(orchard, cardwright, learning_badly):
    (orchard / "game.rules").write_text(ORCHARD.replace("+= 3 + ", "+= 300 + "))
    words = "-o", "orchard/bots.weights", "--fresh", "--games", 20, "--jobs", 1, "--seed", 1
    assert "the default bots leave it" in cardwright("train", "orchard", *words).out
    rules = load(orchard)
    assert answers(rules, "quick", "greedy")[0] == ["Pick"] * 4
    assert answers(rules, "learned:orchard/bots.weights", "greedy")[0] != ["Pick"] * 4


def test_a_rule_that_fails_is_reported(orchard, cardwright):
    (orchard / "game.rules").write_text(ORCHARD.replace("+= 1", "+= 1 / you.apples"))
    run = cardwright("train", "orchard", "-o", "new.weights", "--games", 8, "--jobs", 1)
    assert run.status == 1
    assert "A rule failed in" in run.err and "game.rules" in run.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--minutes", "0"), "a number above 0"),
        (("--minutes", "nan"), "a number above 0"),
        (("--minutes", "1", "--games", "1"), "not allowed with"),
        (("--players", "2,40"), "not 40"),
        (("-o", "orchard/game.rules"), "is not a file of weights"),
        (("--scheduler", "nowhere"), "needs an address"),
    ],
)
def test_wrong_usage_is_refused(orchard, cardwright, words, message):
    run = cardwright("train", "orchard", "-o", "new.weights", *words)
    assert run.status in (1, 2) and message in run.err
    assert (orchard / "game.rules").read_text() == ORCHARD and not Path("new.weights").exists()
