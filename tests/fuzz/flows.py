"""One fuzz case of random verbs: locals, loops, choices, results, stops and hooks.

This is where running without a frame, or glancing ahead, is most likely to go wrong.
"""

from itertools import count

from interpreter import Rules
from tests.check.support import WHOLE_GAME, bundle, check
from tests.fuzz.oracles import noting, play_both_ways

_VERBS = 6
_CARDS = 3
_HEAD = """game "Flows":
  fewest_players: 2
  most_players: 2
kind card
each player:
  coins: number = 0
  table: zone of card, in play
  hand: zone of card, seen by owner
backtrace: number = 0
pile: zone of card
verb set_up: put all(card) into pile
verb take_turns:
  for each you in players + players + players + players:
    give_turn to you
    offer:
{offers}
  win players
"""


class _Author:
    """Verb `n` calls only later ones, and the even ones give a result."""

    def __init__(self, chance):
        self.chance, self.numbers = chance, count()

    def number(self, names):
        pick = self.chance.choice
        forms = ("{a}", "{a}", "{n}", "you.coins", "{a} + {n}", "min({a} + {b}, 9)", "count(pile)")
        return pick(forms).format(a=pick(names), b=pick(names), n=self.chance.randrange(4))

    def test(self, names, rank):
        if rank + 1 < _VERBS and self.chance.random() < 0.15:
            return f"can ({self.phrase(names, rank)})"
        sign = self.chance.choice(("<", ">=", "!=", "=="))
        return f"{self.number(names)} {sign} {self.number(names)}"

    def phrase(self, names, rank, verb=None):
        more = self.chance.choice(("", "", f" with {self.chance.choice(names)}", " by you.left"))
        first = self.chance.choice([*names, 0, 2, "you.coins"])
        return f"do{verb or self.chance.randrange(rank + 1, _VERBS)} {first}{more}"

    def block(self, names, rank, depth, gives):
        names, lines = list(names), []
        for _ in range(self.chance.randint(1, 4 if depth < 2 else 2)):
            lines += self.statement(names, rank, depth, gives)
        if self.chance.random() < 0.2:
            endings = ["stop", f"stop do{self.chance.randrange(_VERBS)}"]
            lines.append(f"give {self.number(names)}" if gives else self.chance.choice(endings))
        return ["  " + line for line in lines]

    def statement(self, names, rank, depth, gives):
        pick, new = self.chance.choice, f"x{next(self.numbers)}"
        number, test = self.number(names), self.test(names, rank)

        def inner(*more):
            return self.block([*names, *more], rank, depth + 1, gives)

        simple = [
            lambda: [f"let {new} = {number}", names.append(new)][:1],
            lambda: [f"{pick(names)} = {number}"],
            lambda: [f"{pick(names)} += 1"],
            lambda: [f"require {test}"],
            lambda: [f'say "{{{pick(names)}}} {{{pick(names)}}}"'],
            lambda: [f"backtrace = min(backtrace / 2 + {number}, 99)"],
            lambda: [f"you.coins = min({number}, 3)"],
            lambda: [f"{pick(('', '', 'may '))}choose {new} from 0 to 2", names.append(new)][:1],
            lambda: [f"choose any {new} from [1, 2]", f"{pick(names)} = count({new})"],
            lambda: [
                f'put "C{pick(range(_CARDS))}" into {pick(("you.table", "you.hand", "pile"))}'
            ],
        ]
        if rank + 1 < _VERBS:
            simple += [lambda: [self.phrase(names, rank)]] * 3
        if giving := range(rank + 2 - rank % 2, _VERBS, 2):
            simple += [lambda: [f"{pick(names)} = ({self.phrase(names, rank, pick(giving))})"]]
        nesting = [
            lambda: [f"if {test}:", *inner()],
            lambda: [f"if {test}:", *inner(), "else:", *inner()],
            lambda: [f"for each {new} in [1, {number}]:", *inner(new)],
            lambda: [f"let {new} = 2", f"repeat while {new} > 0:", f"  {new} -= 1", *inner()],
            lambda: [
                pick(("offer:", "choose one:")),
                f'  "A" if {test}:',
                *("  " + line for line in inner()),
                f'  "B {{{new}}}" for each {new} in [1, 2]:',
                *("  " + line for line in inner(new)),
            ],
        ]
        return pick(simple + nesting * (depth < 3))()

    def verb(self, rank):
        result = "" if rank % 2 else " gives number"
        head = f"verb do{rank} (a: number) with (b: number = a) by (you: player = you){result}:"
        body = self.block(["a", "b"], rank, 0, bool(result))
        if rank == 1:
            body.insert(0, "  resolve first(you.table + pile)")
        return [head, *body, *["  give a"] * bool(result)]

    def card(self, number):
        rank = self.chance.randrange(_VERBS)
        stage = self.chance.choice(("before", "after", "instead of", "forbid", "must"))
        hook = [f"{stage} do{rank} any n if n > {self.chance.randrange(3)}"]
        if stage not in ("forbid", "must"):
            hook = [f"{hook[0]}:", "  let m = n", *self.block(["m"], rank, 1, gives=False)]
        part = ["on do1:", "  let m = a", *self.block(["m"], 1, 1, gives=False)]
        return [f'card "C{number}":', *("  " + line for line in hook + part)]


def flowing_text(chance):
    author = _Author(chance)
    offers = "\n".join(f'      "Do {rank}": do{rank} you.coins' for rank in range(_VERBS))
    parts = [*map(author.verb, range(_VERBS)), *map(author.card, range(_CARDS))]
    head = f"{WHOLE_GAME}\n{_HEAD.format(offers=offers)}"
    return head + "".join(f"{line}\n" for part in parts for line in part)


def flowing_rules(chance, games=4):
    text = flowing_text(chance)
    with noting(text):
        program, found = check(text, lints=False)
        if any(one.severity == "error" for one in found):
            return "refused"
        rules = Rules(bundle(text), program)
        moves = [
            play_both_ways(lambda one, at=seed: rules.new_game(2, at, tracer=one), chance, 40)
            for seed in range(games)
        ]
    return "played" if any(moves) else "stopped at once"
