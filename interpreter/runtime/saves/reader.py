"""Opening saves, which may have come from anyone."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any, Final

from attrs import frozen

from interpreter import limits
from interpreter.errors import CardwrightError, SaveError
from interpreter.project.bundle import Bundle
from interpreter.runtime.game import Game, Setup
from interpreter.runtime.rules import Rules
from interpreter.runtime.saves import writer

_TYPES: Final[dict[str, tuple[type, ...]]] = {
    "players": (int,),
    "seed": (int,),
    "cast": (list,),
    "turn_cap": (int, type(None)),
    "sandbox": (bool,),
    "notes": (dict,),
    "answers": (list,),
    "checksum": (str,),
    "rules": (dict,),
}


@frozen
class Save:
    """An answer is an option's key, or {"do": statements} from the sandbox."""

    bundle: Bundle
    setup: Setup
    sandbox: bool
    answers: tuple[str | dict[str, str], ...]
    checksum: str
    notes: dict[str, Any]

    def begin(self) -> Game:
        """The game before its first answer."""
        rules, setup = Rules.from_bundle(self.bundle, sandbox=self.sandbox), self.setup
        return rules.new_game(setup.players, setup.seed, setup.cast, turn_cap=setup.turn_cap)

    def resume(self) -> Game:
        game = self.begin()
        done = replay(game, self.answers)
        if done < len(self.answers):
            raise SaveError(f"answer {done + 1} is not one that its rules offer")
        if writer.checksum(game.state) != self.checksum:
            raise SaveError("its answers no longer lead to the position that was saved")
        return game


def replay(game: Game, answers: Iterable[str | dict[str, str]]) -> int:
    """Give answers for as long as they fit, and say how many did."""
    done = 0
    for answer in answers:
        if isinstance(answer, dict):
            game.execute(answer["do"])
        else:
            decision = game.decision
            keys = decision.keys if decision else ()
            if answer not in keys:
                break
            game.choose(keys.index(answer))
            game.moment.key = answer
        done += 1
    return done


def _is_answer(answer: object) -> bool:
    return isinstance(answer, str) or (
        isinstance(answer, dict) and isinstance(answer.get("do"), str)
    )


def _parse(data: bytes) -> Save:
    try:
        content = json.loads(data)
    except (ValueError, RecursionError):
        is_ours = writer.MARK.encode() in data[:100]
        raise SaveError("it is cut short or damaged" if is_ours else "it is not a save") from None
    if not isinstance(content, dict) or content.get("format") != writer.MARK:
        raise SaveError("it is not a save")
    version = content.get("version")
    if isinstance(version, int) and version > writer.VERSION:
        raise SaveError("it was written by a newer Cardwright, so upgrade to open it")
    is_intact = (
        content.pop("digest", None) == writer.digest(content)
        and version == writer.VERSION
        and all(type(content.get(name, ())) in types for name, types in _TYPES.items())
        and all(isinstance(name, str | None) for name in content["cast"])
        and all(map(_is_answer, content["answers"]))
    )
    if not is_intact:
        raise SaveError("it has been edited or damaged since it was saved")
    return Save(
        Bundle.from_dict(content["rules"]),
        Setup(content["players"], content["seed"], tuple(content["cast"]), content["turn_cap"]),
        content["sandbox"],
        tuple(content["answers"]),
        content["checksum"],
        content["notes"],
    )


@contextmanager
def _opening(path: str | PathLike[str]) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SaveError(f"Cannot open {path}: {error.strerror}.") from None
    except CardwrightError as error:
        raise SaveError(f"Cannot open {path}: {str(error).rstrip('.')}.") from None


def read_save(path: str | PathLike[str]) -> Save:
    """A save's contents, found to be whole but not played."""
    with _opening(path), Path(path).open("rb") as file:
        data = file.read(limits.SAVE_BYTES + 1)
        if excess := writer.excess(data):
            raise SaveError(excess)
        return _parse(data)


def open_save(path: str | PathLike[str]) -> tuple[Save, Game]:
    """A save's contents, and its game played up to where it was left."""
    save = read_save(path)
    with _opening(path):
        return save, save.resume()


def resume(path: str | PathLike[str]) -> Game:
    """Open a saved game. It brings its own rules, so no rule file is read."""
    return open_save(path)[1]
