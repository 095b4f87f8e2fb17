"""Sandbox games, and typing at their prompt."""

from functools import cache

from interpreter import Rules
from interpreter.project.discovery import read_bundle
from interpreter.referee.seating import Seating
from interpreter.referee.table import Referee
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
        self.referee = Referee(game, Seating.of(game.players, game.players, ["random"]))
        self.console = Script(columns=500)
        self.seat = Seat(self.referee, 0, self.console, ENGLISH, ["play", "local", "sandbox"])
        self.wait()
        for line in lines:
            assert "error" not in self.type(line)

    @property
    def game(self):
        return self.referee.game

    def wait(self):
        while (decision := self.game.decision) and (decision.seat or decision.quiet):
            self.game.choose(len(decision.options) - 1)

    def type(self, line):
        first, *more = line.split("\n")
        self.console.lines, start = iter([*more, ""]), len(self.console.screens[0])
        self.seat.handle(first)
        self.wait()
        return "\n".join(self.console.screens[0][start:])
