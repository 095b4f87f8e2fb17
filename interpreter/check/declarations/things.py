"""Declaring things, and gathering each one's members."""

from itertools import islice

from attrs import Factory, define

from interpreter import limits
from interpreter.check.declarations import vocabulary
from interpreter.check.declarations.inheritance import Members
from interpreter.check.report import listing
from interpreter.check.scope import Scope
from interpreter.program.model import Definition, Field
from interpreter.program.types import Enum, Kind, describe
from interpreter.syntax import nodes

_MOST_SEARCHED = 1_000
# Misspelt, these read as the kind of a thing.
_DECLARATIONS = ("change", "remove", "test", "rule", "ignore", "translation")


@define(eq=False)
class Draft:
    """A thing before its lines are checked. `defaults` are the `each KIND below:` above it."""

    scope: Scope
    node: nodes.Thing
    definition: Definition
    defaults: tuple[tuple[Kind, Members], ...] = ()
    changes: list[tuple[Scope, nodes.Change]] = Factory(list)
    model: Definition | None = None


def declare(scope: Scope, node: nodes.Thing) -> Definition:
    """A second thing of the same name is not added to the program, but is still checked."""
    name, kind = node.name, scope.need_kind(node.kind, _DECLARATIONS)
    if scope.player in kind.lineage:
        hint = 'Players come from the seats. Declare a kind such as "character" for them to hold.'
        scope.fatal("misplaced", node.kind.span, "a player cannot be declared", hint)
    if not name.text.strip():
        hint = f'Write it between the quotes: {kind.name} "My {kind.name}"'
        scope.error("empty-name", name.span, f"this {kind.name} needs a name", hint)
    definition = Definition(name.text, name.span, scope.author, kind, 1, node)
    set_copies(scope, definition, node.copies)
    hint = f'To alter it, write: change "{name.text}":   For more copies, add x2 after its name.'
    definitions = scope.program.definitions
    if not (kind.is_unresolved and definitions.named(name.text)):
        vocabulary.declare(
            scope, definitions, definition, hint=hint, most=limits.THINGS, may_hide=False
        )
    return definition


def set_copies(scope: Scope, definition: Definition, copies: nodes.Number | None) -> None:
    if copies is None:
        return
    if definition.kind.name == "game":
        scope.error("misplaced", copies.span, "there is only one game", "Leave this out.")
    elif 1 <= copies.value <= limits.THINGS:
        definition.copies = copies.value
    else:
        message = f"a thing has from 1 to {limits.THINGS:,} copies"
        hint = f'To take it out of the game, write: remove "{definition.name}"'
        scope.fatal("too-many", copies.span, message, hint if copies.value < 1 else "")


def compose(
    drafts: dict[Definition, Draft], kinds: dict[Kind, Members]
) -> dict[Definition, Members]:
    """Each thing's members. A model is composed before the things that are like it."""
    for draft in drafts.values():
        draft.model = _model(draft)
    composed: dict[Definition, Members] = {}
    for draft in drafts.values():
        waiting = {draft: None}  # an ordered set
        while (model := next(reversed(waiting)).model) and model not in composed:
            if drafts[model] in waiting:
                last = next(reversed(waiting))
                message = f'"{last.definition.name}" ends up being like itself'
                hint = 'Write one of them out in full, without "like".'
                span = (last.node.like or last.node).span
                last.scope.fatal("wrong-parent", span, message, hint)
                last.model = None
            else:
                waiting[drafts[model]] = None
        for ready in reversed(waiting):
            if ready.definition not in composed:
                composed[ready.definition] = _members_of(ready, kinds, composed)
    return composed


def _model(draft: Draft) -> Definition | None:
    like, kind = draft.node.like, draft.definition.kind
    model = draft.scope.need_definition(like) if like else None
    if like and model and model.kind not in kind.lineage:
        if kind.is_unresolved or model.kind.is_unresolved:
            return None
        message = f'{describe(kind)} cannot be like "{model.name}", {describe(model.kind)}'
        draft.scope.fatal("wrong-type", like.span, message, "Give both the same kind.")
        return None
    return model


def _members_of(
    draft: Draft, kinds: dict[Kind, Members], composed: dict[Definition, Members]
) -> Members:
    definition, scope = draft.definition, draft.scope
    kind, span = definition.kind, definition.span
    members = Members(f'"{definition.name}"')
    members.is_partial = kind.is_unresolved or bool(draft.node.like and not draft.model)
    if draft.model:
        members.inherit(scope, composed[draft.model], span)
    if kind in kinds and not (draft.model and draft.model.kind is kind):
        had = set(kinds[draft.model.kind].lines) if draft.model else ()
        members.inherit(scope, kinds[kind], span, had)
    scope.report.count_copies(len(draft.defaults), span)
    for wanted, defaults in draft.defaults:
        if wanted in kind.lineage or wanted.is_unresolved:
            members.inherit(scope, defaults, span)
    members.apply(scope.at(definition), draft.node.members)
    for changer, change in draft.changes:
        members.apply(changer.at(definition), change.members)
    return members


def check_required(draft: Draft, members: Members, required: list[Field]) -> None:
    """A pack's new field can only be asked of things whose authors know that pack."""
    definition, scope = draft.definition, draft.scope
    if members.is_partial or not definition.copies:
        return
    scope.report.count_copies(len(required), definition.span)
    for field in required:
        if (
            field.kind in definition.kind.lineage
            and scope.author.sees(field.author)
            and definition.formula(field) is None
        ):
            message = f'"{definition.name}" needs its "{field.name}"'
            hint = f"Add a line under it, giving {describe(field.type)}:  {field.name}: ..."
            if choices := _choices(scope, field):
                hint += f"\nIt can be: {listing(choices)}"
            scope.error("missing-field", definition.span, message, hint)


def _choices(scope: Scope, field: Field) -> list[str]:
    if isinstance(field.type, Enum):
        return list(field.type.members)
    things = islice(scope.program.definitions.visible(scope.author), _MOST_SEARCHED)
    return [f'"{one.name}"' for one in things if field.type in one.kind.lineage]
