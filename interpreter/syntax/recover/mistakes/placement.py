"""Lines that are correct, but not where they stand."""

from collections.abc import Iterator
from functools import cache

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.lalr import ParserState
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.words import KEYWORDS

# These open a step as well as an ability.
_ALSO_STEPS = ("may", "before", "after", "instead", "during")
_HEADINGS = (*_ALSO_STEPS, "if", "for", "repeat", "until", "choose", "offer", "given")
_ONLY_ABILITIES = 'Use it in an ability such as "on play:", indented under that line.'

# The headings that lead to a place, and what to say of a line that belongs there.
_PLACES = (
    (("on x:",), "this is a step, and steps belong inside an ability", _ONLY_ABILITIES),
    (
        ('rule "":',),
        "an ability cannot start here",
        'Line it up with the card\'s fields. For an effect that lasts, put it under "until …:".',
    ),
    (
        ('x "":',),
        "this gives a field its value, so it belongs directly under a card",
        "Indent it one step under the card's name. To change a field in play, write: cost = 2",
    ),
    (
        (),
        "this starts something new, so it cannot be inside another block",
        "Move it to the left edge.",
    ),
    (
        ("on x:", "offer:"),
        'this is an option, and options belong under "choose one:" or "offer:"',
        'Put "choose one:" above it, and indent it under that.',
    ),
)


@cache
def inside(*headings: str) -> ParserState:
    """The start of the block under these nested headings."""
    kinds = [
        kind
        for heading in headings
        for kind in (*(token.kind for token in scan_row(heading, 1).tokens), "_NL", "_INDENT")
    ]
    return ParserState.at_start("file").advanced(kinds)


def misplaced(attempt: Attempt) -> Iterator[Diagnostic]:
    line = attempt.line
    span = attempt.span(0, len(line.tokens) - 1)
    expected = attempt.expected(0)
    if attempt.kinds[0] == "else" and "else" not in expected:
        hint = (
            'Line it up with its "if", with nothing else at that depth between them.\n'
            'For what happens on a Pass, write "offer:" with its options and "else:" under it.'
        )
        yield Diagnostic("misplaced", 'this "else" has no "if"', attempt.span(0), hint=hint)
    if attempt.kinds[0] in KEYWORDS & expected and attempt.kinds[0] not in _ALSO_STEPS:
        return
    # Nearly any two words could be a step, so `card Coin` is left for a better guess.
    if "BROKEN" not in expected or ("pack" in expected and attempt.tokens[1].text[:1].isupper()):
        return
    for headings, message, hint in _PLACES:
        if Attempt(attempt.source, inside(*headings), line, attempt.has_block).fits(line.tokens):
            if "NAME" not in expected and "STRING" in expected:
                hint = 'Each line here starts with its label in quotes: "Rest": pass'
                if "else" in expected and attempt.kinds[1] != ":":
                    yield Diagnostic("misplaced", "this option has no label", span, hint=hint)
                return
            if hint == _ONLY_ABILITIES and {"+=", "-="} & {token.text for token in line.tokens}:
                hint += (
                    "\nFor a bonus that lasts while it is in play, write: modify THING.FIELD by +2"
                )
            yield Diagnostic("misplaced", message, span, hint=hint)


def second_heading(attempt: Attempt) -> Iterator[Diagnostic]:
    """`on play: if lucky: pass`. Only a step with no block of its own can follow a colon."""
    kinds, end = attempt.kinds, len(attempt.tokens) - 1
    colons = [at for at in range(1, end) if kinds[at] == ":"]
    if len(colons) < 2 or not colons[0] < attempt.index <= colons[1]:
        return
    first = colons[0] + 1
    if kinds[first] in _HEADINGS and "let" in attempt.expected(first):
        message = f'"{attempt.tokens[first].text}" has a colon of its own, so it needs its own line'
        outer, inner = attempt.span(0, colons[0]).text, attempt.span(first, end - 1).text
        hint = f"Move it down, and indent it:\n  {outer}\n    {inner}"
        # Lines under a misplaced one are not read as the outer heading's.
        code = "misplaced" if attempt.has_block else "unexpected"
        yield Diagnostic(code, message, attempt.span(first, colons[1]), hint=hint)
    elif attempt.kind_at(attempt.index) == "else" and kinds[0] in ("if", "else"):
        hint = 'Start a new line here, lined up with its "if".'
        span = attempt.span(attempt.index)
        yield Diagnostic("unexpected", '"else" needs its own line', span, hint=hint)


def new_counter(attempt: Attempt) -> Iterator[Diagnostic]:
    """`let coins = 0` outside any ability, or `coins: number = 0` under a card."""
    expected = attempt.expected(0)
    match [token.text for token in attempt.tokens[:-1]]:
        case ["let", name, "=", start] if start.isdigit() and "let" not in expected:
            pass
        case [name, ":", "number", "=", start] if "on" in expected:
            pass
        case _:
            return
    hint = (
        f"For one that each player has, write at the left edge:\n"
        f"  each player:\n    {name}: number = {start}\n"
        f"Then it is you.{name} in any ability. For cards, put their kind in place of player."
    )
    span = attempt.span(0, len(attempt.tokens) - 2)
    yield Diagnostic("unexpected", "a number that lasts is not declared here", span, hint=hint)
