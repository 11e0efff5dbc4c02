"""Tests of fit that allow for the parameters having been estimated."""

from dataclasses import dataclass, replace

import numpy as np
import scipy

from yudo.families import Family, rows
from yudo.inference.batch import Batch
from yudo.inference.bootstrap import MOST_VALUES, NoBootstrap, refitted
from yudo.inference.fit import Fit
from yudo.inference.likelihood import columns
from yudo.inference.maximise import maximise
from yudo.inference.rounding import Rounding, rounding_of, with_ends_halfway
from yudo.inference.scheme import Scheme, distribution_function, probabilities, scheme_of
from yudo.samples.sample import Array

LEAST_EXPECTED = 5
_MOST_CELLS = 200
_GROUPS_FOR_LARGE_SAMPLES = 30


@dataclass(frozen=True)
class Cells:
    """Classes (low, high] that cover every value that could have been seen."""

    low: Array
    high: Array
    observed: Array
    expected: Array


@dataclass(frozen=True)
class Goodness:
    """`method` is "chi-square", "grouped" (χ² after grouping a large sample), "bootstrap" (Kolmogorov–Smirnov), or why
    there is no p-value: "censored", "too few classes", "no resamples".
    """

    method: str
    statistic: float | None = None
    p_value: float | None = None
    df: int | None = None
    cells: Cells | None = None
    resamples: int | None = None


@np.errstate(all="ignore")
def goodness_of_fit(fit: Fit, resamples: int = 999, seed: int = 1) -> Goodness:
    scheme = scheme_of(fit.sample, fit.family, fit.fixed)
    if scheme is None:
        return Goodness("censored")
    if fit.family.discrete or scheme.grouped:
        return _chi_square("chi-square", natural_cells(fit, scheme), len(fit.free) - _parameters_on_edge(fit))
    large, rounding = fit.n > MOST_VALUES, rounding_of(fit.batch)
    fit, scheme = with_ends_halfway(fit, scheme, rounding)
    if large:
        return _after_grouping(fit, scheme, rounding)
    try:
        return _by_bootstrap(fit, scheme, rounding, resamples, seed)
    except NoBootstrap:
        return Goodness("no resamples")


def _parameters_on_edge(fit: Fit) -> int:
    """A parameter on its edge did not adapt to the data. The beta-binomial's a and b reach theirs as one."""
    return len(fit.alternative.on_edge) if fit.alternative else len(fit.on_edge)


def natural_cells(fit: Fit, scheme: Scheme) -> Cells:
    """A cell for each count and each class of the data. The first and the last take in the whole tails."""
    cuts = np.concatenate([scheme.low, scheme.high])
    if fit.batch.x.size:
        least, most = fit.batch.x.min(), fit.batch.x.max()
        # A long range gets wider cells. Some stay narrow at its start, in case one outlier has made it long.
        span = most - least + 1
        steps = np.concatenate([np.linspace(0, span, _MOST_CELLS + 1), np.geomspace(1, span, _MOST_CELLS)])
        values = least - 1 + np.unique(np.round(steps))
        inside_a_class = (scheme.class_of(values) < len(scheme.low)) & ~np.isin(values, scheme.high)
        cuts = np.concatenate([cuts, values[~inside_a_class]])
    top = fit.family.highest(fit.fixed)
    return cells_between(fit.family, fit.batch, fit.parameters, cuts[(cuts >= fit.family.support[0]) & (cuts < top)])


def cells_between(family: Family, batch: Batch, parameters: Array, cuts: Array) -> Cells:
    cuts = np.unique(cuts[(batch.window[0] < cuts) & (cuts < batch.window[1])])
    low, high = np.append(batch.window[0], cuts), np.append(cuts, batch.window[1])
    weights = None if batch.weights is None else batch.weights[0]
    observed = np.bincount(np.searchsorted(cuts, batch.x[0]), weights, len(low)).astype(float)
    observed += np.bincount(np.searchsorted(cuts, batch.high[0]), batch.class_weights[0], len(low))
    return Cells(low, high, observed, batch.n[0] * probabilities(family, list(parameters), low, high, batch.window))


def pooled(cells: Cells) -> Cells:
    """Neighbours are joined, from each tail towards the mode, until every cell expects enough."""

    def ends_of_runs(expected: Array) -> list[int]:
        ends, run = [], 0.0
        for index, amount in enumerate(expected, 1):
            run += amount
            if run >= LEAST_EXPECTED:
                ends.append(index)
                run = 0
        return ends

    mode, count = int(cells.expected.argmax()), len(cells.low)
    left, right = ends_of_runs(cells.expected[:mode]), ends_of_runs(cells.expected[:mode:-1])
    if cells.expected[(left or [0])[-1] : count - (right or [0])[-1]].sum() < LEAST_EXPECTED:
        del (right or left)[-1:]
    firsts = np.array([0, *left, *(count - end for end in reversed(right))])
    lasts = np.append(firsts[1:], count) - 1
    sums = (np.add.reduceat(amounts, firsts) for amounts in (cells.observed, cells.expected))
    return Cells(cells.low[firsts], cells.high[lasts], *sums)


def _chi_square(method: str, cells: Cells, estimated: int) -> Goodness:
    cells = pooled(cells)
    df = len(cells.low) - 1 - estimated
    if df < 1:
        return Goodness("too few classes", cells=cells)
    statistic = float(np.sum((cells.observed - cells.expected) ** 2 / cells.expected))
    return Goodness(method, statistic, float(scipy.special.chdtrc(df, statistic)), df, cells)


def _after_grouping(fit: Fit, scheme: Scheme, rounding: Rounding) -> Goodness:
    """The family is refitted to the groups, without which the statistic would not be χ²."""
    batch = fit.batch
    shares = np.linspace(0, 1, _GROUPS_FOR_LARGE_SAMPLES + 1)[1:-1]
    cuts = np.hstack(rows.quantiles(batch.x, batch.weights, *shares))[0] + rounding.unit / 2
    cuts = np.concatenate([cuts[scheme.class_of(cuts) == len(scheme.low)], scheme.low, scheme.high])
    cuts = cuts[(fit.family.support[0] < cuts) & (cuts < fit.family.support[1])]
    cells = cells_between(fit.family, batch, fit.parameters, cuts)
    grouped = replace(
        batch,
        x=np.empty((1, 0)),
        weights=None,
        low=cells.low[None],
        high=cells.high[None],
        class_weights=cells.observed[None],
    )
    refit = maximise(fit.family, grouped, fit.fixed)
    parameters = refit.parameters[0] if refit.found[0] else fit.parameters
    return _chi_square("grouped", cells_between(fit.family, batch, parameters, cuts), len(fit.free) - len(fit.on_edge))


def _by_bootstrap(fit: Fit, scheme: Scheme, rounding: Rounding, resamples: int, seed: int) -> Goodness:
    observed = float(_distance(fit.family, fit.batch, fit.parameters[None], rounding)[0])
    distances = [
        _distance(fit.family, batch, estimates.parameters, rounding)[estimates.found]
        for batch, estimates in refitted(fit, scheme, resamples, seed, rounding)
    ]
    # The observed sample has a maximum, so it is compared with the resamples that have one.
    compared = np.concatenate(distances)
    # With two values and two parameters every sample has the same distance.
    if len(compared) < resamples / 2 or np.ptp(compared) < 1e-6:
        return Goodness("no resamples")
    p_value = (1 + int(np.sum(compared >= observed - 1e-9))) / (1 + len(compared))
    return Goodness("bootstrap", observed, p_value, resamples=len(compared))


def _distance(family: Family, batch: Batch, parameters: Array, rounding: Rounding) -> Array:
    """The largest gap between the sample's distribution function and the fitted one, where the former is known."""
    length, unit, x = len(parameters), rounding.unit, rounding.nearest(batch.x)

    def joined(exact: Array, classes: Array) -> Array:
        return np.hstack([np.broadcast_to(part, (length, part.shape[-1])) for part in (exact, classes)])

    def fitted(x: Array) -> Array:
        return distribution_function(family, columns(parameters), x, batch.window)

    above = fitted(joined(x + unit / 2, batch.high))
    below = fitted(joined(x - unit / 2, batch.low)) if unit or batch.low.size else above
    weights = joined(np.ones_like(batch.x) if batch.weights is None else batch.weights, batch.class_weights)
    order = np.argsort(below + above, axis=-1)
    below, above, weights = (np.take_along_axis(array, order, -1) for array in (below, above, weights))
    shares = weights / weights.sum(-1, keepdims=True)
    after = shares.cumsum(-1)
    return np.where(weights > 0, np.maximum(after - above, below - (after - shares)), 0).max(-1)
