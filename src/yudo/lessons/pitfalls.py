"""Two made-up samples: one with its maximum on the boundary, and one with none."""

from typing import Any

import numpy as np

from yudo.families import FAMILIES, rows
from yudo.inference.fit import fit_sample
from yudo.lessons.caries_search import ridge
from yudo.samples import Sample


def compute(seed: int, replicates: int) -> dict[str, Any]:
    values, counts = np.arange(5.0), np.array([1.0, 4, 9, 5, 1])
    fit = fit_sample(Sample(values, counts), "nbinom")
    mean, variance = rows.mean_and_variance(values[None], counts[None])
    equal, sds = np.full(5, 4.0), np.geomspace(1e-4, 10, 51)
    return {
        "boundary": {
            "values": values,
            "counts": counts,
            "mean": mean.item(),
            "variance": variance.item(),
            "size_from": fit.interval("size")[0],
            "ridge": ridge(fit, np.geomspace(1, 1e4, 61)),
        },
        "none": {
            "values": equal,
            "sds": sds,
            "loglik": FAMILIES["normal"].log_density(equal, equal[0], sds[:, None]).sum(1),
        },
    }
