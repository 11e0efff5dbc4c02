import math

import numpy as np
import pytest
from families import scipy_reference as reference
from scipy import stats

from yudo import YudoError, fit
from yudo.inference.refusal import NoEstimate

pytestmark = pytest.mark.filterwarnings("error")
DROP = stats.chi2.ppf(0.95, 1) / 2


@pytest.mark.parametrize(
    ("data", "family", "fix", "name", "edge", "limit"),
    [
        ([2, 2, 3, 1, 2], "nbinom", {}, "size", math.inf, "poisson"),
        ([2, 1, 4, 3], "zip", {}, "zero", 0, "poisson"),
        ([2, 3, 2, 3], "betabinomial", {"trials": 5}, "a", math.inf, "binomial"),
        (list(range(20)), "t", {}, "df", math.inf, "normal"),
        ([0, 0, 0], "zip", {"rate": 2}, "zero", 1, None),
        ([0, 0, 0], "poisson", {}, "mean", 0, None),
        ([0, 0, 0], "geometric", {}, "p", 1, None),
        ([5, 5], "binomial", {"trials": 5}, "p", 1, None),
    ],
)
def test_a_maximum_on_the_boundary_has_a_one_sided_interval(data, family, fix, name, edge, limit):
    found = fit(data, family, fix=fix)
    assert (found.status, found.limit, found.estimate[name], found.se[name]) == ("boundary", limit, edge, None)
    assert found.loglik == pytest.approx(fit(data, limit, fix=fix).loglik if limit else 0, abs=1e-9)
    (inner,) = set(found.interval(name)) - {edge}
    assert found.loglik - fit(data, family, fix=fix | {name: inner}).loglik == pytest.approx(DROP, abs=1e-5)


@pytest.mark.parametrize(
    ("data", "family", "options", "cause", "drift"),
    [
        ([3], "normal", {}, "equal", ""),
        ([0.1] * 3, "gamma", {}, "equal", ""),
        ([0.1] * 3, "normal", {"fix": {"mean": 0.1}}, "equal", ""),
        ([0, 0], "exponential", {}, "endless", "rate → ∞"),
        ([">1", ">2"], "exponential", {}, "endless", "rate → 0"),
        (["1..2", "2..3"], "normal", {}, "endless", "sd → 0"),
        ([2, ">1"], "weibull", {}, "endless", "shape → ∞"),
        ([0] * 13 + [">0", ">1"], "zip", {}, "endless", "rate → ∞"),
        ([0, 5, 5], "betabinomial", {"fix": {"trials": 5}}, "endless", "a → 0, b → 0"),
        ([4, 4.5, 4.9], "exponential", {"observed_to": 5}, "endless", "rate → 0"),
        (["<1", ">1"], "normal", {}, "unidentified", ""),
        ([0, 0, 0], "nbinom", {}, "unidentified", ""),
        ([1, 2, 2, 5], "zip", {"observed_from": 1}, "unidentified", ""),
        ([0, 1], "zip", {"count": [863, 137], "observed_to": 1}, "unidentified", ""),
        ([0, 1, 1], "betabinomial", {"fix": {"trials": 1}}, "unidentified", ""),
        ([1, 2], "cauchy", {}, "unidentified", ""),
        ([1, 5], "cauchy", {"fix": {"scale": 1}}, "unidentified", ""),
        (["1000000..1000001"], "uniform", {}, "unidentified", ""),
        ([1, 1, 1, 2, 5], "cauchy", {}, "spike", ""),
        ([0, 1], "poisson", {"fix": {"mean": 0}}, "impossible", ""),
        ([1, 0], "bernoulli", {"fix": {"p": 1}}, "impossible", ""),
        ([1, 2], "uniform", {"fix": {"low": 3}}, "impossible", ""),
        ([1, ">2"], "uniform", {"fix": {"high": 1.8}}, "impossible", ""),
    ],
)
def test_a_missing_maximum_is_refused_with_its_cause(data, family, options, cause, drift):
    with pytest.raises(NoEstimate) as caught:
        fit(data, family, **options)
    assert (caught.value.cause, caught.value.drift) == (cause, drift)


@pytest.mark.parametrize(
    ("data", "family", "words"),
    [
        ([1, 2.5], "poisson", "2.5 is not a whole number"),
        ([0.5, 1], "beta", "below 1"),
        ([1, "<0"], "gamma", "holds no value"),
        (["0-2", "2-4"], "poisson", "class before it"),
        ([1e200, 3e200], "gamma", "Change the units"),
        ([1e30] * 3, "poisson", "Change the units"),
    ],
)
def test_values_that_a_family_cannot_take_are_refused(data, family, words):
    with pytest.raises(YudoError, match=words):
        fit(data, family)


@pytest.mark.parametrize("seed", range(10))
def test_the_highest_of_several_cauchy_peaks_is_found(seed):
    x = np.random.default_rng(seed).uniform(0, 40, 9)
    heights = stats.cauchy.logpdf(x, np.arange(0, 40, 0.002)[:, None], 0.5).sum(1)
    assert fit(x, "cauchy", fix={"scale": 0.5}).loglik == pytest.approx(heights.max(), abs=1e-4)


def test_a_small_cluster_can_hold_the_highest_peak_of_a_t():
    x = [-4.62, -4.58, -4.55, -4.49, 1.3, 6.9, 11.2, 14.8]
    found = fit(x, "t")
    start = {"df": 0.3, "location": -4.56, "scale": 0.05}
    assert found.loglik == pytest.approx(reference.search("t", found.sample, start, list(start))[0], abs=1e-5)
    assert found.loglik > fit(x, "normal").loglik + 1


def test_the_highest_kink_of_a_truncated_laplace_is_found():
    data = [-2.13722, -2.72043, -1.81708, -2.11512, -2.89988]
    data += ["(-2.77107, -2.19987]", "(-2.19987, -1.88892]", *["(-1.88892, -1.52143]", ">-1.06216"] * 4]
    found = fit(data, "laplace", observed_from=-2.90106)
    heights = [
        reference.search("laplace", found.sample, {"location": location, "scale": 1}, ["scale"])[0]
        for location in (*data[:5], -1.88887)
    ]
    assert found.loglik == pytest.approx(max(heights), abs=1e-5)


def test_a_profile_that_levels_off_gives_an_endless_interval():
    # Between its ends, a very wide normal is a uniform, which fits these data well enough.
    x = [6.20259, 6.30143, 6.73428, 6.54275, 5.83808]
    found = fit(x, "normal", observed_from=5.753, observed_to=6.825)
    assert found.loglik + 5 * math.log(6.825 - 5.753) < DROP
    assert (found.interval("mean"), found.interval("sd")[1]) == ((-math.inf, math.inf), math.inf)


def test_a_truncated_uniform_ends_on_the_extreme_values():
    x = np.linspace(1.01, 4.99, 40)
    assert fit(x, "uniform", observed_from=1, observed_to=5).estimate == {"low": 1.01, "high": 4.99}


def test_censoring_has_its_closed_form_for_the_uniform_and_the_laplace():
    # Three exact values and two over 4: (high − 4)² / high⁵ is greatest at 20/3.
    assert fit([1, 2, 3, ">4", ">4"], "uniform", fix={"low": 0}).estimate["high"] == pytest.approx(20 / 3, rel=1e-6)
    found = fit([0, 2, 3, 4, 5, ">9"], "laplace")
    assert found.estimate == pytest.approx({"location": 3.5, "scale": 13 / 5}, rel=1e-6)
