"""The kinds and fields that a sheet's cards can use: the game's, and new ones of the pack's own."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import count, islice
from typing import Final, NamedTuple

from interpreter.program import ir
from interpreter.program.model import Definition, Field, Program
from interpreter.program.pack import PRELUDE
from interpreter.program.types import Kind, Type, spell
from interpreter.spelling import fold
from interpreter.syntax import KEYWORDS, RESERVED
from interpreter.syntax.scanner import scan_row
from repl.importing.blocks import INDENT

_LANGUAGE: Final = {
    *KEYWORDS,
    *RESERVED,
    *("yes", "no", "nothing", "this", "you", "it", "origin", "result"),
    *("number", "truth", "text", "list", "zone"),
}
_LONGEST_NAME: Final = 40


class Slot(NamedTuple):
    """A field that a cell can fill. `field` is None if it is yet to be declared."""

    name: str
    type: Type
    field: Field | None = None
    column: int = 0


class Vocabulary:
    """`card` is the kind that the game plays, and that new kinds descend from."""

    def __init__(self, program: Program, spellings: Callable[[str], list[str]]) -> None:
        self.program = program
        declared = [kind for kind in program.kinds if kind.author.pack.name != PRELUDE]
        self._kinds = {
            fold(word): kind for kind in declared for word in spellings(kind.name.replace("_", " "))
        } | {fold(kind.name): kind for kind in declared}
        self.things: dict[str, list[Definition]] = defaultdict(list)
        for thing in program.definitions:
            self.things[fold(thing.name) or thing.name].append(thing)
        self.card = _card_kind(program, declared)
        given = {
            field
            for thing in program.definitions
            for field, formula in thing.settings.items()
            if is_constant(formula.expr)
        }
        self.fields = [one for one in program.fields if _is_for_cells(one, one in given)]
        self._settable = set(self.fields)
        self._words = {one.name for names in (program.types, program.members) for one in names}
        self._words |= {one.name for one in program.fields if one.is_global} | _LANGUAGE
        self.new_kinds: dict[Kind, list[str]] = {}
        self._new_fields: dict[Kind, dict[str, Slot]] = defaultdict(dict)
        self._titles: dict[tuple[Kind, str], Slot] = {}
        self.old_names = cache(self._old_names)

    def kind(self, word: str) -> Kind | None:
        """Also in the plural."""
        key = fold(word)
        spellings = (key, key.removesuffix("s"), key.removesuffix("es"), re.sub("ies$", "y", key))
        return next((self._kinds[one] for one in spellings if one in self._kinds), None)

    def own_kind(self, word: str, parent: Kind, defaults: list[str]) -> Kind:
        """One that an earlier import declared is used again."""
        for name in _names(word, "{}_card"):
            known = self._kinds.get(fold(name))
            if known and known.name == name and name != _slug(word):
                return known
            if name not in self._words and not self.program.fields.named(name):
                break
        kind = Kind(name, parent.span, parent.author, parent)
        self._kinds[fold(name)] = kind
        self._words.add(name)
        self.new_kinds[kind] = defaults
        return kind

    def slot(self, kind: Kind, name: str) -> Slot | None:
        for field in self.program.fields.named(name)[::-1]:
            if field in self._settable and field.kind in kind.lineage:
                return Slot(name, field.type, field)
        return None

    def own_slot(self, kind: Kind, title: str, column: int, type_: Callable[[], Type]) -> Slot:
        """A field for a column that the game has no word for, on the widest kind above this one."""
        root = kind.chain()[:2][-1]
        if (root, title) not in self._titles:
            new = self._new_fields[root]
            for name in _names(title, f"{root.name}_{{}}"):
                fields = self.program.fields.named(name)
                rivals = [
                    one for one in fields if root in one.kind.lineage or one.kind in root.lineage
                ]
                if slot := self.slot(root, name):
                    break
                if not (rivals or name in self._words or name in new):
                    slot = new[name] = Slot(name, type_(), column=column)
                    break
            assert slot is not None
            self._titles[root, title] = slot
        return self._titles[root, title]

    def _old_names(self, kind: Kind, title: str) -> list[str]:
        """The field that an earlier import made for the column, if any."""
        root = kind.chain()[:2][-1]
        names = islice(_names(title, f"{root.name}_{{}}"), 2)
        return [name for name in names if self.slot(root, name)][:1]

    @property
    def new_fields(self) -> list[str]:
        slots = (slot for some in self._new_fields.values() for slot in some.values())
        return list(dict.fromkeys(one.name for one in sorted(slots, key=lambda one: one.column)))

    def declarations(self) -> Iterator[list[str]]:
        """The lines of each block that the new kinds and fields need."""
        for kind in dict.fromkeys([*self._new_fields, *self.new_kinds]):
            slots = sorted(self._new_fields.get(kind, {}).values(), key=lambda slot: slot.column)
            body = [f"{slot.name}: {spell(slot.type)}" for slot in slots]
            body += self.new_kinds.get(kind, [])
            head = f"kind {kind.name}" if kind in self.new_kinds else f"each {kind.name}"
            if kind in self.new_kinds and kind.parent and kind.parent.parent:
                head += f" is {kind.parent.name}"
            if body or kind in self.new_kinds:
                yield [head + ":" * bool(body), *(INDENT + line for line in body)]


def is_constant(expr: ir.Expr) -> bool:
    return not any(isinstance(node, ir.Read | ir.Local) for node in ir.walk(expr))


def _is_for_cells(field: Field, is_given: bool) -> bool:
    """Not what the game keeps track of, or works out by a formula."""
    if field.author.pack.name == PRELUDE:
        return field.name == "art" or field.name.startswith("face_")
    return not (field.is_global or field.is_zone) and (is_given or not field.derived)


def _card_kind(program: Program, declared: list[Kind]) -> Kind:
    verb = program.playing_verb()
    played = [one for one in (verb.resolves if verb else ()) if one in declared]
    widest = Counter(
        one.kind.chain()[:2][-1] for one in program.definitions if one.kind in declared
    )
    kinds = [*played, *(kind for kind, _ in widest.most_common()), *declared]
    return next((one for one in kinds if isinstance(one, Kind)), program.builtin_kind("thing"))


def _slug(title: str) -> str:
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", title).lower().replace("'", ""))
    return "_".join(words)[:_LONGEST_NAME].strip("_")


def _names(title: str, second_choice: str) -> Iterator[str]:
    """Names for a heading or a type, best first, without end."""
    slug = _slug(title)
    other = second_choice.format(slug or "other")
    other = other if _is_name(other) else f"card_{slug}" if _is_name(f"card_{slug}") else "other"
    yield from filter(_is_name, [slug, other])
    yield from (f"{other}_{number}" for number in count(2))


def _is_name(word: str) -> bool:
    return [token.kind for token in scan_row(word, 1).tokens] == ["NAME"]
