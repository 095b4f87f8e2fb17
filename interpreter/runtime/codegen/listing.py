"""A verb's generated Python beside its rule lines, for people who work on the interpreter."""

from __future__ import annotations

import re
from collections.abc import Iterator

from interpreter.program.model import Program, Verb
from interpreter.runtime.codegen import verbs
from interpreter.runtime.codegen.program import Generated
from interpreter.runtime.codegen.script import Script
from interpreter.runtime.codegen.statements.steps import Mode
from interpreter.runtime.data import COMPILING, GAME, NOTHING

_TITLES = {Mode.RUN: "In play", Mode.PROBE: "Tried ahead, to see whether it is legal"}


def python_of(program: Program, verb: Verb) -> str:
    """The functions that start the verb, given all its arguments."""
    compiled, lines = Generated(program), []
    with COMPILING:
        assembler = verbs.assemble(compiled, compiled.verbs[verb])
        for mode, title in _TITLES.items():
            lines += [f"# {title}", *_annotated(verbs.entrance(assembler, mode, ()), compiled), ""]
    return "\n".join(lines)


def _annotated(script: Script, compiled: Generated) -> Iterator[str]:
    names = {id(NOTHING): "NOTHING", id(GAME): "GAME"}
    for code in compiled.verbs.values():
        entrances = (*code.starts.values(), *code.tries.values(), *code.makers.values())
        names |= {id(one): f"verb_{code.declared.name}" for one in entrances}
        names |= {id(code): f"code_of_{code.declared.name}", id(code.blank): "blank_frame"}
    for value in compiled.values.values():
        names |= {id(one): f"value_{value.field.name}" for one in (value.of, value.work_out)}

    def named(key: re.Match[str]) -> str:
        held = script.table[key[0]]
        own = getattr(held, "__name__", None) or f"{key[0]}_{type(held).__name__.lower()}"
        return names.get(id(held), own)

    def column(read: re.Match[str]) -> str:
        field = compiled.layout.fields.get(int(read[2]))
        return f"{read[1]}{field.name.upper()}" if field else read[0]

    last = None
    for line, span in zip(*script.source(), strict=True):
        text = line.lstrip()
        indent = "    " * (len(line) - len(text))
        if span is not None and span.place != last:
            yield f"{indent}# {span.place}  {span.line_text.strip()}"
            last = span.place
        yield indent + re.sub(
            r"(columns\[|writable\()(\d+)", column, re.sub(r"\bk\d+\b", named, text)
        )
