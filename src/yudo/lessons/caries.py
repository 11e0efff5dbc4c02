"""A frequency table with an open last class, fitted by the negative binomial and the Poisson."""

import math
from dataclasses import asdict
from typing import Any

import numpy as np
from scipy import special

from yudo.errors import YudoError
from yudo.families import FAMILIES, rows
from yudo.inference.batch import Batch
from yudo.inference.binding import bind
from yudo.inference.fit import Fit
from yudo.inference.goodness import Cells, goodness_of_fit, natural_cells
from yudo.inference.likelihood import log_likelihood
from yudo.inference.scheme import scheme_of
from yudo.lessons.common import fit_if_possible, round_step, surface
from yudo.samples import Array, read_sample

_MOST_ROWS = 40


def compute(seed: int, **reading: Any) -> dict[str, Any]:
    sample = read_sample(**reading)
    batch, scheme = bind(sample, FAMILIES["poisson"], {}), scheme_of(sample, FAMILIES["poisson"], {})
    if scheme is None:
        raise YudoError(f"{sample.source.name}: this lesson needs a frequency table, whose classes do not overlap.")
    mean, variance = (value.item() for value in rows.mean_and_variance(*batch.stand_ins(FAMILIES["poisson"], {})))
    poisson, nbinom = (fit_if_possible(sample, family) for family in ("poisson", "nbinom"))
    cells = poisson and natural_cells(poisson, scheme)
    last_is_open = bool(np.isinf(batch.high).any())
    interior = nbinom if nbinom and nbinom.status == "interior" else None
    # The listings' likelihood knows single counts and one open class.
    listable = batch.low.size == last_is_open and 0 < batch.x.size <= _MOST_ROWS
    moments = nbinom and nbinom.moments
    return {
        "n": sample.n,
        "missing": sample.missing,
        "table": _table(cells) if cells and len(cells.low) <= _MOST_ROWS else None,
        "open": {"from": batch.low.max() + 1, "count": batch.class_weights[np.isinf(batch.high)].sum()}
        if last_is_open
        else None,
        "listed": _as_lists(batch.x, batch.weights) if listable else None,
        "grouped": batch.low.size > last_is_open,
        "mean": mean,
        "variance": variance,
        "moments": nbinom and moments and moments | {"loglik": _heights(nbinom, moments["size"], moments["p"]).item()},
        "poisson": poisson and _model(poisson),
        "nbinom": nbinom and _model(nbinom),
        "interior": interior and {"surface": _surface(interior), "information": _information(interior)},
        "classes": cells and len(cells.low) <= _MOST_ROWS and _as_classes(batch),
        "ratio_test": poisson and nbinom and _ratio_test(poisson, nbinom),
    }


def _as_lists(x: Array, weights: Array | None) -> dict[str, Array]:
    return {"values": x[0], "counts": np.ones(x.size) if weights is None else weights[0]}


def _table(cells: Cells) -> dict[str, Any]:
    """With the name of each cell, for the chapter's tables and its figure."""

    def name(first: float, last: float) -> str:
        return f"{first:.0f}+" if np.isinf(last) else f"{last:.0f}" if first == last else f"{first:.0f}–{last:.0f}"

    return asdict(cells) | {"names": list(map(name, np.maximum(cells.low + 1, 0), cells.high))}


def _as_classes(batch: Batch) -> dict[str, Array]:
    """Every observation as a class (low, high], which is how the likelihood sees it."""
    x, counts = _as_lists(batch.x, batch.weights).values()
    values, places = np.unique(x, return_inverse=True)
    return {
        "low": np.append(values - 1, batch.low),
        "high": np.append(values, batch.high),
        "counts": np.append(np.bincount(places, counts), batch.class_weights),
    }


def _model(fit: Fit) -> dict[str, Any]:
    scheme = scheme_of(fit.sample, fit.family, {})
    assert scheme is not None
    return {
        "status": fit.status,
        "estimate": fit.estimate,
        "se": fit.se,
        "parameters": len(fit.free),
        "loglik": fit.loglik,
        "aic": fit.aic,
        "bic": fit.bic,
        "expected": natural_cells(fit, scheme).expected,
        "goodness": asdict(goodness_of_fit(fit)),
    }


def _heights(fit: Fit, size: Any, p: Any) -> Array:
    size, p = np.broadcast_arrays(size, p)
    return log_likelihood(fit.family, fit.batch, [size.reshape(-1, 1), (size * (1 - p) / p).reshape(-1, 1)]).reshape(
        size.shape
    )


def _surface(fit: Fit) -> dict[str, Any]:
    """Over round ranges of p and the size that hold both estimates."""
    estimates = [fit.estimate, *([fit.moments] if fit.moments else [])]
    sizes, ps = ([estimate[name] for estimate in estimates] for name in ("size", "p"))
    step = round_step(min(sizes) / 5)
    size = np.linspace(step * math.floor(0.4 * min(sizes) / step), step * math.ceil(1.3 * max(sizes) / step), 81)
    on_the_ridge = size[[0, -1]] / (size[[0, -1]] + fit.estimate["mean"])
    step = round_step(np.ptp(on_the_ridge) / 3)
    low = min(round(on_the_ridge[0] / step), math.floor(min(ps) / step - 0.3)) * step
    high = math.ceil(max(on_the_ridge[1], *ps) / step) * step
    p = np.linspace(max(low, min(ps) / 4), min(high, 1 - (1 - max(ps)) / 4), 121)
    return surface(p, size, _heights(fit, size[None], p[:, None]), fit.loglik)


def _information(fit: Fit) -> dict[str, Any]:
    """In the size and p, which is how the chapters write the family."""
    size, mean = fit.parameters
    jacobian = np.array([[1, 0], [mean, -size]]) / np.array([[1], [(size + mean) ** 2]])
    covariance = jacobian @ fit.covariance @ jacobian.T
    information, errors = np.linalg.inv(covariance), np.sqrt(np.diag(covariance))
    return {
        "matrix": information,
        "inverse": covariance,
        "se": errors,
        "diagonal_se": 1 / np.sqrt(np.diag(information)),
        "correlation": covariance[0, 1] / errors.prod(),
    }


def _ratio_test(poisson: Fit, nbinom: Fit) -> dict[str, float]:
    """Under the Poisson the statistic is 0 half of the time, and χ²₁ otherwise."""
    statistic = 0.0 if nbinom.status == "boundary" else max(2 * (nbinom.loglik - poisson.loglik), 0)
    tail = float(special.chdtrc(1, statistic))
    return {"statistic": statistic, "p_value": tail / 2 if statistic else 1.0}
