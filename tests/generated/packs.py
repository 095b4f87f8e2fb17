"""A pack of generated cards, made from a game's name and a seed."""

from functools import cached_property
from itertools import count
from random import Random

from attrs import evolve

from interpreter import Rules, RulesError
from interpreter.project.bundle import Folder, RuleFile
from interpreter.project.discovery import read_bundle
from interpreter.runtime.data import GAME
from interpreter.runtime.game import Game
from interpreter.runtime.timeline import Setup
from tests.generated import words
from tests.generated.abilities import Writer, indented
from tests.shipped import rules_of

FILE = "generated.rules"
_ILL_FORMED = {"syntax", "unknown-name", "wrong-type", "wrong-arguments"}  # the generator's fault

# The laws throw these switches before set-up, so that one checked pack serves for all of them.
_SWITCHES = """
has_options: truth = yes
is_left_out: truth = no
"""


class Pack:
    """`cards` are the texts of those that `check` passed, and `refused` of the others."""

    def __init__(self, seed):
        self.seed, self.shipped = seed, rules_of(self.game)
        self.chance = Random(f"{self.game} {seed}")
        self.write = Writer(self.words, self.shipped.program, self.chance)
        self.cards = [
            "\n".join([f"{heading}:", *indented(body)]) for heading, *body in self._cards()
        ]
        self.refused = []

    def __str__(self):
        return "\n\n".join([f'pack "Generated" for {self.game}', *self._preamble(), *self.cards])

    @cached_property
    def rules(self):
        while True:
            pack = Folder("generated", (RuleFile(FILE, f"{self}\n"),), "")
            bundle = evolve(read_bundle(self.game, [], []).without_game_tests(), packs=(pack,))
            try:
                return Rules.from_bundle(bundle, tests=True)
            except RulesError as refusal:
                self._drop([one for one in refusal.diagnostics if one.severity == "error"])

    def _drop(self, errors):
        text, found = str(self), {}
        for error in errors:
            starts = [(text.count("\n", 0, text.index(card)), card) for card in self.cards]
            before = [card for start, card in starts if start < error.span.line]
            assert before and error.span.source.path.endswith(FILE), str(error)
            assert error.code not in _ILL_FORMED, str(error)
            found[before[-1]] = error
        self.refused += found.items()
        self.cards = [card for card in self.cards if card not in found]

    def playing(self, state):
        """The players who still take turns."""
        return state.players

    def start(self, seed, cast, turn_cap, tracer=None, **switches):
        rules = self.rules
        state = rules.opening_state(len(cast), seed, rules.cast_of(cast))
        for name, value in switches.items():
            state.writable(state.compiled.layout.column(name))[GAME] = value
        state.turn_cap = turn_cap
        state.trace(tracer)
        return Game.start(rules, Setup(len(cast), seed, tuple(cast), turn_cap), state)


class ShadowHunters(Pack):
    game, words, turns = "shadow-hunters", words.SHADOW_HUNTERS, 24
    others = ("Emi", "George", "Vampire", "Werewolf", "Allie")

    def _preamble(self):
        yield _SWITCHES
        yield """\
aside: zone of thing
each character:
  # Nobody knows whether it was dealt, so they must allow for its ability: see docs/secrets.md.
  is_felt_unseen: truth = no
before deal_characters:
  if is_left_out: put undealt where it.is_felt_unseen into aside
  let made = all(card) where "Made" in it.name
  put (if is_left_out then made else all(card) - made where it is not hermit) into aside

verb try_the_impossible by (you: player = active):
  for each target in players:
    if not can (attack target): attack target
    if not can (heal 1 from target): heal 1 from target
    if not can (reveal target): reveal target
    for each item in target.gear where not can (take it): take item"""

    def _cards(self):
        write, chance = self.write, self.chance
        for number in range(12):
            yield [f'{("white", "black")[number % 2]} "Made {number}"', *write.part("play")]
        for number in range(12, 20):
            deck = ("White deck", "Black deck")[number % 2]
            yield [f'equipment "Made {number}"', f'deck: "{deck}"', *write.standing_ability()]
        for number in range(20, 23):
            fits = write.secret_test({}, ("recipient", "player"))
            body = ['say "It is so."', write.action({"recipient": "player"})]
            yield [f'hermit "Made {number}" x2', f"fits: {fits}", "on match:", *indented(body)]
        for number, faction in enumerate(("hunter", "shadow") * 3 + ("neutral",), 23):
            ability = write.standing_ability()
            if chance.random() < 0.3:
                ability = ["while you.revealed:", *indented(ability)]
            elif ability[0].startswith("modify"):
                ability += ["is_felt_unseen: yes"]
            if faction == "neutral":
                ability += ['goal: "Gather."', "win when count(you.gear) >= 4"]
            stats = [f"faction: {faction}", f"hp: {chance.randint(8, 14)}", "initial: M"]
            yield [f'character "Made {number}" x2', *stats, *ability]

    def cast(self, seed):
        return [None] * (4 + seed % 3)

    def playing(self, state):
        return set(state.players) - set(state.columns[state.compiled.layout.column("fallen")][GAME])


class Villainous(Pack):
    game, words, turns = "villainous", words.VILLAINOUS, 14
    others = ("Prince John", "Maleficent")

    def _preamble(self):
        yield _SWITCHES
        yield """\
payments: number
overdraft: number
verb has_paid (price: number) from (purse: number):
  payments += 1
  overdraft += max(price - purse, 0)

verb try_the_impossible by (you: player = active):
  for each card in you.hand where not can (play it): play card
  for each hero in you.heroes where not can (defeat it): defeat hero
  for each card in you.allies where not can (move_nearby it): move_nearby card"""
        for villain in ("East", "West"):
            yield f'''\
villain "{villain}":
  objective: "Start your turn with 30 Power."
  locations: {", ".join(f'"{villain} {number}"' for number in range(3))}
  win when owner.power >= 30'''
            rows = ("Vanquish", "Activate", "Move an Item or Ally")
            for number, action in enumerate(rows):
                yield f'''\
location "{villain} {number}":
  top_row: "Fate", "{action}"
  bottom_row: "Gain 2 Power", "Play a Card", "Play a Card"'''

    def _cards(self):
        numbers = count()
        for villain in ("East", "West"):
            for kind, *body in self._deck():
                yield [f'{kind} "Made {next(numbers)}" x2', f'deck: "{villain}"', *body]

    def _deck(self):
        write, chance = self.write, self.chance

        def cost():
            return f"cost: {chance.randrange(4)}"

        def strength():
            return f"strength: {chance.randint(1, 4)}"

        for _ in range(5):
            yield ["effect", cost(), *write.part("play")]
        for _ in range(2):
            yield ["ally", cost(), strength(), *write.standing_ability()]
        yield ["item", cost(), "attaches: ally", *write.standing_ability()]
        yield ["item", cost(), "activation: 1", *write.part("activate")]
        yield ["condition", "requirement: active.power >= 3", *write.part("play")]
        yield ["hero", strength(), *write.standing_ability()]
        yield ["hero", strength(), *write.part(chance.choice(["play", "defeated"]))]
        yield ["fate_item", *write.standing_ability()]
        for _ in range(2):
            yield ["fate_effect", *write.part("play")]

    def cast(self, seed):
        return ["East", "West"] if seed % 2 else ["West", "East"]


PACKS = {pack.game: pack for pack in (ShadowHunters, Villainous)}
