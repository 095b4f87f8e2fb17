"""Playing at a table with no front end."""

from interpreter.referee import Seating, Table
from tests.shipped import rules_of
from tests.table.support import ORCHARD


def table_of(game=ORCHARD, humans=2, players=None, seed=1, cast=None, autosave=None, **options):
    started = rules_of(game).new_game(players, seed, cast)
    table = Table(started, Seating.of(started.players, humans, ["random"]), autosave, **options)
    table.advance()
    return table


def question(table):
    return table.updates(table.waiting_for).question


def take(table, *labels):
    """Whoever is asked takes the option that starts with each label in turn."""
    for label in labels:
        asked = question(table)
        key = next(option.key for option in asked.options if option.startswith(label))
        table.answer(table.waiting_for, asked.id, key)
        table.advance()


def log(table, seat=None):
    return [str(line.text) for line in table.updates(seat).view.log]


class Client:
    """One connection: it keeps a copy of the log, and each message that it would be sent."""

    def __init__(self, table, seat):
        self.table, self.seat = table, seat
        self.last, self.lines, self.messages = None, [], []

    def poll(self):
        update = self.table.updates(self.seat, since=self.last and self.last.cursor)
        if self.last is None or not update.same_as(self.last):
            self.lines[update.start :] = [str(line.text) for line in update.lines]
            self.messages.append(update.to_dict())
            self.last = update
        return update
