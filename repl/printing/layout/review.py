"""What `cardwright check` says of faces: the pictures, colours, symbols and sizes at fault."""

from attrs import evolve

from interpreter.errors import PlayError
from interpreter.program.model import Definition
from interpreter.runtime.game import Rules
from interpreter.syntax.diagnostic import Diagnostic
from repl.printing.layout.contents import Contents
from repl.table.language import ENGLISH


def face_problems(rules: Rules) -> list[Diagnostic]:
    """With packs or variants added, only of the faces that those set. No font is loaded."""
    program, bundle = rules.program, rules.bundle
    folders = (*bundle.variants, *bundle.packs) or bundle.folders
    paths = {folder.path_of(file) for folder in folders for file in folder.files}
    values = [
        field
        for field in program.fields
        if field.author.is_prelude and field.name.startswith(("art", "face_"))
    ]

    def is_affected(thing: Definition) -> bool:
        spans = [one.expr.span for one in map(thing.formula, values) if one]
        return any(span.source.path in paths for span in (thing.span, *spans))

    things = [one for one in program.definitions if one.copies and not one.author.in_tests]
    contents = Contents(rules, ENGLISH)
    try:
        for thing in filter(is_affected, things):
            contents.check(thing)
    except PlayError as error:  # the game can still be played
        return [*contents.problems, evolve(error.diagnostic, severity="warning")]
    return contents.problems
