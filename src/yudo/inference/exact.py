"""Intervals whose coverage does not rest on a large sample."""

import math
from dataclasses import dataclass

import numpy as np
import scipy

from yudo.families import Family, rows
from yudo.families.family import Fixed
from yudo.inference.batch import Batch
from yudo.samples.sample import Array

# One more event, at one end of an interval.
_LOWER, _UPPER = np.eye(2)


@dataclass(frozen=True)
class ExactInterval:
    method: str
    ends: Array  # (samples, 2)


@np.errstate(all="ignore")
def exact_intervals(
    family: Family, batch: Batch, fixed: Fixed, parameters: Array, level: float = 0.95
) -> dict[str, ExactInterval]:
    """By parameter, where one exists. They need exact, untruncated values."""
    if not batch.plain:
        return {}
    n, total = batch.n[:, None], rows.total(batch.x, batch.weights)
    tails = np.array([1 - level, 1 + level]) / 2
    estimate = {name: parameters[:, [column]] for column, name in enumerate(family.names)}
    found: dict[str, ExactInterval] = {}
    match family.name:
        case "bernoulli" | "binomial":
            failures = n * fixed.get("trials", 1) - total
            found["p"] = ExactInterval("Clopper–Pearson", _beta_ends(total + _UPPER, failures + _LOWER, tails))
        case "geometric":
            found["p"] = ExactInterval("beta", _beta_ends(n, total + _LOWER, tails))
        case "poisson":
            found["mean"] = ExactInterval(
                "Garwood", np.nan_to_num(scipy.special.gammaincinv(total + _UPPER, tails)) / n
            )
        case "exponential":
            found["rate"] = ExactInterval("χ²", scipy.special.gammaincinv(n, tails) / total)
        case "gamma" if "shape" in fixed:
            found["rate"] = ExactInterval("χ²", scipy.special.gammaincinv(n * fixed["shape"], tails) / total)
        case "weibull" if "shape" in fixed:
            ends = estimate["scale"] * (n / scipy.special.gammaincinv(n, tails[::-1])) ** (1 / fixed["shape"])
            found["scale"] = ExactInterval("χ²", ends)
        case "normal" | "lognormal":
            (mean_name, mean), (sd_name, sd) = estimate.items()
            df = n - (mean_name not in fixed)
            if sd_name in fixed:
                found[mean_name] = ExactInterval("z", mean + scipy.special.ndtri(tails) * sd / np.sqrt(n))
            else:
                found[mean_name] = ExactInterval("t", mean + scipy.special.stdtrit(df, tails) * sd / np.sqrt(df))
            found[sd_name] = ExactInterval("χ²", sd * np.sqrt(n / (2 * scipy.special.gammaincinv(df / 2, tails[::-1]))))
        case "uniform":
            low, high = estimate.values()
            margin = (high - low) * np.expm1(-math.log(1 - level) / (n - (not fixed)))
            found["low"] = ExactInterval("beta", np.hstack([low - margin, low]))
            found["high"] = ExactInterval("beta", np.hstack([high, high + margin]))
    return {name: interval for name, interval in found.items() if name not in fixed}


def _beta_ends(a: Array, b: Array, tails: Array) -> Array:
    return np.where(a == 0, 0, np.where(b == 0, 1, scipy.special.betaincinv(a, b, tails)))
