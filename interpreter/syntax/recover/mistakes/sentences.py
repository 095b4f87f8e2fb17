"""Lines written as English sentences, the way that a printed card has them."""

from collections.abc import Iterator

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.examples import TEST
from interpreter.syntax.words import NUMERALS

# The checker, which knows the game's words, puts the very test in place of this.

_LINKS = ("are", "am", "has", "have")
_ARTICLES = ("a", "an")
_OPEN_A_TEST = {"if", "when", "while", "where", "require", "expect"}


def worded_test(attempt: Attempt) -> Iterator[Diagnostic]:
    """`if you are a knight`, `if target has coins`."""
    words, index = [token.text for token in attempt.tokens], attempt.index
    if not (0 < index < len(words) - 1 and _OPEN_A_TEST & set(attempt.kinds[:index])):
        return
    link = index
    if words[index - 1] in _ARTICLES:
        link = index - 2 - (words[index - 2] == "not")
    is_linked = words[link] in _LINKS if link == index else words[link] == "is"
    if is_linked and attempt.kind_at(link - 1) == "NAME" and "+" in attempt.expected(link):
        last = next(
            at
            for at in range(link, len(words))
            if attempt.kind_at(at + 1) in (":", "_NL", "and", "or", "else", "")
        )
        span = attempt.span(link - 1, last)
        yield Diagnostic("unexpected", "a test is not written as a sentence", span, hint=TEST)


def none_of(attempt: Attempt) -> Iterator[Diagnostic]:
    """`if no coins here`."""
    index = attempt.index
    is_no = index and attempt.tokens[index - 1].text == "no" and attempt.kind_at(index) == "NAME"
    # With only the one word after it, "not" fixes the line, and is offered as the fix.
    if is_no and attempt.kind_at(index + 1) == "NAME":
        hint = (
            f"For none at all, write: not {attempt.bad_token.text}\n"
            f"For none in one place, say which: not PLACE.{attempt.bad_token.text}"
        )
        span = attempt.span(index - 1, index)
        yield Diagnostic("unexpected", '"no" only stands alone', span, hint=hint)


def verbless_event(attempt: Attempt) -> Iterator[Diagnostic]:
    """`forbid "Purse"`."""
    word, name = attempt.tokens[0].text, attempt.bad_token.text
    is_name = attempt.index == 1 and attempt.kinds[1] == "STRING" and not name[1:2].islower()
    if is_name and word in ("forbid", "before", "after"):
        hint = f'Write: {word} VERB {name}\n"cardwright words GAME verbs" lists them.'
        message = f'"{word}" needs a verb, to say what is done to it'
        yield Diagnostic("incomplete", message, attempt.span(0, 1), hint=hint)


def step_as_field(attempt: Attempt) -> Iterator[Diagnostic]:
    """`ability: gain 2`, `win: you have 3 coins`."""
    kinds, first = attempt.kinds, attempt.tokens[0].text
    if kinds[1] != ":" or attempt.index < 3 or "on" not in attempt.expected(0):
        return
    if first in ("win", "wins", "victory"):
        hint = "It is written: win when CONDITION\nFor example: win when you.coins >= 10"
        yield Diagnostic("unexpected", "a goal is not a field", attempt.span(0, 1), hint=hint)
    elif first in ("ability", "effect", "action", "do", "does", "play"):
        hint = (
            'Say when it happens, in place of "' + first + '":\n'
            "  on VERB:        for its own part, such as when it is played\n"
            "  after EVENT:    to react to something\n"
            '"cardwright words GAME" shows those that cards use.'
        )
        yield Diagnostic("unexpected", "steps are not a field", attempt.span(0, 1), hint=hint)


def bare_else(attempt: Attempt) -> Iterator[Diagnostic]:
    if attempt.tokens[0].text == "otherwise" and ":" not in attempt.kinds:
        hint = 'Write "else:", lined up with its "if", and then the step.'
        yield Diagnostic("wrong-word", '"otherwise" is written else', attempt.span(0), hint=hint)


def unnamed_choice(attempt: Attempt) -> Iterator[Diagnostic]:
    """`choose a player`."""
    start = attempt.start
    words = [token.text for token in attempt.tokens[start:]]
    if words[0] == "choose" and len(words) == 4 and words[1] in (*_ARTICLES, "another"):
        message = "a choice needs a name for the pick, and a list to pick from"
        hint = f"Write: choose {words[2]} from LIST\nFor example: choose target from players"
        yield Diagnostic("incomplete", message, attempt.span(start, start + 2), hint=hint)


def some_die(attempt: Attempt) -> Iterator[Diagnostic]:
    words = [token.text for token in attempt.tokens[attempt.start :]]
    if words[0] == "roll" and {"die", "dice", "d6", "d4"} & set(words):
        hint = "Name the roll, then use the name:\n  let rolled = d6\n  if rolled >= 4: ..."
        span = attempt.span(attempt.start, len(attempt.tokens) - 2)
        yield Diagnostic("unexpected", "a die is written d6, or d4", span, hint=hint)


def counted_in_words(attempt: Attempt) -> Iterator[Diagnostic]:
    """`draw two cards`."""
    index = attempt.index
    if 1 < index < len(attempt.tokens) and attempt.kind_at(index) == "NAME":
        word, noun = attempt.tokens[index - 1].text, attempt.bad_token.text
        if word in NUMERALS:
            figure, span = str(NUMERALS.index(word)), attempt.span(index - 1, index)
            message = f'a number is written in figures, with no "{noun}" after it'
            yield Diagnostic("bad-number", message, span, f"write {figure}", fix=figure)
