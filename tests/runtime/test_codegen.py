"""Rules run as Python that the interpreter writes. Nothing of an author's may shape that source."""

import random
import re

import pytest

from interpreter import PlayError, load
from interpreter.runtime.codegen import script
from interpreter.runtime.state.game_state import Tracer

ODD_RULES = """
    enum zzmood: zzglad, zzsad
    kind zzgem is card:
      zzfeeling: zzmood = zzsad
      value zzshine: number = worth + 1
    zzgem "zz'); raise SystemExit #":
      after zzpolish this: say "zz{this} {zzfeeling} {zzshine}"
    verb zzpolish (zzstone: zzgem): zzstone.zzfeeling = zzglad
    verb run by (you: player):
      for each zzone in all(zzgem) where it.zzfeeling == zzsad:
        put zzone into you.table
        zzpolish zzone
      choose zzpick from ["zza", "zzb"], asking "zz?"
"""


@pytest.fixture
def sources(monkeypatch):
    written, compiled = [], script._compiled
    monkeypatch.setattr(script, "_compiled", lambda text: written.append(text) or compiled(text))
    return written


def last_said(game):
    return str(game.view(None).log[-1].text)


def test_no_name_or_text_of_an_author_is_in_the_source(yard, sources):
    game = yard(ODD_RULES)
    assert last_said(game) == "zzzz'); raise SystemExit # zzglad 2"
    assert len(sources) > 5
    assert not [source for source in sources if "zz" in source]


@pytest.mark.parametrize("title", ["shadow-hunters", "villainous"])
def test_a_whole_game_is_written_in_the_interpreters_own_words(sources, title):
    game, dice = load(title).new_game(4, seed=1, turn_cap=30), random.Random(1)
    while decision := game.decision:
        game.choose(dice.randrange(len(decision.options)))
    names = set(re.findall(r"(?<![.\w])[A-Za-z_]\w*", "\n".join(sources)))
    numbered = {name for name in names if re.fullmatch(r"[ktv]\d+", name)}
    assert numbered and len(names - numbered) < 60


@pytest.mark.parametrize("source", ["def rule(): 'x'", 'def rule(): "x"', "def rule(): k0.__x__"])
def test_source_with_a_text_or_a_way_inside_python_is_refused(source):
    with pytest.raises(ValueError):
        script._compiled(source)


@pytest.mark.parametrize(
    "opening", ["if you.coins >= 0:", "for each _one{} in [1]:", "repeat 1 times:"]
)
def test_blocks_may_be_nested_deeper_than_pythons(yard, opening):
    blocks = [" " * (depth + 1) + opening.format(depth) for depth in range(40)]
    inside = [" " * 41 + line for line in ("wait", "you.coins += 1")]
    game = yard("\n".join(["verb run by (you: player):", *blocks, *inside, ' say "{you.coins}"']))
    game.choose(0)
    assert last_said(game) == "1"


def test_filters_may_be_nested_deeper_than_pythons_blocks(yard):
    test = "you.coins == 0"
    for depth in range(22):
        test = f"(each one{depth} in [1] where {test} and one{depth} == 1)"
    assert last_said(yard(f'verb run by (you: player):\n  say "{{count({test})}}"\n')) == "1"


def test_a_long_body_goes_on_from_each_wait(yard):
    steps = ("  you.coins += 1\n" * 150 + "  wait\n") * 2
    game = yard(f'verb run by (you: player):\n{steps}  say "{{you.coins}}"\n')
    game.choose(0)
    game.choose(0)
    assert last_said(game) == "300"


def test_a_hook_that_calls_its_own_small_verb_is_stopped(yard):
    with pytest.raises(PlayError, match="endless-rule") as caught:
        yard("""
            verb knock: active.coins += 1
            after knock: knock
            verb run by (you: player): knock
        """)
    assert "own.rules:3" in str(caught.value)


def test_a_phrase_that_lacks_a_thing_is_reported_at_its_own_line(yard):
    class Refusals(Tracer):
        def refused(self, state, frame, span, reason):
            lines.append(span.line_text.strip())

    lines = []
    yard(
        """
        verb burn (card: card): card.worth = 0
        verb run by (you: player):
          you.coins = 1
          burn first(you.hand)
          burn first(you.table)
        """,
        tracer=Refusals(),
    )
    assert lines == ["burn first(you.hand)", "burn first(you.table)"]
