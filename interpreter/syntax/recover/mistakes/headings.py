"""The first line of a pack, a card or an ability, worded as a printed card would have it."""

import re
from collections.abc import Iterator

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.attempt import Attempt

_WHEN_PLAYED = re.compile(
    r"(when|whenever|if) (you (play|draw) (this|it)( card)?|((this|it)( card)? is )?(played|drawn))"
)
_WAYS_TO_START = (
    '"on play:" is what a card does when it is played.\n'
    '"after VERB:" reacts to anything else; "cardwright words GAME" lists the verbs.'
)


def game_title(attempt: Attempt) -> Iterator[Diagnostic]:
    kinds = attempt.kinds
    if kinds[:3] == ["pack", "STRING", "for"] and len(kinds) > 4:
        span = attempt.span(3, kinds.index("needs" if "needs" in kinds[4:] else "_NL", 4) - 1)
        fix = "-".join(span.text.strip('"').lower().split())
        if re.fullmatch(r"[\w-]+", fix) and fix != span.text and span.text != f'"{fix}"':
            message = "a game is named in small letters, with hyphens for spaces"
            yield Diagnostic("wrong-word", message, span, f"write {fix}", fix=fix)


def one_line_thing(attempt: Attempt) -> Iterator[Diagnostic]:
    kinds, index = attempt.kinds, attempt.index
    is_thing = kinds[0] in ("NAME", "change") and kinds[1] == "STRING"
    follows_colon = attempt.kind_at(index - 1) == ":" and index < len(kinds) - 1
    if is_thing and follows_colon and "pack" in attempt.expected(0):
        message = f"what belongs to {attempt.tokens[1].text} goes on the lines below its name"
        span, hint = attempt.span(index, len(kinds) - 2), "Start a new line here, and indent it."
        yield Diagnostic("misplaced", message, span, hint=hint)


def two_kinds(attempt: Attempt) -> Iterator[Diagnostic]:
    if attempt.kinds[:3] == ["NAME", "NAME", "STRING"] and "pack" in attempt.expected(0):
        one, other, name = (token.text for token in attempt.tokens[:3])
        hint = f"Keep one of them: {one} {name} or {other} {name}"
        message = "one word, its kind, comes before a name"
        if ":" in attempt.kinds:
            yield Diagnostic("extra-word", message, attempt.span(0, 1), hint=hint)


def ability_prefix(attempt: Attempt) -> Iterator[Diagnostic]:
    kinds = attempt.kinds
    first = int(kinds[0] in ("early", "late"))
    if first and kinds[1] == "modify":
        span = attempt.span(0)._replace(end_column=attempt.tokens[1].column)
        message = f'a modifier cannot be "{kinds[0]}"'
        hint = 'Those with "to" always apply first, and then those with "by".'
        yield Diagnostic("extra-word", message, span, "remove this", hint, "")
    elif kinds[first : first + 2] == ["use", "STRING"] and "may" in attempt.expected(first):
        message = 'a named ability starts with "may use"'
        hint = 'To make it compulsory, add the line "must use this", or name it: rule "Name":'
        yield Diagnostic(
            "wrong-word", message, attempt.span(first), "write may use", hint, "may use"
        )


def timing(attempt: Attempt) -> Iterator[Diagnostic]:
    if ":" not in attempt.kinds[2:] or "on" not in attempt.expected(0):
        return
    colon = attempt.kinds.index(":")
    if colon < 2:
        return
    span = attempt.span(0, colon - 1)
    words = " ".join(token.text.lower() for token in attempt.tokens[:colon])
    if _WHEN_PLAYED.fullmatch(words):
        message = 'what a card does when it is played is written under "on play:"'
        yield Diagnostic("wrong-word", message, span, "write on play", fix="on play")
    elif re.fullmatch(r"when \w+ed", words):
        message, fix = 'what happens to this is written under "on"', f"on {words.split()[1]}"
        yield Diagnostic("wrong-word", message, span, f"write {fix}", _WAYS_TO_START, fix)
    elif done := re.fullmatch(r"(?:when|whenever|after) you (\w+)", words):
        message, fix = 'a reaction is "after", a verb, and then who', f"after {done[1]} by you"
        yield Diagnostic("wrong-word", message, span, f"write {fix}", fix=fix)
    elif words.startswith("once per "):
        message, period = "a limit belongs to a named ability", attempt.tokens[2].text
        hint = f'Give it a name and a moment: may use "Name" once per {period} after VERB:'
        yield Diagnostic("unexpected", message, span, hint=hint)
    elif words.startswith("at "):
        message = "a moment is named by the verb that happens then"
        yield Diagnostic("unexpected", message, span, hint=_WAYS_TO_START)
