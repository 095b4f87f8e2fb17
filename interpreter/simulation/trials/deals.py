"""Setting a trial up: a deal in which its card comes soon, or a table with its role."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import cached_property
from typing import Final

from interpreter.errors import PlayError
from interpreter.program.model import Definition
from interpreter.runtime import Chance, Game, Rules, Setup, Thing, steering
from interpreter.simulation.census import Census
from interpreter.simulation.job import Job

_MOST_DEALS: Final = 40  # for one trial
_DEALS_SAMPLED: Final = 4
_GAMES_SAMPLED: Final = 3
_DECISIONS_SAMPLED: Final = 200
_DEEPEST: Final = 1 / 3  # of a face-down pile

Cast = tuple[str | None, ...]


class Dealer:
    """It goes by set-ups alone, so a choice of deal tells nothing of how its game will go."""

    def __init__(self, job: Job, rules: Rules, census: Census) -> None:
        self._job, self._rules, self._census = job, rules, census
        self._spare: dict[Definition, tuple[Thing, ...]] = {}

    def setup(self, seed: int, cast: Cast | None = None) -> Setup:
        job = self._job
        return Setup(job.players, seed, job.cast if cast is None else cast, job.turn_cap)

    def _laid_out(self, seed: int, spare: tuple[Thing, ...] = (), cast: Cast | None = None) -> Game:
        setup = Setup(self._job.players, seed, self._job.cast if cast is None else cast, 0)
        return steering.new_game_without(self._rules, setup, spare)

    def seed_with(self, number: int, copies: tuple[Thing, ...], spare: tuple[Thing, ...]) -> int:
        """One that brings a copy into play, and not far down a pile."""
        for attempt in range(_MOST_DEALS):
            game = self._laid_out(seed := self._job.trial_seed(number, attempt), spare)
            for place in (steering.place_of(game, one) for one in copies):
                is_live = place.seat is not None or place.zone in self._live_zones
                if is_live and not (place.is_face_down and place.depth >= _DEEPEST):
                    return seed
        return self._job.trial_seed(number)

    @cached_property
    def _live_zones(self) -> set[int]:
        """Those that things leave in play. The others only keep what a game does not use."""
        found: set[int] = set()
        for seed in range(_GAMES_SAMPLED):
            before, chance = steering.zones_by_thing(self._laid_out(seed)), Chance.seeded(seed)
            with suppress(PlayError):
                game = steering.new_game_without(self._rules, self.setup(seed), ())
                for _ in range(_DECISIONS_SAMPLED):
                    if decision := game.decision:
                        game.choose(chance.below(len(decision.options)))
                after = steering.zones_by_thing(game)
                found.update(old for old, new in zip(before, after, strict=False) if old != new)
        return found - {0}

    def spare_copies(self, card: Definition) -> tuple[Thing, ...]:
        """All but one, unless they go to one player. Or else rivals would have the card too."""
        if card not in self._spare:
            copies, is_private = steering.copies_of(self._rules, card), True
            for number in range(_DEALS_SAMPLED if copies[1:] else 0):
                game = self._laid_out(self.seed_with(number, copies, ()))
                places = (steering.place_of(game, one) for one in copies)
                seats = {place.seat for place in places if place.zone}
                is_private &= len(seats) == 1 and None not in seats
            self._spare[card] = () if is_private else copies[1:]
        return self._spare[card]

    @cached_property
    def _teams(self) -> dict[str, str]:
        """Of each role. Those that play alone have none."""
        teams = {}
        for name in (self._census.names[role] for role in self._rules.roles):
            with suppress(PlayError):
                teams[name] = self._laid_out(0, cast=(name,)).team(0)
        sizes = Counter(teams.values())
        return {name: team if sizes[team] > 1 else "" for name, team in teams.items()}

    @cached_property
    def _own_roles(self) -> list[str]:
        census = self._census
        own = (one for one in self._rules.roles if not one.author.pack.is_added)
        return [census.names[one] for one in own if one not in census.unwritten]

    def peers_of(self, role: str) -> list[str]:
        """The game's own roles of its team."""
        teams = self._teams
        return [one for one in self._own_roles if one != role and teams.get(one) == teams.get(role)]

    @cached_property
    def _asked_for(self) -> list[str | None]:
        roles = self._rules.cast_of(self._job.cast)
        names = [self._census.names[one] if one else None for one in roles]
        return names + [None] * (self._job.players - len(names))

    def tables(self, role: str) -> list[Cast]:
        """One for each seat that it can take and, in a game for two, for each rival."""
        asked, found = self._asked_for, list[list[Cast]]()
        free = [seat for seat, name in enumerate(asked) if name is None]
        for seat in [asked.index(role)] if role in asked else free:
            cast = [*asked[:seat], role, *asked[seat + 1 :]]
            is_open_duel = len(cast) == 2 and None in cast and not self._teams.get(role)
            rivals = [one for one in self._own_roles if one != role] if is_open_duel else []
            met: list[Cast] = [tuple(name or rival for name in cast) for rival in rivals]
            found.append(met or [tuple(cast)])
        return [cast for in_each_seat in zip(*found, strict=True) for cast in in_each_seat]

    def with_a_peer(self, role: str, cast: Cast, seed: int) -> Cast | None:
        """The same table, but for a peer in the role's seat. None if all its peers have seats."""
        seated = self._census.roles_by_seat(self._laid_out(seed, cast=cast))
        if not (peers := [one for one in self.peers_of(role) if one not in seated]):
            return None
        names = [name or asked for name, asked in zip(seated, cast, strict=True)]
        names[cast.index(role)] = peers[Chance.seeded(seed + 1).below(len(peers))]
        return tuple(names)
