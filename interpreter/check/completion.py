"""What could stand at one place in a file, found by checking the file with a blank there."""

from collections.abc import Iterable

from attrs import Factory, define

from interpreter.program.names import Symbol
from interpreter.program.types import Type

# A name that no author would pick, and that is no typo for any other.
BLANK = "ǂǂblankǂǂ"


@define
class Blank:
    """All that the checker would have accepted where it met BLANK, as a name or in quotes.

    `words` are names that it knows only by their spelling, such as a field's options.
    """

    symbols: list[Symbol] = Factory(list)
    words: list[str] = Factory(list)
    wanted: Type | None = None
    is_expression: bool = False
    is_statement: bool = False

    def accept(self, symbols: Iterable[Symbol]) -> None:
        self.symbols += symbols
