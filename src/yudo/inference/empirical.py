"""What the data say about their distribution without any family."""

import numpy as np

from yudo.inference.batch import Batch
from yudo.samples.sample import Array


def _weights(batch: Batch) -> Array:
    return np.ones(batch.x.size) if batch.weights is None else batch.weights[0]


def only_right_censored(batch: Batch) -> bool:
    return bool(batch.low.size and batch.x.size and np.all(batch.high >= batch.window[1]))


def kaplan_meier(batch: Batch) -> tuple[Array, Array]:
    """The times of the events, and the survival just after each. A value censored at t is still at risk at t."""
    times, index = np.unique(batch.x[0], return_inverse=True)
    events = np.bincount(index, _weights(batch))
    censored_before = _count_up_to(batch.low[0], batch.class_weights[0], times, "left")
    at_risk = batch.n[0] - (np.cumsum(events) - events) - censored_before
    return times, np.cumprod(1 - events / at_risk)


def distribution_bounds(batch: Batch, x: Array) -> tuple[Array, Array]:
    """The share of observations that are surely at most x, and the share that may be."""
    exact = _count_up_to(batch.x[0], _weights(batch), x, "right")
    surely = _count_up_to(batch.high[0], batch.class_weights[0], x, "right")
    maybe = _count_up_to(batch.low[0], batch.class_weights[0], x, "left")
    return (exact + surely) / batch.n[0], (exact + maybe) / batch.n[0]


def _count_up_to(values: Array, weights: Array, limits: Array, side: str) -> Array:
    order = np.argsort(values)
    position = np.searchsorted(values[order], limits, "left" if side == "left" else "right")
    return np.append(0, np.cumsum(weights[order]))[position]
