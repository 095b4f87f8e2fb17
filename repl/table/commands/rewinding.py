"""Taking answers back."""

from interpreter import UsageError
from interpreter.referee import UndoPoint
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.seat import Seat


@command("back", "back out of a play that nobody has seen yet", needs=["play"], aliases=("cancel",))
def back(seat: Seat, _: str) -> None:
    point = _undo_point(seat, 1)
    if not point.is_half_made:
        advice = seat.t("Type undo to take it back anyway.") if "local" in seat.powers else ""
        raise UsageError(f"{seat.t('Your last answer has taken effect.')} {advice}")
    seat.table.undo(point)


@command("undo [N]", "take back your last answer, or several", needs=["play", "local"])
def undo(seat: Seat, count: str) -> None:
    answers = matching.number_in(count or "1")
    if not answers:
        raise UsageError(seat.t("Say how many answers, like this: undo 2"))
    point = _undo_point(seat, answers)

    def go() -> None:
        seat.table.undo(point)
        seat.say(seat.t("Taken back. It is turn {turn}.", turn=seat.view.turn), "good")
        if not point.is_half_made:
            seat.redraw()

    if point.reveals:
        warning = seat.t("Since then dice have been rolled, or something hidden has been seen.")
    elif not point.is_half_made and len(seat.table.seating.humans) > 1:
        warning = seat.t("The others may have seen that answer.")
    else:
        return go()
    seat.confirm(f"{warning} {seat.t('Undo anyway?')}", go)


def _undo_point(seat: Seat, answers: int) -> UndoPoint:
    point = None if seat.number is None else seat.table.undo_point(seat.number, answers)
    if point is None and answers == 1:
        raise UsageError(seat.t("You have no answer to take back."))
    if point is None:
        raise UsageError(seat.t("You have not given that many answers."))
    return point
