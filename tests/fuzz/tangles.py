"""One fuzz case of random values, modifiers and hooks that read each other.

This is where remembering a value, or skipping a verb, is most likely to go wrong.
"""

from interpreter import Rules
from tests.check import nonsense
from tests.check.support import bundle, check
from tests.fuzz.oracles import assert_inert, noting, play_both_ways, read_cards

_HEAD = (
    nonsense.WORDS
    + """value x: thing = last(all(gadget))
replace verb take_turns:
  for each you in players + players + players + players + players + players:
    give_turn to you
    choose number from 1 to count(all(gadget))
    play nth(all(gadget), number)
    hurt others for 1
    put first(pile) into you.hand
    tidy
    check_goals
"""
)
_STANDING = (
    "modify (L).cost by N if B;modify (L).armour by N;modify (T).controller to Q if B;"
    "modify (L).silenced to B;modify (price of any card) by N;modify gauge by N if B;forbid P if B;"
    "before P if B: S;after P: S;instead of P if B: S;while B: modify (T).cost by N;must P;"
    'while B: forbid P;ignore "No burning relics";win when B and B;modify (L).life to N;'
    'may use "Knack" once per turn after P: S;after tidy if B: S;modify flock by T'
)
_READ = 'say "{gauge} {flock} {all(card).cost} {players.armour} {all(card).controller}"'
_CARD = """gadget "Card {0}":
  {1}
  on play:
    {2}
    {read}
    {3}
    {4}
    {read}
"""
# A verb that often has nothing to do, and so may be skipped.
_TAIL = """value gauge: number = {}
value flock: list of thing = {}
verb tidy:
  if {}: burn first(you.hand where it.cost > gauge)
  for each x in flock: x.cost = gauge
  offer:
    "Rest" if {}: heal 1 from you
"""


def _accepted(forms, setting, count, chance):
    """Random lines of those forms that `check` accepts where `setting` puts them."""
    lines, head = [], _HEAD + _TAIL.format(1, "players", "yes", "yes")
    height, top = setting.count("\n") + 1, head.count("\n") + 1
    while True:  # one mistake can hide another like it
        while len(lines) < count:
            lines += [nonsense.fill(chance.choice(forms), chance, 2) for _ in range(2 * count)]
        text = "".join(setting.format(at, line) + "\n" for at, line in enumerate(lines))
        found = check(head + text, lints=False)[1]
        wrong = {(one.span.line - top) // height for one in found if one.severity == "error"}
        assert min(wrong, default=0) >= 0, found[0]
        if not wrong:
            return lines[:count]
        lines = [line for at, line in enumerate(lines) if at not in wrong]


def tangled_text(chance, cards=8):
    standing = _accepted(_STANDING.split(";"), 'gadget "C{}":\n  {}', cards, chance)
    forms = ["S", "S", 'say "{N} {B} {L}"']
    steps = _accepted(forms, 'gadget "C{}":\n  on play:\n    {}', 3 * cards, chance)
    values = [
        _accepted([sort], f"value v{{}}: {type_} = {{}}", 1, chance)[0]
        for sort, type_ in zip("NLBB", ("number", "list of thing", "truth", "truth"), strict=True)
    ]
    made = (_CARD.format(at, standing[at], *steps[at::cards], read=_READ) for at in range(cards))
    return _HEAD + _TAIL.format(*values) + "".join(made)


def tangled_rules(chance, games=6):
    text = tangled_text(chance)
    with noting(text):
        assert_inert("".join(map(str, check(text)[1])))
        program, found = check(text, lints=False)
        if any(one.severity == "error" for one in found):
            return "refused"
        rules = Rules(bundle(text), program)
        read_cards(rules, [one for one in program.definitions if one.copies])
        moves = [
            play_both_ways(lambda one, at=seed: rules.new_game(2, at, tracer=one), chance, 25)
            for seed in range(games)
        ]
    return "played" if any(moves) else "stopped at once"
