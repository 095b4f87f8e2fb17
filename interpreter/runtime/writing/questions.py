"""Writing the steps that ask: each option is tried ahead, and the legal ones are offered."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Final

from interpreter import limits
from interpreter.check import ir
from interpreter.check.types import item_of
from interpreter.runtime import asking, lookahead, sight
from interpreter.runtime.choosing import ItemAsker, ListAsker
from interpreter.runtime.code import ELSEWHERE
from interpreter.runtime.layout import SEAT_BIT
from interpreter.runtime.menus import MenuAsker
from interpreter.runtime.modes import Mode
from interpreter.runtime.stages import DURING
from interpreter.runtime.writing import calls
from interpreter.runtime.writing.lengths import FEW_ITEMS
from interpreter.runtime.writing.script import Function
from interpreter.runtime.writing.steps import StepWriter, Write, goes_to, legal

if TYPE_CHECKING:
    from interpreter.runtime.writing.statements import Assembler

_ONCE_EACH: Final = dict.fromkeys
_USUAL_OPTION: Final = 4  # steps, for trying one that does not start with a phrase

# Writes what to do with an option, given where it leads, and the slot that its item fills.
Attempt = Callable[[str, int, dict[int, str]], None]


def assemble_choice(assembler: Assembler, choose: ir.Choose, then: int, block_end: int) -> int:
    add = partial(assembler.code.add, choose.span)
    declined = block_end if choose.optional else assembler.failed
    if choose.fewest is None:
        one = ItemAsker(assembler.compiler, choose, then, declined)
        return _add_question(assembler, one, partial(_each_item, one))
    several = ListAsker(assembler.compiler, choose, then, declined)
    several.again = len(assembler.code.steps)
    add(asked_by_hand(several.ask, several.again))

    def try_ahead(out: StepWriter) -> None:
        out.stops += 1
        if out.mode is Mode.GLANCE:
            out.give(out.call(several.glance, out.copy_of_frame()))
        else:
            out.give(out.call(several.try_ahead, "frame", "waiting"))

    def begin(out: StepWriter) -> int | None:
        if not out.has_frame():
            return None
        out.store(choose.slot, "()")
        return several.again

    return add(begin, goes_to(declined) if choose.optional else try_ahead)


def assemble_menu(assembler: Assembler, menu: ir.Menu, then: int) -> int:
    bodies = [assembler.block(branch.body, then) for branch in menu.branches]
    declined = assembler.block(menu.declined, then) if menu.optional else assembler.failed
    after_ability = assembler.resumption(menu.span, then)
    asker = MenuAsker(assembler.compiler, menu, bodies, declined, after_ability)
    return _add_question(assembler, asker, partial(_each_branch, asker))


def asked_by_hand(ask: Function, here: int, *, usually: int | None = None) -> Write:
    """`ask` gives a position. The steps from the usual one are written on after it."""

    def write(out: StepWriter) -> int | None:
        out.stop_at(here)
        at = out.temporary(out.call(ask, "frame"))
        with out.under(f"if {at} != {usually}"):
            with out.under(f"if {at} != {ELSEWHERE}"):
                out.stop_at(at)
            out.give("True")
        return usually

    return write


def _add_question(
    assembler: Assembler,
    asker: ItemAsker | MenuAsker,
    each_option: Callable[[StepWriter, str, Attempt], None],
) -> int:
    def ask(out: StepWriter) -> int:
        chooser, options = _chooser(out, asker), out.temporary("[]")
        tells = out.mode is Mode.SINGLE and not asker.optional
        has_tried = out.temporary("False") if tells else ""

        def attempt(option: str, body: int, given: dict[int, str]) -> None:
            if tells:
                out.line(f"{has_tried} = True")
            _if_legal(out, body, given, f"{options}.append({option})")

        if out.compiled.has_musts:
            out.line("state.compelled = False")
        with out.under(f"if columns[{SEAT_BIT}][{chooser}]"):
            each_option(out, chooser, attempt)
            if isinstance(asker, MenuAsker) and asker.written.joins is not None:
                _join(out, asker, chooser, options)
        with out.under(f"if {options}"), out.stacked(here):
            _offer(out, asker, chooser, options)
        if tells:
            out.line(out.call(asker.refuse, "frame", has_tried))
        return asker.declined

    def try_ahead(out: StepWriter) -> None:
        def attempt(option: str, body: int, given: dict[int, str]) -> None:
            _if_legal(out, body, given, "return True")

        out.stops += 1
        if out.mode is Mode.PROBE:
            told = f"state, {out.name(asker)}, frame, waiting"
            out.line(f"if state.is_scrutinised: state.tracer.asking_ahead({told})")
        chooser = _chooser(out, asker)
        with out.under(f"if columns[{SEAT_BIT}][{chooser}]"):
            each_option(out, chooser, attempt)
        out.give("False")

    probe = goes_to(asker.declined) if asker.optional else try_ahead
    here = assembler.code.add(asker.written.span, ask, probe)
    return here


def _offer(out: StepWriter, asker: ItemAsker | MenuAsker, chooser: str, options: str) -> None:
    """`WrittenAsker.pause`, with Pass as well if that is allowed."""
    too_many = f"{out.name(asking.too_many_options)}()"
    out.line(f"if len({options}) > {limits.LIST_ITEMS}: raise {too_many}")

    def pause(quiet: ir.Expr | None = None) -> None:
        asked, put = f"{out.name(asker)}, {chooser}", out.temporary("state.put")
        out.line(f"if {put}: return {put}(state, frame, {asked}, {options})")
        is_quiet = f"True if {out.test(quiet)} else False" if quiet else "False"
        out.line(f"state.question = {asked}, tuple({options}), {is_quiet}")
        out.give("True")

    if asker.optional:
        with out.when("not state.compelled" if out.compiled.has_musts else "True"):
            out.line(f"{options}.append({out.name(asking.PASS)})")
            pause(asker.written.question.quiet)
    if out.compiled.has_musts or not asker.optional:
        pause()


def _chooser(out: StepWriter, asker: ItemAsker | MenuAsker) -> str:
    return out.hold(out.value(asker.written.question.chooser))


def _if_legal(out: StepWriter, body: int, given: dict[int, str], then: str) -> None:
    """An option that is refused leaves nothing compelled."""
    is_never_refused = body in out.code.never_refused and not out.is_probe
    if is_never_refused or out.code.steps[body].probe is legal:
        out.line(then)
        return
    compelled = out.temporary("state.compelled") if out.compiled.has_musts else None
    if out.mode is Mode.GLANCE:
        verdict = _glance(out, body, given)
        out.line(f"if {verdict} is not False: return {verdict} or {out.name(lookahead.UNSURE)}")
    else:
        verdict = _verdict(out, body, given)
        out.line(f"if {verdict}: {then}")
    if compelled:
        out.line(f"else: state.compelled = {compelled}")


def _glance(out: StepWriter, body: int, given: dict[int, str]) -> str:
    """Of an option that starts with a phrase, only that phrase is glanced at."""
    if body not in out.code.calls:
        return out.temporary(out.glance_from(body, given))
    with out.binding(given):
        return out.temporary(calls.glance_at(out, out.code.calls[body]))


def _verdict(out: StepWriter, body: int, given: dict[int, str]) -> str:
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


def _distinct(out: StepWriter, listed: ir.Expr, items: str, chooser: str, body: int) -> str:
    steps = f"{_option_weight(out, body)} * len({items})"
    out.line(f"if len({items}) > {FEW_ITEMS}: state.spend({steps})")
    if not out.compiled.layout.is_for_secret_zones(item_of(listed.type)):
        return f"{out.name(_ONCE_EACH)}({items})"
    return out.call(sight.distinct, items, chooser)


def _each_item(asker: ItemAsker, out: StepWriter, chooser: str, attempt: Attempt) -> None:
    items, item = out.hold(out.value(asker.written.items)), out.temporary()
    if out.is_probe:
        out.spend(f"{_option_weight(out, asker.then)} * len({items})")
        if out.mode is Mode.PROBE:
            out.line(f"if not {items}: {out.call(asker.refuse, 'frame')}")
    else:
        items = _distinct(out, asker.written.items, items, chooser, asker.then)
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
        distinct = f"{items} and {_distinct(out, branch.items, items, chooser, body)}"
        with (
            out.under(f"for {item} in {distinct}"),
            out.binding({branch.slot: item}),
            out.when(out.test(branch.condition) if branch.condition else "True"),
        ):
            attempt(f"({number}, {item})", body, {branch.slot: item})


def _join(out: StepWriter, asker: MenuAsker, chooser: str, options: str) -> None:
    assert asker.written.joins is not None
    code = out.compiled.verbs[asker.written.joins]
    hooked = "True" if code.own[DURING] else f"live[{code.key + DURING}]"
    with out.when(hooked):
        out.line(out.call(asker.join, out.event(), chooser, options))
