"""What Villainous promises as a whole. Its rules are tested in the language, beside them."""

import re
import shutil

import pytest

from interpreter import limits, load
from interpreter.project.discovery import shipped_rules
from tests.benchmarks.language_size import behaviour_lines, percentile
from tests.dead_ends import DeadEnds
from tests.invariants import play_checked
from tests.shipped import rules_of

GAME = shipped_rules() / "villainous"
FOLDERS = sorted(path.name for path in (GAME / "villains").iterdir())
RULINGS = {"V": 47, "PJ": 19, "MAL": 22, "HOOK": 21, "JAF": 20, "URS": 19, "QH": 20}


@pytest.fixture(scope="module")
def rules():
    return rules_of("villainous")


@pytest.fixture
def game(tmp_path_factory):
    """A copy to delete from. It is always at the same path, so that its files are parsed once."""
    return shutil.copytree(GAME, tmp_path_factory.getbasetemp() / "villainous", dirs_exist_ok=True)


def text_of(paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("folder", FOLDERS)
def test_the_game_works_without_any_one_villain(folder, rules, game, cardwright, monkeypatch):
    monkeypatch.setattr(limits, "TRIAL_DECISIONS", 30)  # a whole game is played below
    shutil.rmtree(game / "villains" / folder)
    status, out, _ = cardwright("check", game)
    assert (status, out.splitlines()[-1]) == (0, "No mistakes found.")
    smaller = load(game)
    assert len(smaller.roles) == len(rules.roles) - 1
    everyone = smaller.new_game(len(smaller.roles), seed=1, turn_cap=10)
    assert len(play_checked(everyone, 1, check_every=20)) > 10


def test_too_few_villains_end_the_game_with_a_reason(game):
    for folder in FOLDERS[1:]:
        shutil.rmtree(game / "villains" / folder)
    ended = load(game).new_game(2, seed=1)
    assert (ended.decision, ended.winners) == (None, [])
    assert "not enough Villains" in " ".join(str(line.text) for line in ended.view(0).log)


def test_the_core_names_no_villain(rules):
    core = text_of(path for path in GAME.glob("*.rules") if ".test." not in path.name)
    assert [role.name for role in rules.roles if role.name in core] == []


def test_every_ruling_has_a_test():
    tested = re.findall(r'^test "([A-Z]+-\d+) ', text_of(GAME.rglob("*.test.rules")), re.MULTILINE)
    numbered = {f"{tag}-{n}" for tag, last in RULINGS.items() for n in range(1, last + 1)}
    assert set(tested) == numbered


def test_no_choice_is_left_without_options(rules):
    dead_ends = DeadEnds()
    for seed in range(2):
        game = rules.new_game(6, seed, turn_cap=30, tracer=dead_ends)
        play_checked(game, seed, check_every=1000)
    assert dead_ends.places == {}


def test_a_choice_without_options_would_be_noticed(tmp_path):
    pack = tmp_path / "stuck.rules"
    pack.write_text(
        'pack "Stuck" for villainous\n'
        "after start_turn of any player:\n"
        "  choose hero from player.heroes\n"
        "  defeat hero\n"
    )
    dead_ends = DeadEnds()
    load("villainous", [pack]).new_game(2, seed=1, tracer=dead_ends)
    assert [place.split(": ")[-1] for place in dead_ends.places] == [
        "choose hero from player.heroes"
    ]


@pytest.mark.parametrize("name", ["shadow-hunters", "villainous"])
def test_cards_are_short(name):
    counts = [count for count in behaviour_lines(name).values() if count]
    assert percentile(counts, 50) <= 3
    assert percentile(counts, 90) <= 8
