"""Words that are declared, and then never used."""

from interpreter.check.bodies.phrases import DIE_VERB
from interpreter.check.final_checks import ENTRY_VERBS
from interpreter.check.lints.analysis import Analysis
from interpreter.check.report import Report
from interpreter.program.model import Field, Note, Verb
from interpreter.program.strategies import PREFIX
from interpreter.program.types import Enum, Kind

_RUN_UNNAMED = (*ENTRY_VERBS, DIE_VERB, "show_guide")


def check(analysis: Analysis, report: Report) -> None:
    program = analysis.program
    used = {symbol.span for _, symbol in program.references}
    used |= {one.span for one in report.diagnostics if one.code == "hides-name"}  # said already
    words: list[Kind | Enum | Field | Verb] = [*program.types, *program.fields, *program.verbs]
    for word in words:
        if word.span in used or word.author.is_prelude or word.name in _RUN_UNNAMED:
            continue
        if isinstance(word, Field) and (word.shown or word.name.startswith(PREFIX)):
            continue  # the board or a bot reads it
        if analysis.is_whole(word.span):
            message = f'nothing uses the {_sort(word)} "{word.name}"'
            hint = "Delete it or, if it is meant for other people's packs, use it in a test."
            report.warning("unused", word.span, message, hint)
    for name in program.locals:
        if name.span in used or name.name == "you" or name.name.startswith("_"):
            continue
        if not isinstance(name, Note) or analysis.is_whole(name.span):
            hint = f'Did you mean to use it below? If not, call it "_{name.name}".'
            report.warning("unused", name.span, f'nothing uses "{name.name}"', hint)


def _sort(word: Kind | Enum | Field | Verb) -> str:
    if isinstance(word, Field):
        return "value" if word.derived else "zone" if word.is_zone else "field"
    return type(word).__name__.lower()
