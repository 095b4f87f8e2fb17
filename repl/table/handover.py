"""Passing one keyboard round, in an order that gives nothing away."""

from __future__ import annotations

from interpreter.referee import hindsight
from interpreter.referee.hindsight import PrivateMoment
from interpreter.referee.table import Referee
from repl.table.console.base import Console, Prompt
from repl.table.render import text
from repl.table.seat import Seat


class Handover:
    """The keyboard goes to each seat that has a private moment, with or without a choice to make.

    Play has often run on past that moment, and how far would tell whether anyone had a secret
    choice. So until a seat has a question, it is shown only the log as far as its moment.
    """

    def __init__(self, referee: Referee, seats: dict[int, Seat], onlooker: Seat) -> None:
        self._referee, self._seats, self._onlooker = referee, seats, onlooker
        self._console: Console = onlooker.console
        self.holder: int | None = None
        self._done = (
            len(hindsight.private_moments(referee.game.state)) if referee.game.moment.count else 0
        )
        referee.on_rewind.append(self._rewound)

    def _rewound(self) -> None:
        self._done = min(self._done, len(hindsight.private_moments(self._referee.game.state)))

    def bring_to(self, decider: int) -> None:
        state = self._referee.game.state
        told = hindsight.lines_told(state, None)
        moments = hindsight.private_moments(state)
        owed = [(at, one) for at, one in enumerate(moments) if at >= self._done]
        owed = [(at, one) for at, one in owed if one.seat in self._seats]
        # Moments with nothing said since are one batch, and a question is put at its seat's own.
        own = [
            nth for nth, (_, one) in enumerate(owed) if one.seat == decider and one.public == told
        ]
        if own:
            del owed[own[-1] + 1 :]
        self._done = owed[-1][0] + 1 if own else len(moments)
        stops = [*(one for _, one in owed), PrivateMoment(decider, told, 0)]
        for stop, following in zip(stops, [*stops[1:], None], strict=True):
            if stop.seat != self.holder:
                self._pass_to(stop)
            if following is not None and following.seat != stop.seat:
                self._visit(stop)

    def _pass_to(self, stop: PrivateMoment) -> None:
        onlooker = self._onlooker
        view, t = onlooker.view, onlooker.t
        self.put_away()
        onlooker.screen.news(view, t("At the table"), until=stop.public)
        name = view.names[stop.seat]
        self._console.say("\n" + t("Pass the keyboard to {player}.", player=name), "question")
        self._wait(t("{player}, press Enter when only you can see", player=name))
        self._console.clear()
        self.holder = stop.seat
        self._seats[stop.seat].redraw()

    def _visit(self, stop: PrivateMoment) -> None:
        seat = self._seats[stop.seat]
        seat.screen.news(seat.view, seat.t("Since you last looked"), until=stop.own)
        seat.say("\n" + seat.t("You have nothing to choose, but only you know that."), "question")
        self._wait(seat.t("Press Enter to go on"))

    def _wait(self, label: str) -> None:
        if self._console.read(Prompt(text.styled(f"{label}> "))).strip().casefold() == "quit":
            raise EOFError

    def put_away(self) -> None:
        if self.holder is not None:
            self._console.clear()
        self.holder = None
