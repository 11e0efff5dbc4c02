"""The batched maximiser. A single fit, a profile, a bootstrap and a simulation are all calls of `maximise`."""

from dataclasses import dataclass, replace
from enum import IntEnum

import numpy as np

from yudo.families import Family
from yudo.families.domains import FROM_ZERO, POSITIVE, REAL
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.inference.climb import Climb, climb, polish
from yudo.inference.likelihood import columns, log_likelihood
from yudo.inference.starts import as_rows, starts, usual_start
from yudo.inference.surface import Surface
from yudo.samples.sample import Array

# A climb that ends this many factors of e from its start may be on its way to infinity.
FAR = 6


class Status(IntEnum):
    INTERIOR = 0
    BOUNDARY = 1
    NO_MAXIMUM = 2
    NOT_IDENTIFIED = 3
    FAILED = 4


@dataclass(frozen=True)
class Estimates:
    """One row a sample. Where the status is not INTERIOR or BOUNDARY, `parameters` is only where the search ended."""

    parameters: Array
    status: np.ndarray
    # Every peak that was reached, as (starts, samples, parameters), with its height; None if there is only one.
    peaks: tuple[Array, Array] | None = None

    @property
    def found(self) -> np.ndarray:
        return self.status <= Status.BOUNDARY


def free_columns(family: Family, fixed: Fixed) -> list[int]:
    return [column for column, name in enumerate(family.names) if name not in fixed]


def _length(batch: Batch, fixed: Fixed) -> int:
    return max([len(batch), *(np.size(value) for value in fixed.values())])


@np.errstate(all="ignore")
def maximise(family: Family, batch: Batch, fixed: Fixed) -> Estimates:
    """The maximum-likelihood estimates of every sample. A fixed value is a number, or a column with a row a sample."""
    other = family.alternative
    if other and other.climbs_here and set(fixed) == set(family.given):
        estimates = maximise(other, batch, fixed)
        parameters = np.hstack(other.to_usual(*columns(estimates.parameters)))
        # The other parameters have edges that the usual ones only tend to.
        estimates.status[estimates.found & FROM_ZERO.on_edge(parameters / 1e10).any(1)] = Status.NO_MAXIMUM
        return replace(estimates, parameters=parameters)
    estimates = _by_formula(family, batch, fixed) or _by_climbing(family, batch, fixed)
    if not family.discrete and batch.plain:
        free, first, last = free_columns(family, fixed), estimates.parameters[:, 0], estimates.parameters[:, -1]
        if len(free) > 1:
            estimates.status[_constant_rows(batch.x, len(first))] = Status.NO_MAXIMUM
        elif free == [1] and family.regular and family.domains[family.names[0]] is REAL:
            # The values all equal the fixed location.
            estimates.status[_constant_rows(batch.x, len(first)) & (last < 1e-14 * np.abs(first))] = Status.NO_MAXIMUM
    return estimates


def _constant_rows(x: Array, length: int) -> np.ndarray:
    """Rounding can give equal values a variance of 1e-33, and so a maximum that is not there."""
    constant = x[:, 0] == x[:, -1]
    if constant.any():
        constant[constant] = np.ptp(x[constant], axis=-1) == 0
    return np.broadcast_to(constant, length)


def _by_formula(family: Family, batch: Batch, fixed: Fixed) -> Estimates | None:
    formula = family.closed_form(batch.x, batch.weights, fixed) if batch.plain else None
    if formula is None:
        return None
    parameters = as_rows(family, formula, fixed, _length(batch, fixed))
    status = np.zeros(len(parameters), dtype=np.int8)
    domains = list(family.domains.values())
    for column in free_columns(family, fixed):
        domain = domains[column]
        value = parameters[:, column] = domain.internal(parameters[:, column])
        if domain.folds:
            status[domain.on_edge(value)] = Status.BOUNDARY
        status[~((value > domain.low) & (value < np.inf))] = Status.NO_MAXIMUM
    if not family.regular:
        status[parameters[:, 0] >= parameters[:, 1]] = Status.NO_MAXIMUM
    return Estimates(parameters, status)


def _by_climbing(family: Family, batch: Batch, fixed: Fixed) -> Estimates:
    batch, length = batch.tabulated() if family.discrete else batch, _length(batch, fixed)
    candidates = starts(family, batch, fixed, length)
    surface = _surface_from(family, batch, fixed, candidates)
    top = climb(surface)
    on_edge = _move_on_to_edges(surface, top)
    status = _judge(surface, top)
    status[on_edge & (status == Status.INTERIOR)] = Status.BOUNDARY
    # Only a single small fit is ever printed with so many digits.
    if length == 1 and surface.summary is None and family.smooth and surface.free and batch.x.size < 10_000:
        polish(surface, top, np.flatnonzero(status == Status.INTERIOR))
    parameters = surface.parameters(top.u)
    estimates = Estimates(parameters, status)
    if len(candidates) > 1:
        estimates = _highest(estimates, top.value, spikes(family, batch, fixed, surface.start, parameters), length)
        if family.heavy_tailed:
            estimates.status[_tied(family, estimates)] = Status.NOT_IDENTIFIED
    if not family.smooth:
        _move_on_to_kinks(family, batch, estimates.parameters, fixed)
    return estimates


def spikes(family: Family, batch: Batch, fixed: Fixed, start: Array, end: Array) -> np.ndarray:
    """Which climbs, if they found no maximum, were on their way to a scale of 0 on a data value."""
    return (end[:, -1] < 1e-2 * start[:, -1]) & bool(family.heavy_tailed and batch.x.size and "scale" not in fixed)


def _highest(climbs: Estimates, values: Array, spiked: np.ndarray, length: int) -> Estimates:
    """A peak is no maximum if another climb passed it on the way to infinity. Only spikes do not count."""
    heights = np.where(climbs.found, values, -np.inf).reshape(-1, length)
    merits = np.where(climbs.found, values, np.where(spiked, -np.inf, values - 1e-6)).reshape(-1, length)
    best = merits.argmax(0) * length + np.arange(length)
    peaks = climbs.parameters.reshape(len(heights), length, -1), heights
    return Estimates(climbs.parameters[best], climbs.status[best], peaks)


def _tied(family: Family, estimates: Estimates) -> np.ndarray:
    """Symmetric data can have two peaks of one height."""
    assert estimates.peaks is not None
    (peaks, heights), column = estimates.peaks, family.names.index("location")
    apart = np.abs(peaks[..., column] - estimates.parameters[:, column]) > 0.05 * estimates.parameters[:, -1]
    return estimates.found & (apart & (heights > heights.max(0) - 1e-9)).any(0)


def _surface_from(family: Family, batch: Batch, fixed: Fixed, candidates: list[Array]) -> Surface:
    if len(candidates) > 1:
        batch = batch.take(np.tile(np.arange(len(batch)), len(candidates)))
    return Surface(family, batch, np.vstack(candidates), free_columns(family, fixed))


def _move_on_to_edges(surface: Surface, top: Climb) -> np.ndarray:
    """A climb ends very near a fold, but not on it. Put it there if that is no worse."""
    moved = np.zeros(len(surface), dtype=bool)
    for coordinate, column in enumerate(surface.free):
        domain = surface.domains[column]
        for fold in domain.folds:
            offset = top.u[:, coordinate] - fold
            # A probability's coordinate is periodic.
            near = np.flatnonzero(top.settled & (np.abs(np.sin(offset) if len(domain.folds) > 1 else offset) < 0.1))
            if near.size:
                u = top.u[near]
                u[:, coordinate] = fold
                value = surface.take(near).value(u)
                good = value >= top.value[near] - 1e-10 - 1e-14 * np.abs(value)
                top.u[near[good]], top.value[near[good]], moved[near[good]] = u[good], value[good], True
    return moved


def _move_on_to_kinks(family: Family, batch: Batch, parameters: Array, fixed: Fixed) -> None:
    """Likewise a maximum at a kink is exactly on a data value, or on the end of a class."""
    parts = (batch.x, batch.low, batch.high)
    kinks = np.hstack([np.broadcast_to(part, (len(parameters), part.shape[-1])) for part in parts])
    for column in free_columns(family, fixed):
        if family.names[column] in family.locations:
            moved = parameters.copy()
            nearest = np.abs(kinks - parameters[:, column, None]).argmin(1)
            moved[:, column] = kinks[np.arange(len(kinks)), nearest]
            close = np.abs(moved - parameters)[:, column] < 1e-6 * family.unit(*columns(parameters))[:, 0]
            close &= np.isfinite(log_likelihood(family, batch, columns(moved)))
            parameters[close] = moved[close]


def _judge(surface: Surface, top: Climb) -> np.ndarray:
    """A climb also settles on a ridge, and on a slope that flattens towards infinity. Neither is a maximum."""
    far = np.abs(top.u).max(1, initial=0) > FAR
    status = np.where(top.settled, Status.INTERIOR, np.where(far, Status.NO_MAXIMUM, Status.FAILED)).astype(np.int8)
    if not surface.free:
        return status
    flattest = top.curvatures[:, 0]
    doubtful = top.settled & (far | (flattest < 1e-2))
    if surface.summary is None:
        # Differences along a curved ridge show a little curvature that is not there.
        doubtful |= top.settled & (flattest < 1e-4 * top.curvatures[:, -1])
    # Along a ridge, rounding can keep a climb wandering.
    doubtful |= ~top.settled & np.isfinite(top.value) & (flattest < 1e-2)
    if not doubtful.any():
        return status
    loosest = np.abs(top.axes[:, :, 0]).argmax(1)
    for coordinate in range(len(surface.free)):
        rows = np.flatnonzero(doubtful & ((loosest == coordinate) | (not surface.family.smooth)))
        if rows.size:
            part = surface.take(rows)
            heights = _heights_beside(part, top.u[rows], coordinate)
            # Far out a formula has few digits left, and −inf beyond a flat place only means that it has none.
            slack = np.where(far[rows], 1e-5, 1e-7) + 1e-12 * np.abs(top.value[rows])
            high = heights > top.value[rows] - slack
            high |= np.isneginf(heights) & (flattest[rows] < 1e-2) & surface.family.smooth
            level = (high[0] & high[1]).astype(int) + (high[2] & high[3])
            status[rows[level > 0]] = Status.NO_MAXIMUM
            ridge = (level == 2) if surface.family.smooth else (level > 0)
            status[rows[ridge & ~far[rows]]] = Status.NOT_IDENTIFIED
    return status


def _heights_beside(surface: Surface, u: Array, coordinate: int) -> Array:
    """The profile at two points on each side, as one may be a mirror image in a fold."""
    distances = np.array([[-1], [-0.62], [0.62], [1]]) * (1 + np.abs(u[:, coordinate]) / 2)
    domain = surface.domains[surface.free[coordinate]]
    if domain is POSITIVE:
        distances = np.where(np.abs(u).max(1) > FAR, np.array([[-1], [-0.62], [0.62], [1]]), distances)
    elif domain is not REAL:
        distances = np.array([[-0.5], [-0.31], [0.31], [0.5]]) * np.ones(len(u))
    if not surface.family.regular:
        # An end of the support can be free within a short stretch only.
        widths = surface.family.unit(*columns(surface.parameters(u))) / surface.unit
        distances = np.array([[-0.02], [-0.012], [0.012], [0.02]]) * widths[:, 0]
    repeated = np.tile(np.arange(len(u)), 4)
    probes = u[repeated]
    probes[:, coordinate] += distances.ravel()
    return climb(surface.take(repeated).holding(coordinate, probes)).value.reshape(4, -1)


@np.errstate(all="ignore")
def highest_nearby(
    family: Family, batch: Batch, fixed: Fixed, nearby: Array, enough: Array | float = np.inf
) -> tuple[Array, Array]:
    """The highest log-likelihood, and where it is, for profiles. NaN where the search did not settle.

    A supremum that is approached at infinity is as good as a maximum here. `nearby` has a neighbour's solution.
    A search that did not settle still counts if it rose above `enough`, and its height is then a lower bound.
    """
    length = _length(batch, fixed)
    if len(fixed) == len(family.names):
        parameters = as_rows(family, columns(nearby), fixed, length)
        return log_likelihood(family, batch, columns(parameters)), parameters
    formula = _by_formula(family, batch, fixed)
    if formula is not None:
        return Surface(family, batch, formula.parameters, []).value(np.empty((length, 0))), formula.parameters
    usual, warm = usual_start(family, batch, fixed, length), as_rows(family, columns(nearby), fixed, length)
    for column, domain in enumerate(family.domains.values()):
        warm[:, column] = np.where(domain.on_edge(warm[:, column]), usual[:, column], warm[:, column])
    surface = _surface_from(family, batch, fixed, [warm, usual])
    if not family.heavy_tailed and not batch.truncated:
        heights = surface.value(np.zeros((2 * length, len(surface.free)))).reshape(2, -1)
        surface = surface.take(heights.argmax(0) * length + np.arange(length))
    top = climb(surface)
    heights, parameters, known = top.value, surface.parameters(top.u), top.settled.copy()
    if (rows := np.flatnonzero(~known & np.isfinite(heights))).size:
        # A long climb outgrows the units of its start. A second one shows whether anything was left to gain.
        again = Surface(family, batch.take(rows % length), parameters[rows], surface.free)
        top = climb(again)
        known[rows] = top.settled | (np.abs(top.value - heights[rows]) < 1e-5)
        higher = top.value > heights[rows]
        heights[rows[higher]], parameters[rows[higher]] = top.value[higher], again.parameters(top.u)[higher]
    known = (known | np.isneginf(heights)).reshape(-1, length)
    ranked = np.where(known | ~known.any(0), heights.reshape(-1, length), -np.inf)
    best = ranked.argmax(0) * length + np.arange(length)
    return np.where(known.ravel()[best] | (heights[best] > enough), heights[best], np.nan), parameters[best]
