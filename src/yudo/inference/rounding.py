"""Measurements that were rounded. A test of fit that ignored the rounding would reject true models."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from yudo.errors import YudoError
from yudo.families import Family, rows
from yudo.inference.batch import Batch
from yudo.inference.fit import Fit, fit_sample
from yudo.inference.scheme import Scheme, scheme_of
from yudo.samples.sample import Array, Classes, Sample


@dataclass(frozen=True)
class Rounding:
    """To `anchor` plus a whole number of `unit`. A unit of 0 is no rounding."""

    unit: float = 0.0
    anchor: float = 0.0

    def nearest(self, x: Array) -> Array:
        return self.anchor + self.unit * np.round((x - self.anchor) / self.unit) if self.unit else x

    def recorded(self, batch: Batch, family: Family) -> Batch:
        """A value that rounds to an end of the support is kept inside it, where it can be fitted."""
        if not self.unit:
            return batch
        least, most = family.support
        return replace(batch, x=np.clip(self.nearest(batch.x), least + self.unit / 4, most - self.unit / 4))

    def halfway(self, ends: Array, towards: Callable[[Array], Array]) -> Array:
        """The next points, downwards or upwards, that are halfway between two rounded values."""
        first = self.anchor + self.unit / 2
        return first + self.unit * towards(np.round((ends - first) / self.unit, 5))


def rounding_of(batch: Batch) -> Rounding:
    """The step to which tied measurements were evidently rounded."""
    distinct = np.unique(batch.x)
    if len(distinct) < 2 or len(distinct) == rows.size(batch.x, batch.weights)[0, 0]:
        return Rounding()
    spread = distinct[-1] - distinct[0]
    for unit in np.outer(10.0 ** (math.floor(math.log10(spread)) - np.arange(7)), [5, 2.5, 2, 1]).ravel():
        steps = (distinct - distinct[0]) / unit
        if unit <= spread and np.allclose(steps, np.round(steps), rtol=0, atol=1e-5):
            return Rounding(float(unit), float(distinct[0]))
    return Rounding()


def with_ends_halfway(fit: Fit, scheme: Scheme, rounding: Rounding) -> tuple[Fit, Scheme]:
    """The fit to data that mean the same whether they were rounded before or after being censored or truncated.

    Beside whole numbers, ">12" may start at 12 or at 12.5. Joined with the 12s, it starts at 11.5 either way.
    Likewise the values on an end of the observed range are left out. Where that cannot be done, nothing changes.
    """
    batch = fit.batch
    if batch.plain or not rounding.unit:
        return fit, scheme
    low, high = rounding.halfway(batch.low[0], np.floor), rounding.halfway(batch.high[0], np.ceil)
    first, last = (
        float(rounding.halfway(np.array(end), towards))
        for end, towards in zip(batch.window, (np.ceil, np.floor), strict=True)
    )
    # A class at an end of the observed range may hold some of the values that would be left out.
    first, last = batch.window[0] if np.any(low < first) else first, batch.window[1] if np.any(high > last) else last
    x, weights = batch.x[0], np.ones(batch.x.size) if batch.weights is None else batch.weights[0]
    order = np.argsort(low)
    low, high, counts = low[order], high[order], batch.class_weights[0, order]
    joins = Scheme(low, high).class_of(x)
    exact = (first <= x) & (x <= last) & (joins == len(low))
    open_ends = np.zeros(len(low), dtype=bool)
    classes = Classes(low, high, open_ends, open_ends, counts + np.bincount(joins, weights, len(low) + 1)[:-1])
    sample = Sample(x[exact], weights[exact], classes, first, last)
    moved = scheme_of(sample, fit.family, fit.fixed)
    try:
        return (fit_sample(sample, fit.family, fit.fixed), moved) if moved and exact.any() else (fit, scheme)
    except YudoError:
        return fit, scheme
