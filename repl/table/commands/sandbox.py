"""Typing the language at the prompt, and tracing what it does."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import Final

from interpreter import RulesError, UsageError
from interpreter.authoring.narrator import Narrator
from interpreter.runtime import sandbox
from interpreter.runtime.text import narration
from interpreter.syntax import parse_expression, source_from_text
from repl.table.console.base import Prompt, Suggestion
from repl.table.input import matching
from repl.table.input.registry import command, fallback
from repl.table.input.shortcuts import two_steps
from repl.table.render import text
from repl.table.seat import Seat
from repl.table.tracing import is_tracing, write_event

_MARKS_OF_CODE: Final = re.compile(r'["=<>\[(+*_]|\w\.\w|:$|^d\d+$')
_SEAT_OR_NUMBER: Final = re.compile(r"\b(p?\d+|you)\b")
_MOST_CHANGES: Final = 8


def show_mistakes(seat: Seat, error: Exception) -> None:
    """Unwrapped, so that the marks stay under the words that they point to."""
    seat.console.write(text.styled(line, "warning") for line in str(error).split("\n"))


def _block(seat: Seat, first: str) -> str:
    """Read on to an empty line. A line with no indent of its own goes inside the block above."""
    lines, indent = [first], "  "
    while typed := seat.console.read(Prompt(text.styled("... ", "faint"))).rstrip():
        if typed[0].isspace():
            indent = typed[: -len(typed.lstrip())]
        lines.append(indent + typed.lstrip())
        indent += "  " * typed.endswith(":")
    return "\n".join(lines)


def _run(seat: Seat, statements: str) -> None:
    game = seat.table.game
    before, log = narration.position(game.state), game.state.log
    game.execute(statements)
    seat.table.replace(game)
    if game.state.log is log and not is_tracing(game):
        after = narration.position(game.state)
        changed = [name for name in {**before, **after} if before.get(name) != after.get(name)]
        names = [name for name in changed if "#" not in name][:_MOST_CHANGES]
        said = seat.t("Done. Changed: {fields}", fields=seat.t(", ").join(names))
        seat.say(said if names else seat.t("Done."), "good")


def _mistakes_in(seat: Seat, line: str) -> RulesError | None:
    """Run it as a statement, or else show its value. Gives the likelier mistakes if neither."""
    state = seat.table.game.state
    line = _block(seat, line) if line.endswith(":") else line
    try:
        sandbox.check(state, line)
    except RulesError as as_statement:
        try:
            seat.say(sandbox.evaluate(state, line), "good")
        except RulesError as as_expression:
            is_phrase = bool(state.compiled.program.verbs.named(line.split()[0]))
            return as_statement if is_phrase or not _parses(line) else as_expression
    else:
        _run(seat, line)
    return None


def _parses(line: str) -> bool:
    return not parse_expression(source_from_text(sandbox.TYPED, line))[1]


@command("do STATEMENT", "run a statement, or show an expression's value", needs=["sandbox"])
def do(seat: Seat, line: str) -> None:
    if not line:
        raise UsageError(seat.t("Type a statement after it. The word do is seldom needed."))
    if mistakes := _mistakes_in(seat, line):
        show_mistakes(seat, mistakes)


@fallback("sandbox")
def typed_language(seat: Seat, line: str) -> bool:
    """Plain words that could pick an option are left to do so."""
    if re.fullmatch(r"[\d\s,;]+", line):
        return False
    is_code = bool(_MARKS_OF_CODE.search(line))
    if not is_code and _is_an_answer(seat, line):
        return False
    is_phrase = len(line.split()) > 2 and bool(_SEAT_OR_NUMBER.search(line)) and "," not in line
    verb, _, rest = line.partition(" ")
    program = seat.table.game.rules.program
    # A card's name with its quotes left off.
    if program.verbs.named(verb) and program.definitions.named(rest):
        is_phrase = True
    mistakes = _mistakes_in(seat, line)
    if mistakes and (is_code or is_phrase):
        show_mistakes(seat, mistakes)
    return mistakes is None or is_code or is_phrase


def _is_an_answer(seat: Seat, line: str) -> bool:
    """An option's name comes before a statement, and a statement before any looser match."""
    game, options = seat.table.game, (*seat.quiet_options, *seat.options)
    if matching.best(line, [matching.names_of(option, seat.language) for option in options]):
        return True
    with suppress(RulesError):
        sandbox.check(game.state, line)
        return False
    if seat.number is None or matching.options_meant(line, options, seat.language):
        return seat.number is not None
    return bool(two_steps(line, seat.update, seat.options, seat.language))


def _verbs(seat: Seat) -> Iterator[Suggestion]:
    names = ["on", "off", *(verb.name for verb in seat.table.game.rules.program.verbs)]
    return (Suggestion(name, name) for name in names)


@command("trace [off|VERBS]", "show events as they happen", needs=["sandbox"], arguments=_verbs)
def trace(seat: Seat, which: str) -> None:
    game, verbs = seat.table.game, which.replace(",", " ").split()
    if verbs == ["off"] or (not verbs and is_tracing(game)):
        game.trace(None)
        return seat.say(seat.t("Tracing is off."), "good")
    known = [one.text for one in _verbs(seat)]
    for verb in verbs:
        if verb not in known:
            near = matching.nearest(verb, known)
            guess = seat.t('Did you mean "{name}"?', name=near) if near else ""
            raise UsageError(f"{seat.t('This game has no such verb.')} {guess}")
    game.trace(Narrator(partial(write_event, seat.screen), set(verbs) - {"on"}))
    seat.say(seat.t("Tracing is on, and shows secrets too. To end it: trace off"), "good")
