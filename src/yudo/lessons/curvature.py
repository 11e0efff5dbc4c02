"""The curvature of log-likelihoods: against n, and observed against expected."""

from typing import Any

import numpy as np

from yudo.families import FAMILIES
from yudo.families.streams import stream
from yudo.inference.batch import Batch
from yudo.inference.fit import fit_sample
from yudo.inference.information import covariance
from yudo.inference.maximise import maximise
from yudo.samples import Array, Sample

_MEAN, _SIZES, _N = 2.0, (3, 12, 48), 10
_EXPLORED = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32, 40, 48, 64, 80, 100, 128, 192, 300, 400)


def compute(seed: int, replicates: int) -> dict[str, Any]:
    count = min(replicates, 2000)
    return {
        "mean": _MEAN,
        "sharpening": [_sharpening(n, np.linspace(0.1, 2.4, 231) * _MEAN) for n in _SIZES],
        "explored": [_sharpening(n, _near_the_peak(n)) for n in _EXPLORED],
        "score": _score(seed, replicates),
        "n": _N,
        "samples": count,
        "normal": _two_informations(seed, count, "normal", (0.0, 1.0), {"sd": 1.0}),
        "poisson": _two_informations(seed, count, "poisson", (_MEAN,), {}),
        "cauchy": _two_informations(seed, count, "cauchy", (0.0, 1.0), {"scale": 1.0}),
    }


def _near_the_peak(n: int) -> Array:
    """Further to the right, where the log-likelihood falls more slowly."""
    se = (_MEAN / n) ** 0.5
    return np.linspace(max(_MEAN - 3.5 * se, _MEAN / 40), _MEAN + 4.5 * se, 81)


def _sharpening(n: int, means: Array) -> dict[str, Any]:
    """Poisson samples that share their mean."""
    fit = fit_sample(Sample(np.array([_MEAN]), np.array([float(n)])), "poisson")
    information = 1 / fit.covariance[0, 0]
    return {
        "n": n,
        "information": information,
        "se": fit.se["mean"],
        "means": means,
        "relative": fit.grid(mean=means) - fit.loglik,
        "quadratic": -information * (means - _MEAN) ** 2 / 2,
        "profile": fit.interval("mean"),
        "wald": fit.wald("mean"),
    }


def _score(seed: int, replicates: int) -> dict[str, Any]:
    """The Poisson score at the true mean, over many samples."""
    score = stream(seed, "scores").poisson(_MEAN * _N, replicates) / _MEAN - _N
    squares = score**2
    return {
        "replicates": replicates,
        "mean": score.mean(),
        "mean_square": squares.mean(),
        "mcse": {"mean": score.std() / replicates**0.5, "mean_square": squares.std() / replicates**0.5},
        "expected": _N / _MEAN,
    }


def _two_informations(
    seed: int, count: int, name: str, true: tuple[float, ...], fixed: dict[str, float]
) -> dict[str, Any]:
    family = FAMILIES[name]
    batch = Batch(family.draw(stream(seed, f"informations {name}"), (count, _N), *true).astype(float))
    estimates = maximise(family, batch, fixed).parameters
    observed = 1 / covariance(family, batch, estimates, fixed)[:, 0, 0]
    expected = _N / {"normal": np.ones(count), "poisson": estimates[:, 0], "cauchy": np.full(count, 2.0)}[name]
    ratios = observed / expected
    counts, edges = np.histogram(ratios, np.linspace(0, 2.5, 41))
    return {
        "estimate": estimates[0, 0],
        "observed": observed[0],
        "expected": expected[0],
        "ratio_range": np.nanquantile(ratios, [0.05, 0.95]),
        "histogram": {"edges": edges, "shares": counts / count},
    }
