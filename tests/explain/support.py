"""Sandbox games, and typing at their prompt."""

from functools import cache

from interpreter import Rules
from interpreter.project.discovery import read_bundle
from interpreter.referee import Seating, Table
from repl.table.language import ENGLISH
from repl.table.seat import Seat
from tests.table.support import Script

CASTS = {
    "shadow-hunters": ["Franklin", "Unknown", "Emi", "Werewolf"],
    "villainous": ["Prince John", "Ursula"],
}


@cache
def sandbox_rules(name):
    return Rules.from_bundle(read_bundle(name), sandbox=True)


class Desk:
    """The first seat's prompt. The others pass when they can."""

    def __init__(self, name, *lines, rules=None):
        game = (rules or sandbox_rules(name)).new_game(seed=1, cast=CASTS.get(name))
        self.table = Table(game, Seating.of(game.players, game.players), private_stops=False)
        self.console = Script(columns=500)
        self.seat = Seat(self.table, 0, self.console, ENGLISH, ["play", "local", "sandbox"])
        self.wait()
        for line in lines:
            assert "error" not in self.type(line)

    @property
    def game(self):
        return self.table.game

    def wait(self):
        self.table.advance()
        while seat := self.table.waiting_for:
            question = self.table.updates(seat).question
            self.table.answer(seat, question.id, question.options[-1].key)
            self.table.advance()

    def type(self, line):
        first, *more = line.split("\n")
        self.console.lines, start = iter([*more, ""]), len(self.console.screens[0])
        self.seat.handle(first)
        self.wait()
        return "\n".join(self.console.screens[0][start:])
