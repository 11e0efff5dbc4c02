import math

import mpmath
import numpy as np
import pytest
from families import scipy_reference as reference
from scipy import stats

from yudo import YudoError
from yudo.families import FAMILIES, find_family, rows
from yudo.families.special import trigamma
from yudo.inference.likelihood import log_probability

pytestmark = pytest.mark.filterwarnings("error")
every_family = pytest.mark.parametrize("name", FAMILIES)


def members(name, count=5):
    random = np.random.default_rng(1)
    for _ in range(count):
        values = reference.random_parameters(name, random)
        parameters = [np.array(values[key]) for key in FAMILIES[name].names]
        yield values, parameters, reference.draw(name, values, 40, random)


@every_family
def test_densities_tails_and_quantiles_are_scipys(name):
    family = FAMILIES[name]
    for values, parameters, x in members(name):
        distribution, arguments = reference.in_scipy(name, values)
        density = distribution.logpmf if family.discrete else distribution.logpdf
        inside = x[x < family.highest(values)]
        with np.errstate(all="ignore"):
            found, tails = family.log_density(x, *parameters), family.log_tails(inside, *parameters)
        assert found == pytest.approx(density(x, *arguments), abs=1e-9)
        assert np.exp(tails[0]) == pytest.approx(distribution.cdf(inside, *arguments), rel=1e-9)
        assert np.exp(tails[1]) == pytest.approx(distribution.sf(inside, *arguments), rel=1e-8)
        if not family.discrete:
            shares = np.array([0.01, 0.3, 0.9])
            assert family.quantile(shares, *parameters) == pytest.approx(distribution.ppf(shares, *arguments))


@every_family
def test_draws_follow_the_distribution_and_its_moments(name):
    family = FAMILIES[name]
    for values, parameters, points in members(name, 2):
        distribution, arguments = reference.in_scipy(name, values)
        x = family.draw(np.random.default_rng(2), (20_000,), *parameters).astype(float)
        assert (x[:, None] <= points).mean(0) == pytest.approx(distribution.cdf(points, *arguments), abs=0.014)
        if name == "zip":
            assert family.moments(*parameters) == pytest.approx((x.mean(), x.var()), rel=0.04)
        elif family.tail_index(*parameters) > 2:
            assert family.moments(*parameters) == pytest.approx(distribution.stats(*arguments))


def _upper_gamma(a, x):
    return mpmath.gammainc(a, x, regularized=True)


def _lower_beta(a, b, x):
    return mpmath.betainc(a, b, 0, x, regularized=True)


@pytest.mark.parametrize(
    ("name", "parameters", "low", "high", "probability"),
    [
        ("poisson", [0.5], 400, math.inf, lambda: mpmath.gammainc(401, 0, 0.5, regularized=True)),
        ("poisson", [2000], -math.inf, 3, lambda: _upper_gamma(4, 2000)),
        ("binomial", [3000, 0.25], 2900, math.inf, lambda: _lower_beta(2901, 100, 0.25)),
        ("nbinom", [2.5, 2.5], 3000, math.inf, lambda: _lower_beta(3001, 2.5, 0.5)),
        ("zip", [60, 0.5], 0, 2, lambda: mpmath.exp(-60) * (60 + 1800) / 2),
        ("normal", [0, 1], 60, 61, lambda: mpmath.ncdf(-60) - mpmath.ncdf(-61)),
        ("normal", [0, 1], 1, 1 + 2**-45, lambda: mpmath.ncdf(1 + 2**-45) - mpmath.ncdf(1)),
        ("cauchy", [0, 1e14], -1, 1, lambda: 2 * mpmath.atan(1e-14) / mpmath.pi),
        ("gamma", [3, 1], 2000, 2001, lambda: _upper_gamma(3, 2000) - _upper_gamma(3, 2001)),
        ("weibull", [50, 1], -math.inf, 1e-9, lambda: mpmath.mpf(1e-9) ** 50),
        ("beta", [400, 3], -math.inf, 0.01, lambda: _lower_beta(400, 3, 0.01)),
        ("t", [100, 0, 1], 1e6, math.inf, lambda: _lower_beta(50, 0.5, mpmath.mpf(100) / (100 + 10**12)) / 2),
    ],
)
def test_far_tails_and_narrow_classes_keep_their_digits(name, parameters, low, high, probability):
    ends = np.array([[low], [high]], dtype=float)
    found = log_probability(FAMILIES[name], *ends, list(np.array(parameters, dtype=float)))
    with mpmath.workdps(50):
        assert found[0] == pytest.approx(float(mpmath.log(probability())), rel=1e-10)


@pytest.mark.parametrize(("size", "mean", "x"), [(0.02, 1e30, 3), (1e11, 1e12, 10**12 + 10**6), (1e15, 3, 5)])
def test_the_negative_binomial_keeps_its_digits_at_extremes(size, mean, x):
    with mpmath.workdps(60):
        k, mu = mpmath.mpf(size), mpmath.mpf(mean)
        wanted = mpmath.log(mpmath.binomial(x + k - 1, x)) - k * mpmath.log1p(mu / k) - x * mpmath.log1p(k / mu)
    with np.errstate(all="ignore"):
        found = FAMILIES["nbinom"].log_density(np.array([float(x)]), np.array(size), np.array(float(mean)))
    assert found[0] == pytest.approx(float(wanted), abs=1e-8)


@pytest.mark.parametrize(
    ("name", "values", "limit"),
    [
        ("nbinom", {"size": math.inf, "mean": 3}, stats.poisson(3).logpmf),
        ("zip", {"rate": 3, "zero": 0}, stats.poisson(3).logpmf),
        ("t", {"df": math.inf, "location": 1, "scale": 2}, stats.norm(1, 2).logpdf),
    ],
)
def test_a_parameter_on_its_edge_gives_the_limiting_family(name, values, limit):
    family, x = FAMILIES[name], np.arange(12.0)
    with np.errstate(all="ignore"):
        assert family.log_density(x, *np.array([*family.checked(values).values()])) == pytest.approx(limit(x))


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("poison", {}, "Did you mean 'poisson'"),
        ("normal", {"meen": 1}, "Did you mean 'mean'"),
        ("normal", {"sd": 0}, "must be positive"),
        ("normal", {"mean": math.nan}, "finite"),
        ("binomial", {}, "trials"),
        ("binomial", {"trials": 2.5}, "whole number"),
        ("betabinomial", {"trials": 5, "a": math.inf}, "Use binomial"),
    ],
)
def test_bad_names_and_values_are_refused(name, values, words):
    with pytest.raises(YudoError, match=words):
        find_family(name).checked(values)


def test_trigamma_of_a_long_array():
    a = np.geomspace(1e-8, 1e8, 400)
    assert trigamma(a) == pytest.approx([float(mpmath.psi(1, value)) for value in a], rel=1e-14, abs=0)


@pytest.mark.parametrize("n", [299, 300, 301, 1000])
def test_median_of_long_rows(n):
    x = np.random.default_rng(n).standard_normal((5, n))
    assert np.array_equal(rows.median(x)[:, 0], np.median(x, axis=1))
