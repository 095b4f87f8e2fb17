"""A checked program with its sources: who can play, in which roles, and from what state."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property, partial

from interpreter.errors import UsageError
from interpreter.program.model import Definition, Program
from interpreter.program.settings import game_setting, player_range
from interpreter.program.types import Kind
from interpreter.project.bundle import Bundle
from interpreter.runtime.codegen.program import Generated
from interpreter.runtime.data import GAME, Lazy
from interpreter.runtime.secrets.foresight import Foresight
from interpreter.runtime.secrets.pools import Pools
from interpreter.runtime.state import initial
from interpreter.runtime.state.chance import Chance
from interpreter.runtime.state.game_state import State
from interpreter.runtime.vm import fault_reports
from interpreter.spelling import fold
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.translation.reading import phrasebooks, translation_files


def _seated(boxes: Lazy[bool, State], sandbox: bool, players: int) -> State:
    box = boxes[sandbox].fork()
    with fault_reports.Reading(box):
        state = initial.seated(box, players)
    state.pools = Pools(state)
    state.is_foreseen = Foresight(state.fork())
    return state


class RuleSet:
    """`players` is the fewest, the usual and the most; `warnings` are the checker's."""

    def __init__(
        self,
        bundle: Bundle,
        program: Program,
        warnings: Iterable[Diagnostic] = (),
        *,
        sandbox: bool = False,
    ) -> None:
        self.bundle, self.program, self.warnings = bundle, program, list(warnings)
        self.sandbox = sandbox
        self.title, self.players = program.title, player_range(program)
        self._boxes: Lazy[bool, State] = Lazy(
            lambda sandbox: initial.in_the_box(Generated(program, open_ended=sandbox))
        )
        self._seated: Lazy[int, State] = Lazy(partial(_seated, self._boxes, sandbox))

    @cached_property
    def roles(self) -> list[Definition]:
        """What `cast` can name."""
        kind = game_setting(self.program, "roles")
        things = [one for one in self.program.definitions if one.copies and not one.author.in_tests]
        return [one for one in things if isinstance(kind, Kind) and kind in one.kind.lineage]

    def opening_state(self, players: int, seed: int, cast: Sequence[Definition | None]) -> State:
        """Before `set_up`."""
        state = self._seated[players].fork()
        state.chance = Chance.seeded(seed)
        initial.cast_roles(state, cast)
        return state

    @cached_property
    def takes_first(self) -> bool:
        """Whether the rules let the players pick who starts."""
        starter = self.program.fields.first("starter")
        return any(symbol is starter for _, symbol in self.program.references)

    def pick_starter(self, state: State, seat: int) -> None:
        if type(seat) is not int or not 0 <= seat < len(state.players):
            last = len(state.players) - 1
            raise UsageError(f"There is no seat {seat!r} to go first: they run from 0 to {last}.")
        if not self.takes_first:
            raise UsageError(f'{self.title} decides who starts: its rules never read "starter".')
        state.writable(state.compiled.layout.column("starter"))[GAME] = state.players[seat]

    def seat_count(self, players: int | None, cast: Sequence[str | None] | None = None) -> int:
        """How many would play a new game."""
        fewest, usual, most = self.players
        if isinstance(cast, str):
            raise UsageError("cast is a list of names, one for each seat")
        names = list(cast or ())
        count = max(usual, len(names)) if players is None else players
        if players is None and len(names) >= fewest:
            count = len(names)
        if not isinstance(count, int) or not fewest <= count <= most:
            allowed = f"{fewest} to {most}" if fewest < most else f"{fewest}"
            raise UsageError(f"{self.title} is for {allowed} players, not {count}.")
        if len(names) > count:
            raise UsageError(f"The cast has {len(names)} names, but there are {count} players.")
        return count

    def full_name(self, role: Definition) -> str:
        """A thing's name, with its pack's in front if another thing shares it."""
        is_shared = len(self.program.definitions.named(role.name)) > 1
        return f"{role.author.pack.name}/{role.name}" if is_shared else role.name

    def cast_of(self, names: Sequence[str | None]) -> list[Definition | None]:
        known = {self.full_name(role): role for role in self.roles} if names else {}
        folded = {fold(name): role for name, role in known.items()}
        if not all(fold(name) in folded for name in names if name):
            for book in phrasebooks(translation_files(self.bundle)).values():
                translated = {book.get(role.name, name): role for name, role in known.items()}
                folded = {fold(name): role for name, role in translated.items()} | folded
        allowed = f"It can name: {', '.join(known)}." if known else "This game has no roles."
        cast: list[Definition | None] = []
        for name in names:
            role = known.get(name or "") or folded.get(fold(name or ""))
            if role is None and name and name.strip():
                holders = [known[one] for one in known if fold(name) in map(fold, one.split())]
                role = holders[0] if len(holders) == 1 else None
            if role is None and name and name.strip():
                near = get_close_matches(name.strip(), known, n=1)
                guess = f' Did you mean "{near[0]}"?' if near else ""
                raise UsageError(
                    f'The cast names "{name}", who is not in {self.title}.{guess}\n{allowed}'
                )
            if role is not None and cast.count(role) >= role.copies:
                raise UsageError(f'The cast names "{role.name}" more than once.\n{allowed}')
            cast.append(role)
        return cast
