"""Moving about in a replay."""

from collections.abc import Iterator

from interpreter import UsageError
from repl.table.console.base import Suggestion
from repl.table.input import matching
from repl.table.input.registry import command
from repl.table.replaying import Replay, show_saved_log
from repl.table.seat import Seat


def _replay(seat: Seat) -> Replay:
    assert isinstance(seat.table, Replay)
    return seat.table


def _count(seat: Seat, typed: str) -> int:
    count = matching.number_in(typed or "1")
    if count is None:
        raise UsageError(seat.t("That command takes a number."))
    return count


def _run_on(seat: Seat, answers: int) -> None:
    replay = _replay(seat)
    if replay.at == replay.length:
        raise UsageError(seat.t("That is the end. Type turn 1 to start again, or quit."))
    replay.seek(answers)
    seat.screen.news(seat.view)
    mark_end(seat)


def _jump(seat: Seat, turn: int) -> None:
    replay = _replay(seat)
    replay.seek(replay.start_of(turn))
    _show_position(seat)


def _show_position(seat: Seat) -> None:
    view = seat.view
    seat.screen.read = sum(line.turn < view.turn for line in view.log)
    if not seat.console.is_full_screen:
        seat.screen.board(view)
        seat.screen.heading(seat.t("Turn {turn}", turn=view.turn))
    seat.screen.news(view)
    mark_end(seat)


def mark_end(seat: Seat) -> None:
    """If the replay is at its end, say how the game ended, or why the replay stops."""
    replay = _replay(seat)
    if replay.at < replay.length:
        return
    is_cut_short = replay.salvage is not None and replay.salvage.lost > 0
    if seat.view.is_over:
        seat.screen.ending(seat.update)
    elif not is_cut_short:
        seat.say(seat.t("The game was saved here."), "strong")
    if is_cut_short:
        seat.say(seat.t("The replay stops here, earlier than the game was saved."), "warning")
    if replay.salvage is not None:
        seat.say(seat.t(replay.salvage.cause.value), "warning")
        if replay.saved.log:
            show_saved_log(seat.screen, replay.saved, seat.number, seat.view)
    if replay.mishap:
        seat.say(replay.mishap, "bad")


@command("next [N]", "play on by a turn; Enter does the same", needs=["replay"], aliases=("n",))
def next_turn(seat: Seat, count: str) -> None:
    _run_on(seat, _replay(seat).start_of(seat.view.turn + _count(seat, count)))


@command("step", "play on to the next thing that happens", needs=["replay"], aliases=("s",))
def step(seat: Seat, _: str) -> None:
    replay, read = _replay(seat), seat.screen.read
    while True:
        _run_on(seat, replay.at + 1)
        if replay.at == replay.length or seat.view.log_length > read:
            return


@command("back [N]", "go back a turn", needs=["replay"])
def back(seat: Seat, count: str) -> None:
    replay = _replay(seat)
    for _ in range(min(_count(seat, count), replay.last_turn)):
        replay.seek(replay.start_of(seat.view.turn) - 1)
    _jump(seat, seat.view.turn)


@command("turn N", "go to the start of a turn", needs=["replay"])
def turn(seat: Seat, number: str) -> None:
    wanted, last = matching.number_in(number), _replay(seat).last_turn
    if wanted is None or not 1 <= wanted <= last:
        raise UsageError(seat.t("The turns run from 1 to {last}.", last=last))
    _jump(seat, wanted)


@command("end", "go to the end", needs=["replay"])
def end(seat: Seat, _: str) -> None:
    _replay(seat).seek(_replay(seat).length)
    _show_position(seat)


def _seats(seat: Seat) -> Iterator[Suggestion]:
    for at, name in enumerate(seat.view.names, 1):
        yield Suggestion(str(at), str(at), name)


@command("seat N", "see it as one seat did; 0 is an onlooker", needs=["replay"], arguments=_seats)
def change_seat(seat: Seat, typed: str) -> None:
    number, last = matching.number_in(typed), seat.view.players
    if number is None or number > last:
        raise UsageError(seat.t("The seats run from 1 to {last}.", last=last))
    if _replay(seat).keeps_secrets:
        raise UsageError(seat.t("This game is not over, so the other seats keep their secrets."))
    seat.number = number - 1 if number else None
    _show_position(seat)
