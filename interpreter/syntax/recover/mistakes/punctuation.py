"""Signs that are missing, extra, unpaired or mistaken for one another."""

from collections.abc import Iterator

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.layout import CLOSERS, OPENERS
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.mistakes.fallback import example

_BEFORE_NO_COLON = (":", "forbid", "must", "modify", "before", "after")
_PAIRS = {"=>": ">=", "=<": "<=", "<>": "!=", "===": "==", "!==": "!=", ":=": "=", "::": ":"}
_PAIRS |= {"++": " += 1", "--": " -= 1"}
_SWAPS = (
    ("=", "==", "comparing takes two equals signs"),
    ("==", "=", "setting a value takes one equals sign"),
    ("=", ":", "a field is given with a colon here"),
    (":", "=", "a value is set with an equals sign here"),
)
_PIECES = {
    "each": 'the word "each" is missing',
    "of": 'the word "of" is missing',
    "when": 'the word "when" is missing',
    "per": 'the word "per" is missing',
    "times": 'the word "times" is missing',
    ",": "a comma is missing",
}


def unbalanced(attempt: Attempt) -> Diagnostic | None:
    opened: list[int] = []
    for index, kind in enumerate(attempt.kinds):
        if kind in OPENERS:
            opened.append(index)
        elif kind in CLOSERS and not opened:
            span, hint = attempt.span(index), f"Remove it, or add a {CLOSERS[kind]} before it."
            return Diagnostic("unmatched-bracket", f"this {kind} closes nothing", span, hint=hint)
        elif kind in CLOSERS and (opener := attempt.kinds[opened.pop()]) != CLOSERS[kind]:
            message, fix = f"a {opener} cannot be closed by {kind}", OPENERS[opener]
            span = attempt.span(index)
            return Diagnostic("unmatched-bracket", message, span, f"write {fix}", fix=fix)
    if not opened:
        return None
    opener = attempt.kinds[opened[-1]]
    hint = f"Add a {OPENERS[opener]} where it should end."
    span = attempt.span(opened[-1])
    return Diagnostic("unclosed-bracket", f"this {opener} is never closed", span, hint=hint)


def missing_colon(attempt: Attempt) -> Iterator[Diagnostic]:
    last = len(attempt.tokens) - 2
    if attempt.index > last and attempt.kinds[last] != ":":
        message, span = "this line needs a colon at its end", attempt.gap_after(last)
        hint = "A colon opens a block: the lines indented under it belong to it."
        yield Diagnostic("missing-colon", message, span, "add : here", hint, ":")
    if attempt.bad_token.kind == "then":
        span = attempt.gap_after(attempt.index - 1).through(attempt.span(attempt.index))
        message = 'a condition ends with a colon, not "then"'
        yield Diagnostic("missing-colon", message, span, "write : here", example(attempt), ":")
    # `cost 2` lacks a colon. `pay 2 to you` is an action in the wrong place, and no colon fixes it.
    if 0 < attempt.index <= last and attempt.kinds[attempt.index - 1] not in _BEFORE_NO_COLON:
        message = "a colon is missing"
        span = attempt.gap_after(attempt.index - 1)
        yield Diagnostic("missing-colon", message, span, "add : here", example(attempt), ":")


def wrong_sign(attempt: Attempt) -> Iterator[Diagnostic]:
    index = attempt.index
    for first in range(max(0, index - 2), min(index + 1, len(attempt.tokens) - 2)):
        span = attempt.span(first, first + 1)
        if fix := _PAIRS.get(span.text):
            message = f"{span.text} is written {fix.strip()}"
            yield Diagnostic("wrong-sign", message, span, f"write {fix.strip()}", fix=fix)
    for typed, fix, message in _SWAPS:
        # `cost: 2` among steps is more likely a field in the wrong place.
        if attempt.bad_token.kind == typed and index > (typed == ":"):
            span = attempt.span(index)
            if fix == ":":
                span = attempt.gap_after(index - 1).through(span)
            elif typed == ":":
                fix = " ="
            yield Diagnostic("wrong-sign", message, span, f"write {fix.strip()}", fix=fix)


def extra_sign(attempt: Attempt) -> Iterator[Diagnostic]:
    for index in (attempt.index, attempt.index - 1):
        kind = attempt.kind_at(index)
        is_last = attempt.kind_at(index + 1) == "_NL"
        if kind == "," or (kind == "." and is_last) or (kind == ":" and not attempt.has_block):
            if kind == ":" and is_last and attempt.index > index:
                continue
            name = {",": "comma", ".": "full stop", ":": "colon"}[kind]
            message, span = f"no {name} is needed here", attempt.span(index)
            yield Diagnostic("extra-sign", message, span, "remove it", fix="")


def missing_piece(attempt: Attempt) -> Iterator[Diagnostic]:
    for index in (attempt.index - 1, attempt.index - 2):
        if not 0 <= index < len(attempt.tokens) - 2:
            continue
        expected = attempt.expected(index + 1)
        for piece, message in _PIECES.items():
            # A preposition fits between almost any two words, so it proves nothing.
            if piece in expected and not (piece == "of" and "with" in expected):
                span, fix = attempt.gap_after(index), piece if piece == "," else f" {piece}"
                label = f"add {piece} here"
                yield Diagnostic("missing-word", message, span, label, example(attempt), fix)
