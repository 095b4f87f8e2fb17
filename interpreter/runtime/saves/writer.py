"""Writing saves. docs/saves.md describes the format."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, Final

from interpreter import limits
from interpreter.errors import SaveError, UsageError, WriteError
from interpreter.files import FileType, write_file
from interpreter.runtime.secrets.masking import written_over
from interpreter.runtime.state.data import thing
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration

if TYPE_CHECKING:
    from interpreter.runtime.game import Game

MARK: Final = "cardwright-save"
VERSION: Final = 1


def digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def checksum(state: State) -> str:
    """Of the position in the game's own terms, so that it outlasts changes to the runtime."""
    layout, facts = state.compiled.layout, []
    for at in (*layout.settable, *layout.zones):
        for row, value, original in written_over(state, at):
            if value != original:
                target = narration.spell_field(state, layout.fields[at], thing(row))
                facts.append(f"{target} = {narration.spell(state, value)}")
    asked = narration.spell(state, state.question[1]) if state.question else None
    return digest([sorted(facts), state.turn_number, asked, f"{state.chance.position:x}"])


def to_dict(game: Game, notes: Mapping[str, Any]) -> dict[str, Any]:
    if game.setup is None:
        raise UsageError("A resampled game has no past, so it cannot be saved.")
    content = {
        "format": MARK,
        "version": VERSION,
        "players": game.setup.players,
        "seed": game.setup.seed,
        "cast": list(game.setup.cast),
        "turn_cap": game.setup.turn_cap,
        "sandbox": game.rules.sandbox,
        "notes": dict(notes),
        "answers": [
            {"do": moment.answer} if isinstance(moment.answer, str) else moment.key
            for moment in game.moment.with_keys()
        ],
        "checksum": checksum(game.state),
        "rules": game.rules.bundle.to_dict(),
    }
    return {**content, "digest": digest(json.loads(json.dumps(content)))}


def excess(data: bytes) -> str:
    """Why a save is too large, if it is. Each entry of JSON takes far more memory than text."""
    if len(data) > limits.SAVE_BYTES:
        return f"it is larger than {limits.SAVE_BYTES // 1_000_000} MB"
    if sum(map(data.count, b",[{")) > limits.SAVE_ENTRIES:
        return f"it has more than {limits.SAVE_ENTRIES:,} entries"
    return ""


def _is_intact(file: BinaryIO) -> bool:
    """A damaged or newer save may still be recovered, so it is kept like any other file."""
    data = file.read(limits.SAVE_BYTES + 1)
    try:
        content = {} if excess(data) else json.loads(data)
        is_ours = content["format"] == MARK and content["version"] <= VERSION
        return bool(is_ours and content.pop("digest") == digest(content))
    except (ValueError, RecursionError, KeyError, TypeError):
        return False


SAVE: Final = FileType("a save that this version can open", _is_intact, private=True)


def write(game: Game, path: str | os.PathLike[str], notes: Mapping[str, Any], force: bool) -> None:
    data, target = json.dumps(to_dict(game, notes)).encode(), Path(path)
    if too_much := excess(data):
        raise SaveError(f"Cannot save to {target}: {too_much}.")
    try:
        write_file(target, data, SAVE, force=force)
    except WriteError as error:
        raise SaveError(f"Cannot save to {target}: {error.reason}.") from None
