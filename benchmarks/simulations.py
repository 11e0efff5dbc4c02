"""Time for each replicate, with its draws and summaries, against NumPy, SciPy and R. Arguments choose families."""

import math
import sys
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from peers import CASES, Case
from timing import fastest, heading, in_r, row, shown

import yudo
from yudo.inference.bootstrap import bootstrap
from yudo.simulation.populations import parse_populations

CARIES = Path(__file__).parents[1] / "data/caries.csv"


def each_replicate(work: Callable[[int], object], seconds: float = 0.5) -> float:
    """With as many replicates as fill the time."""
    count = 2
    while (spent := fastest(lambda count=count: work(count), 0, 1)) < seconds / 5:
        count *= 4
    count = max(round(count * seconds / spent), 2)
    return fastest(lambda: work(count), 0, 2) / count


def own_time(population: str, n: int, estimators: str, seconds: float = 1, **options: Any) -> float:
    def work(count: int) -> object:
        return yudo.simulate(population, n, estimators=estimators, replicates=count, **options)

    count = 100
    work(count)  # imports
    while (spent := fastest(lambda count=count: work(count), 0, 1)) < seconds / 2:
        count = round(count * min(seconds / spent, 10))
    return fastest(lambda: work(count), 0, 2) / count


def draws_alone(population: str, n: int) -> float:
    """In blocks that fit the cache, from NumPy's fastest generator."""
    source, random = parse_populations(population)[0], np.random.Generator(np.random.SFC64(1))
    rows = max(2**16 // n, 1)
    return fastest(lambda: source.draw(random, (rows, n)), 0.3) / rows


def mean_and_median() -> None:
    def whole_array(count: int) -> object:
        x = np.random.default_rng(1).standard_normal((count, 20))
        return x.mean(1).var(), np.median(x, 1).var()

    own, two = (own_time("normal(0, 1)", 20, "mean,median", 3, cores=cores) for cores in (1, 2))
    (loop,) = in_r("replicate(5000, {x <- rnorm(20); c(mean(x), median(x))})")
    heading("Mean and median of 20 normals", "Time", "Ratio", "Target")
    row(("yudo, one core", shown(own), "", ""))
    for name, time, target in (("whole-array NumPy", each_replicate(whole_array), 2), ("an R loop", loop / 5000, 100)):
        row((name, shown(time), f"{time / own:.3g}× yudo's", f"≥ {target}"), time / own >= target)
    draws = draws_alone("normal(0, 1)", 20)
    row(("the draws alone", shown(draws), f"yudo takes {own / draws:.2f}×", "≤ 1.5"), own / draws <= 1.5)
    row(("yudo, two cores", shown(two), f"{own / two:.2f}× as fast", "≥ 1.8"), own / two >= 1.8)


def mle(case: Case, n: int) -> None:
    source, random = parse_populations(case.population)[0], np.random.default_rng(1)

    def scipy_loop(count: int) -> object:
        return [case.scipy_fit(source.draw(random, (1, n))[0]) for _ in range(count)]

    own, draws = own_time(case.population, n, "mle", fix=case.fix), draws_alone(case.population, n)
    scipy = each_replicate(scipy_loop, 0.3) if case.scipy_fit else math.inf
    (r,) = in_r(f"for (i in 1:20) {{x <- {case.r_draw}; try(fitdist(x, {case.r_fit}), TRUE)}}", setup=f"n <- {n}")
    r /= 20
    met = (r >= 100 * own and scipy >= 10 * own) if n == 50 else (min(r, scipy) >= 10 * own or own <= 2 * draws)
    against_scipy = f"{scipy / own:,.{0 if scipy > 100 * own else 1}f}×" if case.scipy_fit else "—"
    row((f"{case.family}, n = {n:,}", shown(own), against_scipy, f"{r / own:,.0f}×", f"{own / draws:.1f}×"), met)


def censored_bootstrap() -> None:
    fit = yudo.fit(CARIES, "nbinom", count="children")
    own = fastest(lambda: bootstrap(fit, 1999).interval("size")) / 1999
    # fitdistrplus reads left = 7 as "over 7".
    setup = """left <- rep(c(0:7, 7), c(4, 9, 16, 13, 9, 7, 5, 4, 3))
    fit <- fitdistcens(data.frame(left = left, right = c(left[1:67], NA, NA, NA)), 'nbinom')"""
    r = in_r("bootdistcens(fit, niter = 101)", setup=setup)[0] / 101
    heading("Bootstrap, for each resample", "yudo", "`bootdistcens`", "Faster by")
    row(("caries, censored negative binomial", shown(own), shown(r), f"{r / own:,.0f}×"), r >= 100 * own)


def other_estimators() -> None:
    heading("No target", "For each replicate", "Over the draws alone")
    for population, n, estimators, options in (
        ("t(3)", 15, "mean,median,trimmed_mean(0.2),midrange,mad", {}),
        ("0.9*normal(0, 1) + 0.1*normal(0, 5)", 300, "mean,median", {}),
        ("poisson(2)", 7, "mean,variance", {}),
        ("normal(0, 1)", 30, "hodges_lehmann", {}),
        ("gamma(0.5, 1)", 200, "moments", {}),
        ("weibull(2, 1)", 40, "mle", {"censor_above": 1.2}),
        ("exponential(1)", 100_000, "mean,median", {}),
    ):
        own = own_time(population, n, estimators, **options)
        name = f"`{estimators}` of {n:,} from `{population}`{', censored' if options else ''}"
        row((name, shown(own), f"{own / draws_alone(population, n):.1f}×"))


warnings.simplefilter("ignore")
if not sys.argv[1:]:
    mean_and_median()
    censored_bootstrap()
    other_estimators()
heading("MLE", "For each replicate", "Faster than scipy.stats", "Faster than fitdistrplus", "Over the draws alone")
for each in CASES:
    if each.family in sys.argv[1:] or not sys.argv[1:]:
        for size in (50, 10, 1000) if each.family in ("weibull", "gamma") else (10, 1000):
            mle(each, size)
