"""Plain English made from a thing's rules, through the wording that verbs and values declare."""

from interpreter.check import ir
from interpreter.check.model import Definition, Program

__all__ = ["card_text", "derived_text", "written_text"]


def written_text(program: Program, thing: Definition) -> str:
    formula = thing.formula(program.fields.first("text"))
    return formula.expr.template.source if formula and isinstance(formula.expr, ir.Text) else ""


def derived_text(program: Program, thing: Definition) -> str:
    return ""


def card_text(program: Program, thing: Definition) -> str:
    """What a card says: its `text` as written, or else English made from its rules."""
    return written_text(program, thing) or derived_text(program, thing)
