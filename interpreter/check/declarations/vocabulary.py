"""Declaring a game's words: kinds, enums, fields and verbs. Their insides are checked later."""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import NamedTuple, TypeVar

from interpreter import limits
from interpreter.check import hiding
from interpreter.check.report import usage
from interpreter.check.scope import CONSTANTS, Scope
from interpreter.program.model import EnumMember, Field, Parameter, Verb
from interpreter.program.names import Declared, Namespace
from interpreter.program.types import (
    KIND,
    NUMBER,
    TEXT,
    TRUTH,
    UNKNOWN,
    Enum,
    Kind,
    ListOf,
    Type,
    ZoneOf,
    describe,
    fits,
    item_of,
)
from interpreter.syntax import RESERVED, nodes

T = TypeVar("T", bound=Declared)

_SIMPLE = {simple.name: simple for simple in (NUMBER, TRUTH, TEXT, KIND)}
_TAKEN = frozenset({*RESERVED, *CONSTANTS, "this", "you", "it", "origin"})


class KindBlock(NamedTuple):
    """A `kind` or `each` block, with the kind that it is about."""

    scope: Scope
    node: nodes.Kind
    kind: Kind


class _Shape(NamedTuple):
    """What callers depend on in a parameter."""

    name: str
    preposition: str | None
    type: Type
    optional: bool


def declare(
    scope: Scope,
    namespace: Namespace[T],
    symbol: T,
    rivals: Sequence[Declared] | None = None,
    hint: str = "",
    most: int = limits.DECLARATIONS,
    *,
    may_hide: bool = True,
) -> bool:
    """Add a name, unless this pack has it among `rivals`, or the game has and it may not hide."""
    if len(namespace) >= most:
        message = f"with this, there are more than {most:,} declarations of one sort"
        scope.report.give_up(symbol.span, message, "Load fewer packs at once.")
    if len(namespace.named(symbol.name)) >= limits.NAMESAKES:
        message = f'"{symbol.name}" is declared more than {limits.NAMESAKES} times'
        scope.report.give_up(symbol.span, message, "Declare it once, in a kind that they share.")
    for earlier in namespace.named(symbol.name) if rivals is None else rivals:
        is_the_games = earlier.author.is_core and not earlier.author.in_tests
        if earlier.author.pack is symbol.author.pack or (is_the_games and not may_hide):
            scope.report.duplicate(symbol.span, earlier, hint)
            return False
    namespace.add(symbol)
    return True


def _refuse_reserved(scope: Scope, name: nodes.Name, also: Sequence[str] = ()) -> None:
    if name.text in _TAKEN or name.text in also:
        message = f'"{name.text}" is a word of the language, so it cannot name something else'
        scope.error("reserved-word", name.span, message, "Pick another name.")


def declare_type(scope: Scope, node: nodes.Kind | nodes.Enum) -> Kind | Enum | None:
    name = node.name
    _refuse_reserved(scope, name, (*_SIMPLE, "list", "zone"))
    if isinstance(node, nodes.Kind):
        type_: Kind | Enum = Kind(name.text, name.span, scope.author)
    else:
        type_ = Enum(name.text, name.span, scope.author)
    hint, may_hide = hiding.way_to_change(type_), name.text not in hiding.ROOT_KINDS
    is_new = declare(scope, scope.program.types, type_, hint=hint, may_hide=may_hide)
    return type_ if is_new else None


def link_kinds(declared: list[KindBlock]) -> None:
    """Give each kind its parent, in any order of declaration."""
    root = declared[0].kind
    parents: dict[Kind, Kind] = {}
    for scope, node, kind in declared[1:]:
        parent = scope.need_kind(node.parent) if node.parent else root
        if parent.is_unresolved and parent not in parents:
            parent, kind.is_unresolved = root, True
        ancestors = [parent]
        while ancestors[-1] in parents and len(ancestors) <= limits.NESTING:
            ancestors.append(parents[ancestors[-1]])
        problem = ""
        if kind in ancestors:
            problem = f'"{kind.name}" would be a kind of itself'
        elif parent.name == "game":
            problem = 'there is only one game, so nothing is a kind of "game"'
        if problem:
            hint = f'Name another kind, or write just "kind {kind.name}:".'
            scope.fatal("wrong-parent", (node.parent or node.name).span, problem, hint)
            kind.is_unresolved = True
        parents[kind] = root if problem else parent
    for scope, node, kind in declared[1:]:
        line = [kind]
        while line[-1] is not root and len(line) <= limits.NESTING:
            line.append(parents[line[-1]])
        if line[-1] is not root:
            message = f"kinds can be nested at most {limits.NESTING} deep"
            scope.report.give_up(node.name.span, message, "Make some of them siblings.")
        for child, parent in reversed(list(pairwise(line))):
            child.descend_from(parent)


def add_members(scope: Scope, node: nodes.Enum) -> None:
    program = scope.program
    enum = scope.find(program.types, node.name) if node.is_addition else None
    enum = enum or next(iter(program.types.nearest(node.name.text, scope.author)), None)
    if not isinstance(enum, Enum):
        if node.is_addition:
            known = [type_.name for type_ in program.types if isinstance(type_, Enum)]
            message = f'{program.title} has no enum "{node.name.text}"'
            scope.report.unknown(node.name.span, node.name.text, message, known)
        scope.report.unparsed_names |= {member.text for member in node.members}
        return
    for name in node.members:
        _refuse_reserved(scope, name)
        rivals = [member for member in program.members.named(name.text) if member.enum is enum]
        member = EnumMember(name.text, name.span, scope.author, enum)
        if declare(scope, program.members, member, rivals) and name.text not in enum.members:
            enum.members.append(name.text)


def resolve_type(scope: Scope, node: nodes.TypeName) -> Type:
    word = node.name.text
    if word in ("list", "zone"):
        if node.item is None:
            hint = f"Say what it holds: {word} of thing"
            return scope.fatal("wrong-type", node.span, f"a {word} of what?", hint).type
        item = resolve_type(scope, node.item)
        if isinstance(item, ListOf | ZoneOf) or (word == "zone" and not fits(item, scope.thing)):
            message = f"a {word} cannot hold {describe(item)}"
            hint = "A zone holds things. A list holds things, numbers, texts or the like."
            return scope.fatal("wrong-type", node.item.span, message, hint).type
        return ListOf(item) if word == "list" else ZoneOf(item)
    type_ = _SIMPLE.get(word) or scope.find(scope.program.types, node.name)
    if type_ is None or node.item is not None:
        known = chain(_SIMPLE, scope.program.types.names(scope.author))
        hint = scope.needs_hint(scope.program.types, word) or (
            'A type is number, truth, text, a kind, an enum, "list of ..." or "zone of ...".'
        )
        message = f'"{node.span.text}" is not a type'
        scope.report.unknown(
            node.name.span, word, message, ["list", "zone"] if node.item else known, hint
        )
        return UNKNOWN
    return type_


def _parameters(scope: Scope, written: Sequence[nodes.Parameter]) -> list[Parameter]:
    parameters: list[Parameter] = []
    for node in written:
        preposition = node.preposition.text if node.preposition else None
        type_ = resolve_type(scope, node.type)
        for earlier in parameters:
            if earlier.name == node.name.text:
                scope.report.duplicate(node.name.span, earlier)
            elif earlier.preposition == preposition:
                message = f'two parameters use "{preposition}"'
                scope.fatal("duplicate-name", node.span, message, "Each needs its own word.")
        optional = node.default is not None
        parameters.append(Parameter(node.name.text, node.name.span, preposition, type_, optional))
    return parameters


def declare_field(scope: Scope, node: nodes.Field, kind: Kind | None) -> None:
    """A field of `kind`, or of the game when that is None."""
    program, name = scope.program, node.name
    _refuse_reserved(scope, name)
    if kind and node.parameters:
        message = "a value inside a kind cannot take arguments"
        scope.fatal("misplaced", name.span, message, "Declare it outside the kind.")
    owner = kind or program.builtin_kind("game")
    field = Field(
        name.text,
        name.span,
        scope.author,
        node,
        index=len(program.fields),
        kind=owner,
        is_global=kind is None,
        type=resolve_type(scope, node.type),
        derived=node.derived,
        parameters=_parameters(scope, node.parameters),
    )
    rivals = [other for other in program.fields.named(name.text) if hiding.are_rivals(other, field)]
    if declare(scope, program.fields, field, rivals, hiding.way_to_change(field)):
        program.declared_on.setdefault(owner, []).append(field)


def declare_verb(scope: Scope, node: nodes.Verb) -> None:
    verbs = scope.program.verbs
    _refuse_reserved(scope, node.name)
    result = resolve_type(scope, node.result) if node.result else None
    parameters = _parameters(scope, node.parameters)
    name, author = node.name, scope.author
    verb = Verb(name.text, name.span, author, node, len(verbs), parameters, result, author)
    may_hide = verb.name not in hiding.MAIN_VERBS
    declare(scope, verbs, verb, hint=hiding.way_to_change(verb), may_hide=may_hide)


def has_same_shape(scope: Scope, node: nodes.Verb | nodes.Field, old: Verb | Field) -> bool:
    """Whether a replacement takes and gives what the original does."""
    written = node.result if isinstance(node, nodes.Verb) else node.type
    result = resolve_type(scope, written) if written else None
    new, original = (
        [_Shape(one.name, one.preposition, one.type, one.optional) for one in parameters]
        for parameters in (_parameters(scope, node.parameters), old.parameters)
    )
    if UNKNOWN in (item_of(result), *(item_of(one.type) for one in (*new, *original))):
        return False
    same_result = result == (old.result if isinstance(old, Verb) else old.type)
    if new == original and same_result and _notes(node) >= _notes(old.node):
        return True
    scope.report.fatal(
        "wrong-replacement",
        node.name.span,
        f'a replacement for "{old.name}" must have the same parameters, result and notes',
        related=[(old.span, "the original")],
        hint=f"Copy the original's first line and notes. It is written: {usage(old)}",
    )
    return False


def _notes(node: nodes.Verb | nodes.Field) -> set[str]:
    return {note.name.text for note in node.notes} if isinstance(node, nodes.Verb) else set()
