"""A saved game that can be stepped through either way, and the log that its save holds."""

from __future__ import annotations

from bisect import bisect_right
from itertools import takewhile

from interpreter import Game, View
from interpreter.referee import Seating, Table
from interpreter.runtime import timeline
from interpreter.runtime.saves import logs
from interpreter.runtime.saves.format import LogLine, Save
from repl.table.screen import Screen


def keeps_secrets(save: Save, seating: Seating) -> bool:
    """Whether people may yet play on, so that none may look at another's seat."""
    return not save.is_over and bool(seating.humans)


def show_saved_log(screen: Screen, save: Save, seat: int | None, seen: View | None = None) -> None:
    """A seat's log as it was saved, and the result. Nothing is played.

    Given what has been `seen` in a replay, it starts where that turn's lines part from it.
    """
    t, lines = screen.t, logs.read_by(save.log, seat)
    if seen is not None:
        lines = _unseen(lines, seen)
    screen.heading(t("The rest, as it was saved") if seen else t("The log, as it was saved"))
    screen.log(None, [line._replace(text=line.text.replace("\n", " ")) for line in lines])
    names = Seating.from_notes(save.notes, save.setup.players).names
    for winner in save.winners:
        name = "".join(names[winner : winner + 1]) or t("Player {number}", number=winner + 1)
        screen.console.say(t("{player} wins.", player=name), "good strong")
    if not save.winners:
        screen.console.say(t("Game over") if save.is_over else t("The game was saved here."))


def _unseen(lines: list[LogLine], seen: View) -> list[LogLine]:
    rest = [line for line in lines if line.turn >= seen.turn]
    told = (line.text for line in seen.log if line.turn == seen.turn)
    same = takewhile(lambda pair: pair[0].text == pair[1], zip(rest, told, strict=False))
    return rest[len(list(same)) :]


class Replay(Table):
    """A table whose game only moves along the answers that were saved."""

    def __init__(self, save: Save, game: Game, seating: Seating) -> None:
        super().__init__(game, seating)
        self.saved, self.salvage = save, game.salvage
        self.mishap = str(save.notes.get("mishap", ""))
        self.last_turn = game.turn
        self.keeps_secrets = game.decision is not None and keeps_secrets(save, seating)
        self._whole, self._moments = game, game.moment.path()
        state = self._moments[0].rebuild()
        self._turns = [state.turn_number]
        for moment in self._moments[1:]:
            timeline.apply(state, moment.answer)
            self._turns.append(state.turn_number)
        self.seek(0)

    @property
    def at(self) -> int:
        """How many answers have been given."""
        return self.game.moment.count

    @property
    def length(self) -> int:
        return len(self._moments) - 1

    def seek(self, answers: int) -> None:
        game = self._whole.fork()
        game.undo(self.length - max(0, min(answers, self.length)))
        self.replace(game)

    def seek_next_line(self, answers: int, seat: int | None) -> None:
        """The first position after that one at which the seat's log is longer."""
        self.seek(answers)
        game = self.game.fork()
        read = game.view(seat).log_length
        for moment in self._moments[self.at + 1 :]:
            timeline.apply(game.state, moment.answer)
            if moment.count == self.length or game.view(seat).log_length > read:
                return self.seek(moment.count)

    def start_of(self, turn: int) -> int:
        """The first decision of that turn, or of the next that has one."""
        return bisect_right(self._turns, turn - 1)
