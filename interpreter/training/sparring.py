"""What a worker does for training."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from attrs import frozen

from interpreter.bots.learned.network import Network
from interpreter.bots.learned.weights import Weights
from interpreter.project.bundle import Bundle
from interpreter.runtime import Rules
from interpreter.training.matches import Match, Result, play_match
from interpreter.training.selfplay import Experience, SelfPlay


@frozen
class Job:
    """Self-play picks each game's size from `players`, and matches take the first."""

    bundle: Bundle
    players: tuple[int, ...]
    seed: int
    games: int


class Practice(NamedTuple):
    weights: Weights
    seeds: Sequence[int]


class Sparring:
    def __init__(self, job: Job, rules: Rules | None = None) -> None:
        self.job, self.rules = job, rules or Rules.from_bundle(job.bundle)

    def play(self, work: Practice | Match) -> Experience | list[Result]:
        if isinstance(work, Match):
            return play_match(self.rules, self.job.players[0], self.job.seed << 32, work)
        return SelfPlay(self.rules, Network(work.weights), self.job.players).play(work.seeds)
