import math

import numpy as np
import pytest
from scipy import stats

from yudo import simulate

pytestmark = pytest.mark.filterwarnings("error")
# Each family, with a point at which to censor it.
POPULATIONS = {
    "bernoulli(0.3)": None,
    "binomial(10, 0.4)": 5,
    "betabinomial(10, 1, 2)": 7,
    "poisson(3)": 4,
    "zip(3, 0.3)": 4,
    "geometric(0.3)": 4,
    "nbinom(1, 4)": 8,
    "normal(5, 2)": 7,
    "lognormal(1, 0.5)": 4,
    "exponential(2)": 1,
    "gamma(3, 2)": 2,
    "weibull(2, 3)": 4,
    "beta(2, 3)": 0.6,
    "logistic(1, 2)": 3,
    "laplace(1, 2)": 3,
    "cauchy(1, 2)": 4,
    "t(1.5, 1, 2)": 6,
}


@pytest.mark.parametrize(
    ("population", "above"),
    [(name, cut) for name, point in POPULATIONS.items() for cut in dict.fromkeys([None, point])],
)
def test_the_mle_of_a_large_sample_attains_the_bound(population, above):
    for row in simulate(population, 400, estimators="mle", replicates=150, censor_above=above).rows:
        assert row["no_estimate"] == 0
        assert abs(row["bias"]) < 0.4 * row["se"]
        assert row["variance"] == pytest.approx(row["cramer_rao"], abs=4 * row["mcse"]["variance"])


@pytest.mark.parametrize("population", [*list(POPULATIONS)[:-2], "uniform(1, 4)"])
def test_moment_estimates_of_a_large_sample_are_near_the_truth(population):
    for row in simulate(population, 1000, estimators="moments", replicates=200).rows:
        assert abs(row["bias"]) < 0.35 * row["se"]


@pytest.mark.parametrize(
    "population", ["normal(1, 2)", "uniform", "exponential(2)", "poisson(3)", "0.9*normal + normal(2, 3)"]
)
def test_exact_values_agree_with_simulated_ones(population):
    estimators = "mean,median,midrange,variance,variance_n,sd,mle"
    rows = simulate(population, 9, estimators=estimators, replicates=40_000).rows
    known = [row for row in rows if row["exact"]["variance"] is not None]
    assert len(known) >= 4
    for row in known:
        for name in ("mean", "variance", "mse"):
            assert row[name] == pytest.approx(row["exact"][name], abs=4 * row["mcse"][name])


@pytest.mark.parametrize("population", ["normal", "logistic", "0.9*normal + normal(0, 3)"])
def test_large_sample_variances_agree_with_simulated_ones(population):
    estimators = "median,trimmed_mean(0.2),hodges_lehmann,sd,mad"
    for row in simulate(population, 101, estimators=estimators, replicates=2000).rows:
        assert row["variance"] == pytest.approx(row["large_sample_variance"], abs=4 * row["mcse"]["variance"])


@pytest.mark.parametrize(("population", "variance"), [("normal", 0.073437), ("t(df=2)", 0.100956)])
def test_the_exact_variance_of_the_median_of_twenty(population, variance):
    (row,) = simulate(population, 20, estimators="median", replicates=10).rows
    assert row["exact"]["variance"] == pytest.approx(variance, abs=1e-6)


@pytest.mark.parametrize(
    ("population", "estimator", "options", "bound"),
    [
        ("normal(0, 3)", "median", {}, 9),
        ("normal(0, 3)", "variance", {}, 2 * 81),
        ("cauchy", "median", {}, 2),
        ("t(df=5)", "mean", {}, 8 / 6),
        ("exponential(2)", "median", {}, (math.log(2) / 2) ** 2),
        ("exponential(2)", "mle", {"censor_above": 1}, 4 / -math.expm1(-2)),
        ("laplace", "mle", {"censor_above": 1, "fix": {"location": 0}}, 1 / (1 - math.exp(-1) / 2)),
        ("bernoulli(0.1)", "mle", {}, 0.09),
        ("uniform", "mle", {}, None),
    ],
)
def test_cramer_rao_bounds(population, estimator, options, bound):
    row = simulate(population, 10, estimators=estimator, replicates=10, **options).rows[0]
    assert row["cramer_rao"] == (bound and pytest.approx(bound / 10, rel=1e-4))


def test_monte_carlo_errors_are_the_spread_between_seeds():
    rows = [simulate("logistic", 5, replicates=2000, seed=seed).rows[1] for seed in range(150)]
    for name in ("mean", "variance", "se", "mse", "efficiency", "iqr"):
        errors = [row["mcse"][name] for row in rows]
        assert np.std([row[name] for row in rows]) == pytest.approx(np.mean(errors), rel=0.2), name
    for share in ("0.025", "0.5"):
        errors = [row["mcse"]["quantiles"][share] for row in rows]
        assert np.std([row["quantiles"][share] for row in rows]) == pytest.approx(np.mean(errors), rel=0.2), share


@pytest.mark.parametrize("population", ["normal", "bernoulli(0.3)", "poisson(0.5)"])
def test_coverage_agrees_with_its_exact_value(population):
    row = simulate(population, 10, estimators="mle", intervals="exact,wald,profile", replicates=4000).rows[0]
    assert len(row["intervals"]) == 3
    for found in row["intervals"].values():
        assert found["coverage"] == pytest.approx(found["exact_coverage"], abs=4 * found["mcse"]["coverage"])


def test_the_bootstrap_interval_of_a_normal_mean_covers_like_walds():
    row = simulate("normal", 10, estimators="mle", intervals="bootstrap", resamples=199, replicates=2000).rows[0]
    found, wald = row["intervals"]["bootstrap"], 2 * stats.t.cdf(1.96 * math.sqrt(0.9), 9) - 1
    assert found["coverage"] == pytest.approx(wald, abs=4 * found["mcse"]["coverage"])
