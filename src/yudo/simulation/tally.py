"""What is kept of many replicates: sums and counts that merge by addition, in constant memory."""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from yudo.samples.sample import Array

# Histogram bins are even in asinh(z), where z is an estimate's distance from the centre in units of its spread.
# So a bin is 1/256 of the spread wide at the centre, and 0.4% of the distance far out, to 2 × 10⁸ spreads.
BINS_PER_UNIT = 256
REACH = 20
BINS = 2 * REACH * BINS_PER_UNIT

# The columns of Tally.sums. The powers are of z, over the finite estimates. The pairs are of squared errors,
# this row's (a) and its reference's (b), in the replicates where both are finite.
FINITE, POWERS, MISSING, INFINITE, BOUNDARY, PAIRS = 0, slice(1, 5), 5, 6, 7, slice(8, 14)
MINUS_INFINITE = 14  # those among the infinite that are negative
SUMS = 15
# The last axis of Tally.intervals.
COVERED, FOUND, BOUNDED, WIDTH, SQUARED_WIDTH = range(5)


@dataclass(frozen=True)
class Frame:
    """The centre and spread of each row's estimates, roughly. They keep sums of powers from cancelling."""

    centre: Array
    spread: Array

    def bin_edges(self, row: int) -> Array:
        return self.centre[row] + self.spread[row] * np.sinh(np.arange(BINS + 1) / BINS_PER_UNIT - REACH)


@dataclass
class Tally:
    sums: Array  # (rows, SUMS)
    histogram: np.ndarray  # (rows, BINS)
    # The sum of the estimates in each bin, for counts, whose estimates repeat and so have exact quantiles.
    bin_totals: Array  # (rows, BINS or 0)
    intervals: Array  # (rows, methods, 5)

    def __iadd__(self, other: Self) -> Self:
        for field in fields(self):
            getattr(self, field.name).__iadd__(getattr(other, field.name))
        return self


def tally_estimates(
    estimates: Array, frame: Frame, errors_about: Array, references: list[int | None], repeats: bool
) -> Tally:
    """`estimates` has a row for each row of the cell. NaN is a replicate with no estimate."""
    count = len(estimates)
    tally = Tally(
        np.zeros((count, SUMS)), np.empty((count, BINS), np.int64), np.zeros((count, BINS * repeats)), np.empty(0)
    )
    for row, values in enumerate(estimates):
        sums = tally.sums[row]
        if not np.isfinite(values.sum()):
            sums[MISSING], sums[INFINITE] = np.isnan(values).sum(), np.isinf(values).sum()
            sums[MINUS_INFINITE] = np.isneginf(values).sum()
            values = values[np.isfinite(values)]
        z = values - frame.centre[row]
        z *= 1 / frame.spread[row]
        square = z * z
        sums[FINITE], sums[POWERS] = len(z), (z.sum(), square.sum(), _dot(square, z), _dot(square, square))
        position = np.arcsinh(z, out=z)
        position *= BINS_PER_UNIT
        position += REACH * BINS_PER_UNIT
        bins = np.clip(position, 0, BINS - 1, out=position).astype(np.intp)
        tally.histogram[row] = np.bincount(bins, minlength=BINS)
        if repeats:
            tally.bin_totals[row] = np.bincount(bins, values, BINS)
        if (other := references[row]) is not None and other != row:
            a, b = (np.square((estimates[i] - errors_about[i]) * (1 / frame.spread[other])) for i in (row, other))
            if not np.isfinite(a.sum() + b.sum()):
                both = np.isfinite(a + b)
                a, b = a[both], b[both]
            sums[PAIRS] = len(a), a.sum(), b.sum(), _dot(a, a), _dot(a, b), _dot(b, b)
    return tally


def _dot(first: Array, second: Array) -> float:
    return float(np.einsum("i,i->", first, second))


def tally_interval(ends: Array, truth: float) -> list[float]:
    low, high = ends.T
    width = high - low
    bounded = width[np.isfinite(width)]
    return [
        np.sum((low <= truth) & (truth <= high)),
        np.sum(~np.isnan(width)),
        len(bounded),
        bounded.sum(),
        _dot(bounded, bounded),
    ]
