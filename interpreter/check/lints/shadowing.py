"""A word that hides the game's or a built-in one, where its author may have meant to change it."""

from interpreter.check import hiding
from interpreter.check.report import Report
from interpreter.program.model import EnumMember, Field, Program, Verb
from interpreter.program.names import Declared


def check(program: Program, report: Report) -> None:
    """It runs beside errors too, since it may be their cause."""
    used = {symbol.span for _, symbol in program.references}
    for space in (program.types, program.members, program.fields, program.verbs):
        for own in space:
            rivals = [one for one in space.named(own.name) if _is_hidden_by(one, own)]
            if not rivals:
                continue
            hidden = rivals[-1]
            has_no_effect = own.span not in used and not isinstance(own, EnumMember)
            if not hidden.author.is_prelude or has_no_effect or _looks_like(own, hidden):
                _warn(own, hidden, program, report)


def _is_hidden_by(other: Declared, own: Declared) -> bool:
    author = other.author
    is_the_games = author.is_core and not author.in_tests
    return is_the_games and own.author.builds_on(author) and hiding.are_rivals(own, other)


def _looks_like(own: Declared, builtin: Declared) -> bool:
    """Whether it has the form of a built-in word that games fill in, or put hooks on."""
    if isinstance(own, Field) and isinstance(builtin, Field):
        return own.type == builtin.type and not builtin.is_kept_by_runtime
    if isinstance(own, Verb) and isinstance(builtin, Verb):
        one, other = ([(it.preposition, it.type) for it in v.parameters] for v in (own, builtin))
        return one == other
    return False


def _warn(own: Declared, hidden: Declared, program: Program, report: Report) -> None:
    is_builtin = hidden.author.is_prelude
    if isinstance(own, EnumMember):
        message, hint = f'{own.enum.name} already has "{own.name}"', "Leave it out."
    else:
        whose = "built-in one" if is_builtin else f"one that {program.title} has"
        message = f'this is a new "{own.name}", and does not change the {whose}'
        hint = _way_to_change(hidden)
        hint += f'\nIf it is meant to be new, a name such as "my_{own.name}" is clearer.'
    related = [] if is_builtin else [(hidden.span, "the other one")]
    report.warning("hides-name", own.span, message, hint.strip(), related)


def _way_to_change(hidden: Declared) -> str:
    name = hidden.name
    match hidden:
        case Verb(is_builtin=True):
            return f'To do something else in its place, write "instead of {name} ...:".'
        case Field(is_kept_by_runtime=True) | Field(is_zone=True):
            return "To use that one, delete this line."
        case Field(is_global=True, derived=True):
            return 'To change it, write "replace value ...".'
        case Field(kind=kind) if kind.name == "game":
            return (
                f'To set it, write "{name}: ..." under the game\'s title, or in a "change" of it.'
            )
    return hiding.way_to_change(hidden)
