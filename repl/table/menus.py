"""Questions asked before there is a game."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from repl.table.console.base import Console, Prompt, Suggestion
from repl.table.input import matching
from repl.table.language import Language
from repl.table.render import text
from repl.table.screen import Screen


class Choice(NamedTuple):
    name: str
    meaning: str = ""


class Menus:
    """Each asks until it is answered. `quit` and Ctrl-D raise EOFError."""

    def __init__(self, console: Console, language: Language) -> None:
        self._console, self._t, self._screen = console, language.t, Screen(console, language)

    def one(self, question: str, choices: Sequence[Choice], usual: int = 0) -> int:
        """Enter takes the one at `usual`."""
        self._list(question, choices)
        number = str(usual + 1)
        while (found := self._meant(self._read(number, choices) or number, choices)) is None:
            self._complain(1, len(choices))
        return found

    def some(self, question: str, choices: Sequence[Choice]) -> list[int]:
        """Enter takes none."""
        self._list(question, choices)
        while True:
            line = self._read(self._t("none"), choices)
            if matching.folded(line) in ("", "0", "no", "none", self._t("none")):
                return []
            parts = re.split(
                r"[,，、\s]+" if re.fullmatch(r"[\d,，、\s]+", line) else "[,，、]", line
            )
            found = [self._meant(part, choices) for part in parts if part.strip()]
            if None not in found:
                return list(dict.fromkeys(at for at in found if at is not None))
            self._complain(1, len(choices))

    def number(self, question: str, least: int, usual: int, most: int) -> int:
        if least == most:
            return least
        span = self._t("({least} to {most})", least=least, most=most)
        self._console.say(f"\n{question} {span}", "question")
        while True:
            number = matching.number_in(self._read(str(usual)) or str(usual))
            if number is not None and least <= number <= most:
                return number
            self._complain(least, most)

    def yes(self, question: str, *, usual: bool) -> bool:
        self._console.say(f"\n{question}", "question")
        words = [Choice(self._t("no")), Choice(self._t("yes"))]
        while line := self._read(words[usual].name, words):
            if found := matching.best(line, [("no", words[0].name), ("yes", words[1].name)]):
                return bool(found[0])
            self._console.say(f"{question} {self._t('yes or no')}", "warning")
        return usual

    def words(self, question: str, usual: str) -> str:
        """Enter gives "", which stands for `usual`."""
        self._console.say(f"\n{question}", "question")
        return self._read(usual)

    def _list(self, question: str, choices: Sequence[Choice]) -> None:
        self._console.say(f"\n{question}", "question")
        self._screen.options(
            [
                [*text.styled(name), *text.styled(meaning and f" · {meaning}", "faint")]
                for name, meaning in choices
            ]
        )

    def _read(self, usual: str, choices: Sequence[Choice] = ()) -> str:
        def suggest(typed: str) -> Iterator[Suggestion]:
            for name, meaning in choices if matching.number_in(typed) is None else ():
                if matching.loosely(typed, [name]):
                    yield Suggestion(name, name, meaning)

        label = [*text.styled(f"[{usual}]", "faint"), ("strong", "> ")]
        line = self._console.read(Prompt(label, suggest=suggest)).strip()
        if line.casefold() in ("quit", "exit", "q"):
            raise EOFError
        return line

    @staticmethod
    def _meant(typed: str, choices: Sequence[Choice]) -> int | None:
        if (number := matching.number_in(typed)) is not None:
            return number - 1 if 1 <= number <= len(choices) else None
        found = matching.best(typed, ([choice.name] for choice in choices))
        return found[0] if len(found) == 1 else None

    def _complain(self, least: int, most: int) -> None:
        message = self._t("Choose a number from {first} to {last}.", first=least, last=most)
        self._console.say(message, "warning")
