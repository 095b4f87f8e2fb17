"""The `warn` abilities, which a game's author writes to check things such as deck sizes."""

from __future__ import annotations

from typing import TYPE_CHECKING

from interpreter import limits
from interpreter.program.ir import THIS
from interpreter.program.model import Definition, Warn
from interpreter.runtime import faults
from interpreter.runtime.data import NOTHING, Function, Lazy
from interpreter.runtime.faults import Fault, TraceLine
from interpreter.runtime.text import wording
from interpreter.runtime.vm import fault_reports
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.syntax.nodes import PackHeader

if TYPE_CHECKING:
    from interpreter.runtime.game import Rules


def rule_warnings(rules: Rules) -> list[Diagnostic]:
    state, program = rules.opening_state(rules.players[1], 0, ()), rules.program
    compiled = state.compiled
    code: Lazy[Warn, tuple[Function, Function]] = Lazy(
        lambda warn: (compiled.tester(warn.condition), compiled.evaluator(warn.message))
    )
    homes: list[Definition | None] = [None, *(one for one in program.definitions if one.copies)]
    found: list[Diagnostic] = []
    state.fuel = limits.SURVEY_STEPS
    for home in homes:
        for warn in home.abilities if home else program.rules:
            if not isinstance(warn, Warn):
                continue
            frame = [NOTHING] * warn.size
            frame[THIS] = state.compiled.layout.copy(home)
            try:
                holds, message = code[warn]
                words = wording.plain(state, message(state, frame)) if holds(state, frame) else None
            except (Fault, RecursionError) as error:
                fault = error if isinstance(error, Fault) else faults.circular()
                fault.backtrace.append(TraceLine(warn.span, "in this warning"))
                return [*found, fault_reports.diagnose(state, fault)]
            if words is not None:
                found.append(_warning(rules, warn, home, words))
    return found


def _warning(rules: Rules, warn: Warn, home: Definition | None, words: str) -> Diagnostic:
    """Point at something that the reader wrote: the thing, or else the pack on top."""
    span, label = home.span if home else warn.span, ""
    if not (home or warn.author.pack.is_added):
        packs = rules.program.packs
        for file in (file for pack in packs if pack.is_added for file in pack.files):
            for header in file.declarations:
                if isinstance(header, PackHeader):
                    span, label = header.title.span, "with this pack added"
    hint = f"{rules.title} checks this at {warn.span.place}." if label else ""
    return Diagnostic("game-warning", words, span, label, hint, severity="warning")
