"""A game's rules, checked and ready to play."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from functools import cached_property
from os import PathLike

from interpreter import limits
from interpreter.check.compose import check_bundle
from interpreter.errors import RulesError, UsageError
from interpreter.program.model import Definition, Program
from interpreter.program.settings import game_setting, player_range
from interpreter.program.types import Kind
from interpreter.project.bundle import Bundle
from interpreter.project.discovery import read_bundle
from interpreter.runtime.codegen.program import Generated
from interpreter.runtime.data import Lazy
from interpreter.runtime.game import Game
from interpreter.runtime.state import initial
from interpreter.runtime.state.chance import Chance, seed_or_fresh
from interpreter.runtime.state.game_state import State, Tracer
from interpreter.runtime.timeline import Setup
from interpreter.spelling import fold
from interpreter.syntax.diagnostic import Diagnostic
from interpreter.translation.reading import phrasebooks, translation_files


class Rules:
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
        self._seated: Lazy[int, State] = Lazy(
            lambda players: initial.seated(self._boxes[sandbox], players)
        )

    @classmethod
    def from_bundle(
        cls, bundle: Bundle, tests: bool = False, *, sandbox: bool = False, stored: bool = False
    ) -> Rules:
        """Check rule sources. Only `sandbox` rules let a game `execute` statements.

        `stored` rules, such as a save's, are refused only if they cannot run.
        """
        program, diagnostics = check_bundle(bundle, tests, stored=stored)
        if any(diagnostic.severity == "error" for diagnostic in diagnostics):
            raise RulesError(diagnostics)
        return cls(bundle, program, diagnostics, sandbox=sandbox)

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

    def new_game(
        self,
        players: int | None = None,
        seed: int | None = None,
        cast: Sequence[str | None] | None = None,
        *,
        turn_cap: int | None = limits.BOT_TURNS,
        log: bool = True,
        tracer: Tracer | None = None,
    ) -> Game:
        """Set up a game and play it to its first decision.

        `cast` names roles by seat, in any of the game's languages; None or "" leaves a seat to
        chance. With no `seed` the game is unpredictable. A game with no `log` plays faster, and
        its views have no log. A `tracer` watches from before the set-up.
        """
        count, names = self.seat_count(players, cast), list(cast or ())
        if not isinstance(seed, int | None):
            raise UsageError(f"A seed is a whole number, not {seed!r}.")
        roles = self.cast_of(names)
        seed = seed_or_fresh(seed)
        qualified = tuple(self.full_name(role) if role else None for role in roles)
        state = self.opening_state(count, seed, roles)
        state.turn_cap, state.keeps_log = turn_cap, log
        state.trace(tracer)
        return Game.start(self, Setup(count, seed, qualified, turn_cap), state)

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


def load(
    game: str | PathLike[str],
    packs: Iterable[str | PathLike[str]] = (),
    variants: Iterable[str] = (),
) -> Rules:
    """Read and check a shipped game or a game's folder, with any packs and variants on top."""
    return Rules.from_bundle(read_bundle(game, list(packs), list(variants)))
