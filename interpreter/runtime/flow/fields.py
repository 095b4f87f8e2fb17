"""The labels of fields and values, with the modifiers that are or might be at work on them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import compress, count
from typing import Any

from interpreter.program import ir
from interpreter.program.ir import FIRST_LOCAL, LABELS, THIS, YOU
from interpreter.program.model import Definition, Field, Formula, Modifier
from interpreter.runtime.compiled.code import AbilityCode, Entry
from interpreter.runtime.compiled.layout import EVERYONE, MODEL, column_of
from interpreter.runtime.data import GAME, HIDDEN, NOTHING, Frame, Thing
from interpreter.runtime.faults import Fault
from interpreter.runtime.flow.base import REFERENCES, known_to
from interpreter.runtime.flow.operations import OperationFlow
from interpreter.runtime.flow.risk import NAMES
from interpreter.runtime.state import labels, visibility
from interpreter.runtime.state.labels import (
    PUBLIC,
    UNKNOWABLE,
    Label,
    Reference,
    Secret,
)


class FieldFlow(OperationFlow):
    def _of_read(self, expr: ir.Read, frame: Frame) -> Label:
        field = expr.field
        if expr.subject is None:
            if not (field.derived or self.secrecy.risks.of_field[field] & (self._feared | NAMES)):
                return PUBLIC
            own = self.formula_frame(expr, frame)
            given = own[THIS : FIRST_LOCAL + len(field.parameters)]
            reading = field, *given, *(labels.label_of(own, at) for at in own[LABELS] or ())
            if reading not in self._of_fields:
                self._of_fields[reading] = PUBLIC  # for a modifier that reads its own target
                self._of_fields[reading] = self.of_field(field, own)
            return self._of_fields[reading]
        of_subject = self._label(expr.subject, frame)
        subject = self.value(expr.subject, frame)
        if not (
            self.secrecy.risks.of_field[field] & (self._feared | NAMES) or self.identities(subject)
        ):
            return of_subject and of_subject - REFERENCES
        key = field, subject, of_subject and of_subject & REFERENCES
        if key not in self._of_fields:
            self._of_fields[key] = PUBLIC  # for a value that reads itself
            own = self.compiled.values[field].frame_for(subject)
            labels.set_label(own, THIS, key[2])
            self._of_fields[key] = self.of_field(field, own)
        return (
            self._of_fields[key] | (of_subject - REFERENCES) if of_subject else self._of_fields[key]
        )

    def formula_frame(self, expr: ir.Read, frame: Frame) -> Frame:
        """The one that the field's formula runs in."""
        value = self.compiled.values[expr.field]
        if expr.subject is not None:
            own = value.frame_for(self.value(expr.subject, frame))
            labels.set_label(own, THIS, self._label(expr.subject, frame))
            own[YOU] = self.compiled.value("controller").of(self.state, own[THIS])
            return own
        own = value.frame_for(GAME)
        if self.compiled.dependencies.uses_you(expr.field):
            own[YOU] = self.value(expr.you, frame) if expr.you else frame[YOU]
        given = list(
            enumerate(zip(expr.arguments, expr.field.parameters, strict=True), FIRST_LOCAL)
        )
        for slot, (argument, parameter) in sorted(given, key=lambda one: one[1][0] is None):
            filler, around = (argument, frame) if argument else (parameter.default, own)
            if filler is not None:
                own[slot] = self.value(filler, around)
                labels.set_label(own, slot, self._label(filler, around))
        return own

    def formula_of(self, field: Field, subject: Thing) -> Formula | None:
        model: Definition | None = self.state.columns[MODEL][subject]
        return (model.formula(field) if model else None) or field.defaults.get(field.kind)

    def of_field(self, field: Field, own: Frame) -> Label:
        state, compiled, subject = self.state, self.compiled, own[THIS]
        at, layout = column_of(field), compiled.layout
        state.spend(1)
        if hidden := self.identities(subject):
            is_place, how = at in (layout.holder, layout.owner), labels.label_of(own, THIS)
            if subject is HIDDEN or (is_place and Reference.BY_NAME in how):
                return hidden
            model = state.columns[MODEL][subject]
            is_printed = field.derived or not (field.is_zone or at in state.written_unseen)
            is_known = is_place or (is_printed and labels.is_by_name(how))
            if not (is_known or self.secrecy.is_on_back[field, model, self._zones[subject]]):
                return hidden
        elif not subject or not (field.derived or self.secrecy.risks.of_field[field]):
            return PUBLIC
        label = PUBLIC
        if field.derived and (formula := self.formula_of(field, subject)):
            if not field.is_global and YOU in self.secrecy.slots[formula.expr]:
                controller = compiled.value("owner" if field.name == "controller" else "controller")
                own[YOU] = controller.of(state, subject)
            label = self._label(formula.expr, own)
        elif field.is_secret and not field.is_zone and subject < len(state.columns[at]):
            viewers = visibility.field_viewers(state, at, subject)
            if viewers & self.observers != self.observers:
                label = frozenset({Secret(subject, viewers, at, state.columns[at][subject])})
        return label | self._of_modifiers(field, own) if field in compiled.modified else label

    def _of_modifiers(self, field: Field, own: Frame) -> Label:
        slots = (THIS, *range(FIRST_LOCAL, FIRST_LOCAL + len(field.parameters)))
        given = [(own[slot], labels.label_of(own, slot)) for slot in slots]
        label = PUBLIC
        for entry, hidden in self.at_work(self.compiled.field_key(field)):
            found, frame = self.of_applying(entry, given)
            modifier = entry.code.ability
            if frame is not None and isinstance(modifier, Modifier):
                label |= (
                    found | hidden | (PUBLIC if hidden else self._label(modifier.amount, frame))
                )
            elif not hidden:
                label |= found
        return label - REFERENCES

    def at_work(self, key: int) -> list[tuple[Entry, Label]]:
        entries = self.state.live[key]  # which `during` changes, even in a probe
        if key not in self._at_work or self._at_work[key][0] is not entries:
            self._at_work[key] = entries, list(self._find_at_work(key))
        return self._at_work[key][1]

    def _find_at_work(self, key: int) -> Iterator[tuple[Entry, Label]]:
        """The abilities under a key in plain sight, then each that a hidden thing might have.

        One of those comes as an entry for that thing, with the secret of what the thing is.
        """
        state, secrecy = self.state, self.secrecy
        for entry in state.live[key]:
            if (
                entry.captured
                or key not in secrecy.hidden_abilities
                or not self.identities(entry.source)
            ):
                yield entry, PUBLIC
        for model, ability in secrecy.hidden_abilities.get(key, ()):
            seats = EVERYONE  # those who see every copy know that no hidden thing is one
            for copy in self.compiled.layout.copies[model]:
                seats &= labels.viewers_of(state, copy)
            if seats & self.observers == self.observers:
                continue
            for entry in self._as_if_on_each(model, self.compiled.abilities[ability]):
                if hidden := known_to(self.identities(entry.source), seats, self.observers):
                    yield entry, hidden

    def _as_if_on_each(self, model: Definition, code: AbilityCode) -> Iterator[Entry]:
        """For each thing in a secret zone. Its place tells whose it is, even if it is a blank."""
        columns, secrecy = self.state.columns, self.secrecy
        for zone in secrecy.secret_zones_of(model, code.ability):
            for holder in compress(count(), columns[zone]):
                captured: tuple[Any, ...] = ()
                if secrecy.is_for_owner[code.ability]:
                    if not (owner := columns[self.compiled.layout.owner][holder]):
                        continue
                    captured = (*code.blank[:YOU], owner, *code.blank[YOU + 1 :])
                for item in dict.fromkeys(columns[zone][holder]):
                    own = columns[MODEL][item]
                    if own is None or model in secrecy.lookalikes[own, zone]:
                        yield Entry(code, item, 0, captured) if captured else code.entry(item, 0)

    def of_applying(
        self, entry: Entry, given: Iterable[tuple[Any, Label]], actor: Thing = NOTHING
    ) -> tuple[Label, Frame | None]:
        """The label of an ability's test, and its frame unless that is known to fail."""
        code: AbilityCode = entry.code
        frame, state = code.frame_of(entry), self.state
        state.spend(code.test_weight)
        if not entry.captured:
            is_hidden = bool(self.identities(entry.source))
            you = state.columns[self.compiled.layout.owner][entry.source]
            frame[YOU] = (
                (you if is_hidden else code.you(state, entry.source)) or actor or state.active
            )
        for slot, (value, label) in enumerate(given, code.given.start):
            frame[slot] = value
            if label:
                labels.set_label(frame, slot, label)
                if value is entry.source and labels.is_by_name(label):
                    labels.set_label(frame, THIS, labels.BY_NAME)
        if code.test is None:
            return PUBLIC, frame
        label = self.label(code.test, frame)
        unknown = (THIS,) if entry.captured else (THIS, YOU)
        if entry.source is HIDDEN and not self.secrecy.slots[code.test].isdisjoint(unknown):
            may_hold = self._may_hold(code.test, frame, has_you=bool(entry.captured))
            return label | UNKNOWABLE, frame if may_hold else None
        may_hold = labels.has_secrets(label) or self._holds(code.test, frame)
        return label, frame if may_hold else None

    def _holds(self, test: ir.Expr, frame: Frame) -> bool:
        """A fault is left for play to meet, as this ability may not really be there."""
        try:
            return bool(self.value(test, frame))
        except Fault:
            self.state.spend(0)
            return True

    def _may_hold(self, test: ir.Expr, frame: Frame, *, has_you: bool) -> bool:
        """If a blank's `you` is not known, only the parts without it can rule the test out."""
        parts = (one for one in ir.conjuncts(test) if has_you or YOU not in self.secrecy.slots[one])
        return all(
            self.is_unknown(self.label(one, frame)) or self._holds(one, frame) for one in parts
        )
