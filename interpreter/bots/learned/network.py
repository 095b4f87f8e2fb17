"""The network, for one decision. `training/gradients.py` has its derivative, for many.

A bag of features is the sum of their rows. The position is the seat's own bag plus the mean of its
rivals' rectified bags, normalised and rectified. From that the head gives a value, a shift and a
gain, and an option's logit is its bag plus the shift, rectified, times the gain.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, repeat
from math import exp, sqrt
from typing import Final, NamedTuple

import numpy as np

from interpreter.bots.learned.weights import WIDTH, Array, Weights
from interpreter.runtime import Features

EPSILON: Final = 0.01
_DIGITS: Final = 6
_IDENTITY: Final = np.eye(32)


class Judgement(NamedTuple):
    """The chance of each option, and the reward that is still to come."""

    chances: list[float]
    value: float


class Network:
    """It adds in double precision and rounds, so that every machine gives the same answers."""

    def __init__(self, weights: Weights) -> None:
        self.weights, self._rows = weights, weights.rows
        # The last row is for features that were never met.
        self._table = np.concatenate([weights.table, np.zeros((1, WIDTH))], dtype=np.float64)
        head = weights.head.astype(np.float64)
        self._head, self._bias = head[:-1], head[-1]

    def judge(self, features: Features) -> Judgement:
        names, sizes = flattened(features)
        rows = np.fromiter(map(self._rows.get, names, repeat(-1)), np.intp, len(names))
        return self.judge_rows(rows, sizes, len(features.rivals))

    def judge_rows(self, rows: Array, sizes: Sequence[int], rivals: int) -> Judgement:
        found, count = self._table.take(rows, axis=0), len(sizes)
        if count <= len(_IDENTITY):  # a product is several times as quick, for a few bags
            bags = _IDENTITY[:count, :count].repeat(sizes, axis=1).dot(found)
        else:
            bags = np.add.reduceat(found, [0, *accumulate(sizes[:-1])])
        position = bags[0]
        if rivals:
            position += np.maximum(bags[1 : 1 + rivals], 0).sum(axis=0) / rivals
        norm = sqrt(position.dot(position) / WIDTH + EPSILON)
        out = np.maximum(position, 0).dot(self._head) / norm + self._bias
        value = round(float(out[-1]), _DIGITS)
        if len(sizes) == 1 + rivals:
            return Judgement([], value)
        logits = np.maximum(bags[1 + rivals :] + out[:WIDTH], 0).dot(out[WIDTH:-1]).tolist()
        most = max(logits)
        odds = [exp(round(logit - most, _DIGITS)) for logit in logits]
        total = sum(odds)
        return Judgement([one / total for one in odds], value)


def flattened(features: Features) -> tuple[list[str], list[int]]:
    """The names of one bag after another, and how many each has. No bag is empty."""
    bags, names = (features.own, *features.rivals, *features.options), list[str]()
    for bag in bags:
        names += bag
    return names, list(map(len, bags))
