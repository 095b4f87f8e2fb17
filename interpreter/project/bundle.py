"""The rule sources of a game and its packs, as plain data for saves and worker processes."""

from __future__ import annotations

from pathlib import Path, PurePosixPath
from typing import Any

from attrs import evolve, field, frozen

from interpreter import limits
from interpreter.errors import SaveError

SUFFIX = ".rules"
TEST_SUFFIX = ".test.rules"
WEIGHTS_SUFFIX = ".weights"


@frozen
class RuleFile:
    """`name` is its path inside its folder, with "/" between the parts."""

    name: str
    text: str


@frozen
class WeightsFile:
    """What `cardwright train` wrote, unchecked, and cut off just past the limit on its size."""

    path: str
    data: bytes = field(repr=False)


def is_test_helper(name: str) -> bool:
    return "testing" in name.casefold().split("/")[:-1]


def is_test(name: str) -> bool:
    return name.casefold().endswith(TEST_SUFFIX) or is_test_helper(name)


def is_translation(name: str) -> bool:
    return "lang" in name.casefold().split("/")[:-1]


@frozen
class Folder:
    """The files of a game, a variant or a pack. `location` is for messages and pictures."""

    name: str
    files: tuple[RuleFile, ...]
    location: str
    is_on_disk: bool = field(default=True, eq=False)  # a save's is not
    weights: WeightsFile | None = field(default=None, eq=False, repr=False)  # a save has none

    def path_of(self, file: RuleFile) -> str:
        return str(Path(self.location, file.name))

    def to_dict(self) -> dict[str, Any]:
        return {"name": self.name, "files": {file.name: file.text for file in self.files}}

    @classmethod
    def from_dict(cls, data: object) -> Folder:
        match data:
            case {"name": str(name), "files": dict(texts)} if _is_inner_path(name) and texts:
                files = tuple(_checked_file(path, text) for path, text in texts.items())
            case _:
                raise _damaged("a game or pack has no name or no files")
        if len(files) > limits.PACK_FILES:
            raise _damaged(f"{name} has more than {limits.PACK_FILES:,} files")
        if sum(_size(file.text) for file in files) > limits.PACK_BYTES:
            raise _damaged(f"{name} is larger than {limits.PACK_BYTES:,} bytes")
        ordered = tuple(sorted(files, key=lambda file: reading_order(file.name)))
        return cls(name, ordered, name, is_on_disk=False)


@frozen
class Bundle:
    """Everything that a game is played with, except the prelude."""

    game: Folder
    variants: tuple[Folder, ...] = ()
    packs: tuple[Folder, ...] = ()

    @property
    def name(self) -> str:
        """The game's short name, as in a pack's header."""
        return self.game.name

    @property
    def folders(self) -> tuple[Folder, ...]:
        return (self.game, *self.variants, *self.packs)

    def without_game_tests(self) -> Bundle:
        """What a pack's tests need of the game's is in its `testing` folder."""
        files = self.game.files
        kept = tuple(one for one in files if is_test_helper(one.name) or not is_test(one.name))
        return evolve(self, game=evolve(self.game, files=kept))

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.game.to_dict(),
            "variants": [folder.to_dict() for folder in self.variants],
            "packs": [folder.to_dict() for folder in self.packs],
        }

    @classmethod
    def from_dict(cls, data: object) -> Bundle:
        """Raises SaveError unless `data` could have come from `to_dict`."""
        match data:
            case {"game": game, "variants": list(variants), "packs": list(packs)}:
                if len(variants) + len(packs) > limits.PACKS:
                    raise _damaged(f"there are more than {limits.PACKS} packs")
                return cls(
                    Folder.from_dict(game),
                    tuple(map(Folder.from_dict, variants)),
                    tuple(map(Folder.from_dict, packs)),
                )
        raise _damaged("the game, its variants or its packs are missing")


def reading_order(name: str) -> tuple[list[str], str]:
    """Alphabetical, and the same on every platform: the order of rules decides games."""
    return name.casefold().split("/"), name


def _checked_file(name: object, text: object) -> RuleFile:
    if not (isinstance(name, str) and isinstance(text, str) and _is_inner_path(name)):
        raise _damaged("a rule file has no proper name or no text")
    if _size(text) > limits.FILE_BYTES:
        raise _damaged(f"{name} is larger than {limits.FILE_BYTES:,} bytes")
    return RuleFile(name, text)


def _is_inner_path(name: str) -> bool:
    path = PurePosixPath(name)
    return bool(path.parts) and not path.is_absolute() and ".." not in path.parts


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _damaged(cause: str) -> SaveError:
    return SaveError(f"The saved rules are damaged: {cause}.")
