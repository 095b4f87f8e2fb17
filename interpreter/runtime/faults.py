"""Rules that fail in play, and the limits that they can pass."""

from __future__ import annotations

from typing import NamedTuple

from interpreter import limits
from interpreter.runtime.data import NOTHING, Thing
from interpreter.syntax.source import Span


class TraceLine(NamedTuple):
    """A rule line on the way to a fault. Only those who see `source` may read it."""

    span: Span
    label: str
    source: Thing = NOTHING


class Fault(Exception):
    """It gathers its `backtrace` as it unwinds, innermost line first.

    `sources` are the things whose lines were being tested or tried ahead, which it lacks.
    """

    def __init__(self, code: str, message: str, span: Span | None = None, hint: str = "") -> None:
        super().__init__(message)
        self.code, self.message, self.span, self.hint = code, message, span, hint
        self.backtrace: list[TraceLine] = []
        self.sources: set[Thing] = set()


def out_of_steps() -> Fault:
    message = f"the rules ran for {limits.STEPS:,} steps without asking anyone anything"
    hint = "Look for a loop that never ends, or abilities that keep setting each other off."
    return Fault("endless-rule", message, hint=hint)


def too_deep() -> Fault:
    message = f"events are nested more than {limits.EVENT_DEPTH} deep"
    hint = (
        'These lines keep setting each other off. Add an "if" that ends the chain.\n'
        'Two copies of a card can do it too: "origin != this" lets one answer the other.'
    )
    return Fault("endless-rule", message, hint=hint)


def board_too_large(span: Span | None = None) -> Fault:
    message = f"the board has more than {limits.BOARD_PARTS:,} rows, cells and lines"
    return Fault("too-large", message, span)


def circular() -> Fault:
    hint = "To work out one of these lines, the game needs the answer to that same line."
    return Fault("circular-value", "a value depends on itself", hint=hint)


def too_large(span: Span | None = None) -> Fault:
    return Fault("too-large", f"a number went beyond ±{limits.NUMBER:,}", span)


def divided_by_zero(span: Span) -> Fault:
    return Fault("divide-by-zero", "a number was divided by 0", span)


def too_long(span: Span | None = None) -> Fault:
    return Fault("too-large", f"a list grew past {limits.LIST_ITEMS:,} items", span)


def secret_options(span: Span) -> Fault:
    hint = (
        "Give a secret number both `at least` and `at most`, so that all its values can be offered."
        "\nIf the card is meant to tell, write the secret as: openly(SECRET)"
    )
    return Fault("secret-told", "these options would tell the chooser a secret", span, hint)
