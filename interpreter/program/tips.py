"""Finding the `tip` statements of a program."""

from __future__ import annotations

from interpreter.program import ir
from interpreter.program.model import Hook, Part, Program


def tips_in(program: Program) -> list[ir.Call]:
    tip = program.verbs.first("tip")
    if not any(symbol is tip for _, symbol in program.references):
        return []
    bodies = [verb.body for verb in program.verbs]
    bodies += [one.body for one in program.abilities if isinstance(one, Hook | Part)]
    return [call for body in bodies for call in ir.calls_in(body) if call.verb is tip]
