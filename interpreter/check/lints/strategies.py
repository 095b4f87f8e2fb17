"""A fixed strategy that no bot could play, or that looks for words which no option has."""

from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program.model import Hook
from interpreter.program.strategies import PREFIX, is_strategy, words_sought


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    used = {symbol.span for _, symbol in program.references}
    named = [field for field in program.fields if field.name.startswith(PREFIX)]
    for field in named:
        if not is_strategy(field) and field.span not in used:
            message = f'a bot cannot play "{field.name}"'
            hint = (
                "A strategy is a top-level value that rates an option by its thing, its number\n"
                f"or its wording:  value {field.name} of (item: thing) as (option: text): number"
            )
            report.warning("bad-strategy", field.span, message, hint)
    sought = [pair for field in filter(is_strategy, named) for pair in words_sought(field)]
    own = {id(text) for text, _ in sought}
    wordings = {text.template.source for text in program.texts if id(text) not in own}
    uses = (one.use for one in program.abilities if isinstance(one, Hook))
    wordings.update(use.name.template.source for use in uses if use)
    for text, is_whole in sought:
        words = text.template.source
        if not any(words == one if is_whole else words in one for one in wordings):
            message = f'no option is worded {"as" if is_whole else "with"} "{words}"'
            hint = 'Test for some of the words, as they are written:  "WORDS" in option'
            report.warning("bad-strategy", text.span, message, hint)
