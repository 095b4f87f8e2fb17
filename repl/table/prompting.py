"""A seat's prompt: its label, its toolbar, and what completion offers."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from interpreter import Option, PlayError
from repl.table.console.base import Prompt, Suggestion
from repl.table.input import matching, registry
from repl.table.render import text
from repl.table.render.text import Line
from repl.table.seat import Seat


def prompt_for(seat: Seat) -> Prompt:
    if seat.confirming is not None:
        return Prompt(text.styled(seat.t("yes or no") + "> ", "strong"))
    view = seat.view
    name = [] if seat.number is None else text.styled(view.names[seat.number], players=view.names)
    hints = _Hints(seat)
    is_shared = len(seat.table.seating.humans) > 1
    history = f"seat {seat.number}" if is_shared else "alone"
    return Prompt([*name, ("strong", "> ")], hints.toolbar, hints.suggest, history)


def option_meant(seat: Seat, typed: str) -> Option | None:
    """The option or quiet offer that Enter would choose."""
    options = seat.options
    if not typed.strip() and len(options) == 1:
        return options[0]
    if (number := matching.number_in(typed)) is not None:
        found = [at for at, one in enumerate(seat.numbers) if one == number]
    elif registry.find(typed, seat.powers):
        found = []
    else:
        options = (*seat.quiet_options, *options)
        found = matching.options_meant(typed, options, seat.language)
    return options[found[0]] if len(found) == 1 else None


class _Hints:
    def __init__(self, seat: Seat) -> None:
        self._seat, self._view = seat, seat.view
        self._options, self._quiet = seat.options, seat.quiet_options
        self._hints, self._status = self._make_hints(), ""
        with suppress(PlayError):
            self._status = "" if seat.number is None else str(self._view.status)

    def toolbar(self, typed: str) -> list[Line]:
        columns = self._seat.console.width - 2
        lines = text.wrapped(text.styled(self._status), columns) if self._status else []
        if len(lines) > 2:
            lines[1:] = [text.clipped(text.joined(lines[1:], ("", " ")), columns)]
        return [*lines, text.clipped(text.styled(self._preview(typed) or self._hints), columns)]

    def _make_hints(self) -> str:
        seat, view = self._seat, self._view
        hints = [seat.t("Turn {turn}", turn=view.turn)]
        if seat.number is not None and "play" in seat.powers:
            queued = seat.update.queued
            for option in (one for one in self._quiet if one.key in queued):
                hints.append(seat.t("queued: {offer}", offer=matching.title_of(option)))
        if "replay" in seat.powers:
            hints += [seat.t("Enter: next turn"), "back", "turn N"]
        elif self._options:
            hints += [seat.t("Tab: options"), *(["back"] if seat.is_mid_play else []), "hint"]
            hints += (
                ["wave"] if view.active != view.seat and self._options[-1].kind == "pass" else []
            )
        return " · ".join([*hints, "board", "card", "log", "help"])

    def _preview(self, typed: str) -> str:
        """What Enter would choose."""
        seat = self._seat
        if (option := option_meant(seat, typed)) is None:
            return ""
        chosen = seat.t("Enter: {option}", option=matching.title_of(option) + seat.warning(option))
        return " · ".join(filter(None, (chosen, self._meaning(option))))

    def _meaning(self, option: Option) -> str:
        detail = option[len(matching.title_of(option)) :].strip(" :：")
        return self._seat.text_of(option) or detail

    def suggest(self, typed: str) -> Iterator[Suggestion]:
        seat = self._seat
        if matching.number_in(typed) is not None:
            return
        found = registry.find(typed, seat.powers)
        if found and found[0].arguments and (found[1] or typed.endswith(" ")):
            start = typed[: len(typed) - len(found[1])]
            with suppress(PlayError):
                for one in found[0].arguments(seat):
                    if matching.loosely(found[1], (one.text, one.label)):
                        yield one._replace(text=start + one.text)
            return
        options = (*self._options, *self._quiet)
        titles = [matching.title_of(option) for option in options]
        for option, title in zip(options, titles, strict=True):
            if matching.loosely(typed, matching.names_of(option, seat.language)):
                whole = title if titles.count(title) == 1 else str(option)
                yield Suggestion(whole, whole, self._meaning(option))
        for command in registry.commands(seat.powers):
            if command.name.startswith(typed.lstrip().casefold()) and (typed or not options):
                yield Suggestion(
                    command.name, command.usage_in(seat.language), seat.t(command.summary)
                )
