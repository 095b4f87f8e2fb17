"""Random cards that parse, written with no regard for types."""

import re

from tests.check.support import check

ATOMS = [
    *("you", "this", "active", "players", "others", "pile", "ashes", "you.hand", "you.shelf"),
    *("you.left", "you.cast", "holder", "owner", "cost", "element", "text", "roles", "origin"),
    *("0", "1", "-2", "7", "d6", "yes", "no", "nothing", "[]", "fire", "storm", "you.plan"),
    *("relic", "spell", "player", "thing", "game", '"Fireball"', '"Iron Shield"', '"Duel"'),
    *('"Gone"', '"word"', "x", "x", "x", "it", "you.seats", "loose", "marks", "sort", "all(thing)"),
]
FIELDS = [
    *("holder", "owner", "cost", "hand", "wounds", "name", "label", "life", "left", "seat"),
    *("charges", "element", "controller", "armour", "mask", "silenced", "seats", "friend"),
]
EXPRESSIONS = [
    *(f"(E {sign} E)" for sign in ("+", "-", "*", "/", "==", "!=", "<", "in", "is", "and", "or")),
    *(f"{name}(E)" for name in ("count", "sum", "abs", "min", "first", "first", "last", "all")),
    *(f"{name}(E, E)" for name in ("max", "first", "nth", "position", "starting", "same")),
    *("copy(E, E)", "sees(E, E)", "(not E)", "[E]", "[E, E]", "(E where E)", '"{E}"'),
    *("(if E then E else E)", "(price of E by E)", "can (P)", "happened (P)"),
    *("(create x into E)", "(hurt x for E)", *["(E).F"] * 8),
]
PHRASES = [
    *("put E into E", "shuffle E", "show E to E", "roll E", "create E into E", "recast E as E"),
    *("reset E", "give_turn to E", "check_goals for E", "private_moment for E", "burn E"),
    *("hurt E for E with E", "heal E from E", "play E by E", "use E as E by E", "win E"),
    *("board_row E", "board_cell E", "unmask E"),
]
STATEMENTS = [
    *["P"] * 12,
    *('say "{E}" to E', 'say "{E} {E}"', 'say "{E}"', "require E", "x = E", "x += E", "x -= E"),
    *("you.F = E", "x.F = E", "x.F += E", "loose = E", "marks += E", "sort = E", "stop play"),
    *("if E: P", "for each x in E: P", "for each you in E: P", "repeat E times: P"),
    *("choose x from E by E", "may choose E x from E", "choose x from E to E"),
    *('choose any x from E, showing "{E}"', 'may "{E}" by E: P', "after next P: P"),
    *("until P: modify (E).F by E", "during P: modify (E).F to E", "until P: forbid P"),
    *("during P: before P: P", "during P: instead of P: P", "until P: win when E"),
]
WORDS = """pack "Nonsense" for duel
each player:
  seats: zone of player
  friend: player
loose: thing
marks: list of thing
sort: kind
relic "Gone"
remove "Gone"
"""


def fill(form, chance, depth):
    def part(blank):
        if blank[0] == "F":
            return chance.choice(FIELDS)
        if blank[0] == "P":
            return fill(chance.choice(PHRASES), chance, depth)
        if depth and chance.random() < 0.5:
            return fill(chance.choice(EXPRESSIONS), chance, depth - 1)
        return chance.choice(ATOMS)

    return re.sub(r"\b[EFP]\b", part, form)


def card(number, chance):
    """Four lines. The last uses `x`, of whatever type the third gave it."""
    start, step = fill("let x = E", chance, 2), fill(chance.choice(STATEMENTS), chance, 2)
    return f'relic "Card {number}":\n  on play:\n    {start}\n    {step}\n'


def accepted_cards(chance, count):
    """Those of `count` random cards that have no errors, by number."""
    cards = {number: card(number, chance) for number in range(count)}
    first_line = WORDS.count("\n") + 1
    while True:
        numbers = list(cards)
        found = check(WORDS + "".join(cards.values()))[1]
        errors = [one for one in found if one.severity == "error"]
        if not errors:
            return cards
        for error in errors:
            cards.pop(numbers[(error.span.line - first_line) // 4], None)
