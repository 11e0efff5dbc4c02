"""What each explorer must show in a given state, worked out with SciPy."""

import numpy as np
import pytest
from scipy import optimize, stats

DROP = stats.chi2.ppf(0.95, 1) / 2


def check_bulbs(bulbs, n, k):
    def loglik(p):
        return k * stats.bernoulli.logpmf(1, p) + (n - k) * stats.bernoulli.logpmf(0, p)

    top = stats.bernoulli.logpmf([1] * k + [0] * (n - k), k / n).sum()
    inside = np.clip(k / n, 1e-12, 1 - 1e-12)
    low, high = (
        round(edge) if edge == inside else optimize.brentq(lambda p: top - loglik(p) - DROP, edge, inside)
        for edge in (1e-12, 1 - 1e-12)
    )
    assert (bulbs.setting("Bulbs drawn"), bulbs.setting("Defective")) == (n, k)
    bulbs.shows("Estimate of p", k / n)
    bulbs.shows("Likelihood at the estimate", np.exp(top))
    bulbs.shows("95% likelihood interval", low, high)
    curve = next(trace for trace in bulbs.traces() if trace.get("name") == "your data")
    assert curve["y"][2:-2] == pytest.approx(np.exp(loglik(np.array(curve["x"][2:-2])) - top))


def check_two_points(points, values, mean, sd):
    log_densities = stats.norm.logpdf(values, mean, sd)
    assert [points.setting("Mean μ"), points.setting("Standard deviation σ")] == pytest.approx([mean, sd], rel=1e-12)
    points.shows("Log-likelihood", log_densities.sum())
    points.shows("Maximum at", *stats.norm.fit(values))
    if len(values) == 2:
        points.shows("Likelihood (their product)", np.exp(log_densities.sum()))
        points.shows(f"Density at {values[1]}", np.exp(log_densities[1]))
    assert points.traces(0)[-1]["y"] == pytest.approx(np.exp(log_densities))
    contour, top = points.traces(1)[0], stats.norm.logpdf(values, *stats.norm.fit(values)).sum()
    height = stats.norm.logpdf(values, contour["x"][25], contour["y"][40]).sum()
    assert contour["z"][40][25] == pytest.approx(height - top, rel=1e-5)


def check_information(information, n, mean=2):
    def relative(rate):
        return stats.poisson.logpmf(n * mean, n * rate) - stats.poisson.logpmf(n * mean, n * mean)

    se = (mean / n) ** 0.5
    assert information.setting("Sample size n") == n
    information.shows("Observed information", n / mean)
    information.shows("Standard error", se)
    information.shows("95% interval from the parabola", *stats.norm.interval(0.95, mean, se))
    ends = (optimize.brentq(lambda rate: relative(rate) + DROP, mean, edge) for edge in (1e-9, 50))
    information.shows("95% interval from the curve", *ends)
    curve, parabola = information.traces(1)
    errors = np.array(curve["x"])
    assert curve["y"] == pytest.approx(relative(mean + se * errors), rel=1e-3, abs=1e-3)
    assert parabola["y"] == pytest.approx(-(errors**2) / 2, rel=1e-3, abs=1e-3)


def check_outliers(outliers, lesson, n, percent):
    exact = next(size for size in lesson["sizes"] if size["n"] == n)["shares"][percent]
    of_mean = (1 + 24 * percent / 100) / n
    assert (outliers.setting("Sample size n"), outliers.setting("Share of outliers")) == (n, percent)
    outliers.shows("Variance of the mean", of_mean)
    outliers.shows("Variance of the median", exact["median_variance"])
    winner = "mean" if of_mean < exact["median_variance"] else "median"
    assert outliers.text("Smaller variance") == f"sample {winner}"
    for trace, name in zip(outliers.traces(), ("mean", "median"), strict=True):
        assert trace["name"] == f"sample {name}"
        assert trace["y"] == pytest.approx(exact[name][:0:-1] + exact[name], rel=1e-3)


def check_caries(caries, counts, size, p, first=0):
    """`counts` are those of `first` or fewer, the next count, and so on. The last class is open."""
    model, last = stats.nbinom(size, p), first + len(counts) - 1
    log_chances = np.array([model.logcdf(first), *model.logpmf(np.arange(first + 1, last)), model.logsf(last - 1)])
    bars, _, expected = caries.traces(1)
    assert bars["y"] == counts
    assert expected["y"] == pytest.approx(sum(counts) * np.exp(log_chances))
    caries.shows("Log-likelihood", counts @ log_chances)
    caries.shows("Mean k(1 − p)/p", model.mean())


def check_optimisers(optimisers, run, step):
    path = np.array(run["path"][: step + 1])
    assert optimisers.setting("Step") == step
    optimisers.shows("Size k", np.exp(path[-1, 0]))
    optimisers.shows("p", stats.logistic.cdf(path[-1, 1]))
    optimisers.shows("Below the maximum by", run["shortfalls"][step])
    optimisers.shows("Evaluations", run["evaluations"] if step == run["steps"] else run["spent"][step])
    here = optimisers.traces()[-2]
    assert [*here["x"], *here["y"]] == pytest.approx(path[-1])


def check_surface(surface, turn, tilt):
    eye = surface.layout()["scene"]["camera"]["eye"]
    assert (surface.setting("Turn"), surface.setting("Tilt")) == (turn, tilt)
    angles = np.arctan2(eye["x"], -eye["y"]), np.arctan2(eye["z"], np.hypot(eye["x"], eye["y"]))
    assert np.degrees(angles) == pytest.approx([turn, tilt], abs=1e-6)
