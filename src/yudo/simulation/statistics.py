"""Estimators that need no family. Each takes samples in rows, and gives one number a row."""

import math
from functools import cache

import numpy as np

from yudo.families import rows
from yudo.samples.sample import Array

# Makes the median absolute deviation estimate a normal sd.
MAD_FACTOR = 1.482602218505602
# Up to this n all pairwise averages are written out. Beyond it their median is found by counting.
_ALL_PAIRS_UP_TO = 200


def mean(x: Array) -> Array:
    return rows.mean(x)[:, 0]


def variance_n(x: Array) -> Array:
    return rows.mean_and_variance(x)[1][:, 0]


def variance(x: Array) -> Array:
    n = x.shape[-1]
    return variance_n(x) * (n / (n - 1))


def sd(x: Array) -> Array:
    return np.sqrt(variance(x))


# The rest take sorted rows.


def median(ordered: Array) -> Array:
    return rows.median_of_sorted(ordered)[:, 0]


def midrange(ordered: Array) -> Array:
    return (ordered[:, 0] + ordered[:, -1]) / 2


def trimmed_count(n: int, share: float) -> int:
    return math.floor(n * share + 1e-9)


def trimmed_mean(ordered: Array, share: float) -> Array:
    cut = trimmed_count(ordered.shape[-1], share)
    return mean(ordered[:, cut : ordered.shape[-1] - cut])


def mad(ordered: Array) -> Array:
    distances = np.abs(ordered - rows.median_of_sorted(ordered))
    distances.sort()
    return MAD_FACTOR * median(distances)


def hodges_lehmann(ordered: Array) -> Array:
    """The median of the averages of all pairs, each value also paired with itself."""
    n = ordered.shape[-1]
    if n > _ALL_PAIRS_UP_TO:
        pairs = n * (n + 1) // 2
        return np.array([_middle_sums(row, (pairs - 1) // 2, pairs // 2).mean() / 2 for row in ordered])
    first, second = _pairs(n)
    medians = []
    for piece in np.array_split(ordered, -(-len(ordered) * len(first) // 2**16)):
        sums = piece.take(first, axis=1) + piece.take(second, axis=1)
        sums.sort()
        medians.append(median(sums) / 2)
    return np.concatenate(medians)


@cache
def _pairs(n: int) -> tuple[np.ndarray, ...]:
    return np.triu_indices(n)


def _middle_sums(x: Array, *ranks: int) -> Array:
    """Order statistics of x[i] + x[j] for i ≤ j, in O(n) memory: narrow each i's range of j, then list what is left."""
    own = np.arange(len(x))
    begin, end, passed = own, np.full(len(x), len(x)), 0
    while (left := int((end - begin).sum())) > 2 * len(x):
        # Pivots from an even sample of the remaining pairs, just either side of the wanted ranks.
        totals = np.cumsum(end - begin)
        picks = np.linspace(0, left - 1, 1009).astype(np.int64)
        row = np.searchsorted(totals, picks, "right")
        sampled = np.sort(x[row] + x[end[row] - (totals[row] - picks)])
        middle = (ranks[0] - passed) * len(picks) // left
        before = left
        for pivot, side in ((sampled[max(middle - 30, 0)], "right"), (sampled[min(middle + 30, 1008)], "left")):
            cut = np.clip(np.searchsorted(x, pivot - x, side), begin, end)  # type: ignore[call-overload]
            under = passed + int((cut - begin).sum())
            if under <= ranks[0]:
                begin, passed = cut, under
            elif under > ranks[-1]:
                end = cut
        if int((end - begin).sum()) == before:
            # Tied sums straddle the pivots, so the wanted ones are among a few distinct values.
            return np.array([_tied_sum(x, rank) for rank in ranks])
    lengths = end - begin
    row = np.repeat(own, lengths)
    sums = x[row] + x[np.arange(len(row)) - np.repeat(np.cumsum(lengths) - end, lengths)]
    wanted = [rank - passed for rank in ranks]
    return np.partition(sums, wanted)[wanted]


def _tied_sum(x: Array, rank: int) -> float:
    """By bisection, each step moving to a sum that occurs."""
    own, low, high = np.arange(len(x)), 2 * x[0], 2 * x[-1]
    for _ in range(200):
        if low >= high:
            break
        cut = np.maximum(np.searchsorted(x, (low + high) / 2 - x, "right"), own)
        if (cut - own).sum() > rank:
            high = (x + x[cut - 1])[cut > own].max()
        else:
            low = (x + x[np.minimum(cut, len(x) - 1)])[cut < len(x)].min()
    return float(high)
