"""Fields that are worked out from printed ones, and messages about a family."""

from itertools import product

import pytest

from interpreter import Rules, RulesError
from interpreter.catalogue import Box, cards_of
from interpreter.project.discovery import read_bundle

GAME = """game "G"
kind card:
  rank: number
  size: number = 0
deck: zone of card
verb set_up: put all(card) into deck
verb take_turns:
  deck.size += 1
  win players
"""


@pytest.fixture
def family(tmp_path):
    def loaded(lines, ranks="range(-1, 2)", more=""):
        body = "".join(f"  {line}\n" for line in lines)
        rules = f'{GAME}{more}card "Card {{rank}}":\n  rank: {ranks}\n{body}'
        (tmp_path / "game.rules").write_text(rules)
        return Rules.from_bundle(read_bundle(tmp_path), tests=True)

    return loaded


def test_a_text_follows_from_a_printed_number(family):
    cards = cards_of(family(['text: if rank < 0 then "Lose {abs(rank)}." else ""']))
    assert [(one.name, one.text) for one in cards] == [
        ("Card -1", "Lose 1."),
        *((f"Card {rank}", "") for rank in range(3)),
    ]


def test_a_field_that_changes_is_refused_once_with_advice_that_works(family):
    with pytest.raises(RulesError, match='put it under "while yes:"') as refusal:
        family(['text: if size > 0 then "Big." else ""'])
    assert str(refusal.value).count("not-constant") == 1
    rules = family(['text: ""', "while yes:", '  modify text to "Small." if size == 0'])
    assert ({one.text for one in cards_of(rules)}, rules.warnings) == ({"Small."}, [])


def test_one_line_of_a_family_gets_one_warning(family):
    (warning,) = family(['modify text to "Odd." if rank == 1']).warnings
    assert warning.code == "never-triggers" and "3 more like it" in warning.hint


def test_a_printed_sum_comes_out_as_it_does_in_play(family):
    sums = [f"rank {sign} {other}" for sign, other in product("+-*/", (3, -3))]
    sums += ["remainder(rank, 3)", "remainder(rank, -3)", "abs(rank)"]
    tests = [f"rank {sign} 1" for sign in ("<", "<=", ">", ">=", "==", "!=")]
    tests += ["rank in [1, 4]", "rank > 0 and rank < 3", "rank < 0 or not rank < 3"]
    sums += [f"if {test} then 1 else 0" for test in tests]
    fields = "".join(
        f"  a{at}: number\n  value b{at}: number = {one}\n" for at, one in enumerate(sums)
    )
    lines = [f"a{at}: {one}" for at, one in enumerate(sums)]
    same = " and ".join(f"a{at} == b{at}" for at in range(len(sums)))
    more = f'each card:\n{fields}  face_note = if {same} then "same" else "not"\n'
    rules = family(lines, "range(-4, 4)", more)
    box = Box(rules)
    assert [box.face(one.definition).note for one in cards_of(rules)] == ["same"] * 9
