"""The loss of proximal policy optimisation on some samples, and its derivative."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import Final, NamedTuple

import numpy as np

from interpreter.bots.learned.network import EPSILON
from interpreter.bots.learned.weights import WIDTH, Array
from interpreter.training.selfplay import Sample

_CLIP: Final = 0.2
_BARRIER: Final = 0.3
_VALUE_WEIGHT: Final = 0.7
_OWN, _RIVAL, _OPTION = range(3)


class Gradients(NamedTuple):
    """`table` is the gradient of only these `rows`."""

    loss: float
    rows: Array
    table: Array
    head: Array


class _Bags:
    """Some bags of features, as a matrix of counts with a column for each row that they use."""

    def __init__(self, bags: Array, rows: Array, count: int, table: Array) -> None:
        is_used = np.zeros(len(table), bool)
        is_used[rows] = True
        self.rows = np.flatnonzero(is_used)
        columns = (np.cumsum(is_used) - 1)[rows]
        self.counts = np.zeros((count, len(self.rows)), table.dtype)
        np.add.at(self.counts.ravel(), bags * len(self.rows) + columns, table.dtype.type(1))
        self.sums = self.counts @ table[self.rows]


def _bags(samples: Sequence[Sample], table: Array) -> list[_Bags]:
    """The seats' own, their rivals' and their options'."""
    sizes = np.fromiter(chain.from_iterable(one.sizes for one in samples), np.intp)
    counts = [(1, one.rivals, len(one.sizes) - 1 - one.rivals) for one in samples]
    sorts = np.repeat(np.tile([_OWN, _RIVAL, _OPTION], len(samples)), np.ravel(counts))
    rows, sort_of_row = np.concatenate([one.rows for one in samples]), np.repeat(sorts, sizes)
    found = []
    for sort in (_OWN, _RIVAL, _OPTION):
        own_sizes, own_rows = sizes[sorts == sort], rows[sort_of_row == sort]
        bags, is_real = np.repeat(np.arange(len(own_sizes)), own_sizes), own_rows >= 0
        found.append(_Bags(bags[is_real], own_rows[is_real], len(own_sizes), table))
    return found


def _sum_by(groups: Array, values: Array, count: int) -> Array:
    """`groups` is in order."""
    sums = np.zeros((count, *values.shape[1:]), values.dtype)
    if len(groups):
        starts = np.flatnonzero(np.diff(groups, prepend=-1))
        sums[groups[starts]] = np.add.reduceat(values, starts)
    return sums


def gradients(
    samples: Sequence[Sample], table: Array, head: Array, spread: float, entropy_weight: float
) -> Gradients:
    """`spread` is the usual size of an advantage."""
    count, real = len(samples), table.dtype.type
    own, rivals, options = all_bags = _bags(samples, table)
    rival_counts = np.array([one.rivals for one in samples])
    option_counts = np.array([len(one.sizes) for one in samples]) - 1 - rival_counts
    of_rival, of_option = (np.repeat(np.arange(count), n) for n in (rival_counts, option_counts))
    advantages = np.array([one.advantage for one in samples], real)

    shares = (1 / rival_counts[of_rival, None]).astype(real)
    position = own.sums + _sum_by(of_rival, np.maximum(rivals.sums, 0) * shares, count)
    norm = np.sqrt((position * position).mean(axis=1, keepdims=True) + EPSILON)
    normal = position / norm
    hidden = np.maximum(normal, 0)
    out = hidden @ head[:-1] + head[-1]
    gains = out[of_option, WIDTH:-1]
    shifted = np.maximum(options.sums + out[of_option, :WIDTH], 0)
    logits = (shifted * gains).sum(axis=1)

    errors = out[:, -1] - advantages - np.array([one.value for one in samples], real)
    policy_loss, d_logits = _policy(samples, logits, option_counts, spread, entropy_weight)
    loss = policy_loss + _VALUE_WEIGHT * float(errors @ errors) / (2 * spread)

    d_options = d_logits[:, None] * gains * (shifted > 0)
    d_out = _sum_by(of_option, np.hstack([d_options, d_logits[:, None] * shifted]), count)
    d_out = np.hstack([d_out, (_VALUE_WEIGHT / spread * errors)[:, None]])
    d_normal = (d_out @ head[:-1].T) * (normal > 0)
    d_own = (d_normal - normal * (d_normal * normal).mean(axis=1, keepdims=True)) / norm
    d_rivals = d_own[of_rival] * shares * (rivals.sums > 0)
    rows = np.unique(np.concatenate([bags.rows for bags in all_bags]))
    d_table = np.zeros((len(rows), WIDTH), real)
    for bags, d_sums in zip(all_bags, (d_own, d_rivals, d_options), strict=True):
        d_table[np.searchsorted(rows, bags.rows)] += bags.counts.T @ d_sums
    d_head = np.vstack([hidden.T @ d_out, d_out.sum(axis=0)])
    return Gradients(loss / count, rows, d_table / count, d_head / count)


def _policy(
    samples: Sequence[Sample], logits: Array, counts: Array, spread: float, entropy_weight: float
) -> tuple[float, Array]:
    """The clipped objective and the entropy bonus, and their derivative by each logit."""
    asked = [one for one in samples if one.answer >= 0]
    if not asked:
        return 0.0, logits
    counts = counts[counts > 0]
    starts = np.cumsum(counts) - counts
    logs = logits - np.repeat(np.maximum.reduceat(logits, starts), counts)
    logs -= np.repeat(np.log(np.add.reduceat(np.exp(logs), starts)), counts)
    chances = np.exp(logs)
    entropies = -np.add.reduceat(chances * logs, starts)
    taken = starts + [one.answer for one in asked]
    advantages = np.array([one.advantage for one in asked]) / spread
    ratios = np.exp(np.minimum(logs[taken] - [one.log_chance for one in asked], 2))
    free, clipped = ratios * advantages, ratios.clip(1 - _CLIP, 1 + _CLIP) * advantages
    pulls = np.where(free <= clipped, free, 0)
    d_logits = chances * np.repeat(pulls, counts)
    d_logits[taken] -= pulls
    d_logits += entropy_weight * chances * (logs + np.repeat(entropies, counts))
    # Entropy stops pulling on an option once its chance is tiny, and this does not.
    even, barrier = np.repeat(1 / counts, counts), _BARRIER * entropy_weight
    d_logits += barrier * (chances - even)
    loss = (
        -np.minimum(free, clipped).sum() - entropy_weight * entropies.sum() - barrier * even @ logs
    )
    return float(loss), d_logits.astype(logits.dtype)
