import math

import numpy as np
import pytest
from scipy import stats

from yudo import YudoError, simulate
from yudo.simulation.estimators import parse_estimator

pytestmark = pytest.mark.filterwarnings("error")


def walsh_median(x):
    first, second = np.triu_indices(x.shape[1])
    return np.median(x[:, first] + x[:, second], axis=1) / 2


DEFINITIONS = {
    "mean": lambda x: x.mean(1),
    "median": lambda x: np.median(x, 1),
    "midrange": lambda x: (x.min(1) + x.max(1)) / 2,
    "trimmed_mean(0.2)": lambda x: stats.trim_mean(x, 0.2, axis=1),
    "hodges_lehmann": walsh_median,
    "variance": lambda x: x.var(1, ddof=1),
    "variance_n": lambda x: x.var(1),
    "sd": lambda x: x.std(1, ddof=1),
    "mad": lambda x: stats.median_abs_deviation(x, axis=1, scale="normal"),
}


@pytest.mark.parametrize("name", DEFINITIONS)
@pytest.mark.parametrize("n", [2, 7, 20, 201, 403])
def test_each_estimator_is_its_definition(name, n):
    random = np.random.default_rng(n)
    ties = [random.poisson(0.4, (3, n)), random.normal(size=(3, n)).round(1)]
    x = np.vstack([random.standard_cauchy((3, n)), *ties])
    estimator = parse_estimator(name)
    assert estimator.function(np.sort(x) if estimator.sorts else x) == pytest.approx(DEFINITIONS[name](x), abs=1e-9)


def test_the_summaries_are_those_of_the_estimates_themselves():
    seen = []

    def first_value(x):
        seen.append(x[:, 0])
        return x[:, 0]

    (row,) = simulate("gamma(2)", 3, estimators=[first_value], replicates=50_000).rows
    values = np.concatenate([block for block in seen if len(block) > 64])  # without the pilot
    assert len(values) == 50_000
    wanted = values.mean(), values.var(ddof=1), np.mean((values - 2) ** 2), stats.sem(values)
    assert (row["mean"], row["variance"], row["mse"], row["mcse"]["mean"]) == pytest.approx(wanted, rel=1e-10)
    for share, quantile in row["quantiles"].items():
        assert quantile == pytest.approx(np.quantile(values, float(share)), rel=0.004, abs=2 * row["resolution"])


def test_an_estimator_from_a_file_sees_the_same_draws_and_cannot_spoil_them(tmp_path):
    file = tmp_path / "own.py"
    file.write_text("def middle(x):\n    x.sort()\n    middle = x[:, 2].copy()\n    x[:] = 0\n    return middle\n")
    own, median = simulate("exponential", 5, estimators=[f"{file}:middle(median)", "median"], replicates=500).rows
    assert (own["truth"], own["mse"]) == (pytest.approx(math.log(2)), median["mse"])


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("def own(x):\n    return x.mean()\n", "one number for each row"),
        ("def own(x):\n    return 1 / 0\n", "line 2: ZeroDivisionError"),
        ("def owm(x):\n    return x\n", "Did you mean 'owm'"),
        ("def own(x:\n", "SyntaxError"),
    ],
)
def test_a_faulty_estimator_is_named(tmp_path, source, words):
    (tmp_path / "own.py").write_text(source)
    with pytest.raises(YudoError, match=words):
        simulate("normal", 5, estimators=f"{tmp_path}/own.py:own")
