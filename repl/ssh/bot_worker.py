"""Where the bots think, so that a thread can do it while the guests are served."""

from __future__ import annotations

from interpreter import Game, Rules
from interpreter.referee.seating import Seating
from interpreter.referee.table import Referee
from interpreter.runtime.timeline import Moment


class Understudy(Referee):
    """It follows the game on its own copy of the rules.

    Rules are compiled as they are first needed, so two threads cannot share one copy.
    """

    def __init__(self, game: Game, seating: Seating) -> None:
        setup = game.setup
        assert setup is not None
        rules = Rules.from_bundle(game.rules.bundle)
        copy = rules.new_game(setup.players, setup.seed, setup.cast, turn_cap=setup.turn_cap)
        super().__init__(copy, seating)
        self._followed = game.moment.path()[0]

    def advise(self, moment: Moment, seat: int, bot: str) -> int:
        """That bot's answer at that moment of the real game."""
        self._follow(moment)
        if self.seating.bots[seat] != bot:
            self.reseat(seat, bot)
        return self._think(seat)

    def _follow(self, moment: Moment) -> None:
        real, own, answers = moment, self._followed, []
        while real is not own:
            if real.count > own.count:
                answers.append(int(real.answer))
                real = real.previous or real
            else:
                own = own.previous or own
        if own is not self._followed:
            self.game.undo(self._followed.count - own.count)
        for answer in reversed(answers):
            self.game.choose(answer)
        self._followed = moment
