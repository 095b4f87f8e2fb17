"""Trying one number of one card or role at several values."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from typing import Final

from attrs import frozen

from interpreter import limits
from interpreter.errors import UsageError
from interpreter.program import ir
from interpreter.program.model import Definition, Field
from interpreter.program.types import NUMBER
from interpreter.runtime import Rules
from interpreter.simulation.amending import amended
from interpreter.simulation.census import Census
from interpreter.simulation.findings import what_was_played
from interpreter.simulation.playing import Player
from interpreter.simulation.running import Run
from interpreter.simulation.trials.evidence import Verdict
from interpreter.simulation.trials.results import trial_data
from interpreter.simulation.verdicts import Data
from interpreter.spelling import fold

_FORM: Final = re.compile(
    r"(?P<thing>.+)\.\s*(?P<field>[^\W\d]\w*)\s*=(?P<values>[^=]*)", re.DOTALL
)
_NUMBER: Final = r"\s*([-+]?\d{1,12})\s*"
_EXAMPLE: Final = 'Write it as --tune "NAME.FIELD=1..5", or list the values: =1,3,5'


@frozen
class Tuning:
    """`current` is None if the thing works its number out."""

    thing: Definition
    name: str
    field: str
    current: int | None
    values: tuple[int, ...]

    def arms(self, rules: Rules) -> list[Rules]:
        bundles = (amended(rules, self.thing, self.field, str(value)) for value in self.values)
        return [*map(Rules.from_bundle, bundles), rules]


def read_tuning(typed: str, rules: Rules) -> Tuning:
    if not (form := _FORM.fullmatch(typed.strip())):
        raise UsageError(f'--tune cannot read "{typed}". {_EXAMPLE}')
    values, census = _values(unicodedata.normalize("NFKC", form["values"])), Census(rules)
    thing = _thing(form["thing"].strip().strip('"'), census, rules)
    name, field = census.names[thing], _field(form["field"], thing, rules)
    for bound, side, sign in ((field.at_least, "least", 1), (field.at_most, "most", -1)):
        limit = _constant(bound)
        if limit is not None and any(sign * value < sign * limit for value in values):
            raise UsageError(f'"{field.name}" is at {side} {limit}, so --tune cannot go past that.')
    formula = thing.formula(field)
    return Tuning(thing, name, field.name, _constant(formula) if formula else 0, values)


def _constant(formula: ir.Formula | None) -> int | None:
    value = formula.expr.value if formula and isinstance(formula.expr, ir.Const) else None
    return value if isinstance(value, int) else None


def _values(typed: str) -> tuple[int, ...]:
    values: range | list[int]
    if ends := re.fullmatch(rf"{_NUMBER}\.\.{_NUMBER}", typed):
        first, last = map(int, ends.groups())
        if first > last:
            raise UsageError(f"--tune's range runs backwards. Write {last}..{first}.")
        values = range(first, last + 1)
    elif all(re.fullmatch(_NUMBER, one) for one in typed.split(",")):
        values = sorted(set(map(int, typed.split(","))))
    else:
        raise UsageError(f'--tune takes whole numbers, not "{typed.strip()}". {_EXAMPLE}')
    if len(values) > limits.TUNED_VALUES:
        raise UsageError(
            f"--tune tries at most {limits.TUNED_VALUES} values, and this is {len(values):,}. "
            "List a few that are far apart, as in =1,10,20, and then narrow it down."
        )
    if max(map(abs, values)) > limits.NUMBER:
        raise UsageError(f"--tune's values must be within {limits.NUMBER:,} of 0.")
    return tuple(values)


def _guess(typed: str, known: Iterable[str]) -> str:
    near = get_close_matches(typed, list(known), n=1)
    return f' Did you mean "{near[0]}"?' if near else ""


def _thing(typed: str, census: Census, rules: Rules) -> Definition:
    known = {census.names[one]: one for one in rules.program.definitions if one.copies}
    alike = [name for name, one in known.items() if fold(typed) in (fold(name), fold(one.name))]
    if typed not in known and len(alike) > 1:
        raise UsageError(f'"{typed}" could be any of: {", ".join(alike)}. Write which.')
    if not alike:
        guess = _guess(typed, known) or " If it is in a pack, add that with --pack."
        raise UsageError(f'{rules.title} has no card or role called "{typed}".{guess}')
    thing = known.get(typed) or known[alike[0]]
    if thing not in census.roles and thing not in census.pieces:
        raise UsageError(f'"{thing.name}" is neither a card nor a role, so nobody wins with it.')
    if thing in census.unwritten:
        raise UsageError(
            f'"{thing.name}" is unwritten, so it gets no verdict. Write its rules first.'
        )
    return thing


def _field(typed: str, thing: Definition, rules: Rules) -> Field:
    fields = {one.name: one for one in rules.program.fields_of(thing.kind)}
    numbers = [
        name
        for name, one in fields.items()
        if one.type is NUMBER and not one.author.is_prelude and not one.parameters
    ]
    if found := next((name for name in numbers if name.casefold() == typed.casefold()), None):
        return fields[found]
    printed = [
        name for name in numbers if not fields[name].derived or fields[name] in thing.settings
    ]
    fault = "is not a number" if typed in fields else "is not one of its fields"
    listed = f"Its numbers are: {', '.join(printed)}." if printed else "It has no numbers."
    raise UsageError(
        f'--tune cannot change "{typed}" of "{thing.name}": that {fault}.'
        f"{_guess(typed, numbers)} {listed}\n"
        "To tune a number in an ability, make it a field of the card's kind."
    )


def tuning_findings(tuning: Tuning, player: Player, run: Run) -> Data:
    """`best` is the value whose worth is nearest 0, among those in line or else those in doubt."""
    cases = zip(tuning.values, run.inquiry.cases, strict=True)
    tried = [{"value": value, **trial_data(case)} for value, case in cases]
    in_line = [one for one in tried if one["verdict"] == Verdict.HARMLESS]
    in_doubt = [
        one
        for one in tried
        if one["verdict"] == Verdict.NOT_SURE
        and one["lines"][0] < one["worth"]["value"] < one["lines"][1]
    ]
    best = min(in_line or in_doubt, key=lambda one: abs(one["worth"]["value"]), default=None)
    return {
        **what_was_played(player, run),
        "games": run.inquiry.played,
        "seconds": round(run.seconds, 6),
        "tuning": {
            "name": tuning.name,
            "field": tuning.field,
            "current": tuning.current,
            "best": best["value"] if best else None,
            "values": tried,
        },
    }
