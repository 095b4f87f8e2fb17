"""Declaring things, and putting each one's sheet together."""

from attrs import Factory, define, evolve

from interpreter import limits
from interpreter.check import vocabulary
from interpreter.check.model import Definition
from interpreter.check.scope import Scope
from interpreter.check.sheets import Sheet
from interpreter.check.types import Kind, describe
from interpreter.syntax import nodes


@define(eq=False)
class Draft:
    """A thing before its lines are checked. `defaults` are the `each KIND below:` above it."""

    scope: Scope
    node: nodes.Thing
    definition: Definition
    defaults: tuple[tuple[Kind, Sheet], ...]
    changes: list[tuple[Scope, nodes.Change]] = Factory(list)
    model: Definition | None = None


def declare(scope: Scope, node: nodes.Thing) -> Definition | None:
    name, kind = node.name, scope.need_kind(node.kind)
    if kind is None:
        scope.report.broken.add(name.text)
        return None
    if scope.player in kind.lineage:
        hint = 'Players come from the seats. Declare a kind such as "character" for them to hold.'
        scope.mistake("misplaced", node.kind.span, "a player cannot be declared", hint)
    if not name.text.strip():
        scope.mistake("empty-name", name.span, f"this {kind.name} needs a name")
    definition = Definition(name.text, name.span, scope.author, kind, 1, node)
    set_copies(scope, definition, node.copies)
    hint = f'To alter it, write: change "{name.text}":   For more copies, add x2 after its name.'
    declared = vocabulary.declare(scope, scope.program.definitions, definition, hint=hint)
    return definition if declared else None


def set_copies(scope: Scope, definition: Definition, copies: nodes.Number | None) -> None:
    if copies is None:
        return
    if 1 <= copies.value <= limits.THINGS:
        definition.copies = copies.value
    else:
        message = f"a thing has from 1 to {limits.THINGS:,} copies"
        hint = f'To take it out of the game, write: remove "{definition.name}"'
        scope.mistake("too-many", copies.span, message, hint if copies.value < 1 else "")


def compose(drafts: dict[Definition, Draft], kinds: dict[Kind, Sheet]) -> dict[Definition, Sheet]:
    """Each thing's sheet. A model is composed before the things that are like it."""
    for draft in drafts.values():
        draft.model = _model(draft)
    sheets: dict[Definition, Sheet] = {}
    for draft in drafts.values():
        waiting = {draft: None}  # an ordered set
        while (model := next(reversed(waiting)).model) and model not in sheets:
            if drafts[model] in waiting:
                last = next(reversed(waiting))
                message = f'"{last.definition.name}" ends up being like itself'
                last.scope.mistake("wrong-parent", (last.node.like or last.node).span, message)
                last.model = None
            else:
                waiting[drafts[model]] = None
        for ready in reversed(waiting):
            if ready.definition not in sheets:
                sheets[ready.definition] = _sheet(ready, kinds, sheets)
    return sheets


def _model(draft: Draft) -> Definition | None:
    like, kind = draft.node.like, draft.definition.kind
    model = draft.scope.need_definition(like) if like else None
    if like and model and model.kind not in kind.lineage:
        message = f'{describe(kind)} cannot be like "{model.name}", {describe(model.kind)}'
        draft.scope.mistake("wrong-type", like.span, message)
        return None
    return model


def _sheet(draft: Draft, kinds: dict[Kind, Sheet], sheets: dict[Definition, Sheet]) -> Sheet:
    definition = draft.definition
    sheet = Sheet(f'"{definition.name}"', list(kinds[definition.kind].lines))
    if draft.model:
        sheet.lines = list(sheets[draft.model].lines)
        sheet.settings = dict(sheets[draft.model].settings)
        inherited = set(kinds[draft.model.kind].lines)
        sheet.lines += [line for line in kinds[definition.kind].lines if line not in inherited]
    for kind, defaults in draft.defaults:
        if kind in definition.kind.lineage:
            sheet.inherit(defaults)
    sheet.apply(evolve(draft.scope, home=definition), draft.node.members)
    for scope, change in draft.changes:
        sheet.apply(evolve(scope, home=definition), change.members)
    return sheet


def check_required(draft: Draft) -> None:
    definition, scope = draft.definition, draft.scope
    if any(isinstance(member, nodes.Broken) for member in draft.node.members):
        return
    given = [one.name.text for one in draft.node.members if isinstance(one, nodes.Setting)]
    declared = [field for kind in definition.kind.chain() for field in kind.fields]
    stray = set(given) - {field.name for field in declared}
    for field in declared:
        if not field.required or definition.formula(field) is not None:
            continue
        # A misspelt field has been reported already.
        if not scope.report.suggest(field.name, stray):
            message = f'"{definition.name}" needs its "{field.name}"'
            hint = f"Add a line under it, giving {describe(field.type)}:  {field.name}: ..."
            scope.mistake("missing-field", definition.span, message, hint)
