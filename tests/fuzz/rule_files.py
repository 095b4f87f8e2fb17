"""One fuzz case for rule files. Each gives a word for how it ended."""

import difflib

from interpreter import Rules
from interpreter.check.compose import check_bundle
from interpreter.runtime.testing import run_test
from interpreter.runtime.warnings import rule_warnings
from tests.check import nonsense
from tests.check.support import bundle as duel_with
from tests.fuzz.mutations import spoilt_bundle
from tests.fuzz.oracles import assert_inert, noting, play_both_ways, read_cards


def _run_tests_beside(rules, path):
    stem = path.removesuffix(".rules").removesuffix(".test")
    for test in rules.program.tests:
        if test.span.source.path == f"{stem}.test.rules":
            assert_inert(str(run_test(rules, test).failure))


def _cast(rules, path):
    """A role from the folder that was changed, so that the change is likely to be met."""
    folder = path.rpartition("/")[0]
    return [rules.full_name(one) for one in rules.roles if one.span.source.path.startswith(folder)]


def spoilt_rules(chance, game=None, decisions=150):
    bundle, path, old, new = spoilt_bundle(chance, game)
    if new == old:
        return "unchanged"
    with noting("\n".join(difflib.unified_diff(old.split("\n"), new.split("\n"), path, n=2))):
        # Checking every test of a large game would take most of the time.
        stem = path.removesuffix(".rules").removesuffix(".test")
        program, found = check_bundle(bundle, True, only_tests_in=lambda one: stem in one.path)
        assert_inert("".join(map(str, found)))
        if any(one.severity == "error" for one in found):
            return "refused"
        tested = Rules(bundle, program)
        rule_warnings(tested)
        _run_tests_beside(tested, path)
        program, found = check_bundle(bundle)
        if any(one.severity == "error" for one in found):
            return "refused"
        rules, seed = Rules(bundle, program), chance.randrange(1000)
        read_cards(rules)
        players = chance.randint(rules.players[0], rules.players[2])
        cast = [chance.choice(_cast(rules, path) or [None])]
        play_both_ways(
            lambda tracer: rules.new_game(players, seed, cast, turn_cap=60, tracer=tracer),
            chance,
            decisions,
        )
        return "played"


# Values, modifiers and hooks that read each other, which is where remembering can go wrong.
_STANDING = (
    "modify (L).cost by N if B;modify (L).armour by N;modify (T).controller to Q if B;"
    "modify (L).silenced to B;modify (price of any card) by N;modify gauge by N if B;forbid P if B;"
    "before P if B: S;after P: S;instead of P if B: S;while B: modify (T).cost by N;must P;"
    'while B: forbid P;ignore "No burning relics";win when B;modify (L).life to N;'
    'may use "Knack" once per turn after P: S'
)
_READ = 'say "{gauge} {flock} {N} {B} {all(card).cost} {players.armour} {all(card).controller}"'
_TANGLE = """value gauge: number = {N}
value flock: list of thing = {L}
"""


def _tangled_card(number, chance):
    def filled(form):
        return nonsense.fill(form, chance, 2)

    standing = filled(chance.choice(_STANDING.split(";")))
    first = f"let x = nth(all(thing), {chance.randrange(20)})"
    steps = "".join(f"    {filled(form)}\n" for form in (_READ, "S", _READ, "S"))
    return f'gadget "Card {number}":\n  {standing}\n  on play:\n    {first}\n{steps}'


def _accepted(head, cards):
    """The rules with those of the cards that have no errors, and their text."""
    while True:
        text = head + "".join(cards)
        program, found = check_bundle(duel_with(text))
        lines = {one.span.line - head.count("\n") - 1 for one in found if one.severity == "error"}
        if not lines or min(lines) < 0:
            return None if lines else Rules(duel_with(text), program), text
        spoilt = {line // cards[0].count("\n") for line in lines}
        cards = [card for at, card in enumerate(cards) if at not in spoilt]


def tangled_rules(chance):
    """Random cards, many of them in play at once."""
    values = {sort: nonsense.fill(sort, chance, 2) for sort in "NL"}
    head = nonsense.WORDS.partition("replace verb take_turns")[0] + _TANGLE.format(**values)
    head += "value x: thing = last(all(gadget))\n" + _TURNS
    rules, text = _accepted(head, [_tangled_card(number, chance) for number in range(24)])
    if rules is None:
        return "refused"
    with noting(text):
        read_cards(rules)
        for seed in range(6):
            play_both_ways(lambda one, at=seed: rules.new_game(2, at, tracer=one), chance, 20)
    return "played"


_TURNS = """replace verb take_turns:
  give_turn to first(players)
  put "Iron Shield" into you.shelf
  repeat 10 times:
    choose number from 1 to count(all(gadget))
    play nth(all(gadget), number)
    hurt others for 1
    put first(pile) into you.hand
    burn first(you.hand where it.cost > gauge)
    check_goals
    give_turn to you.left
"""
