"""Profile likelihoods, and the intervals that they give."""

import math

import numpy as np
import scipy
from scipy.optimize import elementwise

from yudo.families import Family
from yudo.families.domains import REAL
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.inference.likelihood import columns, log_likelihood
from yudo.inference.maximise import Estimates, highest_nearby
from yudo.inference.starts import usual_start
from yudo.samples.sample import Array

# A profile still above the cut this many factors of e from the estimate never falls below it.
_NEVER = 36
# The same for a real parameter, in units of the scale.
_NEVER_IN_UNITS = 1e7


def drop_allowed(level: float) -> float:
    """Half the χ²₁ quantile."""
    return float(scipy.special.ndtri((1 + level) / 2) ** 2 / 2)


def profile(family: Family, batch: Batch, fixed: Fixed, estimate: Array, name: str, values: Array) -> Array:
    """The log-likelihood of one sample at each value of one parameter, with the others at their best."""
    held = family.domains[name].internal(values)[:, None]
    return highest_nearby(family, batch, {**fixed, name: held}, estimate[None])[0]


@np.errstate(all="ignore")
def profile_intervals(
    family: Family, batch: Batch, fixed: Fixed, estimates: Estimates, errors: Array, name: str, level: float = 0.95
) -> Array:
    """The ends for each sample, as (samples, 2): an end of the range if the profile stays high, NaN if unknown.

    `errors` are this parameter's standard errors, which only set the first step. Every sample must have a maximum.
    """
    column, domain = family.names.index(name), family.domains[name]
    count = len(estimates.parameters)
    # The two ends of every sample are searched for together.
    sample, side = np.tile(np.arange(count), 2), np.repeat([-1.0, 1.0], count)
    top = log_likelihood(family, batch, columns(estimates.parameters))[sample]
    drop = _drops(family, batch, fixed, estimates.parameters, column, level)[sample]
    nearby = _outermost_peaks(estimates, column, top - drop)
    estimate = nearby[:, column].copy()
    unit = family.unit(*columns(nearby))[:, 0] if domain is REAL else np.ones(2 * count)

    centre = domain.stretch(estimate)
    step = np.abs(domain.stretch(estimate + 1e-3 * errors[sample]) - centre) * 2e3
    step = np.where(step > 0, step if domain is REAL else np.minimum(step, 2), unit / 2)
    on_edge = domain.on_edge(estimate)
    outward = on_edge & ((centre > 0) == (side > 0))
    if on_edge.any():
        typical = domain.stretch(usual_start(family, batch, fixed, count)[sample, column])
        centre = np.where(on_edge, np.clip(centre, typical - 25, typical + 25), centre)
        step[on_edge] = 20

    def excess(distance: Array, rows: np.ndarray) -> Array:
        """Negative inside the interval, positive outside, and nearly straight."""
        held = domain.unstretch(centre[rows] + side[rows] * distance)[:, None]
        part, cut = batch.take(sample[rows]), top[rows] - drop[rows]
        height, solution = highest_nearby(family, part, {**fixed, name: held}, nearby[rows], cut)
        gap = np.sqrt(np.clip(top[rows] - height, 0, 1e4)) - np.sqrt(drop[rows])
        nearby[rows[gap < 0]] = solution[gap < 0]
        return gap

    inner, outer = np.zeros(2 * count), np.full(2 * count, np.nan)
    live = np.flatnonzero(~outward)
    if not family.regular:
        # An end of a uniform range cannot move inwards past a data value at all.
        blocked = excess(1e-9 * unit[live] + 4 * np.spacing(np.abs(centre[live])), live) > 50
        outer[live[blocked]], live = 0, live[~blocked]
    never = _NEVER_IN_UNITS * unit if domain is REAL else _NEVER + 25.0 * on_edge
    last_gap = -np.sqrt(drop)
    for _ in range(60):
        if not live.size:
            break
        distance = inner[live] + step[live]
        gap = excess(distance, live)
        # Far out the formulas run out of digits, so a profile that has levelled off is followed no further.
        far = distance > (100 * unit[live] if domain is REAL else 5 + 25 * on_edge[live])
        stride = np.log(distance / inner[live]) if domain is REAL else step[live]
        levelled = far & (gap < 0) & (gap - last_gap[live] < -0.01 * gap * stride)
        never[live[levelled]], last_gap[live[gap < 0]] = 0, gap[gap < 0]
        inner[live[gap < 0]], outer[live[gap >= 0]] = distance[gap < 0], distance[gap >= 0]
        step[live] = np.where(
            gap < 0, 2 * step[live] if domain is REAL else np.minimum(2 * step[live], 4), step[live] / 3
        )
        live = live[~(gap >= 0) & (inner[live] < never[live]) & (step[live] > 1e-4 * inner[live])]

    distance = np.where(outer == 0, 0, np.nan)
    rows = np.flatnonzero(outer > 0)
    if rows.size:
        root = elementwise.find_root(
            excess, (inner[rows], outer[rows]), args=(rows,), tolerances={"fatol": 1e-7, "xrtol": 1e-9}
        )
        distance[rows] = np.where((np.abs(root.f_x) < 1e-3) | (root.success & (not family.regular)), root.x, np.nan)
    ends = domain.unstretch(centre + side * distance)
    endless = outward | (inner >= never)
    ends[endless] = np.where(side < 0, domain.low, domain.high)[endless]
    return ends.reshape(2, count).T


def _outermost_peaks(estimates: Estimates, column: int, cut: Array) -> Array:
    """Where to search from, downwards and then upwards. The interval spans every peak that is above the cut."""
    if estimates.peaks is None:
        return np.tile(estimates.parameters, (2, 1))
    peaks, heights = estimates.peaks
    rows = np.arange(heights.shape[1])
    counts = heights > cut[: len(rows)]
    lowest = np.where(counts, peaks[..., column], np.inf).argmin(0)
    highest = np.where(counts, peaks[..., column], -np.inf).argmax(0)
    return np.vstack([peaks[lowest, rows], peaks[highest, rows]])


def _drops(family: Family, batch: Batch, fixed: Fixed, parameters: Array, column: int, level: float) -> Array:
    """How far the profile may fall. An end of a uniform range that sits on a data value is not χ²₁ but exponential.

    With exact values the drop used here makes the interval exact.
    """
    drops = np.full(len(parameters), drop_allowed(level))
    if not family.regular:
        seen = True if batch.weights is None else batch.weights > 0
        on_a_value = ((batch.x == parameters[:, column, None]) & seen).any(1)
        others = len(family.names) - len(fixed) - 1
        drops = np.where(on_a_value, -math.log(1 - level) * batch.n / (batch.n - others), drops)
    return drops
