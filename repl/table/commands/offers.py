"""Choosing which offers stop play."""

from interpreter import UsageError
from repl.table.console.base import Suggestion
from repl.table.input.registry import command
from repl.table.seat import Seat


def _number(seat: Seat) -> int:
    assert seat.number is not None
    return seat.number


@command("wave", "pass this offer for the rest of the turn", needs=["play"], aliases=("wave off",))
def wave(seat: Seat, _: str) -> None:
    decision = seat.view.decision
    if decision is None or not decision.can_pass:
        raise UsageError(seat.t("Only an offer that you may pass can be waved off."))
    seat.table.wave_off(_number(seat), seat.question_id)
    seat.say(seat.t("Waved off for this turn, unless it comes with something new."), "faint")


@command("unqueue", "forget what you have queued or waved off", needs=["play"])
def unqueue(seat: Seat, _: str) -> None:
    seat.table.clear_offers(_number(seat))
    seat.say(seat.t("Nothing is queued or waved off now."))


@command(
    "stops [on|off]",
    "stop at every chance to act, even the quiet ones",
    needs=["play"],
    arguments=lambda _: [Suggestion("on", "on"), Suggestion("off", "off")],
)
def stops(seat: Seat, setting: str) -> None:
    if setting.casefold() not in ("", "on", "off"):
        raise UsageError(seat.t("Type stops on, or stops off."))
    if seat.table.shared_screen:
        raise UsageError(seat.t("On a shared keyboard, that would show who has a secret choice."))
    if seat.table.stop_at_offers(_number(seat), setting.casefold() == "on" if setting else None):
        seat.say(seat.t("Play will stop at every chance you have to act."))
    else:
        seat.say(seat.t("Quiet offers will be passed, unless you type one's name."))
