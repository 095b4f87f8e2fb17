"""Saying what is wrong with a line, in an author's words.

Each explainer yields its guesses. A guess with a fix counts only if the line then parses.
"""

from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.recover.attempt import Attempt
from interpreter.syntax.recover.mistakes import (
    characters,
    headings,
    phrasing,
    placement,
    punctuation,
    sentences,
    spelling,
)
from interpreter.syntax.recover.mistakes.fallback import unexpected

# Each guess reads the whole line again.
_MOST_TOKENS = 120
_MOST_CHARACTERS = 2_000

_GUESSERS = (
    placement.second_heading,
    placement.new_counter,
    headings.game_title,
    headings.one_line_thing,
    headings.two_kinds,
    headings.ability_prefix,
    headings.timing,
    phrasing.worked_out_target,
    spelling.wrong_case,
    punctuation.missing_colon,
    punctuation.wrong_sign,
    sentences.worded_test,
    sentences.step_as_field,
    sentences.bare_else,
    sentences.unnamed_choice,
    sentences.some_die,
    sentences.counted_in_words,
    phrasing.doer_first,
    phrasing.filter_word,
    phrasing.ranked_by,
    phrasing.missing_brackets,
    sentences.none_of,
    sentences.verbless_event,
    spelling.other_word,
    spelling.misspelt,
    phrasing.copies,
    phrasing.numbers,
    placement.misplaced,
    phrasing.unquoted,
    phrasing.quoted,
    phrasing.inner_quotes,
    phrasing.comparisons,
    phrasing.extra_word,
    punctuation.extra_sign,
    punctuation.missing_piece,
    phrasing.joined_steps,
    spelling.reserved,
)


def explain(attempt: Attempt) -> Diagnostic:
    """Why a line does not fit."""
    if certain := characters.unreadable(attempt) or punctuation.unbalanced(attempt):
        return certain
    size = sum(len(attempt.source.lines[row.number - 1]) for row in attempt.line.rows)
    if len(attempt.tokens) <= _MOST_TOKENS and size <= _MOST_CHARACTERS:
        for guesser in _GUESSERS:
            for guess in guesser(attempt):
                if guess.fix is None or attempt.fixed_if_valid(guess):
                    return guess
    return spelling.wrong_case_among_others(attempt) or unexpected(attempt)
