"""A Cauchy likelihood with its scale fixed, which can have a peak for each cluster of values."""

from typing import Any

import numpy as np

from yudo.inference.climb import climb
from yudo.inference.fit import fit_sample
from yudo.inference.surface import Surface
from yudo.lessons.common import exact_values
from yudo.samples import Sample

_MOST_VALUES = 30


def compute(seed: int, **reading: Any) -> dict[str, Any]:
    x = np.sort(exact_values(**reading))
    if len(x) > _MOST_VALUES:
        return {"peaks": None}
    fit = fit_sample(Sample(x), "cauchy", {"scale": 1})
    # Every peak is within one scale of a value.
    margin = np.ptp(x) / 8 + 2
    grid = np.union1d(
        np.linspace(x[0] - margin, x[-1] + margin, 400), (x[:, None] + np.linspace(-1.5, 1.5, 151)).round(6)
    )
    heights = fit.grid(location=grid)
    tops = np.flatnonzero((heights[1:-1] > heights[:-2]) & (heights[1:-1] >= heights[2:])) + 1
    if len(tops) < 2:
        return {"peaks": None}
    from_median = Surface(fit.family, fit.batch, np.array([[np.median(x), 1]]), [0])
    reached = climb(from_median)
    return {
        "peaks": {
            "values": x,
            "count": len(tops),
            "median": np.median(x),
            "best": fit.estimate["location"],
            "loglik": fit.loglik,
            "reached": from_median.parameters(reached.u)[0, 0],
            "reached_loglik": reached.value[0],
            "misled": reached.value[0] < fit.loglik - 1e-6,
            "curve": {"location": grid, "loglik": heights},
        }
    }
