"""Which word a name means when a game, a pack and the prelude have one each.

An author's own word hides one that they build on, so the prelude and a game can gain words and
break no file. `Namespace.nearest` settles that within one sort of word; this is for the rest.
"""

from typing import Final

from interpreter.check.scope import Scope
from interpreter.program.model import EnumMember, Field, Verb
from interpreter.program.names import Declared
from interpreter.program.types import (
    KIND,
    TRUTH,
    UNKNOWN,
    Enum,
    Kind,
    ListOf,
    Type,
    ZoneOf,
    comparable,
    item_of,
)
from interpreter.syntax import nodes

# Every game has these, so no file can be older than they are. Declaring one again is a mistake.
ROOT_KINDS: Final = ("thing", "player", "game")
MAIN_VERBS: Final = ("set_up", "take_turns")

# The built-in words of the first release. Saved rules may use one beside an unrelated word of their
# own, such as an enum value "active". Where either would do, it is the built-in one. Add none.
_FIRST_FIELDS: Final = frozenset(
    """name text holder owner controller silenced enters_play aimed_at_another label pool seat left
    right cast team score doubt status fewest_players most_players usual_players roles players
    active turn_number winners""".split()  # noqa: SIM905
)
_FIRST_FUNCTIONS: Final = frozenset(
    """count sum abs min max first last nth position starting same all copy sees nearness abilities
    offered heard board""".split()  # noqa: SIM905
)

Meaning = Field | EnumMember | Kind | Verb


def are_rivals(one: Declared, other: Declared) -> bool:
    """Whether two words of one sort and name could be taken for each other."""
    if isinstance(one, Field) and isinstance(other, Field):
        return one.kind in other.kind.lineage or other.kind in one.kind.lineage
    if isinstance(one, EnumMember) and isinstance(other, EnumMember):
        return one.enum is other.enum
    return True


def way_to_change(word: Declared) -> str:
    """For an author who declared a word again, and meant to alter the one that was there."""
    match word:
        case Kind():
            return f'To add to it, write "each {word.name}:".'
        case Enum():
            return f'To add to it, write "add to {word.name}: ...".'
        case Verb():
            return 'To change what it does, write "replace verb ...".'
        case Field(is_global=False):
            return f'To give it a new default here, write "{word.name} = ...".'
    return ""


def own_reading(scope: Scope, word: str, hint: Type | None) -> Field | Verb | None:
    """The field, value or verb that hides what a bare word would otherwise mean."""
    own = _own_meaning(scope, word, hint, (Field, Verb))
    return own if isinstance(own, Field | Verb) else None


def own_field(scope: Scope, word: str) -> Field | None:
    """The top-level field that hides a field of `this`."""
    own = _own_meaning(scope, word, None, (Field,))
    return own if isinstance(own, Field) else None


def constant_hint(scope: Scope, node: nodes.Expr) -> Type | None:
    """The hint that makes a bare word an enum value or a kind, if that hides another meaning.

    For a place that wants no one type, and where a constant makes sense.
    """
    if not isinstance(node, nodes.Name) or node.text in scope.variables:
        return None
    own = _own_meaning(scope, node.text, None, (Field, EnumMember, Kind, Verb))
    return _type_of(own) if isinstance(own, EnumMember | Kind) else None


def _own_meaning(
    scope: Scope, word: str, hint: Type | None, sorts: tuple[type, ...]
) -> Meaning | None:
    """None if the usual order of sorts gives the nearest meaning, as it nearly always does."""
    program = scope.program
    spaces = program.fields, program.members, program.types, program.verbs
    if sum(len(space.named(word)) for space in spaces) < 2:
        return None
    meanings = _meanings(scope, word, item_of(hint))
    if not meanings:
        return None
    best = meanings[0]
    for other in meanings[1:]:
        is_nearer = scope.author.prefers(other.author, best.author)
        if is_nearer and isinstance(other, sorts) and _can_hide(other, best, hint):
            best = other
    return None if best is meanings[0] else best


def _meanings(scope: Scope, word: str, wanted: Type | None) -> list[Meaning]:
    """In the order that `lookup.name` tries them."""
    program, reader = scope.program, scope.author
    lineage = scope.this_kind.lineage if scope.this_kind else frozenset()
    kinds = [one for one in program.types.nearest(word, reader, _is_kind) if isinstance(one, Kind)]
    return [
        *program.members.nearest(word, reader, lambda one: one.enum is wanted)[:1],
        *(kinds[:1] if wanted is KIND else ()),
        *program.fields.nearest(word, reader, lambda one: one.kind in lineage)[:1],
        *program.fields.nearest(word, reader, lambda one: one.kind.name == "game")[:1],
        *program.members.nearest(word, reader)[:1],
        *kinds[:1],
        *program.verbs.nearest(word, reader)[:1],
    ]


def _is_kind(type_: Kind | Enum) -> bool:
    return isinstance(type_, Kind)


def _can_hide(own: Meaning, other: Meaning, hint: Type | None) -> bool:
    if isinstance(own, Field | Verb) and not all(one.optional for one in own.parameters):
        return False
    if _type_of(own) is None:
        return False
    is_first = isinstance(other, Field) and other.author.is_prelude and other.name in _FIRST_FIELDS
    if is_first and not (isinstance(own, Field) and are_rivals(own, other)):
        return not _suits(other, hint) and _suits(own, hint)
    return _suits(own, hint) or not _suits(other, hint)


def _type_of(meaning: Meaning) -> Type | None:
    if isinstance(meaning, Field):
        return meaning.type
    if isinstance(meaning, Verb):
        return meaning.result
    return meaning.enum if isinstance(meaning, EnumMember) else KIND


def _suits(meaning: Meaning, hint: Type | None) -> bool:
    type_ = _type_of(meaning)
    if type_ is None or hint is None or hint is UNKNOWN:
        return type_ is not None
    if hint is TRUTH and isinstance(type_, Kind | Enum | ListOf | ZoneOf):
        return isinstance(meaning, Field | Verb)
    one, other = (it.item if isinstance(it, ListOf | ZoneOf) else it for it in (type_, hint))
    return comparable(one, other)


def narrower_field(scope: Scope, kind: Kind, word: str) -> Field | None:
    """A narrower kind's field, if it hides one that the game or the prelude gives this kind."""
    fields, reader = scope.program.fields, scope.author
    if len(fields.named(word)) < 2:
        return None
    wider = fields.nearest(word, reader, lambda one: one.kind in kind.lineage)
    own = fields.nearest(word, reader, lambda one: kind in one.kind.lineage and not one.is_global)
    if not (wider and own and wider[0].author.is_core):
        return None
    return own[0] if reader.prefers(own[0].author, wider[0].author) else None


def verb_hides(scope: Scope, value: Field) -> bool:
    """Whether a verb that gives a result hides this value with arguments."""
    verbs = scope.program.verbs.nearest(value.name, scope.author)
    return any(one.result and scope.author.prefers(one.author, value.author) for one in verbs)


def hides_function(scope: Scope, node: nodes.Call) -> bool:
    """Whether this is an author's own word: `(word (a + b))` is parsed as a call."""
    name, program = node.function.text, scope.program
    if name in _FIRST_FUNCTIONS and node.span.text.lstrip("(").startswith(f"{name}("):
        return False
    words: list[Field | Verb] = [*program.fields.nearest(name, scope.author)]
    words += [verb for verb in program.verbs.nearest(name, scope.author) if verb.result]
    direct = (one for word in words for one in word.parameters if one.preposition is None)
    return len(node.arguments) == 1 and any(direct)


def narrows_pattern(kind: Kind) -> bool:
    """In `any NAME`, the name may have been an author's own before the prelude had such a kind."""
    return not kind.author.is_prelude or kind.name in ROOT_KINDS
