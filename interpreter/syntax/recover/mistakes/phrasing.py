"""Wordings carried over from English or from printed cards."""

import re
from collections.abc import Iterator

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.examples import STEP
from interpreter.syntax.recover.mistakes.characters import needs_quotes
from interpreter.syntax.recover.mistakes.fallback import example
from interpreter.syntax.recover.mistakes.spelling import near
from interpreter.syntax.scanner import WORDS
from interpreter.syntax.words import PREPOSITIONS, RESERVED

_COMPARATORS = ("==", "!=", "<", "<=", ">", ">=")
_AFTER_A_VALUE = {"_NL", ":", ",", ")", "]", "and", "or", *_COMPARATORS, *PREPOSITIONS}
_SIGNS_OF_A_STEP = {*_COMPARATORS, "=", "+=", "-=", "["}
_PLAYER = re.compile(r"you|I|they|target|everyone|p\d+")
_FILLERS = ("a", "an", "the", "your", "their", "my", "all", "then")


def copies(attempt: Attempt) -> Iterator[Diagnostic]:
    if attempt.index != 2 or attempt.kinds[1] != "STRING":
        return
    for last in range(2, min(5, len(attempt.tokens) - 1)):
        numbers = [token.text for token in attempt.tokens[2 : last + 1] if token.kind == "NUMBER"]
        if len(numbers) == 1:
            message, fix = "copies are written as x and a number, with no space", f"x{numbers[0]}"
            yield Diagnostic("bad-number", message, attempt.span(2, last), f"write {fix}", fix=fix)


def numbers(attempt: Attempt) -> Iterator[Diagnostic]:
    index = attempt.index
    if index >= 2 and attempt.kinds[index - 2 : index + 1] == ["NUMBER", ".", "NUMBER"]:
        span, hint = attempt.span(index - 2, index), "Dividing with / rounds down."
        yield Diagnostic("bad-number", "only whole numbers can be used", span, hint=hint)


def unquoted(attempt: Attempt) -> Iterator[Diagnostic]:
    if attempt.index < len(attempt.tokens):
        for first, stop in _could_be_text(attempt):
            if first < stop and "STRING" not in attempt.kinds[first:stop]:
                yield needs_quotes(attempt.span(first, stop - 1))


def _could_be_text(attempt: Attempt) -> Iterator[tuple[int, int]]:
    """Runs of tokens, each as its first and the one after its last."""
    kinds, index = attempt.kinds, attempt.index
    end = len(kinds) - 1

    def run(first: int, *stops: str) -> tuple[int, int]:
        return first, next(at for at in range(first, end + 1) if kinds[at] in ("_NL", *stops))

    if 0 < index <= 2 and attempt.expected(1) & {"STRING", "NUMBER"} == {"STRING"}:
        if kinds[1] in WORDS and not _SIGNS_OF_A_STEP & set(kinds):
            yield run(1) if kinds[0] == "say" else run(1, ":", "COPIES", "like")
    elif attempt.expected(index) & {"STRING", "NUMBER"} == {"STRING"} and (index or ":" in kinds):
        yield run(index, ":")
    if _is_capitalised(attempt, index) and _is_capitalised(attempt, index - 1):
        first, stop = index - 1, index + 1
        while first > 1 and _is_capitalised(attempt, first - 1):
            first -= 1
        while _is_capitalised(attempt, stop):
            stop += 1
        yield first, stop
    if kinds[1] == ":" and index > 2 and "NUMBER" in attempt.expected(2):
        is_sentence = kinds[2] in WORDS and _is_capitalised(attempt, 2) and end > 5
        if is_sentence or attempt.tokens[0].text == "text":
            yield run(2)


def _is_capitalised(attempt: Attempt, index: int) -> bool:
    return attempt.kind_at(index) == "NAME" and attempt.tokens[index].text[0].isupper()


def quoted(attempt: Attempt) -> Iterator[Diagnostic]:
    if attempt.bad_token.kind == "STRING" and attempt.index:
        fix = attempt.bad_token.text[1:-1]
        if "NUMBER" not in attempt.expected(attempt.index) and fix and " " not in fix:
            span = attempt.span(attempt.index)
            yield Diagnostic(
                "extra-sign", "this word takes no quotes", span, f"write {fix}", "", fix
            )


def doer_first(attempt: Attempt) -> Iterator[Diagnostic]:
    at = attempt.index - 2
    if at < 0 or attempt.kinds[at : at + 2] not in (["NAME", "NAME"], ["NAME", "rolls"]):
        return
    doer, verb = (token.text for token in attempt.tokens[at : at + 2])
    if not _PLAYER.fullmatch(doer) or near(verb, ["chooses"]):
        return
    if "let" in attempt.expected(at):
        message = f'a step starts with its verb, and "{doer}" comes later'
        hint = "Dice belong to nobody: rolls 4, 1" if verb == "rolls" else STEP
        yield Diagnostic("unexpected", message, attempt.span(at, at + 1), hint=hint)


def filter_word(attempt: Attempt) -> Iterator[Diagnostic]:
    kinds, index = attempt.kinds, attempt.index
    is_test = attempt.kind_at(index + 1) == "NAME" and attempt.kind_at(index + 2) in _COMPARATORS
    if (
        is_test
        and attempt.bad_token.text in ("with", "whose")
        and "where" in attempt.expected(index)
    ):
        span, fix = attempt.span(index, index + 1), f"where it.{attempt.tokens[index + 1].text}"
        message = '"where" keeps some of a list, and "it" is each one'
        yield Diagnostic("wrong-word", message, span, f"write {fix}", fix=fix)
    elif kinds[attempt.start] == "give" and attempt.kind_at(index) == "to":
        message = '"give" ends a verb with its result, and moves nothing'
        hint = 'To find the verb that does: "cardwright words GAME give"'
        yield Diagnostic("wrong-word", message, attempt.span(attempt.start), hint=hint)


def missing_brackets(attempt: Attempt) -> Iterator[Diagnostic]:
    kinds, index = attempt.kinds, attempt.index
    starts: list[tuple[int, str]] = []
    for at in range(1, min(index + 1, len(kinds))):
        if kinds[at - 1] in ("can", "happened") and kinds[at] != "(":
            starts.append((at, f'what follows "{kinds[at - 1]}" goes in brackets'))
        elif kinds[at] == "if" and "then" in kinds[at:]:
            starts.append((at, '"if … then … else" needs brackets here'))
    if index > 1 and kinds[index - 1] == "NAME" and attempt.kind_at(index) in PREPOSITIONS:
        starts.append((index - 1, "a value with arguments goes in brackets"))
    for first, message in starts:
        for last in range(len(kinds) - 2, first - 1, -1):
            if kinds[last + 1] in _AFTER_A_VALUE and _is_balanced(kinds[first : last + 1]):
                span = attempt.span(first, last)
                if not any(kind in _COMPARATORS for kind in kinds[first:last]) or "if" in message:
                    fix = f"({span.text})"
                    yield Diagnostic("needs-brackets", message, span, f"write {fix}", fix=fix)


def _is_balanced(kinds: list[str]) -> bool:
    return kinds.count("(") == kinds.count(")") and kinds.count("[") == kinds.count("]")


def ranked_by(attempt: Attempt) -> Iterator[Diagnostic]:
    """`max(players by it.coins)`: these functions give a number, not the one who has it."""
    words = [token.text for token in attempt.tokens]
    match words[max(attempt.index - 3, 0) :]:
        case ["max" | "min" as end, "(", items, "by" | "for", "it", ".", field, ")", *_]:
            number = f"{end}({items}.{field})"
            hint = (
                f"The number is: {number}\n"
                f"Those who have it are: {items} where it.{field} == {number}"
            )
            span = attempt.span(attempt.index, attempt.index + 3)
            yield Diagnostic("unexpected", f'"{end}" works on numbers only', span, hint=hint)


def inner_quotes(attempt: Attempt) -> Iterator[Diagnostic]:
    index = attempt.index
    if attempt.kind_at(index - 1) == "STRING" and "STRING" in attempt.kinds[index:]:
        span = attempt.span(index - 1)
        if span.end_column == attempt.bad_token.column:
            span = span._replace(column=span.end_column - 1)
            hint = 'For a quote inside text, put a backslash before it: "Call \\"heads\\" first"'
            yield Diagnostic("quote-in-text", "this quote ends the text early", span, hint=hint)


def comparisons(attempt: Attempt) -> Iterator[Diagnostic]:
    index = attempt.index
    span = attempt.bad_token.span(attempt.source)
    is_second = attempt.kind_at(index) in _COMPARATORS and "+" in attempt.expected(index)
    if is_second and any(kind in _COMPARATORS for kind in attempt.kinds[:index]):
        hint = 'Join two comparisons with "and": coins > 1 and coins < 5'
        yield Diagnostic("unexpected", "a comparison takes only two values", span, hint=hint)
    words = {token.text for token in attempt.tokens[max(0, index - 2) : index + 2]}
    if words & {"than", "least", "most"} and {"is", "if", "when"} & set(attempt.kinds):
        hint = "Write > for more than, < for less than, >= for at least and <= for at most."
        yield Diagnostic("unexpected", "numbers are compared with signs", span, hint=hint)


def joined_steps(attempt: Attempt) -> Iterator[Diagnostic]:
    start = attempt.start
    if attempt.kinds[start] != "NAME" or attempt.kinds[start + 1] in (":", ".", "=", "+=", "-="):
        return
    for index in (attempt.index - 2, attempt.index):
        if attempt.kind_at(index) in ("and", "then", ",") and "let" in attempt.expected(start):
            hint = "Put each step on a line of its own. For several things, write a list: [a, b]"
            yield Diagnostic("unexpected", "a line holds one step", attempt.span(index), hint=hint)


def extra_word(attempt: Attempt) -> Iterator[Diagnostic]:
    index = attempt.index
    if not 0 < index < len(attempt.tokens) - 1:
        return
    before, word = attempt.tokens[index - 1], attempt.bad_token
    if before.text in _FILLERS:
        span = attempt.span(index - 1)._replace(end_column=word.column)
        message = f'leave out "{before.text}"'
        yield Diagnostic("extra-word", message, span, "remove it", example(attempt), "")
    is_word = word.kind in WORDS and word.kind not in RESERVED
    if is_word and before.kind in ("NUMBER", "DIE"):
        span = attempt.gap_after(index - 1).through(attempt.span(index))
        message = f'a number stands alone, with no "{word.text}" after it'
        yield Diagnostic("extra-word", message, span, "remove this", fix="")


def worked_out_target(attempt: Attempt) -> Iterator[Diagnostic]:
    """`first(others).coins += 1`: only a name or a quoted name can start an assignment."""
    kinds, index, start = attempt.kinds, attempt.index, attempt.start
    sign = next((at for at in range(start, len(kinds)) if kinds[at] in ("=", "+=", "-=")), 0)
    if index > sign or kinds[start] not in ("NAME", "(", "[") or ":" in kinds[start:sign]:
        return
    last = max((at for at in range(start, sign) if kinds[at] in (")", "]")), default=0)
    is_bracketed = kinds[start] != "NAME" or kinds[start + 1] == "("
    if last and is_bracketed and kinds[last + 1] == ".":
        span, change = attempt.span(start, last), attempt.span(last + 1, len(kinds) - 2).text
        hint = f"Name it first, then change it:\nlet chosen = {span.text}\nchosen{change}"
        yield Diagnostic("unexpected", "a change has to start with a name", span, hint=hint)
