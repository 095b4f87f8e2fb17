"""Files of weights, which may come from a stranger or meet rules that have changed."""

import json
import pickle
import random
import zlib
from pathlib import Path

import numpy as np
import pytest
from attrs import evolve

from interpreter import UsageError, limits, load
from interpreter.bots import make_bot
from interpreter.bots.learned.weights import Weights
from interpreter.project.discovery import weights_for
from interpreter.referee import Seating
from tests.shipped import GAMES, rules_of
from tests.training.support import ORCHARD, answers

FIRST_LINE = b"Cardwright weights 1\n"


def with_header(data, **changes):
    line, _, numbers = zlib.decompress(data.removeprefix(FIRST_LINE)).partition(b"\n")
    return FIRST_LINE + zlib.compress(
        json.dumps(json.loads(line) | changes).encode() + b"\n" + numbers
    )


def with_number(data, number):
    weights = Weights.from_bytes(data, "")
    return evolve(weights, head=np.full(weights.head.shape, number)).to_bytes()


DAMAGE = {
    "is not a file of weights": lambda data: pickle.dumps(data),
    "another version": lambda data: data.replace(b" 1\n", b" 2\n", 1),
    "cut short": lambda data: data[:-9],
    "more after its end": lambda data: data + b"!",
    "does not unpack": lambda data: data[:-1] + bytes([data[-1] ^ 1]),
    "is larger than": lambda data: data + bytes(limits.WEIGHTS_BYTES),
    "unpacks to more than": lambda data: FIRST_LINE + zlib.compress(bytes(30_000_000), 1),
    "header is too long": lambda data: FIRST_LINE + zlib.compress(b"[" * 1_000_000),
    "header cannot be read": lambda data: with_header(data, features=[[]]),
    "more than 50,000 features": lambda data: with_header(data, features=[""] * 50_001),
    "too few numbers": lambda data: with_header(data, features=["one"]),
    "out of range": lambda data: with_number(data, np.nan),
    "is out of range": lambda data: with_number(data, 60_000),
    "in it is out of range": lambda data: with_header(data, scale=0.0),
    "trained on Chess, so it cannot play Orchard": lambda data: with_header(data, game="Chess"),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_bad_file_is_refused(orchard, orchard_weights, cardwright, message):
    Path("Bad.weights").write_bytes(DAMAGE[message](orchard_weights))
    run = cardwright("simulate", "orchard", "--bot", "learned:Bad.weights", "--games", 1)
    assert run.status == 2
    assert run.err.startswith("Bad.weights") and message in run.err


@pytest.mark.parametrize("words", [("play", "--bot", "expert"), ("train", "-o", "new.weights")])
def test_so_is_one_that_lies_with_the_rules(orchard, orchard_weights, cardwright, words):
    (orchard / "bots.weights").write_bytes(orchard_weights[:100])
    run = cardwright(words[0], "orchard", *words[1:])
    assert run.status == 2 and "bots.weights is damaged" in run.err


def test_any_damage_is_refused_or_harmless(orchard_weights):
    dice, whole = random.Random(0), zlib.decompress(orchard_weights.removeprefix(FIRST_LINE))
    refused = 0
    for _ in range(100):
        data = bytearray(whole)
        data[dice.randrange(300)] = dice.randrange(256)
        try:
            Weights.from_bytes(FIRST_LINE + zlib.compress(data, 0), "")
        except UsageError:
            refused += 1
    assert refused > 20


@pytest.mark.parametrize("name", ["learned:", "learned:gone", "learned:.", "learned:a\0b"])
def test_a_name_that_is_no_file_is_refused(name):
    with pytest.raises(UsageError, match="file"):
        make_bot(name, 0)


def test_a_save_keeps_a_learned_bot_only_if_its_file_is_on_this_computer(orchard):
    here = f"learned:{orchard / 'bots.weights'}"
    notes = {"bots": [here, here.replace(":", "://", 1), "learned:gone"]}
    assert Seating.from_notes(notes, 3).bots == (here, *Seating.of(2, 0).bots)


def test_an_edit_does_not_scramble_them(orchard):
    first = 'card "Stare":\n  on play: pass\n\nkind card'
    edited = ORCHARD.replace("kind card", first).replace("  apples:", "  age: number\n  apples:")
    before = answers(load(orchard), "quick", "greedy")
    (orchard / "game.rules").write_text(edited)
    assert answers(load(orchard), "quick", "greedy") == before


@pytest.mark.parametrize("bot", ["quick", "expert"])
@pytest.mark.parametrize(
    ("rules", "card", "times"),
    [
        ('card "Feast":\n  on play: you.apples += 40', "Feast", 4),
        ('card "Blight":\n  on play: you.apples -= 40', "Blight", 0),
        ('change "Doze":\n  on play: you.apples += 40', "Doze", 4),
    ],
)
def test_a_card_that_they_never_met_is_judged_by_looking_ahead(orchard, bot, rules, card, times):
    Path("new.rules").write_text(f'pack "New" for orchard\n{rules}\n')
    assert answers(load(orchard, ["new.rules"]), bot, "greedy")[0].count(card) == times


@pytest.mark.parametrize("game", GAMES)
def test_a_shipped_game_has_small_weights_that_its_saves_find(game):
    rules = rules_of(game)
    file = weights_for(rules.bundle)
    assert len(file.data) < 2_000_000
    assert Weights.from_bytes(file.data, file.path).game == rules.title
    stored = type(rules.bundle).from_dict(rules.bundle.to_dict())
    assert weights_for(stored).data == file.data
