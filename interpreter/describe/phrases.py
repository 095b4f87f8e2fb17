"""A field, a value or a verb with its arguments, through its `reads` or else its name."""

import re

from attrs import evolve

from interpreter.describe import english, templates
from interpreter.describe.context import Context
from interpreter.describe.english import Words
from interpreter.program import ir
from interpreter.program.model import Field, Parameter
from interpreter.program.types import TEXT, TRUTH, Kind


def arguments(
    context: Context, parameters: list[Parameter], given: tuple[ir.Expr | None, ...]
) -> tuple[dict[int, Words], set[int]]:
    """The words for a phrase's arguments by slot, and the slots of those left out."""
    slots = {slot: context.words(one) for slot, one in enumerate(given, ir.FIRST_LOCAL) if one}
    return slots, set(range(ir.FIRST_LOCAL, ir.FIRST_LOCAL + len(parameters))) - slots.keys()


def with_defaults(inner: Context, parameters: list[Parameter]) -> Context:
    for slot, parameter in enumerate(parameters, ir.FIRST_LOCAL):
        if slot not in inner.slots and parameter.default:
            inner.slots[slot] = inner.words(parameter.default)
    return inner


def unmentioned(
    inner: Context, parameters: list[Parameter], absent: set[int], said: set[int]
) -> list[templates.Piece]:
    """The arguments that a wording does not mention, so that none is lost."""
    found: list[templates.Piece] = []
    for slot, parameter in enumerate(parameters, ir.FIRST_LOCAL):
        if slot not in absent | said and slot in inner.slots and parameter.type is not TEXT:
            found += [f" {parameter.preposition} " if parameter.preposition else " "]
            found += [inner.slots[slot]]
    return found


def names_itself(word: Field) -> bool:
    """Such a wording is a sentence about the value that a card gives the field."""
    return any(isinstance(one, ir.Read) and one.field is word for one in ir.walk(word.reads))


def told(
    context: Context, word: Field, slots: dict[int, Words], value: Words
) -> list[templates.Piece]:
    """A wording that names its own field, with a value in that place."""
    assert word.reads is not None
    return templates.pieces(evolve(context.within(word, slots), given=value), word.reads)


def field_pieces(
    context: Context, word: Field, slots: dict[int, Words], absent: set[int]
) -> list[templates.Piece]:
    """`slots` holds the subject as THIS, and the arguments."""
    inner = with_defaults(context.within(word, slots), word.parameters)
    found: list[templates.Piece]
    if word.reads and word not in context.inside and not names_itself(word):
        found, said = templates.pieces(inner, word.reads, absent), templates.slots_in(word.reads)
        if word.reads.template.source.endswith(" of") and ir.THIS in slots.keys() - said:
            found += [" ", slots[ir.THIS]]
    else:
        if word.reads is None and not word.author.is_prelude:
            context.work.unworded[word.name] = None
        name, said = word.name.replace("_", " "), set()
        if word.type is TRUTH:
            name = name if name.split()[0] in english.HELPING_VERBS else f"is {name}"
            found = (
                [slots[ir.THIS], f" {name}"] if ir.THIS in slots else [word.name.replace("_", " ")]
            )
        else:
            found = [slots[ir.THIS], f"'s {name}"] if ir.THIS in slots else [f"the {name}"]
    return found + unmentioned(inner, word.parameters, absent, said)


def read_pieces(context: Context, read: ir.Read) -> list[templates.Piece]:
    slots, absent = arguments(context, read.field.parameters, read.arguments)
    if read.subject:
        slots[ir.THIS] = context.words(read.subject)
    if read.you:
        slots[ir.YOU] = context.words(read.you)
    found = field_pieces(context, read.field, slots, absent)
    is_own = isinstance(read.subject, ir.Local) and read.subject.slot == ir.THIS
    # A wording such as "the owner" is about this card. For another, it must say whose.
    if read.subject and not (is_own or slots[ir.THIS].is_this) and isinstance(read.type, Kind):
        match found:
            case [str(text)] if re.fullmatch(r"the \w+", text):
                owner, what = slots[ir.THIS], text.removeprefix("the ")
                return (
                    [f"{english.possessive(owner)} {what}"]
                    if owner.is_short
                    else [owner, f"'s {what}"]
                )
    return found


def field(context: Context, read: ir.Read) -> Words:
    return templates.noun(context, read_pieces(context, read))
