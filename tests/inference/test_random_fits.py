"""Properties of fits to random families, parameters and forms of data."""

import math
from dataclasses import replace

import numpy as np
import pytest
from families import scipy_reference as reference
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from yudo.families import FAMILIES
from yudo.inference.fit import fit_sample
from yudo.inference.refusal import NoEstimate

pytestmark = pytest.mark.filterwarnings("error")
quick = settings(derandomize=True, deadline=None, max_examples=8, database=None)
seeds, forms = st.integers(0, 10**6), st.sampled_from(reference.FORMS)
SMOOTH = [name for name, family in FAMILIES.items() if family.smooth]


def random_fit(name, form, seed):
    random = np.random.default_rng(seed)
    true = reference.random_parameters(name, random)
    sample = reference.observed(name, true, int(random.choice([20, 60, 300])), form, random)
    if name == "bernoulli":
        # With two outcomes, a class or a truncation says all or nothing.
        sample = reference.observed(name, true, 60, "table" if seed % 2 else "exact", random)
    held = random.choice([*true, None, None, None]) if len(true.keys() - {"trials"}) > 1 else None
    try:
        return true, fit_sample(sample, name, {key: true[key] for key in true if key in ("trials", held)})
    except NoEstimate as refusal:
        # Twenty exact measurements always have a maximum, and no search may give up.
        assert refusal.cause in ("endless", "unidentified")
        assert form != "exact" or name in reference.COUNTS
        return assume(False)


def best_of(fit):
    return dict(zip(fit.family.names, fit.parameters, strict=True))


@pytest.mark.parametrize("name", FAMILIES)
@quick
@given(forms, seeds)
def test_no_independent_search_finds_a_higher_likelihood(name, form, seed):
    true, fit = random_fit(name, form, seed)
    best = best_of(fit)
    if name == "uniform":
        best["high"] += 1e-12  # SciPy takes a width, whose rounding can put the largest value outside
    assert fit.loglik == pytest.approx(reference.log_likelihood(name, fit.sample, best), abs=1e-5)
    assert fit.loglik >= reference.search(name, fit.sample, true, fit.free)[0] - 1e-5


@pytest.mark.parametrize("name", SMOOTH)
@quick
@given(forms, seeds)
def test_standard_errors_invert_the_observed_information(name, form, seed):
    _, fit = random_fit(name, form, seed)
    assume(fit.status == "interior")
    best, errors = best_of(fit), np.array([fit.se[key] for key in fit.free])
    positive = [key for key in fit.free if fit.family.domains[key].low == 0]
    assume(all(fit.se[key] < best[key] for key in positive))

    def height(steps):
        moved = {key: best[key] + step for key, step in zip(fit.free, 1e-3 * errors * steps, strict=True)}
        return reference.log_likelihood(name, fit.sample, best | moved)

    axes = np.eye(len(errors))
    bends = [[height(i - j) + height(j - i) - height(i + j) - height(-i - j) for i in axes] for j in axes]
    assert np.sqrt(np.diag(np.linalg.inv(np.array(bends) / 4e-6))) == pytest.approx(1, rel=2e-3)


@pytest.mark.parametrize("name", [*SMOOTH, "laplace"])
@settings(quick, max_examples=5)
@given(forms, seeds)
def test_the_profile_has_fallen_by_the_chi_square_point_at_each_end(name, form, seed):
    _, fit = random_fit(name, form, seed)
    key = fit.free[seed % len(fit.free)]
    low, high = fit.interval(key)
    assert low <= fit.estimate[key] <= high
    assume(fit.status == "interior")
    domain = fit.family.domains[key]
    for end in {low, high} - {domain.low, domain.high}:
        others = [other for other in fit.free if other != key]
        height, _ = reference.search(name, fit.sample, best_of(fit) | {key: end}, others)
        assert fit.loglik - height == pytest.approx(1.920729, abs=2e-3)


@pytest.mark.parametrize("name", [name for name in FAMILIES if name not in (*reference.COUNTS, "beta")])
@settings(quick, max_examples=5)
@given(forms, seeds, st.sampled_from([(1e-12, 0), (1e12, 0), (1, 1e9), (1e3, -1e8)]))
def test_units_and_origins_change_only_what_the_mathematics_says(name, form, seed, change):
    _, fit = random_fit(name, form, seed)
    factor, origin = change[0], change[1] * bool(fit.family.locations)

    def moved(x):
        return x * factor + origin

    def converted(key, value):
        if key in fit.family.locations:
            return moved(value)
        if key == "meanlog":
            return value + math.log(factor)
        return value * {"sd": factor, "scale": factor, "rate": 1 / factor}.get(key, 1)

    old, classes = fit.sample, fit.sample.classes
    sample = replace(
        old,
        values=moved(old.values),
        classes=replace(classes, low=moved(classes.low), high=moved(classes.high)),
        observed_from=moved(old.observed_from),
        observed_to=moved(old.observed_to),
    )
    other = fit_sample(sample, name, {key: converted(key, value) for key, value in fit.fixed.items()})
    for key, estimate in fit.estimate.items():
        wanted = [converted(key, value) for value in (estimate, *fit.interval(key))]
        finite = [value for value in wanted if math.isfinite(value)]
        allowed = 1e-3 * (np.ptp(finite) or abs(finite[0])) if finite else 0
        assert [other.estimate[key], *other.interval(key)] == pytest.approx(wanted, abs=allowed)
        if fit.se[key]:
            stretch = factor if key in fit.family.locations else converted(key, 1) - converted(key, 0)
            assert other.se[key] / stretch == pytest.approx(fit.se[key], rel=2e-3)
