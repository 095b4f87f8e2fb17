"""Choosing which offers stop play."""

from interpreter import UsageError
from interpreter.referee.auto_answers import Habits
from repl.table.console.base import Suggestion
from repl.table.input.registry import command
from repl.table.seat import Seat


def _habits(seat: Seat) -> Habits:
    assert seat.number is not None
    return seat.referee.habits[seat.number]


@command("wave", "pass this offer for the rest of the turn", needs=["play"], aliases=("wave off",))
def wave(seat: Seat, _: str) -> None:
    decision = seat.view.decision
    if decision is None or not decision.can_pass:
        raise UsageError(seat.t("Only an offer that you may pass can be waved off."))
    _habits(seat).wave_off(decision, seat.view.turn)
    seat.choose(len(decision.options) - 1)
    seat.say(seat.t("Waved off for this turn, unless it comes with something new."), "faint")


@command("unqueue", "forget what you have queued or waved off", needs=["play"])
def unqueue(seat: Seat, _: str) -> None:
    _habits(seat).forget()
    seat.say(seat.t("Nothing is queued or waved off now."))


@command(
    "stops [on|off]",
    "stop at every chance to act, even the quiet ones",
    needs=["play"],
    arguments=lambda _: [Suggestion("on", "on"), Suggestion("off", "off")],
)
def stops(seat: Seat, setting: str) -> None:
    habits = _habits(seat)
    if setting.casefold() not in ("", "on", "off"):
        raise UsageError(seat.t("Type stops on, or stops off."))
    if len(seat.referee.seating.humans) > 1 and "local" in seat.powers:
        raise UsageError(seat.t("On a shared keyboard, that would show who has a secret choice."))
    habits.stops_always = setting.casefold() == "on" if setting else not habits.stops_always
    if habits.stops_always:
        seat.say(seat.t("Play will stop at every chance you have to act."))
    else:
        seat.say(seat.t("Quiet offers will be passed, unless you type one's name."))
