"""The one likelihood: densities for exact values, probabilities for classes, and a divisor for truncation."""

import numpy as np

from yudo.families import Family, rows
from yudo.families.family import Parameters
from yudo.families.rows import Weights
from yudo.inference.batch import Batch
from yudo.samples.sample import Array

# Terms are summed in pieces of about this many numbers, which keeps them in cache and bounds the memory.
_TERMS_AT_ONCE = 2**16


@np.errstate(all="ignore")
def log_likelihood(family: Family, batch: Batch, parameters: Parameters) -> Array:
    """With all its constants. Parameters have the shape (..., samples, 1); the result lacks the last axis."""
    points = np.broadcast(*parameters)
    width = max(_TERMS_AT_ONCE // points.size, 64)
    value = np.zeros(points.shape)
    for first in range(0, batch.x.shape[-1], width):
        piece = np.s_[:, first : first + width]
        weights = None if batch.weights is None else batch.weights[piece]
        value = value + _weighted_total(family.log_density(batch.x[piece], *parameters), weights)
    for first in range(0, batch.low.shape[-1], width):
        piece = np.s_[:, first : first + width]
        terms = log_probability(family, batch.low[piece], batch.high[piece], parameters)
        value = value + _weighted_total(terms, batch.class_weights[piece])
    if batch.truncated:
        value = value - batch.n[:, None] * log_window(family, batch.window, parameters)
    # NaN comes from parameters so extreme that a formula overflows, and +inf from a window of probability 0.
    return np.where(np.isfinite(value), value, -np.inf)[..., 0]


def _weighted_total(terms: Array, weights: Weights) -> Array:
    total = rows.total(terms, weights)
    if weights is not None and not np.isfinite(total).all():
        return rows.total(np.where(weights > 0, terms, 0), weights)
    return total


@np.errstate(all="ignore")
def log_probability(family: Family, low: Array, high: Array, parameters: Parameters) -> Array:
    """log P(low < X ≤ high)."""
    return family.log_between(low, high, *parameters)


def log_window(family: Family, window: tuple[float, float], parameters: Parameters) -> Array:
    return log_probability(family, np.array([window[0]]), np.array([window[1]]), parameters)


def columns(parameters: Array) -> list[Array]:
    """Rows of parameters, as the one column for each that a family's formulas take."""
    return [parameters[..., index, None] for index in range(parameters.shape[-1])]
