"""Each family, as yudo, scipy.stats and fitdistrplus are asked to draw from it and to fit it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from scipy import stats


@dataclass(frozen=True)
class Case:
    population: str
    r_draw: str
    r_fit: str  # the arguments of fitdist after the data
    scipy_fit: Callable[[Any], object] | None
    fix: dict[str, float] = field(default_factory=dict)

    @property
    def family(self) -> str:
        return self.population.partition("(")[0]


def _counts(family: Any, **bounds: tuple[float, float]) -> Callable[[Any], object]:
    return lambda x: stats.fit(family, x, bounds)


_TWELVE = {"trials": 12}
CASES = [
    Case(
        "bernoulli(0.3)",
        "rbinom(n, 1, 0.3)",
        "'binom', fix.arg = list(size = 1), start = list(prob = 0.5)",
        _counts(stats.bernoulli),
    ),
    Case(
        "binomial(12, 0.3)",
        "rbinom(n, 12, 0.3)",
        "'binom', fix.arg = list(size = 12), start = list(prob = mean(x) / 12)",
        _counts(stats.binom, n=(12, 12)),
        _TWELVE,
    ),
    Case(
        "betabinomial(12, 2, 3)",
        "rbinom(n, 12, rbeta(n, 2, 3))",
        "'bb', start = list(a = 2, b = 2), discrete = TRUE",
        _counts(stats.betabinom, n=(12, 12), a=(0.01, 100), b=(0.01, 100)),
        _TWELVE,
    ),
    Case("poisson(3)", "rpois(n, 3)", "'pois'", _counts(stats.poisson, mu=(0, 20))),
    Case(
        "zip(3, 0.3)",
        "rpois(n, 3) * (runif(n) > 0.3)",
        "'zip', start = list(rate = mean(x[x > 0]), zero = 0.2), discrete = TRUE",
        None,
    ),
    Case("geometric(0.3)", "rgeom(n, 0.3)", "'geom'", lambda x: stats.fit(stats.geom, x + 1)),
    Case("nbinom(2, 4)", "rnbinom(n, 2, mu = 4)", "'nbinom'", _counts(stats.nbinom, n=(1, 100))),
    Case("normal(0, 1)", "rnorm(n)", "'norm'", stats.norm.fit),
    Case("lognormal(0, 1)", "rlnorm(n)", "'lnorm'", lambda x: stats.lognorm.fit(x, floc=0)),
    Case("uniform(0, 1)", "runif(n)", "'unif'", stats.uniform.fit),
    Case("exponential(1)", "rexp(n)", "'exp'", lambda x: stats.expon.fit(x, floc=0)),
    Case("gamma(2, 1)", "rgamma(n, 2)", "'gamma'", lambda x: stats.gamma.fit(x, floc=0)),
    Case("weibull(1.5, 2)", "rweibull(n, 1.5, 2)", "'weibull'", lambda x: stats.weibull_min.fit(x, floc=0)),
    Case("beta(2, 3)", "rbeta(n, 2, 3)", "'beta'", lambda x: stats.beta.fit(x, floc=0, fscale=1)),
    Case("logistic(0, 1)", "rlogis(n)", "'logis'", stats.logistic.fit),
    Case("laplace(0, 1)", "rexp(n) - rexp(n)", "'laplace', start = list(m = median(x), s = sd(x))", stats.laplace.fit),
    Case("cauchy(0, 1)", "rcauchy(n)", "'cauchy'", stats.cauchy.fit),
    Case("t(5, 0, 1)", "rt(n, 5)", "'student', start = list(df = 4, m = median(x), s = mad(x))", stats.t.fit),
]
