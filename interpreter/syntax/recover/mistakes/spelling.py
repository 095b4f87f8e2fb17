"""Keywords that are misspelt, in the wrong case, borrowed from elsewhere, or used as names."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.mistakes.fallback import example
from interpreter.syntax.scanner import WORDS, word_kind
from interpreter.syntax.source import Span
from interpreter.syntax.words import KEYWORDS, RESERVED

_LOOK_BACK = 4
_SYNONYMS = {
    **dict.fromkeys(("elif", "elsif", "elseif"), ("else if",)),
    **dict.fromkeys(("when", "whenever"), ("if", "after")),
    **dict.fromkeys(("def", "function", "action"), ("verb",)),
    **dict.fromkeys(("var", "const", "set"), ("let",)),
    **dict.fromkeys(("pick", "select"), ("choose",)),
    **dict.fromkeys(("every", "all"), ("each",)),
    "otherwise": ("else",),
    "foreach": ("for each",),
    "while": ("repeat while",),
    "loop": ("repeat",),
    "unless": ("if not",),
    "equals": ("==",),
    "assert": ("expect",),
    "if": ("when",),
    "in": ("from",),
    "from": ("in",),
    "of": ("in", "from"),
    "on": ("after",),
}


def near(word: str, keywords: Iterable[str]) -> list[str]:
    """The keywords that `word` could be a typo for, likeliest first."""
    word, keywords = word.lower(), sorted(keywords)
    swapped = [keyword for keyword in keywords if sorted(keyword) == sorted(word)]
    return swapped + get_close_matches(word, keywords, n=3, cutoff=0.5 if len(word) < 3 else 0.65)


def did_you_mean(span: Span, keyword: str) -> Diagnostic:
    label = f'did you mean "{keyword}"?'
    if span.text.lower() == keyword:
        message = f'"{keyword}" is written in small letters'
        return Diagnostic("wrong-case", message, span, f"write {keyword}", fix=keyword)
    return Diagnostic("misspelt-word", f'"{span.text}" does not fit here', span, label, fix=keyword)


def _candidates(attempt: Attempt) -> list[int]:
    """The words that could be wrong: those just before the bad token, and the line's first."""
    recent = range(attempt.index, max(-1, attempt.index - _LOOK_BACK), -1)
    return [index for index in dict.fromkeys((*recent, 0, 1)) if attempt.kind_at(index) in WORDS]


def wrong_case(attempt: Attempt) -> Iterator[Diagnostic]:
    for index in _candidates(attempt):
        word = attempt.tokens[index].text
        lower = word.lower()
        if word != lower and (lower in KEYWORDS or word_kind(lower) != "NAME"):
            yield did_you_mean(attempt.span(index), lower)


def wrong_case_among_others(attempt: Attempt) -> Diagnostic | None:
    """A keyword in the wrong case, on a line that has something else wrong too."""
    for guess in sorted(wrong_case(attempt), key=lambda guess: guess.span[1:]):
        kinds = [token.kind for token in attempt.fixed(guess)]
        if attempt.state.accepted(kinds) > attempt.index:
            return guess
    return None


def misspelt(attempt: Attempt) -> Iterator[Diagnostic]:
    for index in _candidates(attempt):
        token = attempt.tokens[index]
        # What follows an article is a noun.
        is_noun = index > 0 and attempt.tokens[index - 1].text in ("a", "an", "the")
        if token.kind == "NAME" and not is_noun:
            for keyword in near(token.text, KEYWORDS & attempt.expected(index)):
                # `a` is not a typo for `at`, nor `you` for `or`.
                if token.text not in ("a", "an", "the", "you", "it", "this", "that"):
                    yield did_you_mean(attempt.span(index), keyword)


def other_word(attempt: Attempt) -> Iterator[Diagnostic]:
    for index in _candidates(attempt):
        word = attempt.tokens[index].text
        for fix in _SYNONYMS.get(word.lower(), ()):
            if fix == "==" or fix.split()[0] in attempt.expected(index):
                message = f'the word here is "{fix}", not "{word}"'
                yield Diagnostic(
                    "wrong-word", message, attempt.span(index), f"write {fix}", "", fix
                )


def reserved(attempt: Attempt) -> Iterator[Diagnostic]:
    """A keyword was read as a name because nothing else fitted, and the line failed after it."""
    for index in range(1, min(attempt.index, len(attempt.tokens))):
        kind = attempt.kinds[index]
        if kind in RESERVED and attempt.kinds[index - 1] != ".":
            expected = attempt.expected(index)
            if kind not in expected:
                what = "a value" if "NUMBER" in expected else "a name"
                message = f'{what} is missing before "{kind}"'
                yield Diagnostic("incomplete", message, attempt.span(index), hint=example(attempt))
