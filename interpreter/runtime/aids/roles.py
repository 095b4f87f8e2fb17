"""Which roles each player could still hold, as far as some observers can tell."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from typing import Final, NamedTuple

from interpreter import limits
from interpreter.program.settings import game_setting
from interpreter.program.types import Kind, ZoneOf
from interpreter.runtime.compiled.layout import ARRIVAL, LINEAGE, SEAT_BIT
from interpreter.runtime.data import HIDDEN, Thing, thing
from interpreter.runtime.secrets import masking
from interpreter.runtime.state import clues, visibility, zones
from interpreter.runtime.state.box import pools_of
from interpreter.runtime.state.deduction import deduced
from interpreter.runtime.state.game_state import State

_STEPS_TO_TRY: Final = 50


class _Slot(NamedTuple):
    """A place in front of a player that holds a role which the observers cannot see."""

    zone: int
    player: Thing
    occupant: Thing


def roles_among(state: State, things: Iterable[Thing]) -> list[Thing]:
    kind = game_setting(state.compiled.program, "roles")
    return sorted(one for one in things if kind in state.columns[LINEAGE][one])


def seen_roles(state: State, player: Thing, observers: int) -> list[Thing]:
    """Those of a player's that the observers see."""
    owners = state.columns[state.compiled.layout.owner]
    held = roles_among(state, (thing(row) for row, owner in enumerate(owners) if owner is player))
    return [one for one in held if visibility.is_seen(state, one, observers)]


def _slots(state: State, observers: int) -> list[_Slot]:
    """Only a zone that is made for roles counts: that another holds one would be a secret."""
    kind, found = game_setting(state.compiled.program, "roles"), []
    for zone, holder, held in visibility.hidden_zones(state, observers):
        type_ = state.compiled.layout.zones[zone].type
        assert isinstance(type_, ZoneOf) and isinstance(type_.item, Kind)
        if kind in type_.item.lineage and state.columns[SEAT_BIT][holder]:
            found += [
                _Slot(zone, holder, one) for one in visibility.untracked(state, held, observers)
            ]
    return found


def possible_roles(state: State, observers: int) -> dict[Thing, list[Thing]]:
    """For each player with a hidden role. It spends the state's fuel."""
    slots = _slots(state, observers)
    if not slots:
        return {}
    hidden = roles_among(state, visibility.hidden_things(state, observers))
    pools = dict(zip(hidden, pools_of(state, hidden), strict=True))
    # What a zone's pools are is public, like the backs of its cards; if dealt, only all together.
    declared = state.compiled.layout.zones
    groups = [(one.zone, 0 if declared[one.zone].dealt else one.player) for one in slots]
    backs = {(group, pools.get(one.occupant)) for group, one in zip(groups, slots, strict=True)}
    places = Counter(pools.get(one.occupant, "") for one in slots)
    known = deduced(state, observers)
    for group, slot in dict(zip(groups, slots, strict=True)).items():
        # Once a role has come or gone unseen, it is not known just which pools are here.
        is_unsure = known is None or any(zone == slot.zone for zone, _ in known.unsure)
        others = (
            known.departed.get(slot.zone, Counter())
            if known and not is_unsure
            else Counter(pools.values())
        )
        backs.update((group, pool) for pool in +others)
        places += others
    state.fuel = limits.SURVEY_STEPS
    now, read = masking.masked(state, observers), clues.read_by(state, observers)
    candidates = []
    for group, slot in zip(groups, slots, strict=True):
        fitting = [one for one in hidden if (group, pools[one]) in backs]
        left = set(_fitting(state, now, slot, fitting))
        for clue in read:
            if clue.subject is slot.player:
                left -= _ruled_out(state, clue, slot, observers)
        candidates.append(left)
    found: dict[Thing, set[Thing]] = defaultdict(set)
    for slot, left in zip(slots, _by_elimination(candidates, pools, places), strict=True):
        found[slot.player] |= left
    return {player: sorted(left) for player, left in found.items()}


def _ruled_out(now: State, clue: clues.Clue, slot: _Slot, observers: int) -> frozenset[Thing]:
    then = clue.position
    if then is None:
        return frozenset()
    # Roles can change hands, and what was true of the old one says nothing of the new.
    if then.columns[slot.zone][slot.player] != now.columns[slot.zone][slot.player] or any(
        then.columns[ARRIVAL][one] != now.columns[ARRIVAL][one]
        for one in now.columns[slot.zone][slot.player]
    ):
        return frozenset()
    if observers not in clue.ruled_out:
        then = then.fork()
        hidden = roles_among(then, visibility.hidden_things(then, observers))
        is_seen = clue.source and visibility.is_seen(then, clue.source, observers)
        masked = masking.masked(then, observers)
        fitting = _fitting(now, masked, slot, hidden, clue if is_seen else None)
        clue.ruled_out[observers] = frozenset(hidden).difference(fitting)
    return clue.ruled_out[observers]


def _fitting(
    payer: State, masked: State, slot: _Slot, roles: Sequence[Thing], clue: clues.Clue | None = None
) -> list[Thing]:
    """Those that the rules find plausible in the slot, and that could have given the answer."""
    compiled, found = masked.compiled, []
    others = list(masked.columns[slot.zone][slot.player])
    if HIDDEN not in others:
        return list(roles)
    others.remove(HIDDEN)
    for role in roles:
        payer.spend(_STEPS_TO_TRY)
        trial = masked.fork()
        trial.fuel = payer.fuel
        trial.writable(slot.zone)[slot.player] = tuple(others)
        zones.move(trial, role, (slot.zone, slot.player), "top")
        if compiled.value("plausible").of(trial, slot.player) and (
            clue is None or clue.answer in compiled.value("possible_answers").of(trial, clue.source)
        ):
            found.append(role)
        payer.fuel = trial.fuel
    return found


def _by_elimination(
    candidates: list[set[Thing]], pools: Mapping[Thing, str], places: Mapping[str, int]
) -> list[set[Thing]]:
    """Keep a role in a slot only if the other slots can then be filled, within each pool's places.

    This is a flow from slots through roles and pools. An edge that one full flow leaves unused is
    in some other only if it lies on a cycle of what is left.
    """
    room: dict[Hashable, Counter[Hashable]] = defaultdict(Counter)
    for at, roles in enumerate(candidates):
        room["slot", at].update(sorted(roles))
    for role, pool in pools.items():
        room[role]["pool", pool] = 1
    for pool, number in places.items():
        room["pool", pool]["end"] = number
    for at in range(len(candidates)):
        came_from = _reach(room, ("slot", at))
        if "end" not in came_from:  # the rules contradict each other
            return candidates
        node: Hashable = "end"
        while (before := came_from[node]) is not None:
            room[before][node] -= 1
            room[node][before] += 1
            node = before
    kept: list[set[Thing]] = [set() for _ in candidates]
    for role in set[Thing]().union(*candidates):
        reached: Collection[Hashable] = _reach(room, role)
        for at, roles in enumerate(candidates):
            if role in roles and ("slot", at) in reached:
                kept[at].add(role)
    return kept


def _reach(
    room: Mapping[Hashable, Counter[Hashable]], start: Hashable
) -> dict[Hashable, Hashable | None]:
    """Each node that can be reached, with the one before it."""
    came_from: dict[Hashable, Hashable | None] = {start: None}
    for node in (pending := [start]):  # it grows as it is read
        for following, left in room[node].items():
            if left > 0 and following not in came_from:
                came_from[following] = node
                pending.append(following)
    return came_from
