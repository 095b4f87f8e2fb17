"""Every exception that Cardwright raises on purpose."""

from collections.abc import Iterable

from interpreter.syntax.diagnostic import Diagnostic


class CardwrightError(Exception):
    """The root. Its text is a whole message for a person."""


class UsageError(CardwrightError):
    """A caller asked for something that does not exist or is not allowed."""


class SaveError(CardwrightError):
    """A saved game cannot be opened or written."""


class WriteError(CardwrightError):
    """A file was not written, and whatever had its name is unchanged."""

    advice = ""

    def __init__(self, path: object, reason: str) -> None:
        self.reason = reason
        super().__init__(f"Cannot write {path}: {reason}.{self.advice}")


class OverwriteError(WriteError):
    """The name belongs to a file that is not an earlier output of the same type."""

    advice = "\nChoose another name, or add --force to replace it."


class RulesError(CardwrightError):
    """Rule files have mistakes."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__("\n\n".join(map(str, self.diagnostics)))


class PlayError(CardwrightError):
    """A rule failed in play. The game is left at its last decision.

    `diagnostic` names the rule lines, and is the referee's: a line can give away a hidden card.
    `for_seat` gives the part that one seat may read, or with None an onlooker.
    """

    def __init__(
        self, diagnostic: Diagnostic, by_seat: Iterable[str] = (), onlookers: str = ""
    ) -> None:
        self.diagnostic = diagnostic
        self._by_seat, self._onlookers = tuple(by_seat), onlookers
        super().__init__(str(diagnostic))

    def for_seat(self, seat: int | None) -> str:
        if not self._by_seat:
            return str(self)
        return self._onlookers if seat is None else self._by_seat[seat]
