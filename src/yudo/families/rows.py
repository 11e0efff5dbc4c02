"""Weighted summaries of many samples at once. Each row is a sample; each result is a column."""

import numpy as np

from yudo.samples.sample import Array

type Weights = Array | None

# Shorter rows are sorted in less time than it takes to partition them.
_SORTED_FASTER = 300


def total(terms: Array, weights: Weights = None) -> Array:
    # einsum is several times faster than sum() over short rows, and unlike BLAS gives the same bits on any cores.
    if weights is None:
        return np.einsum("...i->...", terms)[..., None]
    return dot(terms, weights)


def dot(first: Array, second: Array) -> Array:
    return np.einsum("...i,...i->...", first, second)[..., None]


def size(x: Array, weights: Weights) -> Array:
    return np.full((len(x), 1), float(x.shape[-1])) if weights is None else total(weights)


def mean(x: Array, weights: Weights = None) -> Array:
    return total(x) / x.shape[-1] if weights is None else dot(x, weights) / total(weights)


def mean_and_variance(x: Array, weights: Weights = None) -> tuple[Array, Array]:
    """The variance divides by n."""
    centre = mean(x, weights)
    deviations = x - centre
    squares = dot(deviations, deviations if weights is None else deviations * weights)
    return centre, squares / size(x, weights)


def median(x: Array, weights: Weights = None) -> Array:
    """The middle value, or the midpoint of the middle two."""
    if weights is not None:
        below, above = quantiles(x, weights, 0.5 - 1e-13, 0.5 + 1e-13)
        return (below + above) / 2
    n = x.shape[-1]
    if n < _SORTED_FASTER:
        return median_of_sorted(np.sort(x, axis=-1))
    halves = np.partition(x, n // 2, axis=-1)
    return (halves[..., : (n + 1) // 2].max(-1, keepdims=True) + halves[..., n // 2, None]) / 2


def median_of_sorted(ordered: Array) -> Array:
    n = ordered.shape[-1]
    return (ordered[..., (n - 1) // 2, None] + ordered[..., n // 2, None]) / 2


def quantiles(x: Array, weights: Weights, *shares: float) -> list[Array]:
    """For each share, the first value in order at which the running weight reaches it."""
    if weights is None:
        ordered, n = np.sort(x, axis=-1), x.shape[-1]
        return [ordered[:, min(int(share * n), n - 1), None] for share in shares]
    x, weights = np.broadcast_arrays(x, weights)
    order = np.argsort(x, axis=-1)
    ordered, running = np.take_along_axis(x, order, -1), np.take_along_axis(weights, order, -1).cumsum(-1)
    positions = ((running < share * running[:, -1:]).sum(-1, keepdims=True) for share in shares)
    return [np.take_along_axis(ordered, position, -1) for position in positions]


def extremes(x: Array, weights: Weights = None) -> tuple[Array, Array]:
    if weights is None:
        return x.min(-1, keepdims=True), x.max(-1, keepdims=True)
    seen = weights > 0
    return np.where(seen, x, np.inf).min(-1, keepdims=True), np.where(seen, x, -np.inf).max(-1, keepdims=True)
