"""Saving and leaving."""

import os
from pathlib import Path

from interpreter import SaveError, UsageError
from interpreter.runtime.saves.reader import read_save
from repl.table.input.registry import command
from repl.table.seat import Seat


@command("save [FILE]", "keep a copy of the game as it stands", needs=["local", "play"])
def save(seat: Seat, name: str) -> None:
    table = seat.table
    if not name and table.autosave is not None:
        table.save()
        if table.save_error is not None:
            raise table.save_error
        seat.say(seat.t("Saved to {file}, as after every answer.", file=table.autosave.path))
        return
    path = Path(os.path.expanduser(name.strip("\"'")))
    if not path.name or "\0" in name:
        raise UsageError(seat.t("Give the file a name, like this: save friday"))
    path = path if path.suffix else path.with_suffix(".json")

    def write() -> None:
        table.save_copy(path)
        seat.say(seat.t("Saved to {file}.", file=path), "good")

    if not os.path.lexists(path):
        return write()
    try:
        read_save(path)
    except SaveError as error:
        advice = seat.t("It has been left alone. Choose another name.")
        raise SaveError(f"{error} {advice}") from None
    seat.confirm(seat.t("{file} is a saved game already. Replace it?", file=path), write)


@command("quit", "leave; Ctrl-D does the same", aliases=("exit", "q"))
def leave(seat: Seat, _: str) -> None:
    seat.has_left = True
