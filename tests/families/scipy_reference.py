"""The families as SciPy has them, and a likelihood written from its definition: the truth that tests compare with."""

import math

import numpy as np
from scipy import optimize, stats

from yudo.samples import Classes, Sample


class _ZeroInflated:
    def logpmf(self, x, rate, zero):
        return np.log(zero * (x == 0) + (1 - zero) * stats.poisson.pmf(x, rate))

    def cdf(self, x, rate, zero):
        return zero * (x >= 0) + (1 - zero) * stats.poisson.cdf(x, rate)

    def sf(self, x, rate, zero):
        return zero * (x < 0) + (1 - zero) * stats.poisson.sf(x, rate)

    def rvs(self, rate, zero, size, random_state):
        return random_state.poisson(rate, size) * (random_state.random(size) > zero)


_IN_SCIPY = {
    "bernoulli": lambda p: (stats.bernoulli, p),
    "binomial": lambda trials, p: (stats.binom, int(trials), p),
    "betabinomial": lambda trials, a, b: (stats.betabinom, int(trials), a, b),
    "poisson": lambda mean: (stats.poisson, mean),
    "zip": lambda rate, zero: (_ZeroInflated(), rate, zero),
    "geometric": lambda p: (stats.geom, p, -1),
    "nbinom": lambda size, mean: (stats.nbinom, size, size / (size + mean)) if size < 1e8 else (stats.poisson, mean),
    "normal": lambda mean, sd: (stats.norm, mean, sd),
    "lognormal": lambda meanlog, sdlog: (stats.lognorm, sdlog, 0, np.exp(meanlog)),
    "uniform": lambda low, high: (stats.uniform, low, high - low),
    "exponential": lambda rate: (stats.expon, 0, 1 / rate),
    "gamma": lambda shape, rate: (stats.gamma, shape, 0, 1 / rate),
    "weibull": lambda shape, scale: (stats.weibull_min, shape, 0, scale),
    "beta": lambda a, b: (stats.beta, a, b),
    "logistic": lambda location, scale: (stats.logistic, location, scale),
    "laplace": lambda location, scale: (stats.laplace, location, scale),
    "cauchy": lambda location, scale: (stats.cauchy, location, scale),
    "t": lambda df, location, scale: (stats.t, df, location, scale) if df < 1e8 else (stats.norm, location, scale),
}
COUNTS = ["bernoulli", "binomial", "betabinomial", "poisson", "zip", "geometric", "nbinom"]
FORMS = ("exact", "table", "grouped", "right", "left", "random", "interval", "truncated", "mixed")


def in_scipy(name, values):
    """The distribution and its arguments."""
    if name == "betabinomial" and values["a"] + values["b"] > 1e7:
        return stats.binom, (int(values["trials"]), values["a"] / (values["a"] + values["b"]))
    distribution, *arguments = _IN_SCIPY[name](**values)
    return distribution, arguments


def random_parameters(name, random):
    def between(low, high):
        return float(np.exp(random.uniform(math.log(low), math.log(high))))

    share, place, trials = random.uniform(0.05, 0.95), random.normal(0, 5), float(random.integers(3, 30))
    located = {"location": place, "scale": between(0.2, 5)}
    return {
        "bernoulli": {"p": share},
        "binomial": {"trials": trials, "p": share},
        "betabinomial": {"trials": trials, "a": between(0.4, 15), "b": between(0.4, 15)},
        "poisson": {"mean": between(0.3, 100)},
        "zip": {"rate": between(0.7, 20), "zero": 0.7 * share},
        "geometric": {"p": share},
        "nbinom": {"size": between(0.3, 20), "mean": between(0.5, 50)},
        "normal": {"mean": place, "sd": between(0.2, 5)},
        "lognormal": {"meanlog": place, "sdlog": between(0.1, 2)},
        "uniform": {"low": place, "high": place + between(0.2, 20)},
        "exponential": {"rate": between(0.02, 50)},
        "gamma": {"shape": between(0.3, 50), "rate": between(0.02, 50)},
        "weibull": {"shape": between(0.4, 12), "scale": between(0.02, 50)},
        "beta": {"a": between(0.5, 30), "b": between(0.5, 30)},
        "t": {"df": between(1, 20), **located},
    }.get(name, located)


def draw(name, values, size, random):
    distribution, arguments = in_scipy(name, values)
    return distribution.rvs(*arguments, size=size, random_state=random).astype(float)


def observed(name, values, n, form, random):
    """A random sample, recorded in one of the FORMS. Its classes are (low, high]."""
    x, pilot = draw(name, values, 20 * n + 50, random), np.sort(draw(name, values, 200, random))
    window = (-math.inf, math.inf)
    if form in ("truncated", "mixed") and pilot[30] < pilot[180]:
        window = [(pilot[30], math.inf), (-math.inf, pilot[180]), (pilot[30], pilot[180])][random.integers(3)]
    x = x[(window[0] <= x) & (x <= window[1])][:n]
    cuts = np.concatenate([[-math.inf], np.unique(pilot[[35, 65, 100, 135, 170]]), [math.inf]])
    cell, hidden = np.searchsorted(cuts, x), np.zeros(len(x), bool)
    low, high = cuts[cell - 1], cuts[cell]
    if form == "random":
        low, high = random.choice(pilot[40:], len(x)), np.full(len(x), math.inf)
        hidden = x > low
    elif form in ("interval", "mixed"):
        hidden = random.random(len(x)) < 0.5
    elif form in ("grouped", "right", "left"):
        hidden = {"grouped": ~hidden, "right": np.isinf(high), "left": np.isinf(low)}[form]
    (low, high), counts = np.unique([low[hidden], high[hidden]], axis=1, return_counts=True)
    classes = Classes(low, high, np.zeros(len(low), bool), np.isfinite(high), counts.astype(float))
    exact, weights = x[~hidden], None
    if form == "table":
        exact, weights = np.unique(exact, return_counts=True)
        weights = weights + (0.0 if name in COUNTS else random.integers(0, 3, len(exact)).astype(float))
    return Sample(exact, weights, classes, *window)


@np.errstate(all="ignore")
def log_likelihood(name, sample, values):
    distribution, arguments = in_scipy(name, values)

    def log_probability(low, high):
        below = distribution.cdf(np.array([low, high]), *arguments)
        above = distribution.sf(np.array([low, high]), *arguments)
        return np.log(np.where(below[0] < 0.5, below[1] - below[0], above[0] - above[1]))

    counts = name in COUNTS
    terms = (distribution.logpmf if counts else distribution.logpdf)(sample.values, *arguments)
    total = np.sum(terms * (1 if sample.counts is None else sample.counts))
    first, last = sample.observed_from - counts, sample.observed_to
    if len(classes := sample.classes):
        total += classes.counts @ log_probability(np.maximum(classes.low, first), np.minimum(classes.high, last))
    if (first, last) != (-math.inf, math.inf):
        total -= sample.n * log_probability(first, last)
    return float(total) if np.isfinite(total) else -math.inf


@np.errstate(all="ignore")
def search(name, sample, start, free):
    """The best log-likelihood that Nelder–Mead finds within a factor e⁸ of `start`, and where."""

    def moved(u):
        values = dict(start)
        for key, step in zip(free, u, strict=True):
            if key in ("location", "meanlog", "low", "high") or (name, key) == ("normal", "mean"):
                values[key] += step
            elif key in ("p", "zero"):
                odds = np.clip(values[key], 1e-4, 1 - 1e-4) / np.clip(1 - values[key], 1e-4, 1) * np.exp(step)
                values[key] = odds / (1 + odds)
            else:
                values[key] = np.clip(values[key], 1e-30, 1e4 if key in ("size", "df") else 1e30) * np.exp(step)
        return values

    if not free:
        return log_likelihood(name, sample, start), start
    simplex = np.vstack([np.zeros(len(free)), 0.2 * np.eye(len(free))])
    best = optimize.minimize(
        lambda u: -log_likelihood(name, sample, moved(u)),
        simplex[0],
        method="Nelder-Mead",
        bounds=[(-8, 8)] * len(free),
        options={"initial_simplex": simplex, "xatol": 1e-4, "fatol": 1e-6},
    )
    return -best.fun, moved(best.x)
