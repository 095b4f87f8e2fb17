"""Trying a cost ahead although it comes after a change, where that change cannot help to meet it.

A step that only looking ahead takes is put in front of the change. Whether it can be is decided
from the rules alone, by what the cost reads and what the steps before it could write.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from interpreter.program import ir
from interpreter.runtime.codegen.statements.steps import Assembler, Step, StepWriter, goes_to
from interpreter.runtime.compiled import footprints
from interpreter.runtime.compiled.dependencies import ANYTHING, Sources
from interpreter.runtime.compiled.program import Compiled
from interpreter.runtime.data import Frame
from interpreter.runtime.flow.analysis import Flow
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import lookahead

_FURTHEST = 12  # statements between a cost and where it is tried


class LaterCost(NamedTuple):
    """The statements from `start`, tried before statement `tried_at`, once `paid` are done.

    Bans are left out of the trial if the steps between could lift one.
    """

    tried_at: int
    start: int
    paid: tuple[ir.Call, ...]
    heeds_bans: bool


def find(compiled: Compiled, block: ir.Block) -> Iterator[LaterCost]:
    for at, cost in enumerate(block):
        if not (isinstance(cost, ir.Call) and cost.verb in compiled.cost_verbs):
            continue
        start = at
        while start and _leads_up(block[start - 1]):
            start -= 1
        if start and (found := _earliest(compiled, block, start, at)):
            yield found


def _leads_up(statement: ir.Statement) -> bool:
    """A pick or a name just before a cost is taken as part of it."""
    is_pick = isinstance(statement, ir.Choose) and not statement.optional
    return is_pick or (isinstance(statement, ir.SetLocal) and statement.is_new)


def _earliest(compiled: Compiled, block: ir.Block, start: int, at: int) -> LaterCost | None:
    needs, slots = (
        footprints.reads(compiled, block[start : at + 1]),
        _slots(compiled, block[start : at + 1]),
    )
    bans = footprints.read_by_bans(compiled, block[start : at + 1])
    tried_at, paid, heeds_bans = start, list[ir.Call](), True
    for statement in reversed(block[max(start - _FURTHEST, 0) : start]):
        if _diverts(statement, slots):
            break
        writes = footprints.writes(compiled, statement)
        if _overlap(needs, writes):
            if not _is_plain_cost(compiled, statement):
                break
            assert isinstance(statement, ir.Call)
            paid.insert(0, statement)
            needs |= footprints.reads(compiled, (statement,))
            slots |= _slots(compiled, (statement,))
        tried_at -= 1
        heeds_bans &= not _overlap(bans, writes)
    return LaterCost(tried_at, start, tuple(paid), heeds_bans) if tried_at < start else None


def _overlap(reads: Sources, writes: Sources) -> bool:
    return ANYTHING in reads or ANYTHING in writes or not reads.isdisjoint(writes)


def assemble(assembler: Assembler, cost: LaterCost, position: int, then: int) -> int:
    """`position` is that of the cost's first step."""
    phrases = [assembler.compiled.phrases[call] for call in cost.paid]

    def can_be_met(state: State, frame: Frame) -> bool:
        earlier = [[code, 0, *frame[ir.LABELS :]] for code in phrases]
        there = lookahead.imagine(state, *earlier) if earlier else state
        if state.watch and there is not state:
            there.watch = Flow(there, state.watch.only)
            there.watch.read_ahead = state.watch.read_ahead
        compelled, trying, muted = there.compelled, there.trying, there.muted
        there.trying, there.muted = (*trying, frame), muted or not cost.heeds_bans
        try:
            return lookahead.is_legal(there, frame.copy(), position)
        finally:
            there.compelled, there.trying, there.muted = compelled, trying, muted
            state.spend(state.fuel - there.fuel)

    def try_ahead(out: StepWriter) -> int:
        out.line(f"if not {out.call(can_be_met, 'frame')}: return False")
        return then

    return assembler.add(assembler.code.span, Step(goes_to(then), try_ahead))


def _slots(compiled: Compiled, block: ir.Block) -> set[int]:
    return {slot for statement in block for slot in compiled.dependencies.slots(statement)}


def _diverts(statement: ir.Statement, slots: set[int]) -> bool:
    """Whether it could skip the cost, or fill a slot that the cost reads."""
    if isinstance(statement, ir.Choose) and statement.optional:
        return True
    for node in ir.walk(statement):
        match node:
            case ir.Stop() | ir.Give():
                return True
            case ir.SetLocal(slot=slot) | ir.Choose(slot=slot) | ir.Call(result_slot=slot):
                if slot in slots:
                    return True
    return False


def _is_plain_cost(compiled: Compiled, statement: ir.Statement) -> bool:
    """One that can be done on a copy of the game with only one outcome."""
    if not (isinstance(statement, ir.Call) and statement.verb in compiled.cost_verbs):
        return False
    nodes = footprints.reached(compiled, (statement,), with_hooks=False)
    return nodes is not None and not any(
        isinstance(node, ir.Choose | ir.Menu | ir.Resolve)
        or (isinstance(node, ir.Call) and node.verb.name in ("roll", "draw_lot", "shuffle"))
        for node in nodes
    )
