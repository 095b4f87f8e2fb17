"""What the checker is given: parsed files, grouped by who wrote them."""

from attrs import frozen

from interpreter.syntax.nodes import File

PRELUDE = "Cardwright"


@frozen(eq=False)
class Pack:
    """The prelude, a game, one of a game's own sub-folders, or a pack on top of a game.

    `sees` holds the names of the packs whose words this one can use, its own included.
    `test_files` are read only for `check` and `test`, and see every loaded pack.
    `is_added` is true of variants and packs, which the game can be played without.
    """

    name: str
    sees: frozenset[str]
    files: tuple[File, ...]
    test_files: tuple[File, ...] = ()
    is_added: bool = False
