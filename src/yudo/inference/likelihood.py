"""The one likelihood: densities for exact values, probabilities for classes, and a divisor for truncation."""

import numpy as np

from yudo.families import Family, rows
from yudo.families.family import Parameters
from yudo.families.rows import Weights
from yudo.families.special import Tails, log_one_minus_exp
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
    """log P(low < X ≤ high), from whichever tail loses no digits."""
    if not np.isfinite(high).any():
        return _tails(family, low, parameters)[1]
    if not np.isfinite(low).any():
        return _tails(family, high, parameters)[0]
    (below_low, above_low), (below_high, above_high) = _tails(family, low, parameters), _tails(family, high, parameters)
    upper = above_low < below_high
    outer, inner = np.where(upper, above_low, below_high), np.where(upper, above_high, below_low)
    return np.where(inner < outer, outer + log_one_minus_exp(inner - outer), -np.inf)


def log_window(family: Family, window: tuple[float, float], parameters: Parameters) -> Array:
    return log_probability(family, np.array([window[0]]), np.array([window[1]]), parameters)


def _tails(family: Family, x: Array, parameters: Parameters) -> Tails:
    finite = np.isfinite(x)
    if finite.all():
        return family.log_tails(x, *parameters)
    below, above = family.log_tails(np.where(finite, x, 0.0 if family.discrete else 0.5), *parameters)
    return (
        np.where(finite, below, np.where(x < 0, -np.inf, 0)),
        np.where(finite, above, np.where(x < 0, 0, -np.inf)),
    )


def columns(parameters: Array) -> list[Array]:
    """Rows of parameters, as the one column for each that a family's formulas take."""
    return [parameters[..., index, None] for index in range(parameters.shape[-1])]
