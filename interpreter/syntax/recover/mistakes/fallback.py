"""With no better guess: where the line stopped making sense, what could follow, an example."""

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.excerpt import shortened
from interpreter.syntax.recover import examples
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.examples import STEP
from interpreter.syntax.words import KEYWORDS, PREPOSITIONS

_MOST_CHOICES = 4
_BEFORE_A_STEP = ("on", "before", "after", "instead", "if", "else", "for")
# These can follow almost any value, so listing them would hide what is really missing.
_OPERATORS = {"and", "or", "not", "in", "is", "where", "+", "-", "*", "/", ".", "(", "["}
_OPERATORS |= {"==", "!=", "<", "<=", ">", ">="}
_NAMES = {
    "STRING": "text in quotes",
    "NUMBER": "a number",
    "COPIES": "copies such as x2",
    "GAME_NAME": "the name of a game",
    ":": "a colon",
    ",": "a comma",
    "_NL": "the end of the line",
}


def unexpected(attempt: Attempt) -> Diagnostic:
    index = min(attempt.index, len(attempt.tokens) - 1)
    wanted = _describe(attempt.expected(index)) if index else ""
    span, hint = attempt.span(index), example(attempt)
    if attempt.bad_token.kind == "_NL":
        label = wanted and f"{wanted} should come next"
        return Diagnostic("incomplete", "this line stops too soon", span, label, hint)
    text = shortened(span.text, 40)
    shown = text if attempt.bad_token.kind == "STRING" else f'"{text}"'
    message = f"{shown} does not fit here" if index else f"a line cannot start with {shown} here"
    return Diagnostic("unexpected", message, span, wanted and f"expected {wanted}", hint)


def _describe(expected: frozenset[str]) -> str:
    if {"NAME", "NUMBER"} <= expected:
        return "a value"
    if "NAME" in expected:
        return '"from" and a list' if "from" in expected and "with" not in expected else "a word"
    if expected - _OPERATORS and "+" in expected:
        expected = expected - _OPERATORS
    expected = expected - {"."}
    choices = []
    if expected >= set(PREPOSITIONS):
        choices.append('a word like "to"')
        expected = expected - set(PREPOSITIONS)
    choices += [f'"{kind}"' for kind in sorted(expected & KEYWORDS)]
    choices += [
        f'"{kind}"' for kind in sorted(expected - KEYWORDS - _NAMES.keys()) if len(kind) < 3
    ]
    choices += [name for kind, name in _NAMES.items() if kind in expected]
    if len(choices) > _MOST_CHOICES:
        return ""
    return " or ".join(filter(None, (", ".join(choices[:-1]), *choices[-1:])))


def example(attempt: Attempt) -> str:
    """A hint that shows a correct line of the same sort."""
    text = _example(attempt)
    if text == examples.ACTION:
        return STEP
    if "\n" in text:
        return "Correct lines look like these:\n  " + text.replace("\n", "\n  ")
    return text and f"A correct line looks like this: {text}"


def _example(attempt: Attempt) -> str:
    kinds, expected = attempt.kinds, attempt.expected(0)
    if "BROKEN" not in expected:
        return ""
    opener = kinds[1] if kinds[0] in ("early", "late") else kinds[0]
    colons = [at for at, kind in enumerate(kinds[: attempt.index]) if kind == ":"]
    has_step = colons and opener in _BEFORE_A_STEP and attempt.kind_at(colons[-1] + 1) == "NAME"
    if has_step and attempt.kind_at(colons[-1] + 2) not in (".", "=", "+=", "-="):
        return examples.ACTION
    if opener in examples.EXAMPLES and kinds[0] in expected:
        return examples.EXAMPLES[opener]
    if "NAME" not in expected:
        if "STRING" not in expected:
            return examples.EXAMPLES["after"]
        return examples.BRANCH if "else" in expected else examples.TRANSLATED
    if "let" in expected:
        if "chooses" in kinds:
            return 'p1 chooses "Rest", p2'
        return examples.ASSIGNMENT if kinds[1] in (".", "=", "+=", "-=") else examples.ACTION
    if "pack" in expected and kinds[1] != ":":
        return examples.THING
    return examples.FIELD if "value" in expected else examples.SETTING
