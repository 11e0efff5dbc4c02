import math
from pathlib import Path

import numpy as np
import pytest
from families import scipy_reference as reference
from scipy import stats

from yudo import fit
from yudo.families import FAMILIES
from yudo.inference.bootstrap import NoBootstrap, bootstrap, percentile_interval

pytestmark = pytest.mark.filterwarnings("error")
DATA = Path(__file__).parents[2] / "data"
X = np.array([1.2, 3.4, 2.2, 5.1, 0.7, 2.9])
TAILS = np.array([0.025, 0.975])


@pytest.fixture(scope="module")
def caries():
    return fit(DATA / "caries.csv", "nbinom", count="children")


@pytest.mark.parametrize(
    ("data", "family", "fix", "name", "wanted"),
    [
        (X, "normal", {}, "mean", stats.ttest_1samp(X, 0).confidence_interval()),
        (X, "normal", {"sd": 2}, "mean", stats.norm.interval(0.95, X.mean(), 2 / math.sqrt(6))),
        (X, "normal", {}, "sd", np.sqrt(6 * X.var() / stats.chi2.isf(TAILS, 5))),
        (X, "normal", {"mean": 2}, "sd", np.sqrt(np.sum((X - 2) ** 2) / stats.chi2.isf(TAILS, 6))),
        (X, "lognormal", {}, "meanlog", stats.ttest_1samp(np.log(X), 0).confidence_interval()),
        (X, "exponential", {}, "rate", stats.chi2.ppf(TAILS, 12) / 2 / X.sum()),
        (X, "gamma", {"shape": 3}, "rate", stats.chi2.ppf(TAILS, 36) / 2 / X.sum()),
        (X, "weibull", {"shape": 2}, "scale", np.sqrt(2 * np.sum(X**2) / stats.chi2.isf(TAILS, 12))),
        (X, "uniform", {"low": 0}, "high", [5.1, 5.1 / 0.05 ** (1 / 6)]),
        ([4], "binomial", {"trials": 10}, "p", stats.binomtest(4, 10).proportion_ci()),
        ([0] * 12, "bernoulli", {}, "p", stats.binomtest(0, 12).proportion_ci()),
        ([1, 0, 4], "poisson", {}, "mean", stats.chi2.ppf(TAILS, [10, 12]) / 6),
    ],
)
def test_exact_intervals_are_the_classical_ones(data, family, fix, name, wanted):
    assert fit(data, family, fix=fix).exact(name)[1] == pytest.approx(tuple(wanted))


def test_the_exact_geometric_interval_inverts_both_tails():
    low, high = fit([1, 0, 4], "geometric").exact("p")[1]
    assert (stats.nbinom.cdf(5, 3, low), stats.nbinom.sf(4, 3, high)) == pytest.approx((0.025, 0.025))


def test_censored_data_have_no_exact_interval():
    assert fit([1, 2, ">3"], "exponential").exact("rate") is None


def test_large_counts_and_tiny_proportions_keep_their_standard_errors():
    assert fit([1e12, 1e12 + 2e6], "poisson").se["mean"] == pytest.approx(math.sqrt(5e11), rel=1e-3)
    assert fit([3e9], "binomial", fix={"trials": 1e10}).se["p"] == pytest.approx(math.sqrt(0.21e-10), rel=1e-3)
    # Near 0 a beta is a gamma, and with so little spread a gamma is a normal.
    beta, gamma = fit(X * 1e-12, "beta"), fit(X * 1e-12, "gamma")
    assert (beta.estimate["a"], beta.se["b"]) == pytest.approx((gamma.estimate["shape"], gamma.se["rate"]))
    assert fit(X + 1e9, "gamma").estimate["shape"] == pytest.approx(1e18 / X.var(), rel=1e-5)


def test_a_numerical_maximum_is_right_to_seven_digits(caries):
    assert (caries.estimate["size"], caries.estimate["mean"]) == pytest.approx((8.0023467, 3.3701071), abs=2e-7)


def test_the_derived_p_has_its_own_profile(caries):
    assert caries.estimate["p"] == pytest.approx(0.703661, abs=1e-6)
    for p in caries.interval("p"):
        sizes = np.geomspace(2, 2000, 4001)[:, None]
        heights = stats.nbinom.logpmf(caries.sample.values, sizes, p) @ caries.sample.counts
        heights += caries.sample.classes.counts[0] * stats.nbinom.logsf(7, sizes[:, 0], p)
        assert caries.loglik - heights.max() == pytest.approx(1.920729, abs=1e-3)
    assert caries.se["p"] == pytest.approx(caries.alternative.se["p"], rel=1e-4)


def test_moments_take_an_open_class_at_its_end(caries):
    assert caries.moments == pytest.approx({"size": 11.3315, "mean": 3.3286, "p": 0.7729}, abs=1e-4)


@pytest.mark.parametrize("name", sorted(FAMILIES.keys() - {"cauchy", "t", "zip"}))
def test_moment_estimates_reproduce_the_moments(name):
    random = np.random.default_rng(3)
    true = reference.random_parameters(name, random)
    x, keys = reference.draw(name, true, 2000, random), [key for key in true if key != "trials"]
    for held in [None, *keys[: 2 * (len(keys) - 1)]]:
        found = fit(x, name, fix={key: true[key] for key in true if key in ("trials", held)})
        distribution, arguments = reference.in_scipy(name, true | {key: found.moments[key] for key in found.free})
        mean, variance = distribution.stats(*arguments)
        if held not in ("mean", "location"):
            assert mean == pytest.approx(x.mean())
        if held in ("mean", "location") or len(found.free) == 2:
            assert variance == pytest.approx(np.mean((x - mean) ** 2))


def test_moment_equations_without_a_solution_give_none():
    assert fit([2, 2, 3, 1], "nbinom").moments is None
    assert fit(X, "cauchy").moments is None
    assert fit(X, "gamma", observed_from=0.5).moments is None


def test_the_parametric_bootstrap_has_the_sampling_distribution_of_the_fit():
    found = bootstrap(fit(X, "normal"), 19_999)
    assert found.kind == "parametric"
    assert found.interval("mean") == pytest.approx(stats.norm.interval(0.95, X.mean(), X.std() / 6**0.5), abs=0.04)
    assert found.interval("sd") == pytest.approx(X.std() * np.sqrt(stats.chi2.ppf(TAILS, 5) / 6), abs=0.03)


def test_resamples_on_the_boundary_are_kept(caries):
    found = bootstrap(caries)
    assert found.on_boundary / 1999 == pytest.approx(0.045, abs=0.015)
    assert (found.interval("size")[1], found.interval("p")[1], found.without_estimate) == (math.inf, 1, 0)


@pytest.mark.parametrize("form", reference.FORMS)
@pytest.mark.parametrize("name", ["poisson", "weibull"])
def test_the_bootstrap_agrees_with_the_standard_error_in_a_large_sample(name, form):
    true = {"mean": 6} if name == "poisson" else {"shape": 2, "scale": 3}
    found = fit(reference.observed(name, true, 600, form, np.random.default_rng(4)), name)
    resampled, key = bootstrap(found, 299), found.free[0]
    assert resampled.kind == ("cases" if form in ("random", "interval", "mixed") else "parametric")
    assert resampled.estimates[key].std() == pytest.approx(found.se[key], rel=0.2)
    assert resampled.estimates[key].mean() == pytest.approx(found.estimate[key], abs=0.3 * found.se[key])


def test_a_resample_without_an_estimate_counts_against_both_ends():
    estimates = np.arange(1.0, 200)
    assert percentile_interval(estimates, 0.95).tolist() == [5, 195]
    estimates[100:102] = np.nan
    assert percentile_interval(estimates, 0.95).tolist() == [3, 197]


def test_only_ungrouped_values_limit_the_bootstrap():
    with pytest.raises(NoBootstrap):
        bootstrap(fit(np.arange(5001.0), "normal"))
    table = fit([0, 1, 2], "poisson", count=[10**9, 10**8, 10**7])
    assert bootstrap(table, 399).estimates["mean"].std() == pytest.approx(table.se["mean"], rel=0.15)
