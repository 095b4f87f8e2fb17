"""Writing a question's options: going through them, and trying each ahead."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Final

from interpreter import limits
from interpreter.program import ir
from interpreter.program.types import item_of
from interpreter.runtime.codegen import calls
from interpreter.runtime.codegen.lengths import FEW_ITEMS
from interpreter.runtime.codegen.steps import StepWriter, legal
from interpreter.runtime.modes import Mode
from interpreter.runtime.questions import asking, lookahead
from interpreter.runtime.questions.choosing import ItemAsker
from interpreter.runtime.questions.menus import MenuAsker
from interpreter.runtime.secrets import visibility
from interpreter.runtime.state.layout import SEAT_BIT
from interpreter.runtime.vm.stages import DURING, STAGES

_ONCE_EACH: Final = dict.fromkeys
_USUAL_OPTION: Final = 4  # steps, for trying one that does not start with a phrase

Asker = ItemAsker | MenuAsker
# Writes what to do with an option, given where it leads, and the slot that its item fills.
Attempt = Callable[[str, int, dict[int, str]], None]


def listed(
    out: StepWriter,
    asker: Asker,
    chooser: str,
    keep: Callable[[str, str, int, dict[int, str]], None],
) -> str:
    """A new list of options, but for Pass. `keep` is an Attempt that is first given its name."""
    options = out.temporary("[]")
    with out.under(f"if columns[{SEAT_BIT}][{chooser}]"):
        each_option(out, asker, chooser, partial(keep, options))
        join(out, asker, chooser, options)
    return options


def legal_options(out: StepWriter, asker: Asker, chooser: str, has_tried: str = "") -> str:
    def keep(options: str, option: str, body: int, given: dict[int, str]) -> None:
        if has_tried:
            out.line(f"{has_tried} = True")
        if_legal(out, body, given, f"{options}.append({option})")

    if out.compiled.has_musts:
        out.line("state.compelled = False")
    return listed(out, asker, chooser, keep)


def refuse_too_many(out: StepWriter, options: str) -> None:
    too_many = f"{out.name(asking.too_many_options)}()"
    out.line(f"if len({options}) > {limits.LIST_ITEMS}: raise {too_many}")


def each_option(out: StepWriter, asker: Asker, chooser: str, attempt: Attempt) -> None:
    if isinstance(asker, ItemAsker):
        _each_item(asker, out, chooser, attempt)
    else:
        _each_branch(asker, out, chooser, attempt)


def chooser_of(out: StepWriter, asker: Asker) -> str:
    return out.hold(out.value(asker.written.question.chooser))


def is_surely_legal(out: StepWriter, body: int) -> bool:
    is_never_refused = body in out.code.never_refused and not out.is_probe
    return is_never_refused or out.code.steps[body].probe is legal


def if_legal(out: StepWriter, body: int, given: dict[int, str], then: str) -> None:
    """An option that is refused leaves nothing compelled."""
    if is_surely_legal(out, body):
        out.line(then)
        return
    compelled = out.temporary("state.compelled") if out.compiled.has_musts else None
    if out.mode is Mode.GLANCE:
        verdict = _glance(out, body, given)
        out.line(f"if {verdict} is not False: return {verdict} or {out.name(lookahead.UNSURE)}")
    else:
        verdict = verdict_on(out, body, given)
        out.line(f"if {verdict}: {then}")
    if compelled:
        out.line(f"else: state.compelled = {compelled}")


def _glance(out: StepWriter, body: int, given: dict[int, str]) -> str:
    """Of an option that starts with a phrase, only that phrase is glanced at."""
    if body not in out.code.calls:
        return out.temporary(out.glance_from(body, given))
    with out.binding(given):
        return out.temporary(calls.glance_at(out, out.code.calls[body]))


def verdict_on(out: StepWriter, body: int, given: dict[int, str]) -> str:
    def in_full() -> str:
        waiting = ["waiting"] if out.is_probe else []
        return out.call(lookahead.is_legal_in_full, out.copy_of_frame(given), body, *waiting)

    if out.mode is not Mode.RUN:
        return in_full()
    verdict = _glance(out, body, given)
    with out.under(f"if {verdict} is not True and {verdict} is not False"):
        has_ended = "" if body in out.code.calls else f"{verdict} is None or "
        out.line(f"{verdict} = {has_ended}{in_full()}")
    return verdict


def _option_weight(out: StepWriter, body: int) -> int:
    call = out.code.calls.get(body)
    return 1 + out.compiled.traits[call.verb].prepaid if call else _USUAL_OPTION


def distinct(out: StepWriter, listed: ir.Expr, items: str, chooser: str, body: int) -> str:
    steps = f"{_option_weight(out, body)} * len({items})"
    out.line(f"if len({items}) > {FEW_ITEMS}: state.spend({steps})")
    if not out.compiled.layout.is_for_secret_zones(item_of(listed.type)):
        return f"{out.name(_ONCE_EACH)}({items})"
    return out.call(visibility.distinct, items, chooser)


def _each_item(asker: ItemAsker, out: StepWriter, chooser: str, attempt: Attempt) -> None:
    items, item = out.hold(out.value(asker.written.items)), out.temporary()
    if out.is_probe:
        out.spend(f"{_option_weight(out, asker.then)} * len({items})")
        if out.mode is Mode.PROBE:
            out.line(f"if not {items}: {out.call(asker.refuse, 'frame')}")
    else:
        items = distinct(out, asker.written.items, items, chooser, asker.then)
    with out.under(f"for {item} in {items}"):
        attempt(item, asker.then, {asker.slot: item})


def _each_branch(asker: MenuAsker, out: StepWriter, chooser: str, attempt: Attempt) -> None:
    for number, branch in enumerate(asker.written.branches):
        body = asker.branches[number].body
        if branch.items is None:
            with out.when(out.test(branch.condition) if branch.condition else "True"):
                attempt(f"({number}, None)", body, {})
            continue
        assert branch.slot is not None
        items, item = out.hold(out.value(branch.items)), out.temporary()
        each = f"{items} and {distinct(out, branch.items, items, chooser, body)}"
        with (
            out.under(f"for {item} in {each}"),
            out.binding({branch.slot: item}),
            out.when(out.test(branch.condition) if branch.condition else "True"),
        ):
            attempt(f"({number}, {item})", body, {branch.slot: item})


def can_be_joined(out: StepWriter, asker: Asker) -> bool:
    joins = asker.written.joins if isinstance(asker, MenuAsker) else None
    return joins is not None and out.compiled.has_hooks(joins, STAGES[DURING])


def join(out: StepWriter, asker: Asker, chooser: str, options: str) -> None:
    if can_be_joined(out, asker):
        assert isinstance(asker, MenuAsker) and asker.written.joins is not None
        code = out.compiled.verbs[asker.written.joins]
        with out.when("True" if code.own[DURING] else f"live[{code.key + DURING}]"):
            out.line(out.call(asker.join, out.event(), chooser, options))
