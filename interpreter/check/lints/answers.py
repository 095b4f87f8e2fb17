"""Answers in tests that misspell a thing's name, and so would be taken for an option's text."""

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program import ir


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    names = [definition.name for definition in program.definitions]
    labels = [text.template.source for text in program.texts]
    # An answer may be only the start of an option.
    starts = "\n".join(["", "Pass", "Done", *names, *labels])
    meanings: dict[str, str | None] = {}
    for answer in (answer for line in analysis.every(ir.Answers) for answer in line.answers):
        if not isinstance(answer, ir.Text) or answer.arguments:
            continue
        text = answer.template.source
        if text not in meanings:
            match = report.speller.typo(text, names)
            meanings[text] = match if match and f"\n{text}" not in starts else None
        if match := meanings[text]:
            message = f'{program.title} has nothing called "{text}"'
            report.misspelt(answer.span, text, message, match, "")
