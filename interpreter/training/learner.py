"""The weights as they are being learned, and the optimiser that moves them."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Final

import numpy as np
from attrs import evolve

from interpreter import limits
from interpreter.bots.learned.weights import LARGEST, OUTPUTS, WIDTH, Array, Weights
from interpreter.training.gradients import gradients
from interpreter.training.selfplay import Experience, Sample

_BATCH: Final = 256
_PASSES: Final = 2
_FIRST_SIZE: Final = 0.03
_MOMENTUM: Final = 0.9
_MEMORY: Final = 0.995
_WARM_UP: Final = 30  # steps
_FEWEST_STEPS: Final = 2 * _PASSES
_RECENCY: Final = 3  # so the average is mostly of the last third of the rounds
_GRAIN: Final = 128
_LEAST_SPREAD: Final = 0.01


def untrained(game: str, unread: frozenset[str], scale: float, seed: int) -> Weights:
    """They give each option about the same chance, but seldom take a quiet offer."""
    dice = np.random.default_rng(seed)
    head = dice.normal(0, 0.5 / WIDTH**0.5, (WIDTH + 1, OUTPUTS))
    head[:, WIDTH:] *= 0.3
    head[:, -1] = 0
    head[-1, WIDTH:-1] = gains = dice.choice([-0.1, 0.1], WIDTH)
    table = np.array([dice.normal(0, 0.5, WIDTH), 5 * gains])
    return Weights(game, ("always", "keeps quiet"), table, head, frozenset(), unread, scale, 0)


class _Adam:
    """Only the rows that have a gradient move."""

    def __init__(self, values: Array) -> None:
        self.values = values.astype(np.float32)
        self._mean, self._square = np.zeros_like(self.values), np.zeros_like(self.values)
        self.steps = np.zeros((len(values), 1), np.float32)
        self.average = self.values.copy()

    def grow(self, values: Array) -> None:
        more = _Adam(values)
        self.values = np.concatenate([self.values, more.values])
        self.average = np.concatenate([self.average, more.average])
        self._mean = np.concatenate([self._mean, more._mean])
        self._square = np.concatenate([self._square, more._square])
        self.steps = np.concatenate([self.steps, more.steps])

    def step(self, rows: Array, gradient: Array, rate: float) -> None:
        self.steps[rows] = steps = self.steps[rows] + 1
        self._mean[rows] = mean = _MOMENTUM * self._mean[rows] + (1 - _MOMENTUM) * gradient
        self._square[rows] = square = _MEMORY * self._square[rows] + (1 - _MEMORY) * gradient**2
        size = rate * np.sqrt(1 - _MEMORY**steps)
        self.values[rows] -= size * mean / (np.sqrt(square) + 1e-6)


class Learner:
    def __init__(self, start: Weights, seed: int) -> None:
        self._start, self._dice = start, np.random.default_rng(seed)
        self._features, self._rows = list(start.features), dict(start.rows)
        self._table, self._head = _Adam(start.table), _Adam(start.head)
        self.games, self._steps, self._rounds = start.games, 0, 0

    def weights(self) -> Weights:
        table, head = (
            one.values.clip(-LARGEST, LARGEST).astype(np.float16)
            for one in (self._table, self._head)
        )
        return evolve(
            self._start,
            features=tuple(self._features),
            table=table,
            head=head,
            games=self.games,
        )

    def to_keep(self, met: Iterable[str]) -> Weights:
        """For a file: without the features that hardly came up, and rounded so as to compress.

        They are an average over the later rounds. Self-play circles round a good mixed strategy,
        and the middle of the circle is better than any point on it.
        """
        whole, is_kept = self.weights(), self._table.steps[:, 0] >= _FEWEST_STEPS
        table, head = (one.average.clip(-LARGEST, LARGEST) for one in (self._table, self._head))
        is_kept[: len(self._start.features)] = True
        return evolve(
            whole,
            features=tuple(compress(whole.features, is_kept)),
            table=np.round(table[is_kept] * _GRAIN) / _GRAIN,
            head=head,
            met=whole.met.union(met),
        )

    def has_weighed(self, name: str) -> bool:
        """Whether a thing of that name has been an option in this run."""
        row = self._rows.get(f"picks {name}")
        return row is not None and bool(self._table.steps[row, 0])

    def learn(self, played: Sequence[Experience], rate: float, entropy_weight: float) -> None:
        """From games that were played by the latest `weights`."""
        known = len(self._features)
        samples = [sample for one in played for sample in self._renumbered(one, known)]
        self._table.grow(self._dice.normal(0, _FIRST_SIZE, (len(self._features) - known, WIDTH)))
        self.games += sum(one.games for one in played)
        if not samples:
            return
        spread = max(float(np.std([one.advantage for one in samples])), _LEAST_SPREAD)
        every_row = np.arange(WIDTH + 1)
        for _ in range(_PASSES):
            order = self._dice.permutation(len(samples))
            for part in np.array_split(order, max(1, len(samples) // _BATCH)):
                batch = [samples[at] for at in part]
                table, head = self._table.values, self._head.values
                found = gradients(batch, table, head, spread, entropy_weight)
                self._steps += 1
                pace = rate * min(1, self._steps / _WARM_UP)
                self._table.step(found.rows, found.table, pace)
                self._head.step(every_row, found.head, pace / 3)
        self._rounds += 1
        for one in (self._table, self._head):
            one.average += (one.values - one.average) * _RECENCY / (self._rounds + _RECENCY - 1)

    def _renumbered(self, played: Experience, known: int) -> list[Sample]:
        """Each worker numbers the new features in its own way. Past the limit they are left out."""
        for name in played.new:
            if name not in self._rows and len(self._features) < limits.FEATURES:
                self._rows[name] = len(self._features)
                self._features.append(name)
        new = [self._rows.get(name, -1) for name in played.new]
        rows = np.concatenate([np.arange(known), new]).astype(np.int32)
        for sample in played.samples:
            sample.rows = rows[sample.rows]
        return played.samples
