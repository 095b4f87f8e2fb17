"""Writing the present position as a `test`: the set-up, then `given:` what has changed since."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, Final

from attrs import evolve, frozen

from interpreter.authoring.testing import run_test
from interpreter.errors import RulesError
from interpreter.explain.topics import topics
from interpreter.program.model import Definition, Field
from interpreter.program.types import NUMBER, Kind, Type, ZoneOf
from interpreter.project.bundle import Folder, RuleFile
from interpreter.project.discovery import pack_headers
from interpreter.runtime.compiled.layout import LINEAGE, MODEL, SEAT_BIT, ZONE
from interpreter.runtime.data import GAME, Text, Thing, thing
from interpreter.runtime.game import Game, Rules
from interpreter.runtime.state import ability_index
from interpreter.runtime.state.game_state import State
from interpreter.runtime.text import narration
from interpreter.runtime.text.wording import plain
from interpreter.runtime.vm import fault_reports, machine
from interpreter.syntax import format_source, source_from_text
from interpreter.syntax.words import quoted

_SEED: Final = 1  # a test's own, when it names none
_TOP_CARDS: Final = 3
_A_LINE: Final = 3  # things in one `put`
_MOST_EXPECTATIONS: Final = 12
_NAME: Final = "recorded.rules"


@frozen
class Recording:
    """`header` makes it a file of its own, outside any pack. `left_out` is what it cannot hold."""

    header: str
    test: str
    left_out: tuple[str, ...]


def record(game: Game, title: str) -> Recording:
    """The test has been run, and passes. Raises RulesError or PlayError if it could not."""
    rules, state = game.rules, game.state
    with fault_reports.Reading(state):
        scribe = _Scribe(rules, state)
        given, left_out = list(scribe.given()), list(scribe.left_out())
        lets = scribe.close_block()
        expected = list(dict.fromkeys(_expectations(game, scribe)))[:_MOST_EXPECTATIONS]
    cast = [quoted(rules.full_name(role)) for role in scribe.cast]
    opening_lines = [f"players: {', '.join(cast) or game.players}", "given:"]
    opening_lines += [f"  {line}" for line in (*lets, *given)]
    header = _header(rules, title)
    while True:
        notes = [f"# Not recorded: {one}" for one in left_out]
        body = [*opening_lines, *notes, *(f"expect {one}" for one in expected)]
        test = "".join(
            f"{line}\n" for line in (f"test {quoted(title)}:", *(f"  {one}" for one in body))
        )
        failed = _failure(rules, header + test, expected)
        if failed is None:
            text, _ = format_source(source_from_text(_NAME, test))
            return Recording(header, text, tuple(left_out))
        expected.remove(failed)
        left_out.append(f"what makes {failed}")


def _header(rules: Rules, title: str) -> str:
    bundle = rules.bundle
    needs = [quoted(one.title.text) for one in pack_headers([*bundle.variants, *bundle.packs])]
    header = f"pack {quoted(f'Test: {title}')} for {bundle.game.name}"
    return header + (f" needs {', '.join(needs)}" if needs else "") + "\n\n"


def _failure(rules: Rules, text: str, expected: Sequence[str]) -> str | None:
    """The expectation that does not hold, if any."""
    folder = Folder("recorded", (RuleFile(_NAME, text),), "")
    checked = Rules.from_bundle(evolve(rules.bundle, packs=(*rules.bundle.packs, folder)), True)
    test = next(one for one in checked.program.tests if one.span.source.text == text)
    failure = run_test(checked, test).failure
    if failure is not None and failure.span.text not in expected:
        raise RulesError([failure])
    return failure.span.text if failure else None


def _expectations(game: Game, scribe: _Scribe) -> Iterator[str]:
    """Those numbers in plain sight that modifiers have changed, then the players' own."""
    state, readings = game.state, [(one, one.reading()) for one in topics(game, None)]
    changed = [pair for pair in readings if pair[1].changes]
    own = [(one, its) for one, its in readings if one.subject in state.players and one.is_notable()]
    for topic, _ in (*changed, *own):
        field = topic.field
        if not field.parameters and topic.subject < len(state.compiled.layout.models):
            value = state.compiled.values[field].of(state, topic.subject)
            target = scribe.target(field, topic.subject)
            yield f"{target} == {value}" if field.type is NUMBER else "not " * (not value) + target
    yield f"active == {scribe.value(state.active)}"


class _Scribe:
    """Compares the position `now` with the `start` that a test would have after its set-up."""

    def __init__(self, rules: Rules, now: State) -> None:
        self.rules, self.now, self.layout = rules, now, now.compiled.layout
        self.cast = self._cast()
        self.start = rules.opening_state(len(now.players), _SEED, self.cast)
        self.start.stack.append(machine.event_of(self.start, "set_up"))
        machine.run_unattended(self.start)
        self.lets: dict[Thing, str] = {}
        self._names: dict[Thing, str] = {}

    def close_block(self) -> list[str]:
        """The `let` lines that the block needs. Their names mean nothing after it."""
        lets, self.lets, self._names = list(self.lets.values()), {}, {}
        return lets

    def _cast(self) -> list[Definition]:
        owners = self.now.columns[self.layout.owner]
        held = {owners[one]: role for role in self.rules.roles for one in self.layout.copies[role]}
        cast = [held[player] for player in self.now.players if player in held]
        return cast if len(cast) == len(self.now.players) else []

    def _was_there(self, item: Thing) -> bool:
        models = self.start.columns[MODEL]
        return item < len(models) and models[item] is self.now.columns[MODEL][item]

    def _thing(self, item: Thing) -> str:
        model = self.now.columns[MODEL][item]
        if not item or self.now.columns[SEAT_BIT][item]:
            return narration.spell(self.now, item)
        name, copies = quoted(self.rules.full_name(model)), self.layout.copies[model]
        if item in copies and item not in self._names:
            return name if item is copies[0] else f"copy({name}, {copies.index(item) + 1})"
        if item not in self._names and (kept := self._field_that_keeps(item)):
            self._names[item] = kept
        if item not in self._names:
            # A thing made in play has no name of its own: it is found where it lay, or made again.
            state = self.start if self._was_there(item) else self.now
            zone, holder = state.columns[ZONE][item], state.columns[self.layout.holder][item]
            place = self.target(self.layout.fields[zone], holder)
            found = f"nth({place}, {state.columns[zone][holder].index(item) + 1})"
            self._let(item, found if self._was_there(item) else f"(create {name} into {place})")
        return self._names[item]

    def _field_that_keeps(self, item: Thing) -> str | None:
        """One of a declared thing or a player, which has named the item since the set-up."""
        for column in self.layout.settable if self._was_there(item) else ():
            pairs = zip(self.start.printed[column], self.start.columns[column], strict=False)
            for row, (_, value) in enumerate(pairs):
                if value is item and self.now.columns[column][row] is item:
                    return self.target(self.layout.fields[column], thing(row))
        return None

    def target(self, field: Field, subject: Thing) -> str:
        return field.name if subject is GAME else f"{self._thing(subject)}.{field.name}"

    def _assigned(self, field: Field, subject: Thing) -> str:
        """A statement cannot start with `copy`, so such a thing is named first."""
        if subject is not GAME and self._thing(subject).startswith("copy("):
            self._let(subject, self._thing(subject))
        return self.target(field, subject)

    def _let(self, item: Thing, found: str) -> None:
        self._names[item] = f"{self.now.columns[MODEL][item].kind.name}_{len(self.lets) + 1}"
        self.lets[item] = f"let {self._names[item]} = {found}"

    def value(self, value: Any, type_: Type | None = None) -> str:
        if isinstance(type_, ZoneOf) and value:
            return self.target(self.layout.fields[value[0]], value[1])
        if isinstance(value, Thing):
            return self._thing(value)
        if isinstance(value, tuple):
            return f"[{', '.join(map(self.value, value))}]"
        if isinstance(value, Text):
            return quoted(plain(self.now, value))
        return narration.spell(self.now, value)

    def _before(self, column: int, item: Thing) -> Any:
        if self._was_there(item) or item <= GAME:
            return self.start.columns[column][item]
        return self.start.printed[column][self.layout.copy(self.now.columns[MODEL][item])]

    def given(self) -> Iterator[str]:
        now = self.now
        for column, zone in self.layout.zones.items():
            for row, held in enumerate(now.columns[column]):
                if held:
                    yield from self._moves(column, zone, thing(row), held)
        for row, lineage in enumerate(now.columns[LINEAGE]):
            if lineage != self._before(LINEAGE, thing(row)):
                kind: Kind = max(lineage, key=lambda one: len(one.lineage))
                yield f"recast {self._thing(thing(row))} as {kind.name}"
        for column in self.layout.settable:
            field = self.layout.fields[column]
            for row, value in enumerate(now.columns[column]):
                if value != self._before(column, thing(row)):
                    yield f"{self._assigned(field, thing(row))} = {self.value(value, field.type)}"
        turn = f"give_turn to {self.value(now.active or now.players[0])}"
        yield f"repeat {now.turn_number} times: {turn}" if now.turn_number > 1 else turn

    def _moves(
        self, column: int, zone: Field, holder: Thing, held: tuple[Thing, ...]
    ) -> Iterator[str]:
        """Of a face-down pile, only the top is put in order."""
        stayed = [one for one in self._before(column, holder) if one in held]
        moved, top = [one for one in held if one not in stayed], list[Thing]()
        if zone.face_down and len(held) > _TOP_CARDS:
            top = list(held[:_TOP_CARDS]) if stayed[:_TOP_CARDS] != list(held[:_TOP_CARDS]) else []
            moved = [one for one in moved if one not in top]
        elif stayed + moved != list(held):
            moved = list(held)
        for at in range(0, len(moved), _A_LINE):
            yield f"put {self._some(moved[at : at + _A_LINE])} into {self.target(zone, holder)}"
        if top:
            yield f"put {self._some(top[::-1])} into {self.target(zone, holder)} at top"

    def _some(self, items: list[Thing]) -> str:
        return self.value(items[0] if len(items) == 1 else tuple(items))

    def left_out(self) -> Iterator[str]:
        now = self.now
        for effect in now.effects.values():
            code, source, *_ = effect.entries[0]
            owner = f" of {narration.spell(now, source)}" if source > GAME else ""
            yield f"a lasting effect{owner} ({code.span.text.partition(':')[0]})"
        for index, source in now.spent:
            code = now.compiled.abilities[now.compiled.program.abilities[index]]
            if now.spent[index, source] == now.turn_number or ability_index.is_spent_for_good(
                now, code, source
            ):
                yield f"that {narration.spell(now, source)} has used {quoted(code.name)}"
