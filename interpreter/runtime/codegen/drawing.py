"""Writing a question that a picker answers on the spot. Only what it draws is tried ahead."""

from __future__ import annotations

from typing import Final

from interpreter.runtime.codegen import trying
from interpreter.runtime.codegen.steps import StepWriter
from interpreter.runtime.modes import Asking
from interpreter.runtime.questions.asking import PASS
from interpreter.runtime.questions.choosing import ItemAsker
from interpreter.runtime.questions.menus import MenuAsker
from interpreter.runtime.state.layout import SEAT_BIT

_FEW_MUSTS: Final = 4

# The test that an option takes this way, where it leads, and the slot that its item fills.
_Way = tuple[str, int, dict[int, str]]


def draw(out: StepWriter, asker: trying.Asker, chooser: str, then: int) -> int | None:
    """Having no legal option is the same as drawing Pass."""
    passing, options = out.name(PASS), ""
    if out.compiled.asking is Asking.NOTES:
        options = trying.legal_options(out, asker, chooser)
        trying.refuse_too_many(out, options)
        with out.when(f"{options} and {_may_pass(out, asker)}"):
            out.line(f"{options}.append({passing})")
    candidates, option = _candidates(out, asker, chooser), out.temporary()
    if asker.optional:
        out.line(f"if {candidates} and {_may_pass(out, asker)}: {candidates}.append({passing})")
    ways = _ways(out, asker, option)
    with out.under(f"while {candidates}"):
        out.line(f"{option} = state.picker.draw(state, {candidates})")
        _stop_if_legal(out, asker, option, ways)
    out.line(f"else: {option} = {passing}")
    if options:
        out.line(f"if {options}: state.picker.note(state, {out.name(asker)}, {options}, {option})")
    if isinstance(asker, MenuAsker):
        return _take_branch(out, asker, option, ways, then)
    if asker.optional:
        with out.under(f"if {option} is not {passing}"), out.binding({}):
            out.store(asker.slot, option)
            out.block(then, asker.declined)
        return asker.declined
    with out.under(f"if {option} is {passing}"):
        out.block(asker.declined)
    out.store(asker.slot, option)
    return then


def _may_pass(out: StepWriter, asker: trying.Asker) -> str:
    if not asker.optional:
        return "False"
    return "not state.compelled" if _can_be_compelled(out, asker) else "True"


def _can_be_compelled(out: StepWriter, asker: trying.Asker) -> bool:
    is_joined = out.compiled.has_musts and trying.can_be_joined(out, asker)
    return asker.optional and (is_joined or bool(out.compiled.compelling_keys))


def _candidates(out: StepWriter, asker: trying.Asker, chooser: str) -> str:
    """While some `must` is at work, all are tried after all, as any of them may rule out Pass."""
    keys, is_strict = out.compiled.compelling_keys, ""
    if _can_be_compelled(out, asker):
        out.line("state.compelled = False")
    if asker.optional and keys:
        is_known = None not in keys and len(keys) <= _FEW_MUSTS
        is_strict = out.temporary(" or ".join(f"live[{key}]" for key in keys) if is_known else "1")

    def keep(candidates: str, option: str, body: int, given: dict[int, str]) -> None:
        keeping = f"{candidates}.append({option})"
        if not is_strict or trying.is_surely_legal(out, body):
            out.line(keeping)
            return
        with out.under(f"if {is_strict}"):
            trying.if_legal(out, body, given, keeping)
        out.line(f"else: {keeping}")

    if is_strict or isinstance(asker, MenuAsker):
        return trying.listed(out, asker, chooser, keep)

    def all_items() -> str:
        items = out.hold(out.value(asker.written.items))
        return f"[*{trying.distinct(out, asker.written.items, items, chooser, asker.then)}]"

    return out.hold(out.either(f"columns[{SEAT_BIT}][{chooser}]", all_items, lambda: "[]"))


def _ways(out: StepWriter, asker: trying.Asker, option: str) -> list[_Way]:
    if isinstance(asker, ItemAsker):
        return [("True", asker.then, {asker.slot: option})]
    is_only_way = len(asker.branches) == 1 and not trying.can_be_joined(out, asker)
    return [
        (
            "True" if is_only_way else f"{option}[0] == {number}",
            branch.body,
            {} if branch.items is None else {branch.slot: f"{option}[1]"},
        )
        for number, branch in enumerate(asker.branches)
    ]


def _stop_if_legal(out: StepWriter, asker: trying.Asker, option: str, ways: list[_Way]) -> None:
    """An ability that joins an offer has been tried already."""
    doubtful = [way for way in ways if not trying.is_surely_legal(out, way[1])]
    if doubtful and asker.optional:
        out.line(f"if {option} is {out.name(PASS)}: break")
    for test, body, given in doubtful:
        with out.when(test):
            held = {slot: out.hold(item) for slot, item in given.items()}
            out.line(f"if not {trying.verdict_on(out, body, held)}: continue")
    out.line("break")


def _take_branch(
    out: StepWriter, asker: MenuAsker, option: str, ways: list[_Way], then: int
) -> int | None:
    with out.under(f"if {option} is {out.name(PASS)}"):
        goes_on = out.block(asker.declined, then)
    with out.under("else"):
        for test, body, given in ways:
            with out.when(test), out.binding({}):
                for slot, item in given.items():
                    out.store(slot, item)
                goes_on |= out.block(body, then)
        if trying.can_be_joined(out, asker):
            is_ability = f"len({option}) > 2"  # an entry, and not a number with an item
            with out.under(f"if {is_ability}"), out.stacked(out.at):
                out.line(out.call(asker.take, "frame", option))
                out.give("True")
    return then if goes_on else None
