"""Refusing rules that would be too large to parse, or to lay out for play."""

from collections.abc import Iterable

from interpreter import limits
from interpreter.check.report import Report
from interpreter.program.model import Program
from interpreter.program.settings import most_things, player_range, too_many_things
from interpreter.syntax.scanner import scan_row
from interpreter.syntax.source import Source, Span


def limit_words(sources: list[Source], report: Report) -> None:
    """Counting is several times as quick as parsing, and keeps nothing."""
    if sum(len(source.text) for source in sources) <= limits.WORDS:
        return
    words = 0
    for source in sources:
        for number, line in enumerate(source.lines, 1):
            words += 1 + (_words_in(line, number) if line else 0)
            if words > limits.WORDS:
                message = f"with this line, the rules have more than {limits.WORDS:,} words"
                hint = "Signs and line ends count too, in the game and its packs together."
                report.give_up(Span(source, number, 1, number, 1), message, hint)


def _words_in(line: str, number: int) -> int:
    """A text counts as one, unless it has braces, whose insides are parsed."""
    tokens = scan_row(line, number).tokens
    if "{" not in line:
        return len(tokens)
    return sum(1 + len(token.text.partition("{")[2]) // 2 for token in tokens)


def limit_things(program: Program, report: Report) -> None:
    most = most_things(program)
    counts = ((one.copies, one.span) for one in program.definitions)
    _limit(counts, most, report, too_many_things(most), "Use fewer copies.")


def limit_abilities(program: Program, report: Report) -> None:
    assert program.player is not None
    seats = min(player_range(program).most, limits.SEATS)
    counts = [(seats * len(program.player.abilities), program.player.span)]
    counts += [(one.copies * len(one.abilities), one.span) for one in program.definitions]
    message = f"things have more than {limits.ABILITIES:,} abilities in all"
    _limit(counts, limits.ABILITIES, report, message, "Each copy's are counted.")


def _limit(
    counts: Iterable[tuple[int, Span]], most: int, report: Report, message: str, hint: str
) -> None:
    total = 0
    for count, span in counts:
        total += count
        if total > most:
            report.give_up(span, f"with this, {message}", hint)
